"""The table's notes."""

from msgspec.structs import replace

from ircbot.chat.call import Call
from ircbot.chat.command import command
from ircbot.chat.commands import sessions
from ircbot.engine import Arguments, Misuse, Refusal, fold
from ircbot.store import LogEntry, Note, Reader
from ircbot.text import in_pages, paragraphs, quoted

MAX_LENGTH = 300
#: Public notes in a channel, and as many secret ones; and those of one player.
MAX_NOTES, MAX_NOTES_EACH = 2000, 200
_PAGE_LINES = 4


@command("note TEXT", group="Story", example="The dam's east gate is mined.")
def note(call: Call, args: Arguments) -> None:
    """Adds to the table's journal, which !notes reads. A note that a GM sends in private is
    secret."""
    call.require_game()
    transaction, secret = call.table.transaction, call.private and call.is_gm
    if call.me not in call.table.state.people():
        raise Refusal("Only the GM and those who have a seat can write notes.")
    if not (text := args.comment()):
        raise Misuse("Give the words.")
    if len(text) > MAX_LENGTH:
        raise Refusal(f"A note has at most {MAX_LENGTH} characters.")
    _check_room(call, _standing(call, secret=secret))
    stored = transaction.store.memory.last_note_number(call.channel, secret=secret)
    numbers = (one.number for one in transaction.change.notes if one.secret == secret)
    session = sessions.latest(call)
    written = Note(
        channel=call.channel,
        secret=secret,
        number=max([stored, *numbers]) + 1,
        session=session.number if session else 0,
        person=call.me,
        nick=call.speaker.nick,
        text=text,
        written=transaction.serial + 1,
    )
    told = f"Note {_label(written)} is in the journal."
    _store(call, written, f"Note {shown(written)}" if call.private and not secret else told)


@command("notes [PAGE | WORDS | remove N]", group="Story", example="dam")
def notes(call: Call, args: Arguments) -> None:
    """Reads the journal, newest first, or the notes that hold some words. A GM who asks in private
    gets the secret ones too. You can remove your own, and the GM anyone's."""
    call.require_game()
    secrets = _standing(call, secret=True) if call.viewer.is_gm else []
    found = sorted([*secrets, *_standing(call, secret=False)], key=lambda one: -one.written)
    if args.accept("remove", "delete"):
        _remove(call, found, args.rest())
        return
    page = int(args.last_word()) if args.text.rpartition(" ")[2].isdecimal() else 1
    words = fold(args.rest())
    matches = (one for one in found if all(word in fold(one.text) for word in words.split()))
    lines = paragraphs(map(shown, matches))
    call.table.speech.quotes_user = True
    if not lines:
        call.reply("No note holds that." if found else "The journal is empty. See !help note.")
        return
    pages = in_pages(lines, _PAGE_LINES)
    if not 1 <= page <= len(pages):
        raise Refusal(f"The pages run from 1 to {len(pages)}.")
    more = " ".join(filter(None, ("(More: !notes", words, f"{page + 1})")))
    call.reply("Notes:", *pages[page - 1], more if page < len(pages) else "")


def shown(note: Note) -> str:
    return f"{_label(note)} ({note.nick}): {quoted(note.text)}"


def _label(note: Note) -> str:
    return f"S{note.number}" if note.secret else str(note.number)


def _standing(call: Call, *, secret: bool) -> list[Note]:
    transaction = call.table.transaction
    stored = transaction.store.memory.notes(call.channel, secret=secret)
    changed = (one for one in transaction.change.notes if one.secret == secret)
    return [one for one in {n.number: n for n in (*stored, *changed)}.values() if not one.removed]


def _check_room(call: Call, standing: list[Note]) -> None:
    if len(standing) >= MAX_NOTES:
        raise Refusal(f"A journal holds {MAX_NOTES} notes. Make room with !notes remove N.")
    if not call.is_gm and sum(one.person == call.me for one in standing) >= MAX_NOTES_EACH:
        raise Refusal(f"A player has at most {MAX_NOTES_EACH} notes. See !notes remove N.")


def _remove(call: Call, visible: list[Note], label: str) -> None:
    label = label.strip("#. ").upper()
    if not (found := next((one for one in visible if _label(one) == label), None)):
        raise Misuse("Give the number of a note, as !notes shows it.")
    if found.person != call.me:
        call.require_gm("remove another's note")
    removed = replace(found, removed=call.table.transaction.serial + 1)
    _store(call, removed, f"{call.speaker.nick} removes note {label}.")


def _store(call: Call, note: Note, told: str) -> None:
    call.table.transaction.change.notes.append(note)
    call.table.transaction.is_a_step = True
    reader = Reader(call.speaker.nick, call.me) if note.secret else None
    call.table.speech.say(LogEntry("note", told, reader=reader))
