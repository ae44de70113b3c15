"""The log and the news say what stands."""

import html
import re

import pytest

from tests.missions.arena import CASTS, CLOSE, close_quarters


def text_of(page, start, end):
    part = page.partition(start)[2].partition(end)[0]
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", part)).split())


def log(visitor):
    return text_of(visitor.page(), '<ol class="log">', "</ol>")


def test_an_amended_hit_shows_only_as_the_miss(asked, visit):
    asked.say("<Ann> !pick right arm", "<Ann> 3", dice=[6, 7, 4])
    asked.say("<Mara> !amend 1: mod Kestrel -20 attack jammed")
    words = visit(asked).words()
    assert "rifle misses Brigand" in log(visit(asked))
    assert not re.search("hits|destroyed", words)
    asked.say("<Mara> !undo")
    assert "misses" not in visit(asked).words()


@pytest.mark.parametrize("game", CLOSE)
def test_the_log_has_rolls_and_no_prompts_or_other_answers(sampled, visit, game):
    table, cast = sampled(game), CASTS[game]
    place = close_quarters(table, game)
    table.say(f"<Ann> !play {cast.hero}")
    assert "Orders?" in table.say(f"<Mara> !auto {cast.foe} off; fight {cast.hero} vs {cast.foe} at {place}")  # fmt: skip
    table.say("<Ann> !status", "<Ann> !roll d6")
    shown = log(visit(table))
    assert "Ann rolls d6" in shown
    assert not re.search(r"Orders\?|!status", shown)
