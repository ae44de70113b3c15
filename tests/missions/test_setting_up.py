"""What a GM can do before the first shot, and how a fight can be called."""

import pytest

from tests.support.table import GAMES

#: Two samples, and a figure with the value that puts a unit out.
DUELS = {
    "mjmecha": ("Wren", "Swift", "core cockpit 0"),
    "mechastellar": ("Lark", "Heron", "hp 0"),
    "pilz": ("Warden", "Adder", "torso slots 0"),
    "srw": ("Tern", "Dart", "hp 0"),
}


@pytest.mark.parametrize("game", GAMES)
def test_nothing_acts_before_a_lines_set_up_is_done(sampled, game):
    table, (one, other, _) = sampled(game), DUELS[game]
    said = table.say(f"<Mara> !fight {one} vs {other}; mod {one} +1 lasting; auto {one} off")
    assert said.index("gives") < said.index("runs") < said.index("Round 1")
    assert (table.fight.round, table.fight.over) == (1, False)


@pytest.mark.parametrize("game", GAMES)
def test_a_unit_that_is_wrecked_in_the_set_up_never_rolls(sampled, game):
    table, (one, other, wreck) = sampled(game), DUELS[game]
    said = table.say(f"<Mara> !fight {one} vs {other}; set {other} {wreck}")
    assert said.endswith(f"{one} wins.")
    assert table.store.last_rolls("#mecha") == []


@pytest.mark.parametrize("game", GAMES)
def test_the_set_up_is_part_of_what_an_amendment_replays(sampled, game):
    table, (one, other, _) = sampled(game), DUELS[game]
    table.say(f"<Mara> !fight {one} vs {other}; add 1 {other} with {other}; mod {one} +2 lasting")
    before = table.store.history("#mecha", 1)[-1]
    said = table.say(f"<Mara> !amend 1: mod {one} clear; mod {one} +2 lasting")
    assert before.start
    assert "Nothing comes out differently" in said


def test_an_order_in_the_same_line_begins_the_fight(sampled):
    table = sampled()
    said = table.say("<Mara> !play Wren; prefer auto; fight Wren vs Grunt at melee; attack sabre")
    assert said.index("Round 1") < said.index("sabre")
