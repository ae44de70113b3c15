"""What a game supplies so that chat, files and the hangar page can all build its fighters."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ircbot.engine.kernel.dice import Dice
from ircbot.engine.picture import Card
from ircbot.engine.sheets.bench import Bench
from ircbot.engine.sheets.shelf import Shelf

#: Changes the build by what was typed after a command. It leaves legality and budgets to others.
Edit = Callable[[Bench, str, Dice], None]


class Ware(NamedTuple):
    """Something that a fighter has or could have. Its price is what its line does to a budget."""

    group: str
    name: str
    #: Its figures or its effect, in a few words.
    does: str
    #: The commands, with no prefix, that add one and that take one off; or "".
    buy: str = ""
    sell: str = ""
    #: How many or how much the fighter has. `True` is for what can be had only once.
    held: int | str = 0
    #: What buying it takes off.
    displaces: str = ""
    #: It is a way to arrange the build and no purchase, so a shop lists it only when asked.
    is_choice: bool = False


def one_of(group: str, options: Mapping[str, str], chosen: str, command: str) -> list[Ware]:
    """Choices of which a fighter has one. `options` says what each does."""
    return [
        Ware(group, name, does, held=True, is_choice=True)
        if name == chosen
        else Ware(group, name, does, f"{command} {name}", displaces=chosen, is_choice=True)
        for name, does in options.items()
    ]


def either(group: str, name: str, does: str, has: bool, buy: str, sell: str) -> Ware:
    """Something that a fighter has once or not at all."""
    return Ware(group, name, does, sell=sell, held=True) if has else Ware(group, name, does, buy)


def by_group(wares: Iterable[Ware]) -> dict[str, list[Ware]]:
    groups: dict[str, list[Ware]] = {}
    for ware in wares:
        groups.setdefault(ware.group, []).append(ware)
    return groups


@dataclass(frozen=True, kw_only=True)
class Workshop:
    """Each function but `wares` takes a fighter and a shelf. The build may be an illegal one."""

    #: By the name of the command.
    edits: Mapping[str, Edit] = field(default_factory=dict)
    #: What follows the colon in `!new`, for someone who gives no choices.
    first_choices: str = ""
    wares: Callable[[Bench], Iterable[Ware]] = lambda bench: ()
    #: What it is made of, and what follows from that. Each text is a list with commas.
    parts: Callable[[Any, Shelf], dict[str, str]] = lambda fighter, shelf: {}
    figures: Callable[[Any, Shelf], dict[str, str]] = lambda fighter, shelf: {}
    #: A sentence for each thing that cripples it.
    warnings: Callable[[Any, Shelf], list[str]] = lambda fighter, shelf: []
    #: What a newcomer should type next, in a sentence; or "".
    next_step: Callable[[Any, Shelf], str] = lambda fighter, shelf: ""
    card: Callable[[Any, Shelf], Card] = lambda fighter, shelf: Card("")
    #: The commands that make it from nothing.
    recipe: Callable[[Any, Shelf], list[str]] = lambda fighter, shelf: []
    #: The samples that are built on a player's budget, for a test flight.
    rivals: tuple[str, ...] = ()
