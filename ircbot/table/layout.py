"""How entries look in chat: where a line may break, who is named, and what stands out."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from ircbot.store import LogEntry
from ircbot.text import printable, size

_BOLD, _RED, _END_OF_COLOUR = "\x02", "\x0304", "\x03"

T = TypeVar("T")


def shown(entry: LogEntry, text: str, styled: bool) -> str:
    """`text` is the entry in full or in brief. These are the only codes that a line can hold."""
    text = printable(text)
    if styled and (bold := _what_matters(entry)):
        text = re.sub(bold, lambda words: f"{_BOLD}{words[0]}{_BOLD}", text, count=1)
    if entry.hurt:
        unit, nick = map(printable, entry.hurt)
        named = f"{_RED}{unit} ({nick}){_END_OF_COLOUR}" if styled else f"{unit} ({nick})"
        text = re.sub(rf"(?<!\w){re.escape(unit)}(?![\w']| \d)", lambda _: named, text, count=1)
    return text


def passages(
    parts: Iterable[T], entry_of: Callable[[T], LogEntry], text_of: Callable[[T], str], room: int
) -> Iterator[list[T]]:
    """What is best read in one line: an action, or a round's opening with its prompt.

    One that is longer than a line comes in its parts.
    """
    runs: list[list[T]] = []
    for part in parts:
        if runs and _goes_on(entry_of(runs[-1][0]), entry_of(part)):
            runs[-1].append(part)
        else:
            runs.append([part])
    for run in runs:
        if len(run) == 1 or size(" ".join(filter(None, map(text_of, run)))) <= room:
            yield run
        else:
            yield from ([part] for part in run)


def _what_matters(entry: LogEntry) -> str:
    """A pattern for the words that are shown in bold, or ""."""
    if entry.asked:
        return f"{re.escape(entry.asked)}(:| first)"
    return {"out": ".+", "verdict": ".+", "round": r"^Round \d+\.?"}.get(entry.kind, "")


def _goes_on(first: LogEntry, entry: LogEntry) -> bool:
    if first.kind == "round":
        return entry.kind in ("event", "question") and not entry.action
    return bool(first.action) and (entry.round, entry.action) == (first.round, first.action)
