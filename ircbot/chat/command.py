"""A command, and how one is declared."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache, partial, wraps
from types import ModuleType
from typing import Any, Literal, TypedDict, Unpack

from ircbot.chat import grammar
from ircbot.chat.call import Call
from ircbot.chat.vocabulary import SLOTS, SPELLED_OUT, SeenBy, Slot
from ircbot.engine import Arguments, Order
from ircbot.table.actor import Who
from ircbot.table.operation import Declared, perform

#: The operation that each way of typing a command asks for.
Forms = Mapping[str, Declared[...]]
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
    reads_macros: bool
    alone: bool
    sheetless: bool


@dataclass(frozen=True, kw_only=True)
class Command:
    name: str
    run: Callable[[Call, Arguments], None]
    #: Its arguments, such as `[TARGET] [aim N]`.
    usage: str
    summary: str
    #: Arguments that work, as the tests prove.
    example: str
    #: Its subject, under which `!help` lists it.
    group: str
    forms: Forms = field(default_factory=dict, hash=False)
    aliases: tuple[str, ...] = ()
    #: It works in a channel with no game, and so is never taken to a linked table.
    sheetless: bool = False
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
    #: It takes a macro's name for that macro's dice, and puts any words after it in their place.
    reads_macros: bool = False
    #: It cannot be chained.
    alone: bool = False
    #: Its function reads its own `Arguments`, and its usage is only for people.
    reads_itself: bool = False
    read_order: OrderReader | None = None

    @property
    def words(self) -> tuple[str, ...]:
        return self.name, *self.aliases

    @property
    def can_look(self) -> bool:
        return any(form.looks for form in self.forms.values())


def declare(
    name: str,
    group: str,
    forms: Forms,
    example: str = "",
    aliases: tuple[str, ...] = (),
    **traits: Unpack[Traits],
) -> Command:
    """A command that is read by the first of its usages that fits. Its help is their docstrings."""
    usage = " | ".join(grammar.shown(usage, SPELLED_OUT) for usage in forms if usage)
    summaries = dict.fromkeys(summary_of(form.run) for form in forms.values())
    return Command(
        name=name,
        run=partial(_run_declared, forms),
        usage=f"[{usage}]" if usage and "" in forms else usage,
        summary=" ".join(filter(None, summaries)),
        example=example,
        group=group,
        forms=forms,
        aliases=aliases,
        **traits,
    )


def replying(
    handler: Callable[..., str | None],
    gm_only: str = "",
    looks: bool = False,
    private: bool = False,
) -> Declared[...]:
    """For a function of a `Call` that has its own words. What it returns is said in reply."""

    @wraps(handler)
    def run(call: Call, *arguments: object, **named: object) -> None:
        call.reply(handler(call, *arguments, **named) or "")

    return Declared(run, Who.GM if gm_only else Who.ANYONE, gm_only, looks, private)


look = partial(replying, looks=True)


def command(
    syntax: str,
    *,
    group: str,
    example: str = "",
    aliases: tuple[str, ...] = (),
    gm_only: str = "",
    looks: bool | Literal["alone"] = False,
    private: bool = False,
    **traits: Unpack[Traits],
) -> Callable[[Callable[..., str | None]], Command]:
    """Makes a command of a function. `syntax` is its name and usage; its docstring is its help.

    A function of a `Call` and `Arguments` reads them itself. One whose other parameters are
    keyword-only has them filled from the usage.
    """
    name, _, usage = syntax.partition(" ")

    def make(handler: Callable[..., str | None]) -> Command:
        forms = {"": look(handler)} if looks == "alone" else {}
        forms[usage] = replying(handler, gm_only, looks is True, private)
        made = declare(name, group, forms, example, aliases, **traits)
        others = list(inspect.signature(handler).parameters.values())[1:]
        if all(one.kind is one.KEYWORD_ONLY for one in others):
            return replace(made, usage=grammar.shown(usage, SPELLED_OUT))
        return replace(made, usage=usage, run=partial(_run_free, forms), reads_itself=True)

    return make


def _run_free(forms: Forms, call: Call, args: Arguments) -> None:
    alone, *others = forms.values()
    perform(call, (others[0] if others and args else alone)(args))


def _run_declared(forms: Forms, call: Call, args: Arguments) -> None:
    usage, found = grammar.read(forms, args.text, SeenBy(call))
    declared, named = forms[usage].at_table_of(call), dict[str, object]()
    declared.admit(call)
    args.text = str(found.get("TEXT", ""))
    if args.text:
        found["TEXT"] = args.comment() or args.rest()
    slots = grammar.slots_in(usage)
    for name, parameter in _parameters(declared.run).items():
        is_required = parameter.default is parameter.empty
        if (slot := name.upper()) in slots and (slot in found or is_required):
            named[name] = SLOTS.get(slot, Slot()).read(call, str(found.get(slot, "")))
        elif name in found and parameter.default is False:
            named[name] = True
    perform(call, declared(**named))
    if call.go_on_with:
        args.chained, call.go_on_with = f"{call.go_on_with}; {args.chained}", ""


@cache
def _parameters(function: Callable[..., object]) -> Mapping[str, inspect.Parameter]:
    return inspect.signature(function).parameters


def summary_of(function: object) -> str:
    return " ".join((inspect.getdoc(function) or "").split())


def commands_in(*modules: ModuleType) -> tuple[Command, ...]:
    found = (value for module in modules for value in vars(module).values())
    return tuple(dict.fromkeys(value for value in found if isinstance(value, Command)))
