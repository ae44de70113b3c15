"""What comes of the party's answer to a season's event."""

from ircbot.campaign.seasons import results
from ircbot.campaign.seasons.content import Result
from ircbot.campaign.seasons.jobs import unowned_prizes
from ircbot.campaign.seasons.loading import library_of
from ircbot.campaign.seasons.state import ERRAND_SCRAP, Option, Season
from ircbot.engine import FighterSheet
from ircbot.table.actor import Actor
from ircbot.table.awarding import give_award
from ircbot.table.characters import character
from ircbot.table.facts import Fact, Facts
from ircbot.table.fights.open_table import OpenTable
from ircbot.table.operations import offers, refits
from ircbot.table.seasons import news
from ircbot.table.seasons.party import prizes_of


def answer(table: OpenTable, place: int) -> Facts:
    season = offers.require_season(table)
    if not (dilemma := season.dilemma):
        return
    option, pilots, season.dilemma = dilemma.options[place], offers.likely_pilots(table), None
    yield Fact("party_chooses", label=option.label)
    result = option.then
    if option.otherwise:
        yield (check := _check(table, option, pilots))
        result = option.then if check.details["success"] else option.otherwise
    yield Fact("story", logged_as="speech", words=result.say)
    yield from _apply(table, season, result, pilots)
    yield from offers.deal_later(table)


def _check(table: OpenTable, option: Option, pilots: list[FighterSheet]) -> Fact:
    """If its pilot has gone in the meantime, another stands in."""
    pilot = table.sheets.fighters().get(option.pilot, pilots[0])
    actor = Actor.standing_for(table, table.state.campaign.seat(pilot.name).person)
    roll = character(actor, pilot).roll(actor, {option.stat: 1}, uses_up_modifiers=False)
    table.transaction.revision.rolls.append(roll)
    success = roll.total >= option.against
    return Fact("event_check", sheet=pilot, option=option, roll=roll, success=success)


def _apply(table: OpenTable, season: Season, result: Result, pilots: list[FighterSheet]) -> Facts:
    """Growth or a prize that cannot be had is paid in scrap."""
    campaign, library = table.state.campaign, library_of(table.sheets.game)
    reward = refits.reward_for(table, pilots, result.grows) if result.grows else None
    prizes = unowned_prizes(library.shelf, prizes_of(campaign, table.sheets.unfiltered), season)
    stash, changes = campaign.open_stash(), []
    if reward:
        yield from give_award(table.transaction, table.sheets, pilots, reward, "Reward")
    if result.prize and prizes:
        changes.append(results.keep_prize(stash, prizes[-1], len(pilots)))
    is_short = bool(result.grows and not reward) or (result.prize and not prizes)
    if scrap := result.scrap + ERRAND_SCRAP * is_short:
        changes.append(results.add_scrap(stash, scrap * len(pilots)))
    changes += results.follow(result, library.content, season, campaign.saga)
    yield from (*news.as_facts(changes), *news.hints(changes))
    if result.mends:
        for pilot in pilots:
            table.sheets.set_wear(pilot, {})
        yield Fact("party_repaired")
