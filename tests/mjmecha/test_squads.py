import re

import pytest

from ircbot.engine.kernel.dice import RandomDice
from ircbot_plugins.mjmecha.sheets.tables import Range
from tests.mjmecha.arena import HIT, MISS, PLACED

ORDER = [9, 5, 3]


@pytest.fixture
def squad(seated):
    """Kestrel, then Brigand 1, then Brigand 2. The GM runs both copies."""
    seated.say("<Bo> !leave", "<Mara> !auto Brigand off")
    seated.say("<Mara> !fight Kestrel vs 2 Brigands at medium", dice=ORDER)
    return seated


def ranges(table):
    fight = table.fight
    return [Range(fight.range(fight.units[0], foe)).label for foe in fight.units[1:]]


def test_each_pair_has_its_own_range_and_one_contest(squad):
    squad.say("<Mara> !as Brigand: close; pass")
    said = squad.say("<Ann> !open Brigand 1; pass", dice=[9, 2, 2, 9, *ORDER])
    assert "Kestrel opens to Long from Brigand 1" in said
    assert "Brigand 2 closes to Short on Kestrel" in said
    assert ranges(squad) == ["Long", "Short"]


def test_a_target_left_out_is_asked_for_and_then_is_the_last_one(squad):
    assert "Which foe" in squad.refused("<Ann> !close")
    said = squad.say("<Mara> !as all pass", "<Ann> !hold", "<Ann> !attack rifle")
    assert "1 rifle on Brigand 1, 2 rifle on Brigand 2, 3 pass" in said
    squad.say("<Ann> 2", dice=[*MISS, *ORDER])
    said = squad.say("<Mara> !as all pass", "<Ann> !attack", dice=[*MISS, *ORDER])
    assert "rifle misses Brigand 2" in said


def test_a_bare_order_from_one_who_runs_several_says_who_is_left(squad):
    assert "Mara (for Brigand 1) first, then Ann" in squad.say("<Mara> !pass")


def test_only_the_gm_speaks_for_anothers_unit(squad):
    assert "Only the GM" in squad.refused("<Ann> !as Brigand 1 yield")
    assert "no unit" in squad.refused("<Cy> !pass")
    assert "Mara speaks for Kestrel" in squad.say("<Mara> !as Kestrel pass")


def test_an_ally_is_no_target(squad):
    assert "on your side" in squad.refused("<Mara> !as Brigand 1: attack Brigand 2")


def test_a_mook_goes_down_on_a_major_only_with_the_rule_on(squad):
    squad.say("<Mara> !as all pass", "<Ann> !attack Brigand 1", dice=[*HIT, *PLACED])
    assert "What in" in squad.say("<Ann> !pick legs", dice=[6])
    squad.say("<Mara> !undo", "<Mara> !rules mooks on")
    assert "Major damage to the legs (7). Brigand 1 goes down" in squad.say(
        "<Ann> !pick legs", dice=[6, 9, 2]
    )


def test_removing_the_awaited_unit_skips_nobody_and_repeats_nobody(squad):
    said = squad.say("<Mara> !remove Brigand 2")
    assert "Mara (for Brigand 1) first, then Ann" in said
    said = squad.say("<Mara> !attack", "<Ann> !attack", dice=[*MISS, *MISS, 9, 2])
    assert said.count("misses") == 2


def test_removing_the_unit_under_fire_calls_off_that_attack_alone(squad):
    squad.say("<Mara> !as all attack", "<Ann> !attack Brigand 1", dice=[*HIT, *PLACED])
    said = squad.say("<Mara> !remove Brigand 1", dice=[*MISS, 9, 2])
    assert said.startswith("Brigand 1 leaves the field. #2 Brigand 2's cannon misses")


def test_a_shot_at_a_foe_who_has_left_goes_to_another(squad):
    squad.say("<Ann> !attack Brigand 1 rifle", "<Mara> !remove Brigand 1")
    assert "misses Brigand 2" in squad.say("<Mara> !pass", dice=[*MISS, 9, 2])


def test_a_unit_joins_acts_from_the_next_round_and_can_come_back(squad):
    assert "beside Kestrel: Brigand" in squad.say(
        "<Bo> !play Brigand", "<Mara> !add Brigand with Kes at short"
    )
    assert "from the next round" in squad.refused("<Bo> !pass")
    said = squad.say("<Mara> !as all pass", "<Ann> !pass", dice=[*ORDER, 2])
    assert "Bo first" in said
    squad.say("<Bo> !yield", "<Mara> !add Brigand")
    assert [unit.side for unit in squad.fight.standing()] == [0, 1, 1, 0]


def test_three_sides_fight_until_one_is_left(seated):
    seated.say("<Mara> !fight Kestrel vs Brigand vs 1 Kestrel", dice=[9, 5, 2])
    assert "wins" not in seated.say("<Ann> !yield")
    assert seated.say("<Bo> !yield").endswith("Kestrel 1 wins.")


def test_forty_units_is_the_limit(sampled):
    table = sampled()
    assert "at most 40" in table.refused("<Mara> !fight 20 Grunt vs 21 Picket")
    said = table.lines("<Mara> !fight 20 Grunt vs 20 Picket")
    assert len(said) <= 3
    assert "wins" in said[-1] or "draw" in said[-1]


@pytest.mark.parametrize("seed", range(3))
def test_four_players_against_six_mooks_cost_few_lines(sampled, seed):
    table = sampled(seed=seed)
    crew = {"Ann": "Wren", "Bo": "Halcyon", "Cy": "Drover", "Di": "Bastion"}
    table.say(*(f"<{nick}> !play {name}; prefer auto" for nick, name in crew.items()))
    table.say("<Mara> !rules mooks on; auto Grunt off")
    table.say(f"<Mara> !fight {', '.join(crew.values())} vs 6 Grunt at short")
    replies, gm_lines = [], 0
    while not table.fight.over:
        fight = table.fight
        unit = fight.units[table.question.unit]
        target = fight.foes(unit)[0].name
        nick = next((nick for nick, name in crew.items() if name == unit.name), "Mara")
        gm_lines += nick == "Mara"
        order = "1" if table.question.options else f"!as all attack {target}"
        said = table.lines(f"<{nick}> {order}")
        if said and said[-1].startswith(f"{nick}: {unit.sheet}"):
            said = table.lines(f"<{nick}> !as all pass")
        replies += said
    assert gm_lines <= 2 * table.fight.round
    assert len(replies) <= 1.2 * table.fight.last_action_number


def test_a_private_attack_is_not_shown_while_a_slower_foe_has_yet_to_declare(seated):
    seated.say(
        "<Mara> !fight Kestrel vs Brigand vs 1 Kestrel at medium; seat Kestrel 1 Cy", dice=[9, 2, 5]
    )
    said = seated.say("<Bo> !hold", "<Cy> /msg !hold; attack Brigand with the rifle aim 2")
    assert "Kestrel 1 will hold." in said
    assert "aim 2" in seated.say("<Ann> !hold", "<Bo> !pass")


def test_copies_with_no_target_take_the_nearest(seated):
    seated.say(
        "<Bo> !leave",
        "<Mara> !auto Brigand off; fight Kestrel, 1 Kestrel vs 1 Brigand at medium",
        dice=[9, 5, 2],
    )
    seated.say("<Mara> !set Brigand 1 range to Kestrel 1 short; attack")
    seated.dice.seeded = RandomDice(1)
    assert re.search("cannon (hits|misses) Kestrel 1", seated.say("<Ann> !pass"))


def test_repairing_all_mends_a_wreck_too(squad):
    squad.say("<Mara> !set Brigand 1 core cockpit 0; repair all")
    assert not squad.unit("Brigand 1").machine.condition.wrecked
