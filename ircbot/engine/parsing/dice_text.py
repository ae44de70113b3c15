"""Finds dice in a text. What they mean is for the plugin that rolls them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ircbot.text import ASIDE, keyboard

#: A pattern for where dice start, as in `2d6`, `d%` and `4dF`. Match it ignoring case.
DICE_START = r"[0-9]*d(?:[0-9]|%|f(?![a-z]{3}))"
_ANYWHERE = re.compile(rf"(?<![a-z]){DICE_START}", re.IGNORECASE)


class Inline(NamedTuple):
    """What stands in `[[ ]]`, and where that is with its brackets."""

    start: int
    end: int
    #: One that was inside it is now in round brackets.
    text: str


def has_dice(text: str) -> bool:
    return bool(_ANYWHERE.search(keyboard(text)))


def inlines(text: str) -> Iterator[Inline]:
    """None inside an aside. One that is never closed runs to the end."""
    plain, at = keyboard(text), 0
    while (start := plain.find("[[", at)) >= 0:
        if (aside := ASIDE.search(plain, at)) and aside.start() <= start:
            at = aside.end()
        else:
            at, inner = _to_its_closing(plain, start + 2)
            yield Inline(start, at, inner.strip())


def _to_its_closing(text: str, start: int) -> tuple[int, str]:
    """A label has single brackets, so the first `]` of `[[2d6[heat]]]` is the label's."""
    awaited, inner, at = ["]]"], "", start
    while at < len(text):
        if text.startswith(awaited[-1], at):
            at += len(closing := awaited.pop())
            if not awaited:
                break
            inner += ")" if closing == "]]" else "]"
        elif text.startswith("[[", at):
            at, inner, awaited = at + 2, f"{inner}(", [*awaited, "]]"]
        else:
            awaited += ["]"] * (text[at] == "[")
            at, inner = at + 1, inner + text[at]
    return at, inner
