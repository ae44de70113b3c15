"""Every example that `!help` gives is run, at a table where it makes sense."""

import pytest

from ircbot.chat.commands import full_router
from ircbot.config import Config
from tests.support.table import GAMES, PLUGINS

ROUTER = full_router(PLUGINS, "!")
#: For each game: the sample that Mara, who is GM, plays, and what she types before each example.
#: The default is under "".
SCENES = {
    "mjmecha": ("Wren", {
        "": "fight Wren vs 2 Grunt at short",
        **dict.fromkeys(("close", "open", "hold"), "fight Wren vs Grunt"),
        "start": "gm none",
        "jobs": "jobs tonight",
        "vote": "seat Swift Bo; gm none; clock 5m",
        "attack": "fight Wren vs Grunt at short",
        "pick": "play Swift; fight Swift vs 2 Grunt at short; attack grunt rifle",
        "scan": "hide Swift; prefer auto; fight Wren vs Swift",
        "reveal": "hide Swift",
        "amend": "auto Wren on; fight Wren vs Swift",
        **dict.fromkeys(("guard", "spot"), "fight Wren, Swift vs Grunt"),
        "delete": "copy Grunt as Spare",
        "playout": "seat Wren Bo; clock 1d; fight Wren vs Grunt",
        **dict.fromkeys(("salvage", "give"), "rules salvage on; fight Wren vs Swift; status; set Swift core cockpit 0"),
        "choose": "new Ash",
        "pickup": "set Wren right arm hand 0; fight Wren vs Grunt",
        "refit": "play Swift",
        "spend": "new Ash: Fast Folk, Creche, Otaku, Advanced, Civilian, Noble; play Ash",
        "train": "new Ash: Classic, Urchin, Otaku, Military Academy, Civilian, Noble; play Ash",
        **dict.fromkeys(("prototype", "release"), "new Ash: Classic, Urchin, Fell; play Ash"),
    }),
    "mechastellar": ("Lark", {
        "": "prefer auto; auto Levy on; fight Lark vs Levy at 5",
        "spot": "prefer auto; fight Lark, Anvil vs Levy",
    }),
    "pilz": ("Lantern", {
        "": "set Adder reaction 0; set Adder tactics 0; auto Adder off; fight Lantern vs Adder",
        "attack": "unmount pepperbox; map Pit; auto Adder off; set Adder reaction 0; set Lantern tactics 0; set Lantern reaction 4; fight Lantern vs Adder",
        "disengage": "map Pit; auto Quiver off; set Quiver reaction 0; fight Lantern vs Quiver; set Lantern weapons -9; prefer auto; attack pepperbox; status; as Quiver pass",
        "engage": "map Pit; prefer auto; set Lantern reaction 0; set Adder reaction 0; set Warden reaction 4; fight Lantern, Warden vs Adder",
        **dict.fromkeys(("lock", "jam"), "map Pit; prefer auto; fight Lantern vs Adder"),
        "spot": "prefer auto; fight Lantern, Warden vs Adder",
        "train": "play Quiver; award Quiver 1 trait",
        "refit": "status",
        "mount": "unmount screen; unmount pepperbox",
        "fix": "set Lantern screen offline; fight Lantern vs Adder",
        "specialty": "unmount rangefinder",
        "allow": "unmount rangefinder; specialty focus in head: attack; fight Lantern vs Adder",
    }),
    "srw": ("Tern", {
        "": "auto Dart on; fight Tern vs Colossus at 5",
        **dict.fromkeys(("upgrade", "weapon"), "levelup Tern; levelup Tern"),
        "spot": "fight Tern, Paladin vs Colossus",
        "transform": "play Merlin; fight Merlin vs Colossus",
        "transfer": "play Paladin; fight Paladin, Tern vs Colossus; status; set Paladin square A1; set Tern square A2",
    }),
}  # fmt: skip
BETWEEN_FIGHTS = ("fight", "game", "new", "build", "join")
COMMANDS = [
    (game, found)
    for game in SCENES
    for found in ROUTER.commands(game)
    if game == "mjmecha" or found not in ROUTER.commands("mjmecha")
]


@pytest.mark.parametrize(("game", "found"), COMMANDS, ids=[f"{g}-{c.name}" for g, c in COMMANDS])
def test_the_example_in_a_commands_help_runs(new_table, game, found):
    table = new_table(seed=1, config=Config(admins=("mara!*@*",)))
    table.load(GAMES[game].samples, *[GAMES[game].missions] * (found.name == "missions"))
    own, before = SCENES[game]
    scene = "status" if found.name in BETWEEN_FIGHTS else before.get(found.name, before[""])
    setup = table.say(f"<Mara> !game {game}; play {own}; {scene}")
    assert not setup.startswith("Mara: "), setup
    if next_line := {"playout": "<Bo> !leave", "give": "<Mara> !salvage rifle"}.get(found.name):
        table.say(next_line)
    example = f"!{found.name} {found.example}".strip()
    assert found.summary
    assert example in " ".join(table.lines(f"<Mara> !help {found.name}")).replace(" -> Mara:", "")
    said = table.say(f"<Mara> {example}")
    refused = said.startswith("Mara: ") and not said.startswith(f"Mara: {own} on ")
    assert not refused, said
