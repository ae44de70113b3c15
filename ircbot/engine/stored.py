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
    any_step: Any = _any_of(step_types(game))
    steps: list[Step[Any]] = msgspec.convert(data, list[any_step], str_keys=True)
    return steps


def read_order(game: AnyGame, data: object) -> Order[Any, Any]:
    order: Order[Any, Any] = msgspec.convert(data, _any_of(order_types(game)), str_keys=True)
    return order


@cache
def _with_ours(theirs: tuple[Any, ...], ours: tuple[Any, ...]) -> tuple[Any, ...]:
    """Of two with one tag, the game's own counts."""
    tags = {kind.__struct_config__.tag for kind in theirs}
    return (*theirs, *(kind for kind in ours if kind.__struct_config__.tag not in tags))


@cache
def _any_of(kinds: tuple[Any, ...]) -> Any:
    return reduce(operator.or_, kinds)
