"""The values that a macro takes, as `$1` and `$2`."""

import re

from ircbot.engine.refusal import Refusal
from ircbot.text import keyboard, plural

_PLACE = re.compile(r"\$([1-9])(?![0-9])")
_GOAL_IS_A_VALUE = re.compile(rf"\svs\s+{_PLACE.pattern}", re.IGNORECASE)


def with_values(name: str, body: str, typed: str, *, as_terms: bool = False) -> tuple[str, str]:
    """A macro's text with the first words that were typed after it; and the rest of them.

    `as_terms` puts a sum in brackets, or `$1d6` would make 2 and 1d6 of `2+1`.
    """
    used = {int(number) for number in _PLACE.findall(body)}
    # Only those that count up from 1 are places. In `bet $5` it is money.
    if not (count := next(number for number in range(10) if number + 1 not in used)):
        return body, typed
    if _GOAL_IS_A_VALUE.search(body):  # `!hit 5 vs 12` means `!hit 5 12`.
        typed = re.sub(r"\svs\.?(?=\s)", "", typed, count=1, flags=re.IGNORECASE)
    words = typed.split(maxsplit=count)
    if len(values := words[:count]) < count:
        example = f"!{name}{' N' * count}"
        raise Refusal(f"Your macro {name} takes {plural(count, 'value')}, as in: {example}")

    def value(place: re.Match[str]) -> str:
        if int(place[1]) > count:
            return place[0]
        word = values[int(place[1]) - 1]
        return f"({word})" if as_terms and re.search(r"\w[-+*/]", keyboard(word)) else word

    return _PLACE.sub(value, body), "".join(f" {rest}" for rest in words[count:])
