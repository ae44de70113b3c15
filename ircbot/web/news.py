"""What has just happened, chosen for one unit's player."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from ircbot.engine import Fight, Unit
from ircbot.store import LogEntry, Revision
from ircbot.table.log.reading import NEWS_KINDS, unnamed_subject
from ircbot.table.visibility import PUBLIC

_MOST_DEEDS = 6


class Deed(NamedTuple):
    """One numbered action with all that came of it, or one thing that happened outside any."""

    text: str
    is_action: bool
    #: Those that it is about. The first did it.
    units: list[int]
    victims: set[str]
    has_a_fall: bool


class News(NamedTuple):
    #: Newest first.
    deeds: list[Deed]
    left_out: int


def news_for(unit: Unit | None, fight: Fight[Any], revisions: Iterable[Revision]) -> News:
    """Of this round and the last. If there is too much, what concerns the unit is kept."""
    deeds = [*_deeds(fight, revisions)][::-1]
    ranked = sorted(zip(_ranks(unit, deeds), range(len(deeds)), strict=True))
    kept = sorted(place for _, place in ranked[:_MOST_DEEDS])
    return News([deeds[place] for place in kept], len(deeds) - len(kept))


def _deeds(fight: Fight[Any], revisions: Iterable[Revision]) -> Iterator[Deed]:
    """An action may span several lines, since each pick is one."""
    entries = (
        entry
        for revision in revisions
        if revision.is_on_record
        for entry in revision.entries
        if entry.kind in NEWS_KINDS and entry.units and entry.round >= fight.round - 1
        if PUBLIC.sees_entry(entry) and not entry.is_upkeep
        if max(entry.units) < len(fight.units)  # An amendment may have undone their arrival.
    )
    runs: dict[int, list[LogEntry]] = {}
    for place, entry in enumerate(entries, 1):
        runs.setdefault(entry.action or -place, []).append(entry)
    names = [unit.name for unit in fight.units]
    for run in runs.values():
        yield Deed(
            " ".join(_with_a_name(entry, names) for entry in run),
            bool(run[0].action),
            list(dict.fromkeys(unit for entry in run for unit in entry.units)),
            {name for entry in run for name in entry.victims},
            any(entry.kind == "out" for entry in run),
        )


def _with_a_name(entry: LogEntry, names: list[str]) -> str:
    """In brief, it says whose part was hit."""
    return (unnamed_subject(entry, names) and entry.brief) or entry.text


def _ranks(unit: Unit | None, newest_first: list[Deed]) -> Iterator[int]:
    """Lowest is best. A move that its doer has followed with another gets no preference, or it
    could be the only one shown, and contradict the map."""
    have_moved_on: set[int] = set()
    for deed in newest_first:
        doer = deed.units[0]
        if unit and deed.is_action and doer == unit.id:
            yield 0
        elif deed.has_a_fall or (unit and unit.name in deed.victims):
            yield 1
        elif unit and unit.id in deed.units and (deed.is_action or doer not in have_moved_on):
            yield 2
        else:
            yield 3
        if not deed.is_action:
            have_moved_on.add(doer)
