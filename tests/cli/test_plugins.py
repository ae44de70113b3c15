"""Other people's plugins: the docs' own examples, and each way of getting one wrong."""

import importlib
import os
import re
import subprocess
import sys
import tomllib

import pytest

from ircbot.chat.plugin import DeferredPlugin
from ircbot.referee.discovery import _command_faults
from tests.support.irc import ircbot
from tests.support.table import PLUGINS
from tests.test_docs import ROOT, blocks

PAGE = ROOT / "docs" / "plugins.md"
COINS, TOAST, JOUST = blocks(PAGE, "python")
EVENING = "\n".join(re.findall(r"(?m)^<\w+> !.*", PAGE.read_text(encoding="utf-8")))


class Site:
    """A folder on the import path, and `ircbot` run with it."""

    def __init__(self, path):
        self.path = path

    def install(self, source, name="joust", module="joust"):
        """Leaves what pip would, from the docs' pyproject.toml."""
        project = tomllib.loads(blocks(PAGE, "toml")[0])["project"]
        [(group, points)] = project["entry-points"].items()
        (self.path / f"{module}.py").write_text(source)
        (info := self.path / f"{module}-1.0.dist-info").mkdir()
        (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {module}\nVersion: 1.0\n")
        target = points["joust"].replace("joust", module)
        (info / "entry_points.txt").write_text(f"[{group}]\n{name} = {target}\n")

    def put_in_folder(self, name, source):
        (self.path / "ircbot_plugins").mkdir(exist_ok=True)
        (self.path / "ircbot_plugins" / f"{name}.py").write_text(source)

    def run(self, *arguments, stdin="", fails=False):
        environment = os.environ | {"PYTHONPATH": str(self.path)}
        done = ircbot(*arguments, input=stdin, cwd=self.path, env=environment)
        assert bool(done.returncode) == fails, done.stderr
        assert "Traceback" not in done.stderr
        self.warned = done.stderr
        return done.stderr if fails else done.stdout


@pytest.fixture
def site(tmp_path):
    return Site(tmp_path)


def changed(source, old, new):
    assert old in source
    return source.replace(old, new)


@pytest.mark.parametrize("own_init", [False, True])
def test_a_folder_of_plugins_adds_to_ours(site, own_init):
    site.put_in_folder("coins", COINS)
    if own_init:
        site.put_in_folder("__init__", "")
    said = site.run("console", "--dice", "1,2,3", stdin="<Ann> !flip 2; roll d6; game srw")
    assert said.startswith("heads, tails Ann rolls d6: [3] = 3 SRW")
    assert site.warned == ""


def test_the_docs_command_with_declared_arguments_is_read_by_its_usage(site):
    imports = (
        "from ircbot.engine import FighterSheet\nfrom ircbot.referee import Call, Plugin, command"
    )
    site.put_in_folder("toasts", f"{imports}\n{TOAST}\nPLUGIN = Plugin(commands=(toast,))")
    site.run("samples")
    lines = "<Mara> !game mjmecha\n<Mara> !toast wren loudly for the dam\n<Mara> !toast Swift\n<Ann> !toast Wren"
    assert site.run("console", stdin=lines).splitlines()[1:] == [
        "To Wren, for the dam!",
        "To Swift, for luck.",
        "Ann: Only the GM, Mara, can give a toast.",
    ]


def test_the_docs_game_is_short_and_plays_with_all_that_the_table_supplies(site):
    assert len(JOUST.splitlines()) <= 60
    site.install(JOUST)
    assert "No fault found" in site.run("check-plugin", "joust")
    lines = (
        f"{EVENING}\n<Ann> !why 1; status\n<Ann> !odds\n<Mara> !mod Gawain +1\n<Ann> !strike black"
    )
    assert site.run("console", "--dice", "2,5,4", stdin=lines).splitlines()[2:] == [
        "Round 1. Ann: Orders? !help orders lists them.",
        "#1 Gawain rides at Black Knight: 5. #2 Black Knight rides at Gawain: 7. Round 2. Ann: Orders?",
        "#1 Gawain, attack: [2] + skill 3 = 5. Round 2. Gawain: standing. Black Knight: standing. Ann: Orders?",
        "Ann: Joust has no odds for orders. Dice do: !odds 2d6 >= 7",
        "Mara gives Gawain +1 (bonus) on the next roll.",
        "#3 Gawain rides at Black Knight: 8. Black Knight is unhorsed. Won-lost: Gawain 1-0. Gawain wins.",
    ]
    site.run("report", "mecha", "-o", "fight.html")
    assert (site.path / "fight.html").read_text(encoding="utf-8").count('class="opening"') == 2
    assert "Draws" in site.run("simulate", "Gawain vs Black", "--channel", "mecha", "--fights", 9)


@pytest.mark.parametrize(
    "picture",
    ["Picture(picture.Places({}, {}), [], [])", "Picture(picture.Grid([], {}, {}), [], [])", "Picture()"],
)  # fmt: skip
def test_an_empty_picture_is_reported(site, picture):
    drawing = f"picture=lambda fight: picture.{picture}, steps="
    site.install("from ircbot.engine import picture\n" + changed(JOUST, "steps=", drawing))
    site.run("console", "--seed", 1, stdin=EVENING)
    site.run("report", "mecha", "-o", "fight.html")
    assert "Black Knight" in (site.path / "fight.html").read_text(encoding="utf-8")


def test_a_step_that_is_not_listed_is_refused_before_it_is_stored(site):
    source = changed(JOUST, "engine.take_turns", "lambda p: [p.then(Rest()), engine.take_turns(p)]")
    site.install(changed(source, "GAME = ", 'class Rest(engine.Step, tag="rest"): pass\nGAME = '))
    said = site.run("console", stdin=f"{EVENING}\n<Ann> !status").splitlines()
    assert said[2] == "Mara: The plugin joust has a fault. Its step Rest is not in `steps`."
    assert "No fight is on" in said[-1]
    assert "Its step Rest is not in `steps`" in site.run("check-plugin", "joust", fails=True)


def test_a_stored_fight_that_the_plugin_can_no_longer_read_is_not_called_damage(site):
    site.install(JOUST)
    site.run("console", "--dice", "1,1", stdin=EVENING)
    (site.path / "joust.py").write_text(changed(JOUST, "    skill: int\n", "    skill: int\n    horse: str\n"))  # fmt: skip
    said = site.run("console", stdin="<Ann> !status")
    assert said.startswith("Ann: The plugin joust has a fault. It cannot read its own fight:")
    assert "`horse`" in said


@pytest.mark.parametrize(
    ("old", "new", "warning"),
    [
        ('id="joust"', 'id="srw"', "is left out: the plugin srw already has a game with the id srw."),
        ("strike FOE", "pass FOE", "has two commands !pass."),
        ("strike FOE", "power-up FOE", "has a command !power-up that cannot be typed."),
        (", game=GAME", "", "has a command !pass, and so has the plugin mechastellar."),
        ("GAME = ", "1 / 0\nGAME = ", "failed to load, and is left out: ZeroDivisionError"),
        ("GAME = ", "raise SystemExit('no')\nGAME = ", "failed to load, and is left out: SystemExit"),
        ("PLUGIN = ", "PLUGIN = 3\n_ = ", "is left out: aaa:PLUGIN is not a Plugin."),
        ("game=GAME", "game=GAME, requires=('lance',)", "is left out: it requires lance, which is not installed."),
        ("new_command())", "new_command)", "failed to load, and is left out: TypeError: new_command is in `commands`"),
        ("(strike, pass_command, new_command())", "(strike)", "failed to load, and is left out: TypeError: `commands`"),
        ("(Blow,)", "(Blow)", "failed to load, and is left out: TypeError: `steps` is a tuple"),
        ("engine.FighterSheet", "engine.Sheet", "failed to load, and is left out: TypeError: The game joust has no"),
    ],
)  # fmt: skip
def test_a_plugin_at_fault_is_named_and_ours_play_on(site, old, new, warning):
    site.install(changed(JOUST, old, new), name="aaa", module="aaa")
    said = site.run("console", stdin="<Mara> !game srw; repair all")
    assert said.startswith("SRW: Front Missions it is")
    assert said.endswith("Mara repairs everyone.\n")
    assert f"Warning: The plugin aaa {warning}" in site.warned
    assert f"The plugin aaa {warning}" in site.run("check-plugin", "aaa", fails=True)


def test_a_games_command_takes_the_place_of_the_bots_own(site):
    site.install(changed(JOUST, "strike FOE", "log FOE"))
    said = site.run("console", stdin="<Ann> !game joust\n<Ann> !help log")
    assert "Usage: !log FOE" in said
    assert not site.warned
    assert "!log [ROUND" in site.run("console", stdin="<Ann> !game srw\n<Ann> !help log")


def test_so_does_that_of_a_plugin_with_no_game(site):
    site.put_in_folder("coins", changed(COINS, '"flip', '"log'))
    assert "[ROUND" not in site.run("console", stdin="<Ann> !game srw\n<Ann> !help log")
    assert not site.warned


def test_one_plugins_bad_samples_leave_the_others(site):
    site.install(changed(JOUST, "steps=", "samples='gone.toml', steps="))
    assert re.match(r"Stored [1-9]\d+ sample sheets", site.run("samples"))
    assert "The plugin joust's samples are left out: gone.toml: It cannot be read" in site.warned


def test_a_plugin_cannot_take_the_name_of_ours(site):
    site.install(JOUST, name="srw")
    assert "SRW: Front" in site.run("console", stdin="<Mara> !game srw")
    assert "The plugin srw from joust is left out" in site.warned


#: Chance from outside the fight's dice. It is seeded, so that the fault always shows the same way.
OWN_CHANCE = "globals().setdefault('chance', __import__('random').Random(1)).random() < 0.3"


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("roll.total >= 8", OWN_CHANCE, "read back went another way"),
        ("self.foe.name", "self.foe.nmae", "Its narrator raised AttributeError at joust.py line 18"),
        ("play.emit(", "play.emti(", "A step raised AttributeError at joust.py line 29"),
        ("orders=(Strike,)", "orders=(engine.EndTurn,)", "Its order Strike is not in `orders`"),
        ("    orders=(Strike,),\n", "", "Its order Strike is not in `orders`"),
        (', tag="blow"', "", "Blow has no tag"),
        ("def run(", "def runn(", "Its step Blow has neither"),
        ("def sentence(", "def words(", "Its event Struck has no `sentence`"),
        ("Fight[Rider]", "Fight", "must extend Fight[Rider]"),
        ("Fight[Rider]", "GridFight[Rider]", "so it needs `stage`"),
        ("steps=", "switches=(engine.Switch('x', False, (False, True), ''),), steps=", "Its switch x needs"),
        ("steps=", "figures=lambda unit: [], steps=", "Its figures raised TypeError"),
        ("unit.done = True", "pass", "Its answers never end the question 'turn'"),
        ("in fight.foes(unit)]", "in fight.units]", "of its own autopilot was refused"),
        ("[Strike(foe.id) for foe in fight.foes(unit)]", "[]", "legal_orders has none for Test"),
        ("skill=knight.skill", "skill=knight.skill / 4", "It cannot read its own fight"),
        ("skill=knight.skill", "skill=object()", "Its fight is not plain data"),
        ("play.emit(", "play.then(self); return; (", "It goes on for ever, and is at the step Blow"),
        ("skill: int = 2", "skill: int", "has no sheets to play. Give it samples, or add --file"),
        ('"""Rides at a foe. A d6 and your skill must reach 8."""', "", "no help for !strike"),
    ],
)  # fmt: skip
def test_check_plugin_names_the_fault(site, old, new, cause):
    source = changed(JOUST, old, new)
    site.install(source.replace(">= 8", ">= 99") if "never end" in cause else source)
    said = site.run("check-plugin", "joust", fails=True)
    assert "The plugin joust" in said
    assert cause in said


def test_check_plugin_suggests_a_name(cli):
    assert "Did you mean pilz?" in cli("check-plugin", "pliz", fails=True)


DEFERRED = [plugin for plugin in PLUGINS if isinstance(plugin, DeferredPlugin)]


@pytest.mark.parametrize("plugin", DEFERRED, ids=lambda plugin: plugin.name)
def test_a_deferred_plugin_says_truly_what_it_holds(plugin):
    whole = importlib.import_module(plugin.module).PLUGIN
    assert list(whole.words) == list(plugin.words)
    assert whole.game_id == plugin.game_id
    assert all(map(plugin.has_odds_for, whole.odds))
    assert list(_command_faults(whole, [])) == []


def modules_loaded_by(*said, folder):
    script = """
import sys
from ircbot.cli import main
main(["console"], standalone_mode=False)
print(*sys.modules)
"""
    lines = "".join(f"<Ann> {text}\n" for text in said)
    done = subprocess.run(
        [sys.executable, "-c", script], input=lines, cwd=folder, capture_output=True, text=True
    )
    return done.stdout.splitlines()[-1].split()


def test_a_bot_that_only_rolls_loads_nothing_that_sizes_or_deals_a_mission(tmp_path):
    loaded = modules_loaded_by("!roll d6", folder=tmp_path)
    assert "ircbot_plugins.rolls.evaluation" in loaded
    assert [name for name in loaded if "simulation" in name or "dealing" in name] == []


def test_a_table_loads_only_the_game_that_it_plays(tmp_path):
    said = ("!roll d6", "!odds 2d6 >= 7", "!nonsense", "!game pilz", "!status", "hello")
    loaded = [one for one in modules_loaded_by(*said, folder=tmp_path) if one.endswith(".plugin")]
    assert [name for name in loaded if "ircbot_plugins" in name] == ["ircbot_plugins.pilz.plugin"]
