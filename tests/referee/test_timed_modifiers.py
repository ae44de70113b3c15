"""How long a `!mod` lasts."""

import pytest

from tests.support.hearing import SQUADS


@pytest.mark.parametrize("game", SQUADS)
def test_a_timed_modifier_runs_out_by_itself_and_says_so(sampled, game):
    table, (_, played) = sampled(game), SQUADS[game]
    table.say(f"<Ann> !play {played}; prefer auto", f"<Mara> !auto {played} off")
    other = SQUADS[game][0].split(", ")[1]
    table.say(f"<Bo> !play {other}; prefer auto", f"<Mara> !fight {played} vs {other}")
    assert "until round 2 ends" in table.say(f"<Mara> !mod {played} -1 smoke for 2 rounds")
    said = ""
    while table.fight.round < 3:
        assert [boost.label for boost in table.unit(played).boosts] == ["smoke"]
        said = table.say(f"<Mara> !as {table.fight.units[table.question.unit].name} pass")
    assert f"The -1 (smoke) on {played} runs out. Round 3" in said
    assert table.unit(played).boosts == []


@pytest.mark.parametrize(
    ("words", "lasting", "last_round"),
    [
        ("guard until end of next round", True, 2),
        ("until the end of his next turn, guard", True, 2),
        ("guard till the next round ends", True, 2),
        ("guard until the end of the round", True, 1),
        ("guard for the rest of this round", True, 1),
        ("guard until next round", True, 1),
        ("guard this round", True, 1),
        ("guard (3 rounds)", True, 3),
        ("guard on attacks for 3 rounds", True, 3),
        ("guard until round 4", True, 4),
        ("guard through the end of round 4", True, 4),
        ("guard for three rounds", True, 3),
        ("guard for the next 2 turns", True, 2),
        ("guard lasting 2 rounds", True, 2),
        ("guard for the rest of the fight", True, 0),
        ("guard until combat ends", True, 0),
        ("guard on its next roll", False, 0),
        ("guard for the next attack", False, 0),
    ],
)
def test_how_long_a_modifier_lasts_is_no_part_of_its_name(duel, words, lasting, last_round):
    duel.say(f"<Mara> !mod Kestrel +2 {words}")
    (boost,) = duel.unit("Kestrel").boosts
    assert (boost.label, boost.lasting, boost.last_round) == ("guard", lasting, last_round)


@pytest.mark.parametrize(
    "words",
    ["until he moves", "for 5 minutes", "next round", "for a while", "for the next 2 attacks"],
)
def test_a_time_that_cannot_be_kept_is_refused(duel, words):
    assert "cannot time" in duel.refused(f"<Mara> !mod Kestrel +2 guard {words}")


def test_a_name_that_only_sounds_like_a_time_is_a_name(duel):
    assert "(will to fight) on the next roll" in duel.say("<Mara> !mod Kestrel +2 will to fight")
