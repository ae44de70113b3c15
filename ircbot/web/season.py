"""A season, as the board shows it between fights."""

from typing import NamedTuple

from ircbot.campaign.seasons.state import FULL_STAKE, Season
from ircbot.chat.wording import words_for
from ircbot.engine import FighterSheet, Shelf
from ircbot.engine.kernel.game import AnyGame
from ircbot.sheets.secrets import SecretSheets
from ircbot.table.contents.lobby import AnswerEvent, ChooseJob
from ircbot.table.contents.state import Table
from ircbot.table.facts import Fact
from ircbot.table.seasons import news


class Meter(NamedTuple):
    label: str
    left: int
    full: int


class SeasonView(NamedTuple):
    heading: str
    meters: list[Meter]
    facts: list[str]
    #: An event's text, and its choices or else the offers. One of those may have been chosen.
    event: str
    options: list[str]
    chosen: int | None
    #: `!vote` with an option's number would choose it, since the table has been asked nothing else.
    is_asked: bool


def season_view(game: AnyGame, table: Table, season: Season, shelf: Shelf) -> SeasonView:
    campaign, vote = table.campaign, table.lobby.vote
    brief, secrets = news.in_brief(season), SecretSheets(game, shelf)
    seated = (one for one in shelf.all(FighterSheet) if campaign.seat(one.name).person)
    if season.dilemma:
        options = news.choices(season.dilemma)
    else:
        _, *options = news.offers(game, season, shelf, [p for p in seated if not secrets.has(p)])
    meters = [
        Meter(f"At stake: {season.arc.stake}", season.stake, FULL_STAKE),
        Meter(f"The strength of {season.arc.faction}", season.strength, season.full_strength),
    ]
    return SeasonView(
        " ".join(_words([brief[0], *news.ending(season)])),
        [] if season.is_one_job else meters,
        _words(news.in_full(season)[len(brief) :]),
        season.dilemma.text if season.dilemma else "",
        _words(options),
        season.chosen,
        bool(campaign.season_on) and (not vote or isinstance(vote.motion, AnswerEvent | ChooseJob)),
    )


def _words(facts: list[Fact]) -> list[str]:
    return [words_for(one, "") for one in facts]
