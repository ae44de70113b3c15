"""Commands that only read an order. The game then checks and applies it."""

from collections.abc import Callable
from copy import copy
from dataclasses import replace
from typing import Any, Unpack

from ircbot.engine.kernel.fight import Fight, Unit
from ircbot.engine.kernel.orders import Order
from ircbot.engine.kits.turns import TurnUnit
from ircbot.engine.parsing.arguments import Arguments
from ircbot.referee.commands.call import Call
from ircbot.referee.commands.command import Command, OrderReader, Traits, command, summary_of


def order_command(
    syntax: str,
    *,
    example: str = "",
    aliases: tuple[str, ...] = (),
    confirm: Callable[[Any], str] | None = None,
    **traits: Unpack[Traits],
) -> Callable[[OrderReader], Command]:
    """As `command`, for a function of a fight, a unit and the arguments that returns an order.

    An order is accepted in silence, unless it ends its line and `confirm` has words for it.
    """
    declare = command(syntax, group="Orders", example=example, aliases=aliases, **traits)

    def make(read: OrderReader) -> Command:
        def run(call: Call, args: Arguments) -> str | None:
            given = _give(call, read, args)
            return confirm(given[0]) if confirm and given and not args.chained.strip() else None

        return replace(declare(run), summary=summary_of(read), read_order=read, gives_orders=True)

    return make


def read_whole(
    read: OrderReader, fight: Fight[Any], unit: Unit, args: Arguments
) -> Order[Any, Any] | None:
    """Leaves `args` unread, since each unit of a group reads the same text."""
    own = copy(args)
    order = read(fight, unit, own)
    own.finish()
    return order


def _give(call: Call, read: OrderReader, args: Arguments) -> list[Order[Any, Any]]:
    acting, fight, given = call.acting, call.table.fight, []

    def give(unit: Unit) -> None:
        order = read_whole(read, fight.state, unit, args)
        if order is None:
            fight.ask_again = True
        else:
            fight.game.obey(fight.play, unit, order, secret=call.private)
            given.append(order)

    if isinstance(acting.likeliest(), TurnUnit):
        give(acting.on_turn())
        fight.ask_again = True
    else:
        acting.order(give)
    args.rest()
    return given
