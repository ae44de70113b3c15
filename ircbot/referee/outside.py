"""Operations from a process that is no running bot. The bot notices them, and tells the table."""

from collections.abc import Mapping

from ircbot.chat.wording import words_for
from ircbot.engine.kernel.game import AnyGame
from ircbot.store import LogEntry, Reader, Store
from ircbot.table.actor import ADMIN, Actor
from ircbot.table.fights.open_table import OpenTable
from ircbot.table.operation import Operation, perform
from ircbot.table.people.network import Speaker
from ircbot.table.services import Services

_FROM_A_FILE = "(sheets from a file)"


def actor_outside(
    store: Store,
    games: Mapping[str, AnyGame],
    channel: str,
    person: str,
    *,
    as_player: bool = False,
) -> Actor:
    """One who acts as a player is no GM, and sees no more than the channel does."""
    services = Services(store=store, games=games, words_for=words_for)
    nick = "The admin" if person == ADMIN else services.identities.last_nick(person)
    speaker = Speaker(nick, "", is_unproven=as_player)
    return Actor(OpenTable(services, channel), speaker, not as_player, person)


def perform_outside(
    store: Store,
    games: Mapping[str, AnyGame],
    channel: str,
    operations: list[Operation],
    person: str = ADMIN,
) -> list[str]:
    """For sheets from a file."""
    return carry_out(actor_outside(store, games, channel, person), operations, _FROM_A_FILE)


def carry_out(actor: Actor, operations: list[Operation], logged_as: str) -> list[str]:
    """They are one step for `!undo`. It returns what their actor is told."""
    table, nick = actor.table, actor.speaker.nick
    facts = [fact for operation in operations for fact in perform(actor, operation)]
    gms = [Reader(table.members.last_nick(one), one) for one in table.state.gms]
    notices = [LogEntry("notice", words, reader=gm) for words in table.for_the_gms for gm in gms]
    table.speech.say(*notices)
    change = table.conclude()
    for revision in change.revisions:
        revision.actor, revision.private, revision.from_outside = nick, True, True
        revision.input, revision.time = logged_as, table.services.wall_time()
        entries = enumerate(revision.entries)
        revision.untold = [place for place, one in entries if not one.reader or one in notices]
    table.services.store.commit(change)
    return list(filter(None, (words_for(fact, nick) for fact in facts if fact.to == "aside")))
