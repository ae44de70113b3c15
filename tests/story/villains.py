"""Tyrant, a secret copy of one of each game's samples, with a weapon that nobody has heard of."""

import tomllib

import tomli_w

from tests.support.table import GAMES

#: For each game: what Ann plays, what Bo plays, the sample behind Tyrant, and the fight's place.
CAST = {
    "mjmecha": ("Wren", "Swift", "Bastion", " at short"),
    "mechastellar": ("Lark", "Shrike", "Anvil", " at 4"),
    "pilz": ("Lantern", "Quiver", "Adder", ""),
    "srw": ("Tern", "Merlin", "Paladin", " at 4"),
}
NOTES = "He is her father."
UNUSED = "doomspike"


def villain(game, stronger=False):
    """As TOML. He never uses the doomspike, which is worse than his other weapons."""
    samples = tomllib.loads(GAMES[game].samples.read_text())
    kind = GAMES[game].fighter.name
    sheet = next(one for one in samples[kind] if one["name"] == CAST[game][2])
    sheet |= {"name": "Tyrant", "secret": True, "gm_notes": NOTES + "!" * stronger}
    sheets = {"game": game, kind: [sheet]}
    if game == "mjmecha":
        parts = ["Tank core", "Standard arm", "Standard legs", "Shotgun", "Doomspike"]
        spike = {"kind": "close", "ranges": ["melee"], "accuracy": -50}
        sheets["part"] = [
            {"name": "Doomspike", "type": "weapon", "mbp": 0, "weapon": spike, "secret": True}
        ]
        sheets["mecha"] = [{"name": "Throne", "parts": parts}]
        sheet |= {"mecha": "Throne", "charisma": 8 + stronger}
    elif game == "mechastellar":
        sheet |= {"weapon": [{"name": UNUSED, "damage": 0, "range": 1}], "hp": 7777 + stronger}
    elif game == "pilz":
        sheet["gear"].append({"name": UNUSED, "part": "tail", "type": "machine gun"})
        sheet |= {"unlimited": True, "engineering": 1 + stronger}
    else:
        sheet["attack"].append({"name": UNUSED, "kind": "melee", "property": "melee"})
        sheet["vitality"] = 10 + 4 * stronger
    return tomli_w.dumps(sheets)


def seat_players(table, game):
    table.say(f"<Ann> !play {CAST[game][0]}", f"<Bo> !play {CAST[game][1]}")


def call_fight(table, game):
    ann, bo, _, place = CAST[game]
    return table.say(f"<Mara> !fight {ann}, {bo} vs Tyrant{place}")


def heard_by_players(lines):
    return [line for line in lines if not line.startswith("-> Mara: ")]
