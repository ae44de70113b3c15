"""The fights of a small match-up pass through the same positions, so each is weighed once."""

from dataclasses import replace
from typing import Any

import msgspec

from ircbot.engine import Fight, Unit
from ircbot.engine.kernel.game import AnyGame

#: With more units, too few positions come again to pay for looking them up.
_MOST_UNITS = 4
#: Each takes a few kB.
_MOST_POSITIONS = 1000


def remembering_orders(game: AnyGame, start: Fight[Any]) -> AnyGame:
    """The game, with an autopilot that is good only for fights that begin like this one."""
    fields, best_order = game.autopilot.position, game.autopilot.best_order
    if not (fields and best_order) or start.mission_state or len(start.units) > _MOST_UNITS:
        return game
    known: dict[bytes, Any] = {}
    encode = msgspec.msgpack.Encoder().encode

    def recall(fight: Fight[Any], unit: Unit) -> Any:
        position = encode([unit.id, *[getattr(fight, name) for name in fields]])
        if (orders := known.get(position)) is None:
            orders = best_order(fight, unit)
            if len(known) < _MOST_POSITIONS:
                known[position] = orders
        return orders

    return replace(game, autopilot=replace(game.autopilot, best_order=recall))
