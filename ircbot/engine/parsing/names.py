"""Finding what a user means: an exact name, then a unique prefix, then a unique later word."""

import re
from collections.abc import Iterable, Mapping
from itertools import chain, count
from typing import Protocol, TypeVar

from ircbot.engine.refusal import Refusal
from ircbot.text import excerpt, fold, keyboard, printable, series

MAX_NAME = 40
_MOST_LISTED = 12
_EXACT, _PREFIX, _LATER_WORD, _NO_MATCH = range(4)
_LINKING_WORDS = {"at", "on", "with", "using", "the", "my"}
_SEPARATOR = re.compile(r"[;,:]| (?:vs\.?|at) ", re.IGNORECASE)


class Named(Protocol):
    @property
    def name(self) -> str: ...


T = TypeVar("T")
V = TypeVar("V")
N = TypeVar("N", bound=Named)


def by_name(things: Iterable[N]) -> dict[str, N]:
    return {thing.name: thing for thing in things}


def exact(text: str, options: Mapping[str, T]) -> T | None:
    wanted = fold(text)
    return next((thing for name, thing in options.items() if fold(name) == wanted), None)


def find(text: str, options: Mapping[str, T], what: str) -> T:
    """The one option that the text names, or a refusal that asks or suggests."""
    _, names = _matches(text, options)
    if len(names) == 1:
        return options[names[0]]
    if names:
        raise Refusal(which(what, names))
    raise Refusal(unknown(text, options, what))


def find_word(text: str, words: Iterable[str], what: str) -> str:
    return find(text, {word: word for word in words}, what)


def find_leading(text: str, options: Mapping[str, T], what: str) -> tuple[T, str]:
    """The option that the text starts with, and the text after it."""
    words = text.split()
    lengths = range(min(len(words), MAX_NAME), 0, -1)
    heads = [" ".join(words[:length]) for length in lengths]
    head = next((head for head in heads if matching(head, options)), None)
    if head is None:
        head = next((head for head in reversed(heads) if near_miss(head, options)), text)
    return find(head, options, what), " ".join(words[len(head.split()) :])


def find_pair(
    text: str, first: tuple[Mapping[str, T], str], second: tuple[Mapping[str, V], str]
) -> tuple[T | None, V | None]:
    """Two names in either order, each optional, as in `brigand rifle`.

    `first` and `second` each give the options and what to call one of them.
    """
    words = text.split()
    if not words:
        return None, None
    splits = [_split(words, at) for at in range(len(words) + 1)]
    splits.append((text, ""))  # A name may itself start with a linking word.
    readings = dict.fromkeys(splits + [(right, left) for left, right in splits])

    def fit(reading: tuple[str, str]) -> list[int]:
        parts = zip(reading, (first[0], second[0]), strict=True)
        ranks = [_matches(part, options)[0] for part, options in parts if part]
        return sorted(ranks, reverse=True) or [_NO_MATCH]

    best = min(readings, key=lambda reading: (fit(reading)[0], len(fit(reading)), fit(reading)))
    if fit(best)[0] == _NO_MATCH:
        best = min(readings, key=lambda reading: fit(reading)[-1])
    either = {**first[0], **second[0]}
    if fit(best)[-1] == _NO_MATCH or not all(best):
        find(best[0] or best[1], either, f"{first[1]} or {second[1]}")
    return (find(best[0], *first) if best[0] else None, find(best[1], *second) if best[1] else None)


def matching(text: str, names: Iterable[str]) -> list[str]:
    """The names that fit the text best."""
    return _matches(text, names)[1]


def near_miss(text: str, names: Iterable[str], cutoff: float = 0.6) -> str | None:
    import difflib  # Only a typo pays for it.

    folded = {fold(name): name for name in names}
    wanted = fold(text)
    shuffled = [name for name in folded if len(name) > 3 and sorted(name) == sorted(wanted)]
    close = shuffled or difflib.get_close_matches(wanted, folded, 1, cutoff)
    return folded[close[0]] if close else None


def which(what: str, names: Iterable[str], example: str = "") -> str:
    """It is no open question, so it says that the name alone will not answer it."""
    how = f', as in "{example}".' if example else "."
    return f"Which {what}: {series(names, 'or', _MOST_LISTED)}? Try again with that name{how}"


def unknown(text: str, names: Iterable[str], what: str) -> str:
    """Says that there is no such thing, with the near miss or else the choices."""
    names = list(names)
    missing = f"There is no {what} {excerpt(text)}." if text else f"Name the {what}."
    if suggestion := near_miss(text, names):
        return f"{missing} Did you mean {suggestion}?"
    if not names:
        return missing
    more = ", …" if len(names) > _MOST_LISTED else "."
    return f"{missing} Choose from {', '.join(names[:_MOST_LISTED])}{more}"


def valid_name(text: str) -> str:
    """The name with its spacing tidied, provided that commands could refer to it."""
    name = " ".join(text.split())
    if not fold(name):
        raise Refusal("A name cannot be empty.")
    if len(name) > MAX_NAME:
        raise Refusal(f"A name has at most {MAX_NAME} characters.")
    if printable(name) != name:
        raise Refusal("A name cannot hold control characters.")
    if not name[0].isalpha():
        raise Refusal(f"A name starts with a letter, and {excerpt(name)} does not.")
    if separator := _SEPARATOR.search(keyboard(name)):
        raise Refusal(f'A name cannot hold "{separator[0]}": commands use it between names.')
    return name


def unused_name(stem: str, taken: Iterable[str]) -> str:
    """`gun`, or else `gun 2`, and so on."""
    folded = set(map(fold, taken))
    names = chain([stem], (f"{stem} {number}" for number in count(2)))
    return next(name for name in names if fold(name) not in folded)


def _split(words: list[str], at: int) -> tuple[str, str]:
    def name(part: list[str]) -> str:
        while len(part) > 1 and fold(part[0]) in _LINKING_WORDS:
            part = part[1:]
        return " ".join(part)

    return name(words[:at]), name(words[at:])


def _matches(text: str, names: Iterable[str]) -> tuple[int, list[str]]:
    wanted = fold(text).replace(" #", " ")
    ranks = {name: _rank(wanted, fold(name).replace(" #", " ")) for name in names}
    best = min(ranks.values(), default=_NO_MATCH)
    return best, [name for name, rank in ranks.items() if rank == best != _NO_MATCH]


def _rank(wanted: str, name: str) -> int:
    if not wanted:
        return _NO_MATCH
    if name == wanted or name.replace(" ", "") == wanted:
        return _EXACT
    if name.startswith(wanted):
        return _PREFIX
    return _LATER_WORD if wanted[0].isalpha() and f" {wanted}" in name else _NO_MATCH
