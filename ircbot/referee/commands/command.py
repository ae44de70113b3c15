"""A command, and how one is declared."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from types import ModuleType

from ircbot.engine.parsing.arguments import Arguments
from ircbot.referee.commands.call import Call

Handler = Callable[[Call, Arguments], str | None]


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


def command(
    syntax: str,
    *,
    group: str,
    example: str = "",
    aliases: tuple[str, ...] = (),
    sheetless: bool = False,
) -> Callable[[Handler], Command]:
    """Makes a command of a function. `syntax` is its name and usage; its docstring is its help."""
    name, _, usage = syntax.partition(" ")
    return lambda run: Command(
        name=name,
        run=run,
        usage=usage,
        summary=" ".join((inspect.getdoc(run) or "").split()),
        example=example,
        aliases=aliases,
        group=group,
        sheetless=sheetless,
    )


def commands_in(*modules: ModuleType) -> tuple[Command, ...]:
    found = (value for module in modules for value in vars(module).values())
    return tuple(dict.fromkeys(value for value in found if isinstance(value, Command)))
