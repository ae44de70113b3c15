"""Reads a line by its usage, so that what `!help` shows is what parses.

    seat UNIT [to] NICK      a word in capitals is a slot, and brackets hold what is optional
    clock pause|resume       one of several
    session end/stop         a word, and another that will do for it
    npc NAME[: FIGURES]      a colon stands for itself

A word of the usage is never found inside a name that is known, such as `Man with Gun`.
"""

import re
from collections.abc import Collection, Iterator, Mapping
from functools import cache
from typing import NamedTuple, Protocol

from ircbot.engine import Misuse, matching
from ircbot.text import excerpt, fold, keyboard

_IN_A_USAGE = re.compile(r"[][:]|[^][:\s]+")
_IN_A_LINE = re.compile(r":|[^:\s]+")
#: The most words that a name is looked for in.
_LONGEST_NAME = 8

#: The text in each slot, and True for each word that was found.
Found = dict[str, str | bool]


class _Optional(NamedTuple):
    parts: "tuple[_Part, ...]"


_Part = str | _Optional


class Vocabulary(Protocol):
    @property
    def spelled_out(self) -> Mapping[str, str]:
        """How help shows each slot."""

    def names(self) -> Collection[str]:
        """All that the speaker can name, folded."""

    def shape(self, slot: str) -> str:
        """A pattern that the slot's text must fit, or ""."""

    def options(self, slot: str) -> Collection[str]:
        """The names that the slot takes, if it takes a name."""


def read(usages: Collection[str], text: str, vocabulary: Vocabulary) -> tuple[str, Found]:
    """The first usage that the text fits, and what it holds."""
    line = _Line(text, vocabulary)
    for line.keeps_names_whole in (True, False):
        for usage in usages:
            if line.opens_with_a_word and not usage[:1].islower():
                continue  # `mission new Raid` is a slip, and no mission of that name.
            if (found := next(line.readings(parts_of(usage), 0), None)) is not None:
                return usage, found
    raise Misuse(line.complaint)


def slots_in(usage: str) -> list[str]:
    return re.findall(r"\b[A-Z]+\b", usage)


def shown(usage: str, slots: Mapping[str, str]) -> str:
    """Without its other words, and with some slots spelled out."""
    plain = re.sub(r"/[a-z]+", "", usage)
    return re.sub(r"\b[A-Z]+\b", lambda slot: slots.get(slot[0]) or slot[0], plain)


@cache
def parts_of(usage: str) -> tuple[_Part, ...]:
    nested: list[list[_Part]] = [[]]
    for token in _IN_A_USAGE.findall(usage):
        if token == "[":
            nested.append([])
        else:
            part = _Optional(tuple(nested.pop())) if token == "]" else token
            nested[-1].append(part)
    return tuple(nested[0])


class _Line:
    def __init__(self, text: str, vocabulary: Vocabulary) -> None:
        self._text, self._vocabulary = text, vocabulary
        self._names = cache(vocabulary.names)
        self._words = list(_IN_A_LINE.finditer(keyboard(text)))
        #: A phone adds a full stop.
        self._end = max((n + 1 for n, word in enumerate(self._words) if fold(word[0])), default=0)
        self.keeps_names_whole, self.opens_with_a_word = True, False
        self._furthest, self.complaint = (-1, False), ""

    def readings(self, parts: tuple[_Part, ...], at: int) -> Iterator[Found]:
        """The ways in which the words from there on fit the parts, the likeliest first."""
        if not parts:
            if at >= self._end:
                yield {}
            else:
                self._fail(at, "")
        elif isinstance(part := parts[0], _Optional):
            ways = [(*part.parts, *parts[1:]), parts[1:]]
            # A slot takes anything, and so is filled only if the line needs it to be.
            is_open_ended = str(part.parts[0]).isupper() and ":" not in part.parts
            for way in reversed(ways) if is_open_ended else ways:
                yield from self.readings(way, at)
        else:
            for choice in sorted(part.split("|"), key=str.isupper):
                take = self._slot if choice.isupper() else self._word
                yield from take(choice, parts[1:], at)
            self._fail(at, part)

    def _word(self, spellings: str, rest: tuple[_Part, ...], at: int) -> Iterator[Found]:
        word, *others = spellings.split("/")
        is_there = at < len(self._words) and fold(self._words[at][0]) in (word, *others)
        if is_there and (word == ":" or not self._is_in_a_name(at)):
            self.opens_with_a_word |= at == 0
            yield from ({word: True, **found} for found in self.readings(rest, at + 1))

    def _slot(self, slot: str, rest: tuple[_Part, ...], at: int) -> Iterator[Found]:
        ends, named = range(at + 1, len(self._words) + 1), list[int]()
        if len(ends) > 1 and (options := self._vocabulary.options(slot)):
            named += (end for end in ends[:_LONGEST_NAME] if matching(self._span(at, end), options))
        # The longest name comes first. Failing that, a slot is as short as the rest allows.
        others = ends if rest else () if named else ends[-1:]
        shape = self._vocabulary.shape(slot)
        for end in dict.fromkeys([*reversed(named), *others]):
            text = self._span(at, end)
            if not shape or re.fullmatch(shape, keyboard(text), re.IGNORECASE):
                yield from ({slot: text, **found} for found in self.readings(rest, end))

    def _is_in_a_name(self, at: int) -> bool:
        starts = range(max(0, at - _LONGEST_NAME), at + 1)
        ends = range(at + 1, min(len(self._words), at + _LONGEST_NAME) + 1)
        spans = (self._span(start, end) for start in starts for end in ends if end - start > 1)
        return self.keeps_names_whole and any(map(self._is_a_name, spans))

    def _is_a_name(self, text: str) -> bool:
        return fold(text) in self._names() or fold(text).removesuffix("s") in self._names()

    def _span(self, start: int, end: int) -> str:
        return self._text[self._words[start].start() : self._words[end - 1].end()]

    def _fail(self, at: int, wanted: str) -> None:
        """The way that got furthest says what is wrong. A slot says more than a word before it."""
        if (progress := (at, not wanted.islower())) > self._furthest:
            self._furthest = progress
            if at < self._end:
                self.complaint = f"I cannot place {excerpt(self._span(at, self._end))}."
            else:
                spelled = shown(wanted, self._vocabulary.spelled_out)
                self.complaint = f"It needs {'a colon' if wanted == ':' else spelled}."
