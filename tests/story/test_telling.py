"""A round reads like a fight: in order, in plain words, and in no more bytes than it needs."""

import re

import pytest

from ircbot.engine import health_in_words
from tests.missions.arena import CASTS, log_of, wait_for
from tests.support.hearing import SQUADS, squad_opening
from tests.support.table import GAMES


def test_the_commands_of_a_line_are_told_in_their_order(sampled, game):
    table, cast = sampled(game), CASTS[game]
    table.say(f"<Mara> !join {cast.hero}; auto {cast.foe} off; fight {cast.hero} vs 2 {cast.foe}")
    said = table.say(f"<Mara> !remove {cast.foe} 1; add {cast.foe} 1")
    assert said.index("leaves the field") < said.index("Joining the fight")


@pytest.mark.parametrize("seed", range(4))
def test_copies_are_told_to_move_before_they_shoot(sampled, seed):
    table = sampled("pilz", seed)
    said = table.say(
        "<Ann> !join Warden; prefer auto", "<Mara> !set Warden reaction 0; fight Warden vs 4 Adder"
    )
    moves = re.findall(r"Adders? ([-/\d]+)[^.]* moves? to", said.partition("Ann: ")[0])
    for number in re.findall(r"#\d+ Adder (\d)", said):
        before = said[: re.search(rf"#\d+ Adder {number}", said).start()]
        assert any(
            number in numbers_in(one)
            for one in re.findall(r"Adders? ([-/\d]+)[^.]* moves? to", before)
        )
    assert moves


def numbers_in(text):
    """Those of `1-3/5`."""
    ends = (part.split("-") for part in text.split("/"))
    return [str(number) for end in ends for number in range(int(end[0]), int(end[-1]) + 1)]


@pytest.mark.parametrize(
    ("game", "most"), [("mjmecha", 1110), ("mechastellar", 1212), ("pilz", 1299), ("srw", 901)]
)
def test_a_round_of_four_against_four_keeps_to_its_bytes(new_table, game, most):
    rounds = []
    for seed in range(1, 7):
        table = new_table(seed=seed)
        table.load(GAMES[game].samples)
        table.say(f"<Ann> {squad_opening(game)}")
        for _ in range(6):
            if table.state.fighting and not table.unit(SQUADS[game][1]).out:
                said = table.say("<Ann> !pass")
                rounds += [len(said.encode())] * table.state.fighting
    assert sum(rounds) / len(rounds) < most


def test_kills_have_varied_words_and_a_secret_wreck_is_not_nearly_finished(sampled, game):
    table, cast = sampled(game), CASTS[game]
    table.say(
        f"<Mara> !hide {cast.foe}",
        f"<Mara> !fight 8 {cast.hero} vs 8 {cast.foe}",
    )
    told, kills = log_of(table), GAMES[game].narrator.flourishes.kills
    used = [one for reason, words in kills.items() for one in words if f"{reason}, {one}." in told]
    assert len(used) >= 3
    for name in (unit.name for unit in table.fight.units):
        assert not re.search(rf"nearly finished\. {name} (is (de|dis|sh|wr)|eje|goes)", told)


@pytest.mark.parametrize(
    ("game", "loss"),
    [
        ("mjmecha", "right arm structure 0"),
        ("mjmecha", "right arm hand 0"),
        ("pilz", "right arm slots 0"),
    ],
)
def test_a_unit_that_has_lost_its_gun_arm_is_more_than_scratched(sampled, game, loss):
    table, hero = sampled(game), CASTS[game].hero
    table.say(
        f"<Mara> !join {hero}; auto {CASTS[game].foe} off; fight {hero} vs {CASTS[game].foe}; set {hero} {loss}"
    )
    assert health_in_words(GAMES[game].health(table.fight, table.unit(hero))) == "damaged"


def test_fourteen_units_have_an_order_and_a_status_that_can_be_read(sampled, game):
    table, cast = sampled(game), CASTS[game]
    table.say(f"<Ann> !join {cast.hero}", f"<Mara> !auto {cast.foe} off; auto {cast.ward} off")
    said = table.say(f"<Mara> !fight {cast.hero}, {cast.ward} vs 12 {cast.foe}")
    order = re.search(r"(Initiative|Order): (.*?)\.", said)[2]
    assert order.count(",") < 6 and not re.search(r": \d", order)
    ours, _, theirs = table.say("<Ann> !status").partition("Against them: ")
    assert cast.ward in ours and "are unhurt" in theirs and len(ours + theirs) < 850


def test_why_explains_a_die_that_counts_for_less_than_nothing(seated):
    seated.say("<Mara> !fight Kestrel vs Brigand", dice=[1, 1, 2, 4])
    assert "[1,1,2] counts as -2 (a 1 takes off the next die)" in seated.say("<Ann> !why")


def test_a_hit_that_only_bullseye_made_says_so(sampled):
    table = sampled("srw")
    table.say(
        "<Ann> !join Tern",
        "<Mara> !auto Colossus off; fight Tern vs Colossus at 3; mod Tern -40 attack",
    )
    wait_for(table, "Tern")
    assert "by Bullseye" in table.say("<Ann> !cast bullseye; attack beam")
