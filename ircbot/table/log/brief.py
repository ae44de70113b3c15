"""A stretch of a fight in fewer words, for when lines are scarce."""

from collections.abc import Sequence

from ircbot.store import LogEntry
from ircbot.text import numbered, series, size

#: The kinds of entry that can be cut. The log keeps them whole.
FIGHT_KINDS = frozenset({"round", "event", "out", "question"})
#: How many names each list may hold, in turn, until the line fits.
_NAMES_KEPT = (None, 8, 4, 2, 1)


def in_brief(entry: LogEntry) -> str:
    """Someone has to answer a question, so it keeps its words."""
    return entry.text if entry.brief is None or entry.kind == "question" else entry.brief


def brief_heading(prefix: str) -> str:
    return f"In brief, with the rest in {prefix}log:"


def digest(entries: Sequence[LogEntry], prefix: str, room: int) -> str:
    """Who was hit, who is out and who is awaited, in `room` bytes if that can be done at all."""
    out = dict.fromkeys(name for e in entries if e.kind == "out" for name in e.victims)
    hit = dict.fromkeys(name for e in entries for name in e.victims if name not in out)
    players = {e.hurt[0]: "{} ({})".format(*e.hurt) for e in entries if e.hurt}
    rounds = [in_brief(entry) for entry in entries if entry.kind == "round"][-1:]
    asked = entries[-1] if entries[-1].kind == "question" else LogEntry("question", "")
    text = ""
    for prompt, most in (
        (asked.text, None),
        *((asked.brief or asked.text, n) for n in _NAMES_KEPT),
    ):
        news = [
            f"{what} {series(numbered(players.get(name, name) for name in names), most=most)}."
            for what, names in (("Hit:", hit), ("Out:", out))
            if names
        ]
        text = " ".join([brief_heading(prefix), *news, *rounds, prompt]).strip()
        if size(text) <= room:
            break
    return text
