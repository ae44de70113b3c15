"""Moves through typed notation, and writes down how each piece was understood."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from ircbot.engine import Refusal, excerpt, keyboard

MAX_NUMBER = 1_000_000_000
COMPARISON = r"[<>]=?|=[<>=]?|[≤≥]"
_SPELLINGS = {"≤": "<=", "≥": ">=", "=<": "<=", "=>": ">=", "==": "="}


class NotMeant(Exception):
    """What was just read is better taken as something else."""


class Scanner:
    def __init__(self, typed: str) -> None:
        self.typed = typed
        self.at = 0
        self.understood: list[str] = []
        self._text = keyboard(typed)

    def sees(self, pattern: str) -> re.Match[str] | None:
        return re.compile(pattern, re.IGNORECASE).match(self._text, self.at)

    def take(self, pattern: str, meaning: str | None = None) -> re.Match[str] | None:
        """`meaning` is a template, for a piece that is to be shown otherwise than it was typed."""
        if match := self.sees(pattern):
            self.at = match.end()
            piece = "".join(match[0].split()) if meaning is None else match.expand(meaning)
            self.understood.append(piece.lower().replace("df", "dF"))
        return match

    @contextmanager
    def trying(self) -> Iterator[None]:
        """`NotMeant` puts back what was taken meanwhile."""
        at, understood = self.at, list(self.understood)
        try:
            yield
        except NotMeant:
            self.at, self.understood = at, understood

    def stuck(self, expected: str = "") -> str:
        """The words of a refusal."""
        done, rest = self.typed[: self.at].strip(), self.typed[self.at :].strip()
        where = f" after {excerpt(done)}" if done else ""
        if not expected:
            return f"I cannot read {excerpt(rest.split()[0])}{where}. See !help roll."
        found = f", not {excerpt(rest.split()[0])}" if rest else ""
        return f"I expected {expected}{where}{found}."


def comparison(typed: str) -> str:
    return _SPELLINGS.get(typed, typed)


def number(digits: str) -> int:
    return bounded(digits, 0, MAX_NUMBER, "Numbers run from {} to {:,}.")


def bounded(digits: str, low: int, high: int, limit: str) -> int:
    if not low <= int(digits) <= high:
        raise Refusal(limit.format(low, high))
    return int(digits)
