"""What a job does to its season."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from ircbot.campaign.salvage import MAX_STASHED, Stash
from ircbot.campaign.seasons.content import Content, Factor, Result
from ircbot.campaign.seasons.state import (
    DEFENDED,
    ERRAND_SCRAP,
    FULL_STAKE,
    JOB_SCRAP,
    LASTS,
    LONE_SCRAP,
    UNDEFENDED,
    Fortune,
    Offer,
    Saga,
    Season,
)
from ircbot.engine import Fight, Piece, by_name
from ircbot.engine.kernel import goals
from ircbot.engine.kernel.fight import ALLIES
from ircbot.engine.kernel.mission_sheet import name_of
from ircbot.engine.kernel.rout import FLED
from ircbot.engine.sheets.prizes import what_it_does
from ircbot.engine.sheets.shelf import Prize, Shelf


class Change(NamedTuple):
    """`kind` names its sentence."""

    kind: str
    details: dict[str, object]


def end_job(
    season: Season,
    saga: Saga,
    offer: Offer,
    fight: Fight[Any],
    fell_to: Mapping[int, int],
    shelf: Shelf,
) -> list[Change]:
    """Moves the season on."""
    is_won = fight.winner == ALLIES
    saga.note_told(offer.story, *offer.uses)
    season.told.append(offer.story)
    changes = [*_aces(season, offer, fight, fell_to, shelf)]
    for fortune in season.fortunes:
        fortune.jobs_left -= 1
    season.fortunes = [one for one in season.fortunes if one.jobs_left]
    if offer.purpose == "finale":
        season.result = "won" if is_won else "lost"
    else:
        changes += _gains(season, offer) if is_won else ()
        changes += _stake(season, offer, is_won)
        season.result = "" if season.stake else "lost"
    season.jobs_won, season.has_just_lost = season.jobs_won + is_won, not is_won
    season.offers, season.chosen, season.serviced = [], None, []
    if season.result:
        saga.note_result(season)
    else:
        season.job += 1
    return changes


def pay(
    season: Season, offer: Offer, stash: Stash, pilots: int, *, is_won: bool
) -> Iterator[Change]:
    """Scrap, and any prize. Growth is the mission's own reward."""
    if is_won and offer.prize:
        yield keep_prize(stash, offer.prize, pilots)
    if not season.is_one_job:
        each = (LONE_SCRAP if pilots == 1 else JOB_SCRAP) + offer.scrap * is_won
        yield add_scrap(stash, pilots * each)


def keep_prize(stash: Stash, prize: Prize, pilots: int) -> Change:
    """One that there is no room for is broken up."""
    if len(stash.pieces) >= MAX_STASHED:
        stash.add_scrap(ERRAND_SCRAP * pilots)
        return Change("prize_broken_up", {"name": prize.name})
    stash.pieces.append(Piece(prize.name, 0, prize=prize))
    return Change("prize_won", {"name": prize.name, "does": what_it_does(prize)})


def add_scrap(stash: Stash, amount: int) -> Change:
    stash.add_scrap(amount)
    return Change("scrap_changes", {"amount": amount, "total": stash.scrap})


def follow(result: Result, content: Content, season: Season, saga: Saga) -> Iterator[Change]:
    """What an event does to the world. None takes the last of the stake."""
    before, season.stake = season.stake, max(1, min(FULL_STAKE, season.stake + result.stake))
    if season.stake != before:
        yield _stake_change(season, before)
    if factor := by_name([*content.boon, *content.bane]).get(result.brings):
        yield bring(season, factor)
    if result.mark and result.mark not in saga.marks:
        saga.marks.append(result.mark)


def bring(season: Season, factor: Factor) -> Change:
    """A boon or a bane. One that the party has is renewed."""
    season.fortunes = [
        *(f for f in season.fortunes if f.factor.name != factor.name),
        Fortune(factor),
    ]
    return Change("fortune", {"factor": str(factor), "jobs": LASTS})


def _aces(
    season: Season, offer: Offer, fight: Fight[Any], fell_to: Mapping[int, int], shelf: Shelf
) -> Iterator[Change]:
    foes = {unit.sheet: unit for unit in fight.units if unit.side != ALLIES}
    is_hunted_down = offer.purpose == "hunt" and fight.winner == ALLIES
    for ace in (one for one in season.at_large if one.name in offer.aces):
        unit = foes.get(name_of(offer.aces[ace.name], shelf))
        ace.lines = ace.lines[1:] if unit else ace.lines
        if is_hunted_down or (unit and unit.out and unit.out not in (goals.ESCAPED, FLED)):
            ace.is_out = True
            yield Change("ace_is_out", {"ace": ace.name})
        elif unit:
            victims = (one for one in goals.players(fight) if fell_to.get(one.id) == unit.id)
            ace.escapes += 1
            ace.victim = next((one.name for one in victims if one.out), ace.victim)
            yield Change("ace_gets_away", {"ace": ace.name})


def _gains(season: Season, offer: Offer) -> Iterator[Change]:
    for holding in season.holdings:
        if offer.purpose == "raid" and holding.factor.name == offer.target:
            holding.is_taken = True
            yield Change("holding_taken", {"holding": offer.target})
    if offer.boon:
        yield bring(season, offer.boon)


def _stake(season: Season, offer: Offer, is_won: bool) -> Iterator[Change]:
    before, is_defence = season.stake, offer.purpose == "defence"
    if is_defence and is_won:
        season.stake = min(FULL_STAKE, before + DEFENDED)
    elif any(one.purpose == "defence" for one in season.offers):
        season.stake -= UNDEFENDED
        if not is_defence:
            yield Change("left_undefended", {"home": season.arc.home})
    season.stake = max(0, season.stake - (0 if is_won else season.cost_of_defeat))
    if season.stake != before:
        yield _stake_change(season, before)


def _stake_change(season: Season, before: int) -> Change:
    kind = "stake_rises" if season.stake > before else "stake_falls"
    return Change(kind, {"stake": season.arc.stake, "left": season.stake, "full": FULL_STAKE})
