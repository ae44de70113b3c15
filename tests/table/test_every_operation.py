"""What holds for every command, tried on lines that are made from the declarations."""

import ast
import random
import re
from pathlib import Path
from string import Formatter

import pytest

import ircbot
from ircbot.chat.wording import SENTENCES
from ircbot.engine.kernel.dice import RandomDice
from ircbot.table.operations.abdication import go_without_a_gm
from ircbot.web.board import render_board
from ircbot.web.players import key_of
from tests.missions.arena import CASTS, mission
from tests.story.villains import NOTES, heard_by_players, villain
from tests.support import generated
from tests.support.table import GAMES

SECRET_NAMES = ["Tyrant", "tyr", "Tyrent", "Throne", "Doomspike", "Viper", "Ambush", "traitor", "doom", "Ueda"]  # fmt: skip


def seated(sampled, game, seed):
    table, cast = sampled(game, seed), CASTS[game]
    table.load_text(mission(game, {"side": "foes", "units": f"1 {cast.foe}"}, reward=f"1 {GAMES[game].awards[0].one}"))  # fmt: skip
    table.say(f"<Ann> !play {cast.hero}", f"<Bo> !play {cast.ward}", "<Cy> hello")
    return table


def keep_secrets(table, game):
    """One of each kind."""
    table.load_text(villain(game))
    made = generated.NEW[game].replace(
        "random", "Classic, Urchin, Otaku, Advanced, Civilian, Noble"
    )
    for line in (
        f"new Viper: {made}",
        f"award Viper 1 {GAMES[game].awards[0].one}, for poisoning the well",
        "count Viper venom 3",
        "count doom 1/6",
        "table traitor: Ueda, Wren",
        "npc Ueda",
        "note Ueda is the mole.",
        f"mission new Ambush: Tyrant, 2 {CASTS[game].ward}",
        f"gmnotes {CASTS[game].hero}: {NOTES}",
    ):
        said = table.lines(f"<Mara> /msg {line}")
        assert said and not heard_by_players(said), line
        assert not said[0].startswith("-> Mara: There"), said


def with_a_gm(game):
    """All the forms but the one that leaves nobody to undo it."""
    return [one for one in generated.forms(game) if one[2] is not go_without_a_gm]


def board_of(table):
    nicks = {person.id: person.nick for person in table.store.people()}
    views = (key_of(person) for person in sorted(table.state.people(), key=nicks.get))
    pages = (render_board(table.store, GAMES, "#mecha", nicks, key) for key in ("", *views))
    return re.sub(r'data-pick="\w+"', "", "".join(pages))  # Ids are random.


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("game", GAMES)
def test_twins_with_and_without_secrets_give_players_the_same_bytes(sampled, game, seed):
    plain, secretive = twins = seated(sampled, game, seed), seated(sampled, game, seed)
    keep_secrets(secretive, game)
    for table in twins:
        table.dice.seeded = RandomDice(seed)  # A secret award can roll, which real dice forget.
    chance, cast = random.Random(seed), CASTS[game]
    names = [*SECRET_NAMES, *generated.public_names(game)]
    for opening in ("status", f"fight {cast.hero}, {cast.ward} vs {cast.foe}"):
        lines = [f"<Mara> !{opening}"]
        for command, usage, _ in chance.sample(forms := generated.forms(game), len(forms)):
            nick, how = chance.choice(["Ann", "Bo", "Cy"]), chance.choice(["!", "/msg "])
            lines.append(f"<{nick}> {how}{generated.typed(game, command, usage, names, chance)}")
        for line in lines:
            told = ("\n".join(heard_by_players(table.lines(line))) for table in twins)
            expected, heard = (re.sub(r"/hangar/\w+", "/hangar", words) for words in told)
            assert heard == expected, line
    assert board_of(secretive) == board_of(plain)


@pytest.mark.parametrize("game", GAMES)
def test_nothing_that_a_gm_does_to_a_secret_in_private_is_heard(sampled, game):
    table, chance = seated(sampled, game, 1), random.Random(1)
    keep_secrets(table, game)
    #: These put a name before the table, as the GM means them to.
    disclosing = ("reveal", "fight", "say", "mission", "seat", "help", "what")
    for command, usage, _ in with_a_gm(game) * 2:
        line = generated.typed(game, command, usage, ["Tyrant", "Viper", "Ambush", "traitor", "doom"], chance)  # fmt: skip
        before = table.store.state("#mecha")[0]
        heard = " ".join(heard_by_players(table.lines(f"<Mara> /msg {line}")))
        if line.startswith("join as "):  # The new name is the GM's own word, as with !say.
            heard = heard.replace(f"is now {line.removeprefix('join as ')},", "", 1)
        named = [name for name in SECRET_NAMES if name in heard.replace("job", "")]
        assert not named or command.name in disclosing or ", for the" in line, line
        if table.store.state("#mecha")[0] != before and command.name != "undo":
            gm = table.store.nicks(table.state.gms[:1]).popitem()[1]
            table.say(f"<{gm}> /msg undo")


def everything(table):
    store = table.store
    things = [*store.sheets(), *store.things("#mecha", None)]
    state = table.state
    state.wait = None
    return state.encode(), sorted(map(repr, things))


def is_a_step_and_is_undone(table, line):
    before, serial = everything(table), table.store.state("#mecha")[0]
    table.say(line)
    steps = table.store.state("#mecha")[0] - serial
    is_dealt = steps and table.store.last_undoable("#mecha").is_sequel
    for _ in range(steps - is_dealt):
        gm = table.store.nicks(table.state.gms[:1]).popitem()[1]
        assert "takes back" in table.say(f"<{gm}> !undo"), line
    assert everything(table) == before, line
    return steps > 0


@pytest.mark.parametrize("game", GAMES)
def test_any_operation_and_then_undo_restores_everything(sampled, game):
    table, chance, cast = seated(sampled, game, 1), random.Random(1), CASTS[game]
    keep_secrets(table, game)
    table.say("<Mara> !rules salvage on; stash +5; session start", "<Mara> !macro gun d6")
    names, undone = [*generated.public_names(game), "Viper", "Ambush", "traitor", "doom", "Spare"], set()  # fmt: skip
    for opening in ("status", "mission start Cold Harbour", f"end {cast.hero} wins"):
        table.say(f"<Mara> !{opening}")
        for command, usage, declared in with_a_gm(game):
            # Many generated lines are refused, so a form has several tries at changing something.
            for _ in range(0 if command.name == "undo" else 1 if declared.looks else 4):
                start = chance.choice(["<Mara> !", "<Mara> !", "<Mara> /msg ", "<Ann> !"])
                line = start + generated.typed(game, command, usage, names, chance)
                if is_a_step_and_is_undone(table, line):
                    assert not (declared.looks and len(command.forms) == 1), line
                    undone.add(command.name)
                    break
    assert undone >= {"note", "table", "macro", "count", "award", "hide", "session", "mission", "copy", "delete"}  # fmt: skip


def facts_in_the_source():
    """Each kind of fact that is named outright, with its details."""
    for path in Path(ircbot.__file__).parent.rglob("*.py"):
        for call in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(call, ast.Call) and getattr(call.func, "id", "") == "Fact":
                chosen = [call.args[0]]
                while choices := [one for one in chosen if isinstance(one, ast.IfExp)]:
                    chosen = [one for one in chosen if one not in choices]
                    chosen += (branch for one in choices for branch in (one.body, one.orelse))
                details = {keyword.arg for keyword in call.keywords}
                yield from ((one.value, details) for one in chosen if isinstance(one, ast.Constant))


def test_every_fact_has_a_sentence_that_asks_only_for_its_details():
    for kind, details in facts_in_the_source():
        asked = {field.partition(".")[0] for _, field, *_ in Formatter().parse(SENTENCES[kind]) if field}  # fmt: skip
        assert asked <= {"actor", *details}, kind


def test_every_sentence_is_of_a_fact():
    files = Path(ircbot.__file__).parent.rglob("*.py")
    source = "".join(path.read_text(encoding="utf-8") for path in files)
    assert [kind for kind in SENTENCES if f'"{kind}"' not in source] == []


def test_chat_reaches_for_an_unfiltered_shelf_only_for_the_mission_that_is_on():
    chat = Path(ircbot.__file__).parent / "chat"
    reaching = [path.name for path in chat.rglob("*.py") for line in path.read_text(encoding="utf-8").splitlines() if ".unfiltered" in line]  # fmt: skip
    assert reaching == ["missions.py"]
