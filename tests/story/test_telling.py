"""A round reads like a fight: in order, in plain words, and in no more bytes than it needs."""

import re

import pytest

from tests.missions.arena import CASTS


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
