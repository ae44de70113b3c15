"""A command, and how one is declared."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from types import ModuleType
from typing import Any, TypedDict, Unpack

from ircbot.chat.call import Call
from ircbot.engine.kernel.orders import Order
from ircbot.engine.parsing.arguments import Arguments

Handler = Callable[[Call, Arguments], str | None]
#: From a fight, a unit and what was typed, to an order; or to None, to be asked again.
OrderReader = Callable[[Any, Any, Arguments], Order[Any, Any] | None]


class Traits(TypedDict, total=False):
    """What only some commands have. `Command` explains each."""

    guesses: tuple[str, ...]
    followed_by: tuple[str, ...]
    implied_by_odds: bool
    gives_orders: bool
    chooses_units: bool
    plays_on_first: bool
    sets_up: bool
    dice_change_nothing: bool


@dataclass(frozen=True, kw_only=True)
class Command:
    name: str
    #: What it returns is said in reply.
    run: Handler
    #: Its arguments, such as `[TARGET] [aim N]`.
    usage: str
    summary: str
    #: Arguments that work, as the tests prove.
    example: str
    aliases: tuple[str, ...]
    #: The heading under which `!help` lists it.
    group: str
    #: A game's command that also works in a channel with no game.
    sheetless: bool
    #: Words that players guess for it. One who is in the fight is told what they meant.
    guesses: tuple[str, ...] = ()
    #: Commands that players join to it with "and". They are told to use a semicolon.
    followed_by: tuple[str, ...] = ()
    #: `!odds rifle` is short for this command with `rifle`.
    implied_by_odds: bool = False
    #: It commits a unit to something, so it never runs for real after `!odds`.
    gives_orders: bool = False
    #: It says which units the rest of the line is for.
    chooses_units: bool = False
    #: It shows the fight, so the orders earlier in its line are played out first.
    plays_on_first: bool = False
    #: Chained after the command that calls a fight, it takes effect before the first round.
    sets_up: bool = False
    #: What it rolls is only shown, and never leads to a refusal. A refused line then drops it.
    dice_change_nothing: bool = False
    read_order: OrderReader | None = None

    @property
    def words(self) -> tuple[str, ...]:
        return self.name, *self.aliases


def command(
    syntax: str,
    *,
    group: str,
    example: str = "",
    aliases: tuple[str, ...] = (),
    sheetless: bool = False,
    **traits: Unpack[Traits],
) -> Callable[[Handler], Command]:
    """Makes a command of a function. `syntax` is its name and usage; its docstring is its help."""
    name, _, usage = syntax.partition(" ")
    return lambda run: Command(
        name=name,
        run=run,
        usage=usage,
        summary=summary_of(run),
        example=example,
        aliases=aliases,
        group=group,
        sheetless=sheetless,
        **traits,
    )


def summary_of(function: object) -> str:
    return " ".join((inspect.getdoc(function) or "").split())


def commands_in(*modules: ModuleType) -> tuple[Command, ...]:
    found = (value for module in modules for value in vars(module).values())
    return tuple(dict.fromkeys(value for value in found if isinstance(value, Command)))
