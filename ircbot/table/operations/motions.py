"""Each kind of proposal: whether it can be done, how it is put, and what happens if it carries."""

from collections.abc import Iterable
from functools import partial, singledispatch
from typing import Any, NamedTuple

from ircbot.engine import Fight, Refusal
from ircbot.engine.kernel import muster
from ircbot.table import polls
from ircbot.table.actor import Actor
from ircbot.table.contents.lobby import (
    ChangeGame,
    ChooseMission,
    CloseBoard,
    DropPiece,
    Duel,
    GivePiece,
    Lobby,
    Proposal,
    SetClock,
    SetStyle,
    StartSeason,
    Vote,
)
from ircbot.table.facts import Fact, Facts
from ircbot.table.fights import lifecycle
from ircbot.table.fights.clocks import duration
from ircbot.table.fights.debriefing import upcoming_mission, what_is_next
from ircbot.table.fights.open_table import OpenTable
from ircbot.table.operation import Operation
from ircbot.table.operations import pages, readiness, salvage, seasons, seats, settings
from ircbot.table.repairs import mend_unasked


class Decision(NamedTuple):
    #: The proposer, in whose name it is done.
    actor: Actor
    voters: list[str]
    ayes: list[str]


@singledispatch
def question(motion: Proposal, actor: Actor) -> Fact:
    """How it is put. It refuses what could not be done now, and changes nothing."""
    raise NotImplementedError(motion)


@singledispatch
def carry_out(motion: Proposal, decision: Decision) -> None:
    raise NotImplementedError(motion)


def carry(table: OpenTable, motion: Proposal, vote: Vote) -> Facts:
    """The table may have changed since it was proposed."""
    actor = Actor.standing_for(table, vote.proposer)
    try:
        question(motion, actor)
    except Refusal as refusal:
        yield Fact("too_late", why=refusal)
    else:
        yield Fact("carried")
        carry_out(motion, Decision(actor, vote.voters, vote.ayes))


@question.register
def _ask_for_piece(motion: GivePiece, actor: Actor) -> Fact:
    piece = salvage.in_the_stash(actor, motion.piece)
    salvage.with_piece(actor, actor.sheets.fighter(motion.pilot), piece)
    return Fact("asks_for_piece", pilot=motion.pilot, piece=piece.name)


@carry_out.register
def _give_piece(motion: GivePiece, decision: Decision) -> None:
    _do(decision.actor, salvage.give(decision.actor.sheets.fighter(motion.pilot), motion.piece))


@question.register
def _ask_to_drop(motion: DropPiece, actor: Actor) -> Fact:
    return Fact("asks_to_drop", piece=salvage.in_the_stash(actor, motion.piece).name)


@carry_out.register
def _drop_piece(motion: DropPiece, decision: Decision) -> None:
    _do(decision.actor, salvage.drop(motion.piece))


@question.register
def _ask_for_mission(motion: ChooseMission, actor: Actor) -> Fact:
    lifecycle.check_no_fight(actor.table)
    readiness.check_fit_to_fly(actor)
    if not motion.mission and not upcoming_mission(actor.table.state, actor.table.sheets):
        raise Refusal("Name one of the !missions, or in a season choose one of the !jobs.")
    if not motion.mission and actor.campaign.season_on:
        raise Refusal("A job is as hard as its offer says. For another, see !jobs.")
    how = motion.difficulty and f" ({motion.difficulty})"
    return Fact("asks_for_mission", mission=motion.mission or "the next mission", how=how)


@carry_out.register
def _choose_mission(motion: ChooseMission, decision: Decision) -> None:
    table, lobby = decision.actor.table, decision.actor.table.state.lobby
    if not (name := motion.mission) and (upcoming := upcoming_mission(table.state, table.sheets)):
        name = upcoming.name
    lobby.stand_down()
    lobby.chosen, lobby.ready = ChooseMission(name, motion.difficulty), decision.ayes
    _tell(decision.actor, readiness.review(table))


@question.register
def _ask_for_game(motion: ChangeGame, actor: Actor) -> Fact:
    settings.check_may_change_game(actor)
    return Fact("asks_for_game", game=settings.game_called(actor, motion.game).title)


@carry_out.register
def _change_game(motion: ChangeGame, decision: Decision) -> None:
    _tell(decision.actor, open_table(decision.actor, motion, decision.voters))


@question.register
def _ask_for_season(motion: StartSeason, actor: Actor) -> Fact:
    seasons.check_may_begin(actor.table)
    return Fact("asks_for_season")


@carry_out.register
def _start_season(motion: StartSeason, decision: Decision) -> None:
    _tell(decision.actor, seasons.begin(decision.actor.table))


@question.register
def _ask_for_clock(motion: SetClock, actor: Actor) -> Fact:
    if not motion.seconds:
        raise Refusal("With no GM the clock stays on, or one player could stop the table.")
    return Fact("asks_for_clock", time=duration(settings.within_limits(motion.seconds)))


@carry_out.register
def _set_clock(motion: SetClock, decision: Decision) -> None:
    _do(decision.actor, settings.set_clock(motion.seconds))
    if decision.actor.table.state.lobby.starts:
        _tell(decision.actor, readiness.review(decision.actor.table))


@question.register
def _ask_for_style(motion: SetStyle, actor: Actor) -> Fact:
    return Fact("asks_for_style", style="brief" if motion.brief else "full")


@carry_out.register
def _set_style(motion: SetStyle, decision: Decision) -> None:
    _do(decision.actor, settings.set_style(motion.brief))


@question.register
def _ask_to_close_board(motion: CloseBoard, actor: Actor) -> Fact:
    pages.check_board_is_open(actor)
    return Fact("asks_to_close_board")


@carry_out.register
def _close_board(motion: CloseBoard, decision: Decision) -> None:
    _do(decision.actor, pages.close_board())


@question.register
def _challenge(duel: Duel, actor: Actor) -> Fact:
    lifecycle.check_no_fight(actor.table)
    actor.table.sheets.on_paper(*_staged_duel(actor, duel))
    return Fact("challenges", rival=duel.rival, place=duel.place and f" at {duel.place}")


@carry_out.register
def _start_duel(duel: Duel, decision: Decision) -> None:
    actor, table = decision.actor, decision.actor.table
    stage, sides = _staged_duel(actor, duel)
    table.state.lobby = Lobby()
    _tell(actor, mend_unasked(table.sheets, actor.campaign, [one.sheet for (one,) in sides]))
    lifecycle.start(table, stage, sides, f"A duel: {duel.challenger} vs {duel.rival}.")


def open_table(actor: Actor, change: ChangeGame, players: list[str]) -> Facts:
    """With that game and no GM. Each of the players who has no pilot in it is lent one."""
    table, game = actor.table, settings.game_called(actor, change.game)
    yield from polls.end_now(table)
    settings.change_game(actor, game)
    table.state.lobby = Lobby()
    switch_salvage_on(actor)
    yield Fact("table_opens", game=game.title)
    for person in players:
        _do(actor if person == actor.me else Actor.standing_for(table, person), seats.join())
    if change.season and not table.state.campaign.season_on:
        yield Fact("how_to_begin", next="")
        yield from seasons.begin(table)
    else:
        yield Fact("how_to_begin", next=what_is_next(table.state, table.sheets))


def switch_salvage_on(actor: Actor) -> None:
    """Unless a GM has switched it off."""
    if (game := actor.require_game()).salvage:
        actor.campaign.rules.setdefault("salvage", "on")
        actor.table.sheets.unfiltered.rules = actor.rules(game)


def _staged_duel(actor: Actor, duel: Duel) -> tuple[Fight[Any], list[list[muster.Entrant]]]:
    challenger, rival = map(actor.sheets.fighter, (duel.challenger, duel.rival))
    if challenger not in actor.sheets.held() or not actor.campaign.seat(rival.name).person:
        raise Refusal("A duel is between two pilots who each have a player.")
    sides = [[muster.Entrant(challenger, 0)], [muster.Entrant(rival, 0, duel.place)]]
    stage = partial(actor.table.sheets.stage, seen=actor.sheets.shelf)
    return muster.stage_for(actor.require_game(), sides, stage), sides


def _do(actor: Actor, decided: Operation) -> None:
    """The vote stands in for the right that the operation asks for."""
    _tell(actor, decided.run(actor) or ())


def _tell(actor: Actor, facts: Iterable[Fact]) -> None:
    for fact in facts:
        actor.tell(fact)
