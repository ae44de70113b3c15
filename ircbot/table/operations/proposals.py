"""What a GM would simply do, a table with no GM puts to the vote."""

from ircbot.engine import FighterSheet, Refusal, find, fold, matching
from ircbot.engine.kernel import muster
from ircbot.engine.kernel.mission_sheet import Mission
from ircbot.table import polls
from ircbot.table.actor import Actor, Who
from ircbot.table.contents.lobby import (
    NO,
    YES,
    ChooseMission,
    CloseBoard,
    DropPiece,
    Duel,
    GivePiece,
    Proposal,
    SetClock,
    SetStyle,
    TakeSalvage,
    Vote,
)
from ircbot.table.facts import Fact, Facts
from ircbot.table.fights.attendance import active_players, present_players
from ircbot.table.fights.debriefing import asking
from ircbot.table.fights.open_table import OpenTable
from ircbot.table.operation import operation
from ircbot.table.operations import motions, readiness, salvage

#: Silence carries the others. These need a second player's yes, if there is a second player.
_NEED_A_SECOND = (GivePiece, DropPiece, Duel)


@operation(Who.PLAYERS, "ask for a piece")
def give(actor: Actor, pilot: FighterSheet, piece: str) -> Facts:
    return propose(actor, GivePiece(pilot.name, salvage.in_the_stash(actor, piece).name))


@operation(Who.PLAYERS, "throw a piece away")
def drop(actor: Actor, piece: str) -> Facts:
    return propose(actor, DropPiece(salvage.in_the_stash(actor, piece).name))


@operation(Who.PLAYERS, "choose the mission")
def choose_mission(actor: Actor, mission: Mission | None = None, difficulty: str = "") -> Facts:
    if not mission and not difficulty:
        return iter(readiness.ready().run(actor) or ())
    return propose(actor, ChooseMission(mission.name if mission else "", difficulty))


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
        and isinstance(open_ := vote.motion, Duel)
        and (open_.challenger, open_.rival) == (rival, own)
    ):
        return _cast(actor, vote, YES)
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
    if lobby.vote:
        raise Refusal(f"One vote at a time. {table.services.words_for(asking(lobby.vote), '')}")
    closes = table.services.wall_time() + table.state.clock
    lobby.vote = Vote(motion, question, ["yes", "no"], voters, actor.me, {actor.me: YES}, closes)
    yield asking(lobby.vote)
    yield _awaiting(table, lobby.vote)


def _electorate(table: OpenTable, motion: Proposal) -> list[str]:
    if isinstance(motion, Duel):
        return [table.state.campaign.seat(motion.rival).person]
    if isinstance(motion, _NEED_A_SECOND):
        return active_players(table.state)
    return present_players(table.state, table.members)


@operation(Who.PLAYERS, "vote")
def vote(actor: Actor, choice: str = "") -> Facts:
    """Answers what a table with no GM has been asked, by number or name. The most votes carry it,
    and a tie goes to the dice. Alone, it asks again."""
    if not (asked := actor.table.state.lobby.vote):
        raise Refusal("There is nothing to vote on. See !help.")
    if not choice:
        yield Fact("vote_stands", "asker", vote=asking(asked), nicks=_awaiting(actor.table, asked))
    elif not (number := fold(choice).lstrip("#")).isdecimal():
        yield from _cast(
            actor, asked, find(choice, {one: n for n, one in enumerate(asked.options)}, "choice")
        )
    elif len(number) > 3 or not 1 <= int(number) <= len(asked.options):
        raise Refusal(f"The choices run from 1 to {len(asked.options)}.")
    else:
        yield from _cast(actor, asked, int(number) - 1)


@operation(Who.PLAYERS, "vote")
def vote_for_piece(actor: Actor, piece: str = "") -> Facts:
    asked = actor.table.state.lobby.vote
    if not asked or not isinstance(asked.motion, TakeSalvage):
        raise Refusal("Nothing is left to take. After a win, the party votes for one piece.")
    return iter(vote(piece).run(actor) or ())


def _cast(actor: Actor, vote: Vote, option: int) -> Facts:
    if actor.me not in vote.voters:
        raise Refusal("That vote is for those whom it asked when it opened.")
    if actor.me == vote.proposer and option == NO:
        yield from polls.end_now(actor.table)
        return
    vote.ballots[actor.me] = option
    vote.closes = vote.closes or actor.table.services.wall_time() + actor.table.state.clock
    yield Fact("votes", option=vote.options[option])
    yield from count(actor.table)
    if actor.table.state.lobby.vote is vote:
        yield _awaiting(actor.table, vote)


def count(table: OpenTable, *, is_time_up: bool = False) -> Facts:
    """Ends the open vote if it is decided, or its time is up."""
    lobby, seated = table.state.lobby, table.state.campaign.players()
    if not (vote := lobby.vote):
        return
    vote.voters = [one for one in vote.voters if one in seated]
    if isinstance(vote.motion, TakeSalvage):
        yield from polls.end_now(table) if vote.is_decided or is_time_up else ()
    elif vote.proposer not in seated:
        yield from polls.end_now(table)
    elif vote.is_decided or is_time_up:
        lobby.vote = None
        yield from _decide(table, vote, vote.motion)


def _decide(table: OpenTable, vote: Vote, motion: Proposal) -> Facts:
    has_no_second = isinstance(motion, _NEED_A_SECOND) and not vote.ayes[1:]
    if has_no_second and vote.awaited and not vote.counts[NO]:
        yield Fact("proposal_dropped", nick=table.members.last_nick(vote.proposer))
    elif (has_no_second and isinstance(motion, Duel)) or polls.winner_of(table, vote) == NO:
        table.state.lobby.defeats.append((vote.proposer, type(motion).__name__))
        yield Fact("defeated")
    else:
        yield from motions.carry(table, motion, vote)


def _awaiting(table: OpenTable, vote: Vote) -> Fact:
    return Fact("awaits_votes", nicks=list(map(table.members.last_nick, vote.awaited)))
