"""A table with no GM: opening one, coming and going there, and its clock between fights."""

from ircbot.campaign.seasons.loading import library_of
from ircbot.engine import FighterSheet, Refusal
from ircbot.table.actor import Actor, Who
from ircbot.table.contents.lobby import ChangeGame, StartSeason
from ircbot.table.facts import Fact, Facts
from ircbot.table.fights.attendance import present_players
from ircbot.table.fights.clocks import GRACE, LONG_CLOCK
from ircbot.table.fights.debriefing import asking, what_is_next
from ircbot.table.fights.open_table import OpenTable
from ircbot.table.operation import operation, perform
from ircbot.table.operations import motions, proposals, readiness, seats, settings, voting

#: An alarm is set by another clock than the wall's, and may be this many seconds early.
_SLACK = 1


@operation()
def start(actor: Actor, game: str = "", season: bool = False) -> Facts:
    """Opens a table that runs itself, with no GM, and lends you a pilot. Friends then !join, and
    the campaign begins when all are !ready. With "season", it goes straight to a season of
    jobs."""
    state = actor.table.state
    if actor.is_gm:
        how = "!season start" if season else "!mission start"
        raise Refusal(f"You are the GM. Type {how}, or for a table with none: !gm none")
    if state.gms:
        raise Refusal(f"{actor.nick_of(state.gms[0])} runs this table. Take a seat with !join.")
    chosen = settings.game_called(actor, game)
    if season:
        library_of(chosen)  # It refuses a game that has none.
    if chosen.id == state.game and season and not state.campaign.season_on:
        if not actor.sheets.held():
            perform(actor, seats.join())
        yield from proposals.propose(actor, StartSeason())
    elif chosen.id == state.game:
        perform(actor, join())
    elif state.game and set(present_players(state, actor.table.members)) - {actor.me}:
        actor.require(Who.PLAYERS, "change the game")
        yield from proposals.propose(actor, ChangeGame(chosen.id, season))
    else:
        settings.check_not_a_side_channel(actor)
        settings.check_may_change_game(actor)
        readiness.check_not_starting(actor.table)
        yield from motions.open_table(actor, ChangeGame(chosen.id, season), [actor.me])


@operation()
def join(actor: Actor, pilot: FighterSheet | None = None) -> Facts:
    table, was_seated = actor.table, bool(actor.sheets.held())
    perform(actor, seats.join(pilot))
    if table.fighting and not actor.acting.own():
        yield Fact(
            "fight_is_paused" if table.fight.seating.is_paused else "flies_the_next", "asker"
        )
    elif not table.fighting and not (pilot and was_seated):
        yield Fact("your_move", "asker", next=what_is_next(table.state, table.sheets))


@operation()
def leave(actor: Actor) -> Facts:
    table = actor.table
    perform(actor, seats.leave())
    readiness.withdraw(table.state.lobby, actor.me)
    yield from voting.count(table)
    if not table.fighting and not readiness.is_starting(table):
        yield from readiness.review(table)


def standing(table: OpenTable) -> Fact:
    """What it is waiting for, between fights."""
    lobby, facts = table.state.lobby, [what_is_next(table.state, table.sheets)]
    if lobby.ready:
        facts.insert(0, Fact("are_ready", nicks=list(map(table.members.last_nick, lobby.ready))))
    return Fact("described", "asker", lines=[*map(asking, filter(None, [lobby.vote])), *facts])


@operation()
def keep_time(actor: Actor) -> Facts:
    """For the clock, when a vote or a wait has run out. With nobody there, it says nothing."""
    table, lobby = actor.table, actor.table.state.lobby
    now = table.services.wall_time() + _SLACK
    if (vote := lobby.vote) and vote.closes and vote.closes <= now:
        vote.closes = None
        if present_players(table.state, table.members):
            yield from voting.count(table, is_time_up=True)
    if (lobby := table.state.lobby).starts and lobby.starts <= now:
        lobby.starts = None
        if not readiness.is_starting(table):
            yield from readiness.launch(table)
            lobby.starts = None  # If sizing fails, it must not be tried for ever.


@operation()
def resume(actor: Actor) -> Facts:
    """Nobody's time ran while the bot was away, and an answer may have gone unheard."""
    table, lobby = actor.table, actor.table.state.lobby
    now, clock = table.services.wall_time(), table.state.clock

    def put_off(due: float) -> float:
        return max(due, now + GRACE) if clock >= LONG_CLOCK else now + clock

    if (vote := lobby.vote) and vote.closes:
        vote.closes = put_off(vote.closes)
        if present_players(table.state, table.members):
            yield asking(vote)
    if lobby.starts:
        lobby.starts = put_off(lobby.starts)
        if present_players(table.state, table.members):
            yield from readiness.count_down(table)
