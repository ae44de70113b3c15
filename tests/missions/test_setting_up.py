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


def spots(table):
    return [unit.zone if table.state.game == "pilz" else unit.at for unit in table.fight.units]


@pytest.mark.parametrize(
    ("game", "sides", "expected"),
    [
        ("mechastellar", "Lark at C4 vs 2 Heron at m7", [(2, 3), (12, 6), (12, 5)]),
        ("mechastellar", "Lark vs Heron at M2", [(3, 6), (12, 1)]),
        ("mechastellar", "Lark at A1 vs Heron at 5", [(0, 0), (12, 6)]),
        ("srw", "Tern at A1 vs Dart at B1-D3 at Strait", [(0, 0), (2, 1)]),
        ("srw", "Tern at A1 vs Dart at Strait", [(0, 0), (12, 3)]),
        ("pilz", "Warden at Lake vs Adder at Woods at Quarry", ["Lake", "Woods"]),
        ("pilz", "Warden vs Adder at Middle", ["West", "Middle"]),
    ],
)
def test_each_unit_can_be_given_its_own_place(sampled, game, sides, expected):
    table, (one, other, _) = sampled(game), DUELS[game]
    table.say(f"<Mara> !fight {sides}; auto {one} off; auto {other} off")
    assert spots(table) == expected


def test_a_units_own_range_is_to_every_foe(sampled):
    table = sampled()
    table.say("<Mara> !fight Wren at melee, Swift vs 2 Grunt at long; auto Wren off")
    wren, swift, *grunts = (fight := table.fight).units
    assert [fight.range(wren, one) for one in grunts] == [0, 0]
    assert [fight.range(swift, one) for one in grunts] == [3, 3]


@pytest.mark.parametrize(
    ("game", "sides", "told"),
    [
        ("mechastellar", "Lark at Z9 vs Heron", '"Z9" is not a square'),
        ("mechastellar", "Lark at A1 vs Heron at Z9", '"Z9" is not a square'),
        ("srw", "Tern vs Dart at Stait", 'There is no map "Stait". Did you mean Strait?'),
        ("srw", "Tern vs Dart at A1 at B2", 'There is no map "B2"'),
        ("mjmecha", "Wren at near vs Swift", 'There is no range "near"'),
    ],
)
def test_a_place_that_is_nowhere_is_named(sampled, game, sides, told):
    assert told in sampled(game).refused(f"<Mara> !fight {sides}")


def test_a_mistyped_map_gives_away_no_secret_one(sampled):
    table = sampled("srw")
    table.say("<Mara> /msg map Lair: 5x5")
    assert "Lair" not in table.refused("<Mara> !fight Tern vs Dart at Lai")


def test_newcomers_take_their_own_places_or_else_the_last_one_given(sampled):
    table = sampled("mechastellar")
    table.say("<Mara> !fight Lark vs Heron; auto Lark off; auto Heron off")
    table.say(
        "<Mara> !add Anvil at A1, Shrike with Lark at T13", "<Mara> !add 1 Levy, 1 Levy at J1"
    )
    assert spots(table)[2:] == [(0, 0), (19, 12), (9, 0), (9, 1)]
