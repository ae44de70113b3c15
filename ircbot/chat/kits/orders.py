"""Commands that only read an order. The game then checks and applies it."""

import re
from collections.abc import Callable
from contextlib import suppress
from copy import copy
from dataclasses import replace
from functools import wraps
from typing import Any, Unpack

from ircbot.chat.call import Call
from ircbot.chat.command import Command, OrderReader, Traits, command, summary_of
from ircbot.engine import Arguments, Doubt, Fight, Misuse, Order, Refusal, Unit
from ircbot.engine.kits.turns import CannotAttack, EndTurn, TurnUnit
from ircbot.text import fold

MAX_ALTERNATIVES = 5

Query = Callable[[Any, Any, Any], None]


def order_command(
    syntax: str,
    *,
    example: str = "",
    aliases: tuple[str, ...] = (),
    confirm: Callable[[Any], str] | None = None,
    warn: Callable[[Any, Any], str] | None = None,
    query: Query | None = None,
    **traits: Unpack[Traits],
) -> Callable[[OrderReader], Command]:
    """As `command`, for a function of a fight, a unit and the arguments that returns an order.

    An order is accepted in silence, unless it ends its line and `confirm` has words for it.
    `warn` takes the fight and the unit after the order, and says why it will likely do nothing.
    `query` takes them before it, with the order, and may raise a refusal or a `Doubt`.
    """
    declare = command(syntax, group="Orders", example=example, aliases=aliases, **traits)

    def make(read: OrderReader) -> Command:
        def run(call: Call, args: Arguments) -> str | None:
            given = _give(call, read, args, query)
            if warn and given and len(units := call.table.fight.acting) == 1:
                call.reply(warn(call.table.fight.state, units[0]))
            return confirm(given[0]) if confirm and given and not args.chained.strip() else None

        return replace(declare(run), summary=summary_of(read), read_order=read, gives_orders=True)

    return make


def alternatives(text: str) -> list[Arguments]:
    """The parts of `siege else flak else pass`."""
    parts = re.split(r"(?i)(?:^|,?\s+)else(?:\s+|$)", text)
    if len(parts) > MAX_ALTERNATIVES:
        raise Refusal(f"An order has at most {MAX_ALTERNATIVES - 1} fallbacks.")
    if not all(parts[1:]):
        raise Misuse('After "else", give another attack, or pass.')
    return list(map(Arguments, parts))


def with_fallbacks(read: OrderReader) -> OrderReader:
    """For a game of turns: the first of `rifle else pistol else pass` that `read` accepts.

    So that a typo cannot cost a turn, only an attack that is impossible falls back.
    """

    @wraps(read)
    def read_first(fight: Fight[Any], unit: Unit, args: Arguments) -> Order[Any, Any] | None:
        *preferred, last = alternatives(args.rest())
        for one in preferred:
            with suppress(CannotAttack):
                return read_whole(read, fight, unit, one)
        return (
            EndTurn()
            if preferred and fold(last.text) == "pass"
            else read_whole(read, fight, unit, last)
        )

    return read_first


def read_whole(
    read: OrderReader, fight: Fight[Any], unit: Unit, args: Arguments
) -> Order[Any, Any] | None:
    """Leaves `args` unread, since each unit of a group reads the same text."""
    own = copy(args)
    order = read(fight, unit, own)
    own.finish()
    return order


def _give(
    call: Call, read: OrderReader, args: Arguments, query: Query | None
) -> list[Order[Any, Any]]:
    acting, fight, given = call.acting, call.table.fight, []

    def give(unit: Unit) -> None:
        order = read_whole(read, fight.state, unit, args)
        if order is None:
            fight.ask_again = True
        else:
            if query:
                _ask_first(call, query, unit, order)
            fight.game.obey(fight.play, unit, order, secret=call.private)
            given.append(order)

    if isinstance(acting.likeliest(), TurnUnit):
        give(acting.on_turn())
        fight.ask_again = True
    else:
        acting.order(give)
    args.rest()
    return given


def _ask_first(call: Call, query: Query, unit: Unit, order: Order[Any, Any]) -> None:
    fight, asked = call.table.fight, call.table.services.doubts
    try:
        query(fight.state, unit, order)
    except Doubt:
        moment = fight.stored.number, fight.state.round
        if len(fight.acting) == 1 and asked.get((call.channel, unit.id)) != moment:
            asked[call.channel, unit.id] = moment
            raise
