"""What the store keeps of a fight is enough to play it again: its orders, and its filed dice."""

import random

import msgspec
import pytest

from ircbot.engine import EndTurn, Play, Refusal
from ircbot.engine.kernel.decisions import Record
from ircbot.engine.kernel.dice import RandomDice, ScriptedDice
from ircbot.engine.kernel.filing import FilingDice, Purpose
from ircbot.engine.rewind import Replay
from tests.mjmecha.arena import MISS, NEXT_ROUND
from tests.support import lines
from tests.support.table import GAMES


def recorded(table):
    """The decisions and dice since the line that started the fight."""
    _, *later = table.store.history("#mecha", 1)
    return [d for one in later for d in one.decisions], [roll for one in later for roll in one.dice]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("game", lines.SCENES)
def test_the_stored_orders_on_the_stored_dice_give_the_same_fight(sampled, game, seed):
    table, chance = sampled(game, seed), random.Random(seed)
    table.say(*lines.opening(game))
    start = table.fight
    for _ in range(120):
        if table.state.fighting:
            table.say(lines.fishing_line(game, chance, table))
    decisions, dice = recorded(table)
    assert {"prompted", "automatic"} <= {decision.timing for decision in decisions}
    Replay(GAMES[game], start, Record(decisions, dice)).to_the_end(ended=table.fight.over)
    assert msgspec.json.encode(start) == msgspec.json.encode(table.fight)


def test_a_revision_holds_its_orders_as_data_and_its_dice_by_purpose(duel):
    duel.say("<Bo> /msg pass", "<Ann> !hold; attack rifle aim 1", dice=[*MISS, *NEXT_ROUND])
    decisions, dice = recorded(duel)
    rifle = duel.unit("Kestrel").last_weapon
    assert [(one.unit, one.timing, one.order) for one in decisions] == [
        (1, "prompted", {"order": "pass", "secret": True}),
        (0, "prompted", {"order": "move", "direction": 0, "target": 1}),
        (0, "chained", {"order": "attack", "weapon": rifle, "aim": 1}),
    ]
    assert dice == [
        (Purpose(1, 0, "attack", 1), [(10, 2)]),
        (Purpose(1, 1, "evasion", 0), [(10, 9)]),
        (Purpose(2, 0, "initiative"), [(10, 7)]),
        (Purpose(2, 1, "initiative"), [(10, 4)]),
    ]


@pytest.mark.parametrize("game", lines.SCENES)
def test_every_die_of_a_fight_is_filed_under_a_unit_and_a_purpose(sampled, game):
    table = sampled(game)
    table.say(f"<Mara> !{lines.SCENES[game][0]}")
    [revision] = table.store.history("#mecha", 1)
    assert revision.dice
    assert all(p.round and p.unit is not None and p.what for p, _ in revision.dice)


def test_a_roll_that_is_added_or_removed_shifts_no_other():
    def throw(dice, foes):
        return [dice.for_purpose(1, 0, "evasion", foe).pool(3, 100, 50).faces for foe in foes]

    first = FilingDice(RandomDice(1))
    _, second, third, again = throw(first, [1, 2, 3, 2])
    fresh, *same = throw(FilingDice(ScriptedDice([7, 8, 9]), first.filed), [4, 3, 2, 2])
    assert (fresh, same) == ((7, 8, 9), [third, second, again])


def test_a_roll_that_grows_keeps_its_dice_and_one_of_other_dice_does_not():
    earlier = [(Purpose(1, 0, "melee"), [(10, 3), (10, 4)])]
    for sides, faces in ((10, (3, 4, 1)), (6, (1, 1, 1))):
        dice = FilingDice(ScriptedDice([1] * 3), earlier).for_purpose(1, 0, "melee", None)
        assert dice.pool(3, sides, 5).faces == faces


@pytest.mark.parametrize("game", lines.SCENES)
def test_an_order_that_no_longer_fits_is_refused_by_the_game_itself(sampled, game):
    table, rules = sampled(game), GAMES[game]
    table.say(*lines.opening(game))
    while not (attacks := attacks_open_now(table, rules)):
        table.say("<Mara> !pick 1" if table.question.options else "<Mara> !hold", "<Mara> !close")
        table.say("" if attacks_open_now(table, rules) else "<Mara> !pass")
    unit_id, order = table.question.unit, attacks[0]
    for spoil in ("out", "target out", "target allied"):
        fight = table.fight
        unit, target = fight.units[unit_id], fight.units[order.target]
        if spoil == "target allied":
            target.side = unit.side
        else:
            (unit if spoil == "out" else target).out = "is destroyed"
        with pytest.raises(Refusal):
            rules.obey(play := Play(fight, ScriptedDice([])), unit, order)
        assert not play.decisions
    rules.obey(play := Play(fight := table.fight, ScriptedDice([])), fight.units[unit_id], order)
    assert [decision.order for decision in play.decisions] == [order]


def attacks_open_now(table, game):
    fight, question = table.fight, table.question
    legal = [] if question.options else game.autopilot.legal_orders(fight, fight.units[question.unit])  # fmt: skip
    return [order for order in legal if type(order).__name__ == "Attack"]


def test_a_unit_cannot_be_ordered_out_of_its_turn(sampled):
    table = sampled("srw")
    table.say("<Ann> !play Tern", "<Bo> !play Dart", "<Mara> !fight Tern vs Dart")
    fight = table.fight
    with pytest.raises(Refusal, match=r"not .*'s turn"):
        GAMES["srw"].obey(Play(fight, ScriptedDice([])), fight.units[1 - table.question.unit], EndTurn())  # fmt: skip
