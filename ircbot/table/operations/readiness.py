"""Starting the next mission at a table with no GM, once its players are ready."""

from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from ircbot.campaign.missions import steps_past_gentle, usual_difficulty
from ircbot.engine import Fight, FighterSheet, Refusal, Shelf
from ircbot.engine.kernel.game import AnyGame
from ircbot.engine.kernel.mission_sheet import Mission
from ircbot.engine.kernel.muster import Entrant
from ircbot.engine.missions.sizes import WRITTEN
from ircbot.simulation.sizing import Care, Sizing
from ircbot.table import polls
from ircbot.table.actor import Actor, Who
from ircbot.table.contents.lobby import ChooseJob, Lobby
from ircbot.table.facts import Fact, Facts
from ircbot.table.fights import missions
from ircbot.table.fights.attendance import present_players
from ircbot.table.fights.clocks import LONG_CLOCK, roughly
from ircbot.table.fights.debriefing import has_more, upcoming_mission, what_is_next
from ircbot.table.fights.open_table import OpenTable
from ircbot.table.fights.sizing import size_for, usual_care
from ircbot.table.jobs import Job
from ircbot.table.operation import operation
from ircbot.table.operations import absence, offers, seasons
from ircbot.table.repairs import mend_unasked
from ircbot.table.services import Services

#: Seconds that most of the players wait for the rest. Fewer wait for the table's whole clock.
SHORT_WAIT = 60


class _Sortie(NamedTuple):
    """As it was when it was sized, so that no refit in the meantime can cheat or stall it."""

    game: str
    mission: Mission
    party: list[Entrant]
    shelf: Shelf


@operation(Who.PLAYERS, "be ready", looks=True)
def tell_the_gm(actor: Actor, no: bool = False) -> Facts:
    """Says that you are ready for the next mission, or with "no" that you are not. With no GM, it
    starts when all are ready, and a minute after most are."""
    yield Fact("not_ready" if no else "tells_the_gm", gm=actor.nick_of(actor.table.state.gms[0]))


@operation(Who.PLAYERS, "be ready")
def ready(actor: Actor, no: bool = False) -> Facts:
    table, lobby = actor.table, actor.table.state.lobby
    if table.fighting:
        yield from absence.go_on_without_the_absent(actor)
        return
    check_not_starting(table)
    if not no:
        check_fit_to_fly(actor)
        if _lacks_offers(table):
            yield from offers.deal_later(table)
            return
        if not _has_something_to_start(actor):
            raise Refusal(table.services.words_for(what_is_next(table.state, table.sheets), ""))
    withdraw(lobby, actor.me)
    (lobby.not_ready if no else lobby.ready).append(actor.me)
    polls.count_standing_ballots(table, lobby.vote)
    yield Fact("not_ready" if no else "is_ready")
    yield from review(table)


def _lacks_offers(table: OpenTable) -> bool:
    season, is_elsewhere = table.state.campaign.season_on, table.state.lobby.chosen
    return bool(season and not (season.dilemma or is_elsewhere or offers.has_offers(table, season)))


def _has_something_to_start(actor: Actor) -> bool:
    """One who has voted for a job need not wait for the others' votes."""
    table, vote = actor.table, actor.table.state.lobby.vote
    if not actor.campaign.season_on:
        return has_more(table.state, table.sheets)
    has_voted = vote and isinstance(vote.motion, ChooseJob) and actor.me in vote.ballots
    return bool(has_voted or upcoming_mission(table.state, table.sheets))


def is_starting(table: OpenTable) -> bool:
    return bool(table.job) or table.services.jobs.is_running(table.channel)


def check_not_starting(table: OpenTable) -> None:
    if is_starting(table):
        raise Refusal("The next mission is being made ready. That takes a few seconds.")


def check_fit_to_fly(actor: Actor) -> None:
    pilot = actor.sheets.fighter("")
    actor.table.sheets.at_rest(pilot)  # It refuses one that is half made, with the reason.


def withdraw(lobby: Lobby, person: str) -> None:
    lobby.ready = [one for one in lobby.ready if one != person]
    lobby.not_ready = [one for one in lobby.not_ready if one != person]


def review(table: OpenTable) -> Facts:
    """Starts the mission, or says when it will start."""
    lobby, (going, awaited) = table.state.lobby, _going_and_awaited(table)
    if not going:
        lobby.ready, lobby.starts = [], None
    elif not awaited:
        yield from launch(table)
    elif sum(one in lobby.not_ready for one in awaited) > len(going):
        lobby.stand_down()
        yield Fact("table_waits")
    else:
        yield from count_down(table)


def count_down(table: OpenTable) -> Facts:
    """It can bring the start forward, and never puts it off."""
    lobby, clock, now = table.state.lobby, table.state.clock, table.services.wall_time()
    going, awaited = _going_and_awaited(table)
    is_short = len(going) > len(awaited) and clock < LONG_CLOCK
    latest = now + (min(SHORT_WAIT, clock) if is_short else clock)
    lobby.starts = min(lobby.starts or latest, latest)
    if going and awaited:
        nicks = list(map(table.members.last_nick, awaited))
        yield Fact("starts_without", nicks=nicks, time=roughly(lobby.starts - now))


def _going_and_awaited(table: OpenTable) -> tuple[list[str], list[str]]:
    present, ready = present_players(table.state, table.members), table.state.lobby.ready
    return [one for one in present if one in ready], [one for one in present if one not in ready]


def launch(table: OpenTable) -> Facts:
    """With those who are ready. The rest are away until they speak, and so hold nothing up."""
    state, lobby, game = table.state, table.state.lobby, table.sheets.game
    going, _ = _going_and_awaited(table)
    pilots = [
        one for one in _pilots_of(table, going) if game.is_ready(one, table.sheets.unfiltered)
    ]
    yield from polls.end_now(table) if pilots else ()
    if pilots and not lobby.ready:  # The vote has changed the job that they were ready for.
        yield what_is_next(state, table.sheets)
        return
    mission, season = upcoming_mission(state, table.sheets), state.campaign.season_on
    if not pilots or not (mission or (game.seasons and not season)):
        lobby.stand_down()
        return
    if not mission:
        yield from seasons.begin(table)
        return
    offer = season and season.offer_of(table.sheets.unfiltered.id_of(mission))
    try:
        missions.check_playable(table, mission, pilots)
    except Refusal:  # Its words could name a secret.
        state.lobby = Lobby()
        yield Fact("unplayable")
        return
    for person in set(state.campaign.players()).difference(going):
        state.away.setdefault(person, table.transaction.serial + 1)
    if offer:
        yield from offers.launch(table, offer, mission, pilots)
    else:
        yield from _launch_mission(table, mission, pilots)
    if table.job:  # A restart loses the sizing, and the clock then starts it again.
        lobby.starts = table.services.wall_time() + SHORT_WAIT


def _launch_mission(table: OpenTable, mission: Mission, pilots: list[FighterSheet]) -> Facts:
    state, lobby, game = table.state, table.state.lobby, table.sheets.game
    yield from mend_unasked(table.sheets, state.campaign, pilots)
    party = [Entrant(one, 0) for one in pilots]
    sortie = _Sortie(game.id, mission, party, table.sheets.unfiltered.plus(()))
    fight = missions.on_paper(table, missions.staged(table, mission), party)
    chosen = lobby.chosen.difficulty if lobby.chosen else ""
    if (difficulty := chosen or usual_difficulty(mission, state.campaign.easing)) == WRITTEN:
        _begin(table, sortie, None)
        return
    work = partial(_size, table.services, game, fight, difficulty, usual_care(state.campaign))
    further = 0 if chosen else steps_past_gentle(mission.difficulty, state.campaign.easing)
    table.start_later(Job(work, partial(_start_sized, sortie, further)))
    yield Fact("sizing", party=pilots)


def _pilots_of(table: OpenTable, people: list[str]) -> list[FighterSheet]:
    fighters, seat = table.sheets.fighters(), table.state.campaign.seat
    return [sheet for name, sheet in fighters.items() if seat(name).person in people]


def _size(
    services: Services, game: AnyGame, fight: Fight[Any], difficulty: str, care: Care
) -> Sizing | None:
    with suppress(Refusal):
        return size_for(services, game, fight, difficulty, care)
    return None


@operation()
def _start_sized(actor: Actor, sortie: _Sortie, easing: int, sized: Sizing | None) -> Facts:
    state = actor.table.state
    if state.runs_itself and state.game == sortie.game and not state.fighting:
        if not sized:
            yield Fact("not_sized")
        _begin(actor.table, sortie, sized and sized.eased(actor.table.sheets.game, easing))


def _begin(table: OpenTable, sortie: _Sortie, sized: Sizing | None) -> None:
    table.state.lobby = Lobby()
    stage = missions.staged(table, sortie.mission, sortie.shelf)
    missions.begin(table, sortie.mission, stage, sortie.party, sized, sortie.shelf)
