"""The log as someone may read it, for recaps, the board and reports."""

from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from msgspec.structs import replace

from ircbot.store import LogEntry, Revision
from ircbot.table.visibility import PUBLIC, Viewer

NEWS_KINDS = ("event", "out", "notice", "plain")
_STORY = ("round", "verdict", "speech", *NEWS_KINDS)
#: What came of playing, and so is played again after an amendment.
_PLAYED = ("round", "event", "out", "question", "verdict", "summary", "amendment")


class Passage(NamedTuple):
    """A round's opening or a numbered action, with what follows it."""

    text: str
    round: int
    opens_round: bool


class Exchange(NamedTuple):
    """What the channel saw of one revision."""

    #: Who typed what, or "" for both if the channel did not see it.
    actor: str
    typed: str
    passages: list[Passage]
    #: How many passages before these have been cut.
    left_out: int = 0


def as_amended(revisions: Iterable[Revision]) -> list[Revision]:
    """A fight's revisions, without the events and rolls that an amendment has replaced."""
    standing: list[Revision] = []
    for revision in revisions:
        if (action := revision.amended_action) and not revision.undone:
            standing = list(_cut_at(action, standing))
        standing.append(revision)
    return standing


def is_secret(revision: Revision) -> bool:
    """Whether its line must not be quoted: it was typed in private, or was answered so."""
    return revision.private or any(e.reader and e.kind != "question" for e in revision.entries)


def has_own_roll(revision: Revision) -> bool:
    """Whether a command threw dice of its own, which belong to no round."""
    return any(roll.faces and not roll.purpose.round for roll in revision.dice)


def public_exchange(revision: Revision, names: Sequence[str] = ()) -> Exchange | None:
    """None for one that is off the record, only looks, or is a private order or a secret roll.

    It holds what happened, and so no prompt, no answer but a roll's, and no amendment's "It was".
    With the units' `names`, an action that goes on after a pick says whom it has hit.
    """
    left_out = ("question", "amendment", *(() if has_own_roll(revision) else ("reply",)))
    public = [e for e in revision.entries if PUBLIC.sees_entry(e) and e.kind not in left_out]
    secret = is_secret(revision)
    if not revision.is_on_record or (not public and (secret or not revision.serial)):
        return None
    if secret:
        return Exchange("", "", _passages(public, names))
    return Exchange(revision.actor, revision.input, _passages(public, names))


def unnamed_subject(entry: LogEntry, names: Sequence[str]) -> str:
    """Whom an entry is about, if it leans on the one before it and names nobody. Otherwise ""."""
    about = [names[unit] for unit in entry.units if unit < len(names)]
    return about[0] if about and not any(name in entry.text for name in about) else ""


def rounds_of(revisions: Iterable[Revision]) -> dict[int, list[LogEntry]]:
    """What the public may read of each round, without the questions. Set-up is part of round 1."""
    rounds: dict[int, list[LogEntry]] = {}
    for revision in as_amended(revisions):
        for entry in revision.entries if revision.fight and revision.is_on_record else ():
            if entry.kind in _STORY and not entry.is_upkeep and PUBLIC.sees_entry(entry):
                rounds.setdefault(max(entry.round, 1), []).append(entry)
    return rounds


def news_of(units: Container[int], revisions: Iterable[Revision], viewer: Viewer) -> list[str]:
    """What befell those units, without the details."""
    return [
        entry.text
        for revision in as_amended(revisions)
        for entry in revision.entries
        if viewer.sees_entry(entry) and entry.kind in NEWS_KINDS and entry.brief != ""
        if any(unit in units for unit in entry.units)
    ]


def _passages(entries: list[LogEntry], names: Sequence[str]) -> list[Passage]:
    runs: list[list[LogEntry]] = []
    for entry in entries:
        new_action = runs and entry.action not in (0, runs[-1][0].action)
        new_round = runs and entry.round != runs[-1][0].round
        if not runs or new_action or new_round or entry.kind in ("round", "plain"):
            runs.append([])
        runs[-1].append(entry)
    return [Passage(_told(run, names), run[0].round, run[0].kind == "round") for run in runs]


def _told(run: list[LogEntry], names: Sequence[str]) -> str:
    first, text = run[0], " ".join(entry.text for entry in run)
    unnamed = first.action and unnamed_subject(first, names)
    return f"{unnamed}: {text}" if unnamed else text


def _cut_at(action: int, revisions: list[Revision]) -> Iterator[Revision]:
    replaced = False
    for revision in revisions:
        rolls = [] if replaced else list(takewhile(lambda r: r.action < action, revision.rolls))
        entries = []
        for entry in revision.entries:
            replaced |= entry.action >= action and not revision.undone
            if not replaced or entry.kind not in _PLAYED:
                entries.append(entry)
        yield replace(revision, entries=entries, rolls=rolls)
