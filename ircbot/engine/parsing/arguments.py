"""Reads a command's arguments from chat, piece by piece."""

import re
from collections.abc import Iterable, Mapping
from typing import TypeVar

from ircbot.engine.parsing.names import find, find_leading, find_word
from ircbot.engine.refusal import Misuse, Refusal
from ircbot.text import excerpt, fold, keyboard

T = TypeVar("T")

_NUMBER = re.compile(r"([+-]?[0-9]+)[.,!?]*")
_GOAL = re.compile(r"([<>]=?|=|[≤≥]|\bvs\b)\s*([+-]?[0-9]+)", re.IGNORECASE)
_MOST_DIGITS = 12


def whole_number(text: str, what: str, low: int, high: int) -> int:
    match = _NUMBER.fullmatch(keyboard(text).strip())
    if not match:
        found = f", not {excerpt(text)}" if text else ""
        raise Misuse(f"Give a whole number for {what}{found}.")
    if len(match[1]) > _MOST_DIGITS or not low <= int(match[1]) <= high:
        raise Refusal(f"The limits for {what} are {low} and {high}.")
    return int(match[1])


class Arguments:
    """What follows a command's name. Each method takes what it reads out of `text`."""

    def __init__(self, line: str) -> None:
        self.commented = False
        self.go_on_with(line)

    def go_on_with(self, line: str) -> None:
        """Reads that in place of whatever was left."""
        end = keyboard(line).find(";")
        #: What is still unread of this command.
        self.text = (line if end < 0 else line[:end]).strip()
        #: The commands chained after this one.
        self.chained = "" if end < 0 else line[end + 1 :]
        self._from_semicolon = line[len(line[:end].rstrip()) :] if end >= 0 else ""

    def __bool__(self) -> bool:
        return bool(fold(self.text))

    @property
    def line(self) -> str:
        """All that is unread, with whatever is chained."""
        return self.text + self._from_semicolon

    def rest(self) -> str:
        text, self.text = self.text, ""
        return text

    def word(self) -> str:
        word, *rest = self.text.split(maxsplit=1) or [""]
        self.text = "".join(rest)
        return word

    def last_word(self) -> str:
        *rest, word = self.text.rsplit(maxsplit=1) or [""]
        self.text = "".join(rest)
        return word

    def items(self) -> list[str]:
        """The rest, as a list with commas."""
        return [item.strip() for item in re.split("[,，、]", self.rest()) if fold(item)]

    def accept(self, *words: str) -> str | None:
        """The next word, if it is one of these."""
        word = fold("".join(self.text.split()[:1]))
        return fold(self.word()) if word in words else None

    def accept_last(self, *words: str) -> str | None:
        word = fold("".join(self.text.split()[-1:]))
        return fold(self.last_word()) if word in words else None

    def flag(self, *flags: str) -> str | None:
        """One of these words, wherever it stands."""
        words = self.text.split()
        found = next((word for word in words if fold(word) in flags), None)
        if found:
            words.remove(found)
            self.text = " ".join(words)
        return found and fold(found)

    def number(self, what: str, low: int, high: int) -> int:
        return whole_number(self.word(), what, low, high)

    def versus(self, first: str, second: str, low: int, high: int) -> tuple[int, int]:
        """The two numbers of `6 vs 4`."""
        one = self.number(first, low, high)
        self.accept("vs", "v", "versus")
        return one, self.number(second, low, high)

    def option(self, keyword: str, low: int, high: int, default: int = 0) -> int:
        """The number in `aim 2`, wherever that stands."""
        value = self._option(keyword, r"(?:\s+|=|(?=[0-9+-]))([+-]?[0-9]\S*)|\.?$")
        return default if value is None else whole_number(value, keyword, low, high)

    def word_option(self, keyword: str, words: Iterable[str], default: str) -> str:
        """The word in `terrain A`, wherever that stands."""
        value = self._option(keyword, r"[\s=]+(\S+)|\.?$")
        return default if value is None else find_word(value, words, keyword)

    def goal(self) -> int | None:
        """The least total that meets `>= 12`, `> 11` or `vs 12`. What follows is a comment."""
        match = _GOAL.search(keyboard(self.text))
        if not match:
            return None
        if match[1].startswith(("<", "=", "≤")):
            raise Misuse("For a check, give the total to reach, as in >= 12.")
        self.text = self.text[: match.start()].strip()
        return whole_number(match[2], "the total", -999, 999) + (match[1] == ">")

    def split_off(self, separator: str) -> str:
        """Takes what follows a separator such as ` at ` or `:`, and leaves what is before it."""
        match = re.search(re.escape(separator), keyboard(self.text), re.IGNORECASE)
        if not match:
            return ""
        after = self.text[match.end() :].strip()
        self.text = self.text[: match.start()].strip()
        return after

    def name(self, options: Mapping[str, T], what: str) -> T:
        """The option that all the rest names."""
        return find(self.rest(), options, what)

    def leading_name(self, options: Mapping[str, T], what: str) -> T:
        found, self.text = find_leading(self.text, options, what)
        return found

    def comment(self) -> str:
        """Free text. Once it has begun, it runs over any `;` to the end of the line."""
        if not self:
            return ""
        self.commented, self.chained = True, ""
        return (self.rest() + self._from_semicolon).rstrip()

    def finish(self) -> None:
        if self:
            raise Misuse(f"I cannot place {excerpt(self.text)}.")

    def _option(self, keyword: str, value: str) -> str | None:
        pattern = rf"(?<!\S){re.escape(keyword)}(?:{value})"
        match = re.search(pattern, keyboard(self.text), re.IGNORECASE)
        if not match:
            return None
        self.text = f"{self.text[: match.start()]}{self.text[match.end() :]}".strip()
        return match[1] or ""
