"""Three people who have read nothing play the shipped campaign, with nobody in charge."""

import re

from ircbot.chat.glossary import Glossary
from ircbot.engine import Shelf
from tests.lobby.newcomers import with_campaign
from tests.story.test_terms import PLAIN, words
from tests.support.generated import ROUTER
from tests.support.table import GAMES


def test_they_reach_the_end_on_the_bots_hints_and_can_look_up_its_words(new_table, game):
    friends = with_campaign(table := new_table(seed=1), game)
    friends.type("Ann", f"!start {game}")
    friends.type("Bo", "!join")
    seated, sorties = ["Ann", "Bo"], 0
    while "for a new season" not in friends.heard[-1]:
        sorties += 1
        assert sorties < 20
        for nick in seated:
            if table.state.lobby.vote:
                friends.type(nick, "!vote 1")
        for nick in seated:
            friends.type(nick, "!ready")
        if sorties == 1:
            friends.type("Cy", "!join")
            seated.append("Cy")
        elif sorties == 2:
            friends.type(seated.pop(0), "!leave")
        while table.state.fighting:
            friends.answer()
    assert len(friends.commands) <= 12 and not table.state.gms
    assert not re.search(r"(?<!no )\bGM\b", " ".join(friends.heard))

    rules, glossary = GAMES[game], Glossary(GAMES[game], Shelf())
    files = rules.samples.read_text() + rules.missions.read_text()
    named = " ".join(re.findall(r"(?:name|weapon|links|weapons) = (.*)", files))
    known = PLAIN | words(
        f"{named} {rules.narrator.flourishes} {' '.join(glossary.terms)} {rules.title} Ann Bo Cy"
    )
    said = words(re.sub("“.*?”", "", " ".join(friends.heard))) - known
    assert (
        " ".join(
            sorted(one for one in said if not (glossary.exactly(one) or ROUTER.here(one, game)))
        )
        == ""
    )
