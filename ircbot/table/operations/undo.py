"""Taking back the last change."""

from ircbot.engine import Refusal
from ircbot.store import Revision
from ircbot.table.actor import Actor, Who
from ircbot.table.contents.state import decode_table
from ircbot.table.contents.things import Session
from ircbot.table.facts import Audience, Fact, Facts
from ircbot.table.log.reading import is_secret
from ircbot.table.log.talk import HOW_TO_STAY_OUT
from ircbot.table.operation import operation
from ircbot.table.operations.building import IN_THE_HANGAR
from ircbot.table.visibility import PUBLIC
from ircbot.text import excerpt, plural


@operation(Who.GM, "undo")
def undo(actor: Actor) -> Facts:
    """Takes back the last line that changed anything, whoever typed it. Say it again to go
    further back. Dice after it are fresh."""
    table, store, transaction = actor.table, actor.table.services.store, actor.table.transaction
    last, sequels = store.last_undoable(table.channel), []
    while last and last.serial and last.is_sequel:
        sequels.append(last.serial)
        last = store.last_undoable(table.channel, before=last.serial)
    if last is None or last.serial is None:
        raise Refusal("There is nothing to undo.")
    _, state = store.state(table.channel, last.serial - 1)
    if store.is_pruned(last) or (state is None and last.serial > 1):
        raise Refusal("Undo goes no further back: the admin has pruned what came before.")
    earlier = decode_table(state)
    # Whoever has spoken since is still here, whatever was true then.
    earlier.away = {who: since for who, since in earlier.away.items() if who in table.state.away}
    transaction.replace_state(earlier)
    transaction.revision.undoable, transaction.change.undoes = False, [*sequels, last.serial]
    gms = (actor.speaker.nick, *map(table.members.last_nick, earlier.gms))
    is_preparation = _was_unheard(last) and (last.from_outside or last.actor in gms)
    if earlier.fighting and not is_preparation:
        table.fight.ask_again, earlier.wait = True, None
    kind = "undoes_private" if is_secret(last) else "undoes"
    if last.from_outside:
        kind = "undoes_hangar" if last.input == IN_THE_HANGAR else "undoes_upload"
    to: Audience = "actor" if is_preparation else "table"
    yield Fact(kind, to, whose=last.actor, line=excerpt(last.input, 60))
    if store.has_written(last, Session.kind):
        yield from _what_becomes_of_talk(actor, next(transaction.newest_first(Session)))


def _what_becomes_of_talk(actor: Actor, session: Session) -> Facts:
    """Talk is no step, so an undo that deleted it could cost a whole evening's."""
    if not session.is_open:
        yield Fact("session_is_open", session=session, way_out=HOW_TO_STAY_OUT)
        return
    yield Fact("talk_not_stored")
    stored = actor.table.services.store.talk.lines_by_speaker(actor.channel, session.number)
    if stored:
        yield Fact("talk_is_kept", lines=plural(sum(stored.values()), "line"))


def _was_unheard(revision: Revision) -> bool:
    """It gave no order, and the table heard nothing of it."""
    unheard = not any(map(PUBLIC.sees_entry, revision.entries))
    return is_secret(revision) and unheard and not revision.decisions
