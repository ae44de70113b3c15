"""Orders, as data. A person's, the autopilot's and those that `!odds` weighs are all alike."""

from typing import Any, ClassVar, Generic

from msgspec import Struct

from ircbot.engine.kernel.fight import U, Unit
from ircbot.engine.kernel.play import F, Play


class Order(
    Struct, Generic[F, U], frozen=True, kw_only=True, omit_defaults=True, tag_field="order"
):
    """What a unit is told to do. Give each subclass a `tag`, and never reuse one."""

    #: It need not wait for its unit's turn.
    at_any_time: ClassVar[bool] = False
    #: The table has not seen it: it was given in private, or by the autopilot.
    secret: bool = False

    def apply(self, play: Play[F], unit: U) -> None:
        """Refuses before it changes anything, or else obeys. Dice are for the steps it adds."""
        raise NotImplementedError


class Yield(Order[Any, Unit], frozen=True, tag="yield"):
    at_any_time: ClassVar[bool] = True

    def apply(self, play: Play[Any], unit: Unit) -> None:
        play.knock_out(unit, "yields")
