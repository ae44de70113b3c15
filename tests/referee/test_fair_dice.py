"""Whether dice are kept never depends on what they showed."""

import random
import shutil

import pytest

from ircbot.engine.kernel.dice import RandomDice
from ircbot.referee import Plugin, command
from ircbot.store.copying import back_up
from tests.mjmecha.arena import HIT, MISS, NEXT_ROUND, PLACED
from tests.support import lines
from tests.support.table import PLUGINS, Table


class WatchedDice(RandomDice):
    """They count what a line threw and what it kept, and the referee cannot tell."""

    def __init__(self, seed):
        super().__init__(seed)
        self.kept = self.dropped = 0

    def keep(self):
        self.kept += len(self.thrown)
        super().keep()

    def take_back(self):
        self.dropped += len(self.thrown)
        super().take_back()


def fate_of_dice(table, seed, line):
    """Plays the line on a twin of the table, with dice of its own."""
    path = table.path.with_name("twin.db")
    back_up(table.path, path)
    twin = Table(path, dice=WatchedDice(seed))
    said = twin.console.feed(line)
    with twin.store:
        last = twin.store._db.execute_sql("SELECT max(id) FROM revision").fetchone()
        stored = last != table.store._db.execute_sql("SELECT max(id) FROM revision").fetchone()
        fights = range(twin.store.last_fight("#mecha") + 1)
        filed = dice_in(twin.store, fights) - dice_in(table.store, fights)
    assert "That command failed" not in " ".join(said)
    assert filed == twin.dice.kept, f"thrown, and neither dropped nor stored: {line}"
    assert stored or not twin.dice.kept
    return bool(twin.dice.kept), bool(twin.dice.dropped)


def dice_in(store, fights):
    revisions = (revision for fight in fights for revision in store.history("#mecha", fight))
    return sum(len(roll.faces) for revision in revisions for roll in revision.dice)


@pytest.mark.parametrize("game", lines.SCENES)
def test_twin_tables_with_different_dice_keep_or_drop_them_alike(sampled, game):
    table, chance, seen = sampled(game), random.Random(1), set()
    table.say(*lines.opening(game))
    for turn in range(70):
        if not table.state.fighting:
            table.say(f"<Mara> !repair all; {lines.SCENES[game][0]}")
        line = lines.fishing_line(game, chance, table)
        fates = {fate_of_dice(table, 3 * turn + twin, line) for twin in range(3)}
        assert len(fates) == 1, line
        assert fates != {(True, True)}, line
        seen |= fates
        said = table.say(line)
        seen |= {"stand"} if "The dice stand" in said else set()
    assert seen == {(True, False), (False, True), (False, False), "stand"}


def test_a_miss_cannot_be_thrown_away(duel):
    duel.say("<Bo> !pass")
    heard, told = duel.lines("<Ann> /msg attack rifle; status; pick 1", dice=[*MISS, *NEXT_ROUND])
    assert heard.startswith("#1 Kestrel's rifle misses Brigand, 14 v 21. Round 2")
    assert told.startswith("-> Ann: There is nothing to pick.")
    assert told.endswith("The dice stand, and the rest was not done.")
    assert duel.fight.round == 2
    duel.say("<Mara> !undo")
    assert (duel.fight.round, duel.unit("Kestrel").attack) == (1, None)


def test_the_same_chain_still_works_on_a_hit(duel):
    duel.say("<Bo> !pass")
    said = duel.say("<Ann> !attack rifle; status; pick 1", dice=[*HIT, *PLACED, 1, *NEXT_ROUND])
    assert "the core (" in said
    assert "The dice stand" not in said


def test_the_released_chain_hits_as_often_as_an_honest_attack(sampled):
    table = sampled(seed=3)
    table.say("<Ann> !play Wren", "<Bo> !play Swift", "<Mara> !fight Wren vs Swift at short")
    table.say("<Bo> !pass")

    def hits(line, seed):
        shutil.copy(start, path := table.path.with_name("twin.db"))
        twin = Table(path, seed=seed)
        with twin.store:
            return "#1 Wren's chain whip hits" in twin.say(line, line)

    back_up(table.path, start := table.path.with_name("start.db"))
    honest = [hits("<Ann> /msg attack whip", seed) for seed in range(20)]
    assert [hits("<Ann> /msg attack whip; status; pick 1", seed) for seed in range(20)] == honest
    assert 0 < sum(honest) < 20


def test_orders_after_the_last_dice_fall_with_the_refusal(duel):
    duel.say("<Bo> !pass")
    duel.say("<Ann> !pass; status; close; attack axe", dice=NEXT_ROUND)
    assert (duel.fight.round, duel.unit("Kestrel").move) == (2, None)


@pytest.mark.parametrize(
    "line",
    ["roll d6; close; attack axe", "check 3; roll 1d0", "damage 6 vs 4; now", "roll d6;" * 13],
)
def test_dice_that_nothing_can_depend_on_fall_with_their_line(duel, line):
    duel.dice.left = [5] * 13
    [said] = duel.console.feed(f"<Ann> !{line}")
    assert said.startswith("Ann: ")
    assert len(duel.dice.left) == 13


def test_a_secret_roll_cannot_hide_behind_a_division_by_zero(duel):
    assert duel.lines("<Ann> /msg gmroll 20/(d20/15)", dice=[3]) == [
        f"-> {nick}: Ann secretly rolls 20/(d20/15): no total, since it divides by zero"
        for nick in ("Mara", "Ann")
    ]


@command("bet", group="Test")
def bet(call, args):
    """Notes what a die shows."""
    call.campaign.notes["bet"] = str(call.dice.die(6))


@command("collect", group="Test")
def collect(call, args):
    """Crashes on a low die."""
    return str(1 // (int(call.campaign.notes["bet"]) // 4))


def test_a_plugins_dice_stand_even_if_a_later_command_crashes(new_table):
    table = new_table(plugins=[*PLUGINS, Plugin(commands=(bet, collect))])
    table.say("<Mara> !game srw")
    [said] = table.lines("<Ann> !bet; collect", dice=[2])
    assert said.startswith(
        "Ann: That command failed. The cause is in the bot's log. The dice stand"
    )
    assert table.state.campaign.notes == {"bet": "2"}
