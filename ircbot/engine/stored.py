"""Steps and orders, back from the plain data that they are stored as."""

import operator
from functools import cache, reduce
from typing import Any

import msgspec

from ircbot.engine.kernel.game import AnyGame
from ircbot.engine.kernel.orders import Order, Yield
from ircbot.engine.kernel.play import Step
from ircbot.engine.kits.turns import EndTurn, OpenTurn, TakeTurn

#: The engine's own, which a game need not list.
_STEPS = (OpenTurn, TakeTurn)
_ORDERS = (EndTurn, Yield)


def step_types(game: AnyGame) -> tuple[Any, ...]:
    return _with_ours(game.steps, _STEPS)


def order_types(game: AnyGame) -> tuple[Any, ...]:
    return _with_ours(game.orders, _ORDERS)


def read_agenda(game: AnyGame, data: object) -> list[Step[Any]]:
    return _agenda_reader(step_types(game)).decode(msgspec.json.encode(data))


def read_order(game: AnyGame, data: object) -> Order[Any, Any]:
    order: Order[Any, Any] = msgspec.convert(data, _any_of(order_types(game)), str_keys=True)
    return order


@cache
def _with_ours(theirs: tuple[Any, ...], ours: tuple[Any, ...]) -> tuple[Any, ...]:
    """Of two with one tag, the game's own counts."""
    tags = {kind.__struct_config__.tag for kind in theirs}
    return (*theirs, *(kind for kind in ours if kind.__struct_config__.tag not in tags))


@cache
def _agenda_reader(kinds: tuple[Any, ...]) -> msgspec.json.Decoder[list[Step[Any]]]:
    """`msgspec.convert` would work out the union of steps anew for every line."""
    any_step: Any = _any_of(kinds)
    return msgspec.json.Decoder(list[any_step])


@cache
def _any_of(kinds: tuple[Any, ...]) -> Any:
    return reduce(operator.or_, kinds)
