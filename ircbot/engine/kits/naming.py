"""What a player may call a foe."""

from collections import Counter
from collections.abc import Iterable

from ircbot.engine.kernel.fight import U
from ircbot.engine.parsing.names import by_name
from ircbot.text import fold


def as_called(text: str, units: Iterable[U]) -> dict[str, U]:
    """The names to look for in that text. The likeliest units come first in `units`.

    With no number, `grunt` is the likeliest Grunt. A number alone will do if one unit has it.
    """
    named = by_name(units)
    if any(map(str.isdigit, text)):
        numbers = {name: name.rpartition(" ")[2] for name in named}
        counts, words = Counter(numbers.values()), fold(text).split()
        alone = (name for name, one in numbers.items() if one.isdigit() and one in words)
        return named | {numbers[name]: named[name] for name in alone if counts[numbers[name]] == 1}
    likeliest: dict[str, U] = {}
    for unit in named.values():
        likeliest.setdefault(unit.sheet or unit.name, named.get(unit.sheet, unit))
    return likeliest
