"""What a GM would simply do, a table with no GM puts to the vote."""

from ircbot.engine import FighterSheet, Refusal, find, matching
from ircbot.engine.kernel import muster
from ircbot.engine.kernel.mission_sheet import Mission
from ircbot.table import polls
from ircbot.table.actor import Actor, Who
from ircbot.table.contents.lobby import (
    YES,
    ChooseMission,
    CloseBoard,
    DropPiece,
    Duel,
    GivePiece,
    Proposal,
    SetClock,
    SetStyle,
    StartSeason,
    Vote,
)
from ircbot.table.facts import Facts
from ircbot.table.fights.attendance import active_players, present_players
from ircbot.table.fights.debriefing import asking
from ircbot.table.fights.open_table import OpenTable
from ircbot.table.operation import operation, perform
from ircbot.table.operations import motions, readiness, salvage
from ircbot.table.operations.voting import NEED_A_SECOND, awaiting, cast


@operation(Who.PLAYERS, "ask for a piece")
def give(actor: Actor, pilot: FighterSheet, piece: str) -> Facts:
    return propose(actor, GivePiece(pilot.name, salvage.in_the_stash(actor, piece).name))


@operation(Who.PLAYERS, "throw a piece away")
def drop(actor: Actor, piece: str) -> Facts:
    return propose(actor, DropPiece(salvage.in_the_stash(actor, piece).name))


@operation(Who.PLAYERS, "choose the mission")
def choose_mission(actor: Actor, mission: Mission | None = None, difficulty: str = "") -> Facts:
    if not mission and not difficulty:
        perform(actor, readiness.ready())
    else:
        yield from propose(actor, ChooseMission(mission.name if mission else "", difficulty))


@operation(Who.PLAYERS, "start a season")
def start_season(actor: Actor) -> Facts:
    return propose(actor, StartSeason())


@operation(Who.PLAYERS, "set the clock")
def set_clock(actor: Actor, time: int = 0) -> Facts:
    return propose(actor, SetClock(time))


@operation(Who.PLAYERS, "set the style")
def set_style(actor: Actor, brief: bool = False) -> Facts:
    return propose(actor, SetStyle(brief))


@operation(Who.PLAYERS, "close the board")
def close_board(actor: Actor) -> Facts:
    return propose(actor, CloseBoard())


@operation(Who.PLAYERS, "fight a duel")
def duel(actor: Actor, sides: list[list[muster.Entrant]]) -> Facts:
    own = actor.sheets.fighter("")
    rivals = [one for side in sides for one in side if one.sheet.name != own.name or one.copies]
    if [len(side) for side in sides] != [1, 1] or len(rivals) != 1 or rivals[0].copies:
        raise Refusal("With no GM, a fight is a duel between you and another player: !duel NICK")
    return _challenge(actor, rivals[0].sheet.name, sides[-1][-1].place)


@operation(Who.PLAYERS, "fight a duel")
def challenge(actor: Actor, who: str, place: str = "") -> Facts:
    seat, own = actor.campaign.seat, actor.sheets.held()
    rivals = [
        one.name
        for one in actor.sheets.fighters().values()
        if seat(one.name).person and one not in own
    ]
    if not rivals:
        raise Refusal("A duel takes two. Nobody else has a seat.")
    nicks = {actor.table.members.last_nick(seat(name).person): name for name in rivals}
    options = nicks if matching(who, nicks) else {name: name for name in rivals}
    return _challenge(actor, find(who, options, "player"), place)


def _challenge(actor: Actor, rival: str, place: str) -> Facts:
    """To challenge one's challenger is to accept."""
    own, vote = actor.sheets.fighter("").name, actor.table.state.lobby.vote
    if (
        vote
        and isinstance(vote.motion, Duel)
        and vote.motion == Duel(rival, own, vote.motion.place)
    ):
        return cast(actor, vote, YES)
    return propose(actor, Duel(own, rival, place))


def propose(actor: Actor, motion: Proposal) -> Facts:
    table, lobby = actor.table, actor.table.state.lobby
    readiness.check_not_starting(table)
    question = table.services.words_for(motions.question(motion, actor), actor.speaker.nick)
    if (actor.me, type(motion).__name__) in lobby.defeats:
        raise Refusal("The table has turned that down. You can ask again after the next fight.")
    voters = list(dict.fromkeys([actor.me, *_electorate(table, motion)]))
    if not voters[1:]:
        motions.carry_out(motion, motions.Decision(actor, voters, voters))
        return
    if lobby.vote and lobby.vote.closes is None:  # Its time ran out while nobody was here.
        yield from polls.end_now(table)
    if lobby.vote:
        raise Refusal(f"One vote at a time. {table.services.words_for(asking(lobby.vote), '')}")
    closes = table.services.wall_time() + max(table.state.clock, readiness.SHORT_WAIT)
    lobby.vote = Vote(motion, question, ["yes", "no"], voters, actor.me, {actor.me: YES}, closes)
    yield asking(lobby.vote)
    yield awaiting(table, lobby.vote)


def _electorate(table: OpenTable, motion: Proposal) -> list[str]:
    if isinstance(motion, Duel):
        return [table.state.campaign.seat(motion.rival).person]
    if isinstance(motion, NEED_A_SECOND):
        return active_players(table.state)
    return present_players(table.state, table.members)
