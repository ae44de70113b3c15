"""The same small fights in each game."""

from typing import NamedTuple

import tomli_w


class Cast(NamedTuple):
    hero: str
    ward: str
    foe: str
    #: Where the hero starts or can be put, somewhere far off, and the figure that is a place.
    here: str
    far: str
    place_figure: str
    #: For `!set NAME`, to leave a ward with under half.
    wound: str


CASTS = {
    "mjmecha": Cast("Wren", "Bastion", "Swift", "medium", "extreme", "range", "core cockpit 1"),
    "mechastellar": Cast("Lark", "Anvil", "Heron", "A1", "T1-T13", "square", "hp 1400"),
    "pilz": Cast("Warden", "Lantern", "Adder", "West", "East", "zone", "torso armour 0; set Lantern torso slots 5"),
    "srw": Cast("Tern", "Paladin", "Merlin", "A1", "P1-P11", "square", "hp 100"),
}  # fmt: skip


def pass_round(table):
    """Everyone passes until the round is over, or the fight."""
    said, round_ = [], table.fight.round
    while not table.fight.over and table.fight.round == round_:
        question = table.question
        name = table.fight.units[question.unit].name
        said.append(table.say("<Mara> !pick 1" if question.options else f"<Mara> !as {name}: pass"))
    return " ".join(said)


def log_of(table):
    revisions = table.store.history("#mecha", table.state.fight.number)
    return " ".join(entry.text for revision in revisions for entry in revision.entries)


def mission(game, *forces, **fields):
    """The text of a file with one mission, Cold Harbour. A force is a dict of its fields."""
    sheet = {"name": "Cold Harbour", "briefing": "Hold on.", **fields, "force": list(forces)}
    return tomli_w.dumps({"game": game, "mission": [sheet]})


#: A gun of the ward's.
GUNS = {"mjmecha": "shotgun", "mechastellar": "cannon", "pilz": "pepperbox", "srw": "carbine"}
#: One of the hero's, for close quarters.
WEAPONS = {"mjmecha": "whip", "mechastellar": "beam rifle", "pilz": "hammer", "srw": "beam rifle"}
#: Where a fight starts with everyone in reach of everyone.
CLOSE = {"mjmecha": "short", "mechastellar": "2", "pilz": "Pit", "srw": "3"}


def close_quarters(table, game):
    """The place for such a fight. Pilz needs a map of one zone."""
    if game == "pilz":
        table.load_text('game = "pilz"\n[[map]]\nname = "Pit"\nlinks = ["Floor"]')
    return CLOSE[game]


def wait_for(table, name):
    """Everyone else passes, until that unit is asked for orders."""
    said = []
    while (question := table.question).options or table.fight.units[question.unit].name != name:
        asked = table.fight.units[question.unit].name
        said.append(
            table.say("<Mara> !pick 1" if question.options else f"<Mara> !as {asked}: pass")
        )
    return " ".join(said)


def rolls_of(table, who, what):
    revisions = table.store.history("#mecha", table.state.fight.number)
    return [one for each in revisions for one in each.rolls if (one.who, one.what) == (who, what)]
