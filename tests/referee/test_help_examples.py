"""Every example that `!help` gives is run, at a table where it makes sense."""

import pytest

from ircbot.config import Config
from ircbot.referee import manual
from ircbot.referee.router import Router
from tests.support.table import GAMES, PLUGINS

ROUTER = Router([*PLUGINS, manual.PLUGIN], "!")
FIGHT = "fight Wren vs 2 Grunt at short"
#: What Mara, who is GM and plays Wren, types before each example. The default is to start a fight.
BEFORE = {
    "mjmecha": {
        **dict.fromkeys(("fight", "game", "new", "build", "play"), "status"),
        **dict.fromkeys(("close", "open", "hold"), "fight Wren vs Grunt"),
        "pick": f"{FIGHT}; attack rifle".replace("Wren", "Swift").replace(
            "fight", "play Swift; fight"
        ),
        "choose": "new Ash",
        "refit": "play Swift",
        "spend": "new Ash: Fast Folk, Creche, Otaku, Advanced, Civilian, Noble; play Ash",
        "train": "new Ash: Classic, Urchin, Otaku, Military Academy, Civilian, Noble; play Ash",
        **dict.fromkeys(("prototype", "release"), "new Ash: Classic, Urchin, Fell; play Ash"),
    },
}
COMMANDS = [(game, found) for game in BEFORE for found in ROUTER.commands(game)]


@pytest.mark.parametrize(("game", "found"), COMMANDS, ids=[f"{g}-{c.name}" for g, c in COMMANDS])
def test_the_example_in_a_commands_help_runs(new_table, game, found):
    table = new_table(seed=1, config=Config(admins=("mara!*@*",)))
    table.load(GAMES[game].samples)
    setup = table.say(f"<Mara> !game {game}; play Wren; {BEFORE[game].get(found.name, FIGHT)}")
    assert not setup.startswith("Mara: "), setup
    example = f"!{found.name} {found.example}".strip()
    assert found.summary
    assert example in " ".join(table.lines(f"<Mara> !help {found.name}")).replace(" -> Mara:", "")
    assert not table.say(f"<Mara> {example}").startswith("Mara: ")
