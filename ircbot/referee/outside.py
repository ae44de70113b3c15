"""Operations from a process that is no running bot. The bot notices them, and tells the table."""

from collections.abc import Mapping

from ircbot.chat.wording import words_for
from ircbot.engine.kernel.game import AnyGame
from ircbot.store import Store
from ircbot.table.actor import ADMIN, Actor
from ircbot.table.fights.open_table import OpenTable
from ircbot.table.operation import Operation, perform
from ircbot.table.people.network import Speaker
from ircbot.table.services import Services


def perform_outside(
    store: Store,
    games: Mapping[str, AnyGame],
    channel: str,
    operations: list[Operation],
    person: str = ADMIN,
) -> list[str]:
    """They are one step for `!undo`. It returns what their actor is told."""
    services = Services(store=store, games=games, words_for=words_for)
    nick = "The admin" if person == ADMIN else services.identities.last_nick(person)
    table = OpenTable(services, channel)
    actor = Actor(table, Speaker(nick, ""), True, person)
    facts = [fact for operation in operations for fact in perform(actor, operation)]
    change = table.conclude()
    for revision in change.revisions:
        revision.actor, revision.private, revision.from_outside = nick, True, True
        revision.input, revision.time = "(sheets from a file)", services.wall_time()
        revision.untold = [
            place for place, entry in enumerate(revision.entries) if not entry.reader
        ]
    store.commit(change)
    return list(filter(None, (words_for(fact, nick) for fact in facts if fact.to == "aside")))
