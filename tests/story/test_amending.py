"""`!amend` corrects one ruling, and keeps everyone's orders and dice."""

import random

import msgspec
import pytest

from ircbot.web.report import render_report
from tests.support import lines
from tests.support.table import GAMES

#: For each game: a third unit, and a figure of a unit that damage changes.
EXTRAS = {
    "mjmecha": ("Grunt", "core armour"),
    "mechastellar": ("Levy", "hp"),
    "pilz": ("Adder", "torso armour"),
    "srw": ("Dart", "hp"),
}


def ruling(game, chance):
    (extra, figure), name = EXTRAS[game], chance.choice(lines.SCENES[game][2:4])
    return chance.choice([
        f"mod {name} {chance.choice(['+9', '-9'])} attack", f"mod {name} +9 evasion",
        f"mod {name} -1 smoke lasting", f"mod {name} clear", f"set {name} {figure} -1",
        f"set {name} {figure} 2", f"repair {name}", f"add 1 {extra} with {name}",
        f"remove {extra} 1", f"hide {name}", f"reveal {name}", f"as {name} check 2",
    ])  # fmt: skip


def play(table, game, chance, turns):
    for _ in range(turns):
        if not table.state.fighting:
            return
        if (luck := chance.random()) < 0.12:
            table.say(f"<Mara> !{ruling(game, chance)}")
        elif luck < 0.16:
            name = chance.choice(lines.SCENES[game][2:4])
            table.say(f"<Mara> !auto {name} on; status; auto {name} off", f"<Mara> !seat {name} {'Ann' if name == lines.SCENES[game][2] else 'Bo'}")  # fmt: skip
        elif luck < 0.19 and table.fight.round > 1:
            table.say("<Mara> !undo")
        else:
            table.say(lines.fishing_line(game, chance, table))


def fought(sampled, game, seed):
    table, chance = sampled(game, seed), random.Random(seed)
    table.say(*lines.opening(game))
    while table.state.fighting and table.fight.last_action_number < 2 + seed % 9:
        play(table, game, chance, 5)
    return table, chance


def as_data(table):
    return msgspec.to_builtins(table.fight), table.state.campaign.wear


@pytest.mark.parametrize("seed", range(6))
def test_amending_with_no_change_gives_the_same_fight(sampled, game, seed):
    table, chance = fought(sampled, game, seed)
    before, table.dice.seeded = as_data(table), None
    actions = range(1, table.fight.last_action_number + 1)
    for action in chance.choices(actions, k=4):
        said = table.say(f"<Mara> !amend {action}: roster")
        assert "Nothing comes out differently." in said
        assert as_data(table) == before
        assert not table.state.fight.pending


@pytest.mark.parametrize("seed", range(6))
def test_a_fight_that_was_amended_plays_on_and_can_be_amended_again(sampled, game, seed):
    table, chance = fought(sampled, game, seed)
    for _ in range(4):
        if last := table.fight.last_action_number:
            before = table.state
            said = table.say(f"<Mara> !amend {chance.randint(1, last)}: {ruling(game, chance)}")
            assert "does not play again" not in said
            if "amends the fight" in said and chance.random() < 0.3:
                table.say("<Mara> !undo")
                assert table.state == before
        table.restart()
        play(table, game, chance, chance.randint(0, 6))
    history = [one for one in table.store.history("#mecha", 1) if not one.undone]
    assert render_report(table.store, GAMES, history).count("<section id=") == table.fight.round


@pytest.fixture
def exchanged(duel):
    """#1 hit Brigand's right arm, and Ann was asked twice. #2 missed Kestrel. Round 2 is open."""
    duel.say("<Bo> !attack cannon", "<Ann> !attack rifle", dice=[9, 2, 9, 2])
    duel.say("<Ann> !pick legs", dice=[6])
    duel.say("<Ann> !pick structure", dice=[2, 9, 7, 4])
    return duel


@pytest.fixture
def missed(duel):
    """Both attacks missed, and round 2 is open."""
    duel.say("<Bo> !attack cannon", "<Ann> !attack rifle", dice=[2, 9, 2, 9, 7, 4])
    return duel


def test_forgotten_cover_turns_a_hit_into_a_miss_and_touches_no_other_dice(exchanged):
    said = exchanged.say("<Mara> /msg amend 1: mod Brigand +20 evasion cover")
    assert said.startswith("Mara amends the fight from just before #1. Mara gives Brigand +20")
    assert "Now: #1 Kestrel's rifle misses Brigand" in said
    assert "(It was: " in said
    assert "1 other action came out the same." in said
    assert "unhurt" in exchanged.say("<Bo> !status").partition("Brigand:")[2]
    why = exchanged.say("<Bo> !why 1")
    assert "cover (GM) 20" in why
    assert "allocation" not in why
    assert exchanged.say("<Bo> !why 2").count("attack") == 1
    log = exchanged.say("<Bo> !log 1")
    assert log.count("#1 Kestrel") == log.count("#2 Brigand") == 1


def test_a_new_question_is_asked_and_then_the_rest_plays_on_the_same_dice(missed):
    before = missed.say("<Bo> !why 2")
    said = missed.say("<Mara> !amend 1: mod Kestrel +20 attack", dice=[9, 2])
    assert "After the answer, the rest plays on" in said
    assert "Ann: Where does it land?" in said
    missed.restart()
    said = missed.say("<Ann> !pick legs", dice=[1])
    assert "#2 Brigand's cannon misses" in said
    assert "Initiative: Kestrel 17, Brigand 12" in said
    assert missed.say("<Bo> !why 2") == before
    assert not missed.state.fight.pending


def test_a_pick_that_no_longer_fits_is_asked_again(exchanged):
    said = exchanged.say("<Mara> !amend 1: set Brigand legs structure 0")
    assert "Kestrel's choice no longer fits." in said
    assert "Ann: Where does it land?" in said


def test_an_order_that_no_longer_fits_is_asked_again_and_others_stand(missed):
    missed.say("<Bo> !attack cannon", "<Ann> !attack rifle", dice=[2, 9, 2, 9, 7, 4])
    said = missed.say("<Mara> !amend 2: set Kestrel right arm hand 0")
    assert "Kestrel's order no longer fits." in said
    assert missed.fight.units[missed.question.unit].name == "Kestrel"
    assert "Brigand's cannon misses" in missed.say("<Ann> !pass")
    assert missed.fight.round == 3


def test_a_later_ruling_keeps_its_meaning(sampled):
    table = sampled("mechastellar")
    table.say("<Ann> !play Lark", "<Bo> !play Anvil", "<Mara> !fight Lark vs Anvil at 4", dice=[9, 1])  # fmt: skip
    full = table.unit("Anvil").hp
    table.say("<Mara> !set Anvil rerolls 0", "<Ann> !attack beam", dice=[2, 2])
    table.say("<Mara> !set Anvil hp -100", "<Mara> !mod Anvil +1 attack lucky")
    assert table.unit("Anvil").hp < full - 100
    table.say("<Mara> !amend 1: mod Anvil +20 evasion; mod Anvil -1 smoke lasting")
    assert table.unit("Anvil").hp == full - 100
    assert [boost.label for boost in table.unit("Anvil").boosts] == ["smoke", "lucky"]


def test_a_fight_that_has_just_ended_can_go_on_after_all(duel):
    duel.say("<Mara> !mod Kestrel +30 damage", "<Bo> !pass", "<Ann> !attack rifle", dice=[9, 2, 9, 2])  # fmt: skip
    assert "Kestrel wins." in duel.say("<Ann> !pick core", dice=[5])
    ended = duel.state
    said = duel.say("<Mara> !amend 1: mod Brigand +20 evasion", dice=[7, 4])
    assert "The fight is not over after all." in said
    assert duel.question
    duel.say("<Mara> !undo")
    assert duel.state == ended
    duel.say("<Mara> !repair all")
    assert "Damage has been changed since" in duel.refused("<Mara> !amend 1: roster")


@pytest.mark.parametrize(
    ("line", "refusal"),
    [
        ("<Ann> !amend 1: mod Kestrel +9", "Only the GM, Mara, can amend a fight."),
        ("<Mara> !amend 3: mod Kestrel +9", "This fight has no action #3."),
        ("<Mara> !amend 1", "It needs a colon"),
        ("<Mara> !amend 1: as Kestrel pass", "An amendment keeps everyone's orders."),
        ("<Mara> !amend 1: mod Nobody +1", "There is no unit"),
        ("<Mara> !amend 1: amend 2: roster", "Put !amend first in its line."),
        ("<Mara> !amend 1: undo", "Give !undo a line of its own."),
    ],
)
def test_a_refused_amendment_changes_nothing(missed, line, refusal):
    assert refusal in missed.refused(line)


def test_there_must_be_a_fight(seated):
    assert "There is no fight to amend." in seated.refused("<Mara> !amend 1: roster")
