"""Chooses and orders what a session's log holds. It is only what the whole channel could see."""

from collections.abc import Iterator, Mapping
from heapq import merge
from itertools import groupby
from typing import Literal, NamedTuple

from msgspec.structs import replace

from ircbot.engine.kernel.game import AnyGame
from ircbot.store import LogEntry, Revision, Store
from ircbot.table.contents.things import Note, Session, unpacked
from ircbot.table.fights.outcomes import outcome_of
from ircbot.table.log.reading import as_amended, has_own_roll
from ircbot.table.visibility import PUBLIC
from ircbot.text import without_asides

#: A result is something that the referee said, and a heading opens a fight.
PartKind = Literal["talk", "action", "npc", "scene", "note", "result", "heading"]
_IN_FULL = ("round", "event", "out", "verdict", "notice", "amendment", "plain")
_IN_BRIEF = ("out", "verdict", "amendment")


class Part(NamedTuple):
    kind: PartKind
    text: str
    who: str = ""


class Story(NamedTuple):
    title: str
    subtitle: str
    parts: list[Part]


def story_of(
    store: Store, games: Mapping[str, AnyGame], channel: str, session: Session, *, brief: bool
) -> Story:
    """In `brief`, a fight is its sides, who went out and who won."""
    talk = (
        (line.after_revision, Part("action" if line.is_action else "talk", line.text, line.nick))
        for line in store.talk.of(channel, session.number)
    )
    parts = merge(
        _played(store, games, channel, session, brief), talk, key=lambda placed: placed[0]
    )
    title = str(replace(session, title=without_asides(session.title)))
    return Story(title, f"{channel}, {session.date}", [part for _, part in parts if part.text])


def _played(
    store: Store, games: Mapping[str, AnyGame], channel: str, session: Session, brief: bool
) -> Iterator[tuple[int, Part]]:
    """Each part with the id of its revision."""
    stored = store.revisions_between(channel, session.after_revision, session.last_revision)
    revisions = [one for one in stored if one.is_on_record]
    kept = (unpacked(Note, one) for one in store.things(channel, Note.kind))
    notes = [note for note in kept if note.text and not note.secret][::-1]
    headed = {0}
    for revision in _as_amended(revisions) if brief else revisions:
        if revision.fight not in headed:
            headed.add(revision.fight)
            outcome = outcome_of(store, games, channel, revision.fight)
            yield revision.id, Part("heading", outcome.heading if outcome else "Fight")
        yield from ((revision.id, part) for part in _parts(revision, brief))
        if any(entry.kind == "note" for entry in revision.entries):
            written = (note for note in notes if note.written == revision.serial)
            yield from (
                (revision.id, Part("note", without_asides(one.text), one.nick)) for one in written
            )


def _as_amended(revisions: list[Revision]) -> list[Revision]:
    fights = groupby(sorted(revisions, key=lambda one: one.fight), lambda one: one.fight)
    return sorted((one for _, run in fights for one in as_amended(run)), key=lambda one: one.id)


def _parts(revision: Revision, brief: bool) -> Iterator[Part]:
    entries = (e for e in revision.entries if PUBLIC.sees_entry(e) and _is_told(e, revision, brief))
    for (speaker, *_), run in groupby(entries, _paragraph):
        if speaker is None:
            yield Part("result", " ".join(map(_for_the_log, run)))
        else:
            words = " ".join(entry.speech[1] for entry in run if entry.speech)
            yield Part("npc" if speaker else "scene", without_asides(words), speaker)


def _for_the_log(entry: LogEntry) -> str:
    """A roll may have double brackets of its own, and its reply has left any aside out."""
    return entry.text if entry.kind == "reply" else without_asides(entry.text)


def _is_told(entry: LogEntry, revision: Revision, brief: bool) -> bool:
    if entry.is_upkeep:
        return False
    if entry.kind == "reply":  # Of all answers, only a roll's belongs in a story.
        return has_own_roll(revision)
    return entry.kind in ("speech", *(_IN_BRIEF if brief and revision.fight else _IN_FULL))


def _paragraph(entry: LogEntry) -> tuple[str | None, int, int, bool]:
    speaker = entry.speech[0] if entry.speech else None
    return speaker, entry.round, entry.action, entry.kind == "amendment"
