"""Reads how long a modifier lasts, in the words that GMs use."""

import re
from collections.abc import Callable
from typing import NamedTuple

from ircbot.engine import Refusal, excerpt, keyboard, whole_number

_MOST_ROUNDS = 99
_COUNTS = {"a": 1, "this": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6}
_COUNT = rf"-?[0-9]+|(?:{'|'.join(_COUNTS)})(?=\s)"
_UNTIL, _THE = r"(?:until|till?|through)\s+", r"(?:(?:the|its|his|her|their)\s+)?"
_END_OF, _ROUND = rf"{_THE}(?:end|rest)\s+of\s+", r"(?:round|turn)"
_FIGHT = rf"{_THE}(?:this\s+|whole\s+)?(?:fight|combat|battle|encounter|scene|mission)"
#: Words of time that are left over must not become part of the modifier's name.
_UNREAD = re.compile(
    rf"\b(?:until|till?)\b.*|\bfor\s+(?:[0-9]|an?\s|the\s).*|\b(?:next|per|each)\s+{_ROUND}.*",
    re.IGNORECASE,
)

_WHOLE_FIGHT = rf"(?:{_UNTIL}|for\s+)(?:{_END_OF})?{_FIGHT}(?:\s+ends)?|lasting|permanent(?:ly)?"
_NEXT_ROUND = rf"{_UNTIL}(?:{_END_OF}{_THE}next\s+{_ROUND}|{_THE}next\s+{_ROUND}\s+ends)"
_THIS_ROUND = (
    rf"(?:{_UNTIL}|for\s+){_END_OF}{_THE}(?:this\s+)?{_ROUND}(?!\s*[0-9])"
    rf"|until\s+{_THE}(?:(?:start\s+of\s+{_THE})?next\s+round|round\s+ends)"
)
_NAMED_ROUND = rf"{_UNTIL}(?:{_END_OF})?round\s*([0-9]+)(?:\s+ends)?"
_SOME_ROUNDS = rf"(?:for\s+)?(?:the\s+next\s+)?({_COUNT})\s*{_ROUND}s?"
_ONE_ROLL = rf"(?:for|on)\s+{_THE}next(?!\s+(?:{_ROUND}|{_COUNT}))(?:\s+roll)?"


def _count(typed: str) -> int:
    return _COUNTS.get(typed.lower()) or whole_number(typed, "the rounds", 1, _MOST_ROUNDS)


#: Each form, and from its number and this round to the last round. That is 0 for the whole fight,
#: and None for one roll.
_FORMS: dict[str, Callable[[str, int], int | None]] = {
    _WHOLE_FIGHT: lambda number, now: 0,
    _NEXT_ROUND: lambda number, now: now + 1,
    _THIS_ROUND: lambda number, now: now,
    _NAMED_ROUND: lambda number, now: whole_number(number, "the round", now, now + _MOST_ROUNDS),
    _SOME_ROUNDS: lambda number, now: now + _count(number) - 1,
    _ONE_ROLL: lambda number, now: None,
}


class Lifespan(NamedTuple):
    #: The words that say nothing of it.
    rest: str
    is_lasting: bool = False
    last_round: int = 0


def read_lifespan(terms: str, now: int) -> Lifespan:
    """`now` is this round. With several, the last in `_FORMS` counts."""
    last_round = None
    for form, last_of in _FORMS.items():
        if found := re.search(rf"(?<!\S)\(?(?:{form})\b\)?,?", keyboard(terms), re.IGNORECASE):
            terms = f"{terms[: found.start()].rstrip(', ')} {terms[found.end() :]}".strip()
            last_round = last_of("".join(found.groups()), now)
    if unread := _UNREAD.search(keyboard(terms)):
        raise Refusal(
            f"I cannot time {excerpt(unread[0])}. Say: for 2 rounds, until the end of next round, "
            "or lasting."
        )
    return Lifespan(terms, last_round is not None, last_round or 0)
