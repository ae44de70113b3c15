"""What is said out of character stays out of a session's log."""

import pytest

from ircbot.story.formats import FORMATS
from ircbot.story.telling import story_of
from ircbot.table.contents.things import sessions_of
from ircbot.text import without_asides
from tests.missions.arena import CASTS
from tests.support.table import GAMES


@pytest.mark.parametrize(
    ("said", "kept"),
    [
        ("[OOC] pizza", ""),
        ("(ooc) pizza", ""),
        ("OOC - pizza", ""),
        ("// pizza", ""),
        ("pizza is here [OOC]", ""),
        ("We go. [OOC] pizza", "We go."),
        ("We go. (OOC: pizza)", "We go."),
        ("We ((pizza)) go. ((pizza", "We go."),
        ("I fire [[((d6+2)*(d4))]] ((pizza))", "I fire [[((d6+2)*(d4))]]"),
        ("Look at the brooch, in http://bay.example", "Look at the brooch, in http://bay.example"),
    ],
)
def test_each_way_of_marking_one(said, kept):
    assert without_asides(said) == kept


@pytest.mark.parametrize("game", GAMES)
def test_in_speech_notes_and_rolls(sampled, game):
    table = sampled(game)
    table.say(
        "<Mara> !session start Dust ((pizza))",
        f"<Ann> !play {CASTS[game].hero}",
        "<Ann> [OOC] pizza",
    )
    assert "pizza" in table.say("<Mara> !say Ueda: You are late. ((pizza))")
    table.say("<Mara> !scene " + "Rain. " * 40 + "((" + "pizza " * 10 + ")) Thunder.")
    table.say("<Mara> !scene ((pizza))", "<Ann> !note The well ((pizza)) is dry")
    table.say("<Ann> !roll ((d1+1)*2) to leap ((pizza))", "<Ann> !check 2 to swim ((pizza))")
    table.say(f"<Mara> !fight {CASTS[game].hero} vs {CASTS[game].foe}; auto {CASTS[game].foe} off")
    table.say(f"<Mara> !mod {CASTS[game].hero} +1 smoke ((pizza))", "<Mara> !end")
    story = story_of(
        table.store, GAMES, "#mecha", sessions_of(table.store, "#mecha")[0], brief=False
    )
    log = FORMATS["text"].render(story)
    assert "pizza" not in log
    assert all(kept in log for kept in ("late.", "Rain. Thunder.", "well is", "((d1+1)", "(to leap)", "(to swim)"))  # fmt: skip
