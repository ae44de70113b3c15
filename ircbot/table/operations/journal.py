"""The table's notes, and its sessions: when talk is stored, and whose."""

from msgspec.structs import replace

from ircbot.engine import Misuse, Refusal, excerpt, plural
from ircbot.store import Address, Forgetting
from ircbot.table.actor import Actor, Who
from ircbot.table.contents.things import Note, Session
from ircbot.table.facts import Fact, Facts
from ircbot.table.log import talk
from ircbot.table.operation import operation

MAX_NOTE, MAX_TITLE = 300, 80
#: Public notes in a channel, and as many secret ones; and those of one player.
MAX_NOTES, MAX_NOTES_EACH = 2000, 200


@operation(Who.PLAYERS, "write notes")
def write_note(actor: Actor, text: str) -> Facts:
    """Adds to the table's journal, which !notes reads. A note that a GM sends in private is
    secret."""
    transaction, secret = actor.table.transaction, actor.private and actor.is_gm
    numbered = [one for one in transaction.all(Note) if one.secret == secret]
    standing = [one.owner for one in numbered if one.text]
    if len(text) > MAX_NOTE:
        raise Refusal(f"A note has at most {MAX_NOTE} characters.")
    if len(standing) >= MAX_NOTES:
        raise Refusal(f"A journal holds {MAX_NOTES} notes. Make room with !notes remove N.")
    if not actor.is_gm and standing.count(actor.me) >= MAX_NOTES_EACH:
        raise Refusal(f"A player has at most {MAX_NOTES_EACH} notes. See !notes remove N.")
    note = Note(
        id=f"{'S' * secret}{len(numbered) + 1}",
        secret=secret,
        owner=actor.me,
        text=text,
        nick=actor.speaker.nick,
        session=transaction.session_number,
        written=transaction.serial + 1,
    )
    transaction.put(note)
    yield Fact("note" if actor.private and not secret else "noted", logged_as="note", note=note)


@operation()
def remove_note(actor: Actor, label: str) -> Facts:
    notes = (one for one in actor.things(Note) if one.text and one.id == label.strip("#. ").upper())
    if not (note := next(notes, None)):
        raise Misuse("Give the number of a note, as !notes shows it.")
    if note.owner != actor.me:
        actor.require_gm("remove another's note")
    actor.require_proof("remove a note. Ask the GM")
    actor.table.transaction.put(replace(note, text=""))
    yield Fact("note_removed", logged_as="note", note=note)


def latest_session(actor: Actor) -> Session | None:
    actor.require_game()
    return next(actor.table.transaction.newest_first(Session), None)


@operation(looks=True)
def show_session(actor: Actor) -> Facts:
    """Between the GM's start and end, the channel's talk is stored for a log that reads like a
    story."""
    last = latest_session(actor)
    kind = "no_session" if not last else "session_is_open" if last.is_open else "session_was"
    yield Fact(kind, "asker", session=last, way_out=talk.HOW_TO_STAY_OUT)


@operation(Who.GM, "start a session")
def start_session(actor: Actor, text: str = "") -> Facts:
    last, table, fight = latest_session(actor), actor.table, actor.table.state.fight
    if last and last.is_open:
        raise Refusal(f"{last} is still open. First: !session end")
    if len(text) > MAX_TITLE:
        raise Refusal(f"A title has at most {MAX_TITLE} characters.")
    running = fight.number if fight and fight.running else 0
    session = Session(
        id=str(last.number + 1 if last else 1),
        title=text,
        started=table.services.wall_time(),
        first_fight=running or table.transaction.next_fight_number(),
        after_revision=table.services.store.last_revision_id(),
    )
    table.transaction.put(session)
    # One that was undone may have had this number, and an address.
    table.transaction.change.addresses.append(Address(actor.channel, "log", session.id))
    yield Fact("session_begins", logged_as="note", session=session, way_out=talk.HOW_TO_STAY_OUT)


@operation(Who.GM, "end a session")
def end_session(actor: Actor) -> Facts:
    if not (last := latest_session(actor)) or not last.is_open:
        raise Refusal("No session is open.")
    if actor.table.speech.replies or actor.table.opened_fight:
        raise Refusal("Give !session end a line of its own.")
    last.last_revision = actor.table.services.store.last_revision_id()
    actor.table.transaction.put(last)
    yield Fact("session_ends", logged_as="note", session=last)


@operation()
def forget_me(actor: Actor) -> Facts:
    """With "forget me" your own talk is removed, and no more is stored."""
    actor.require_game()
    speaker, change = actor.speaker, actor.table.transaction.change
    own = Forgetting(actor.channel, talk.keys_of(speaker), speaker.nick, f"!{speaker.userhost}")
    for key in (*own.speakers, talk.anywhere(speaker)):
        change.unlogged[actor.channel, key] = True
    count = actor.table.services.store.talk.count
    removed, left = count(own), count(own._replace(address="")) - count(own)
    if speaker.is_unproven:  # Talk cannot be brought back.
        kind = "unlogged_and_kept" if removed else "unlogged"
        yield Fact(kind, "asker", lines=plural(removed, "line"))
        return
    change.forgetting.append(own)
    yield Fact("forgotten", "asker", lines=plural(removed, "line"))
    if left:
        yield Fact("not_forgotten", "asker", lines=plural(left, "line"))


@operation(Who.GM, "remove another's talk")
def forget(actor: Actor, nick: str) -> Facts:
    """The GM can remove a nick's, wherever it came from."""
    theirs = Forgetting(actor.channel, [], nick, "")
    actor.table.transaction.change.forgetting.append(theirs)
    if not (count := actor.table.services.store.talk.count(theirs)):
        raise Refusal(f"No talk here is stored under the nick {excerpt(nick)}.")
    yield Fact("forgets", logged_as="note", nick=nick, lines=plural(count, "line"))


@operation()
def remember_me(actor: Actor) -> Facts:
    actor.require_game()
    wishes = {(actor.channel, key): False for key in talk.keys_of(actor.speaker)}
    actor.table.transaction.change.unlogged |= wishes
    yield Fact("remembered", "asker")
