"""The sheets, as files spell them and the store keeps them."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from ircbot.engine import (
    Actions,
    FighterSheet,
    Name,
)

MOST_FIGURE, MOST_AMOUNT = 99, 99_999
Figure = Annotated[int, Meta(ge=0, le=MOST_FIGURE)]
Amount = Annotated[int, Meta(ge=0, le=MOST_AMOUNT)]
MAX_DICE = 30
MOST_PERFORMANCE = 30
MOST_POINTS = 9999
#: The fields of a `Suit` that say what its pilot is.
TALENTS = ("ace", "sniper")
#: What each character of a map means.
GROUND = {".": "open"}


class Weapon(Struct, kw_only=True, omit_defaults=True):
    name: Name
    damage: Amount
    shots: Annotated[int, Meta(ge=1, le=MAX_DICE)] = 1
    accuracy: Annotated[int, Meta(ge=-20, le=20)] = 0
    range: Annotated[int, Meta(ge=1, le=99)]
    melee: bool = False


class Suit(FighterSheet, kw_only=True):
    """A figure that is left out follows from `performance` and `frame`."""

    performance: Annotated[int, Meta(ge=1, le=MOST_PERFORMANCE)] = 1
    frame: Literal["light", "medium", "heavy"] = "medium"
    weapons: list[str] = []
    weapon: list[Weapon] = []
    melee_weapon: Name = "sabre"
    #: 0 is unarmed.
    melee_damage: Amount | None = None
    sniper: bool = False
    ace: bool = False
    hp: Annotated[int, Meta(ge=1, le=MOST_AMOUNT)] | None = None
    shooting: Figure | None = None
    evade: Figure | None = None
    move: Figure | None = None
    melee: Annotated[int, Meta(ge=0, le=MAX_DICE)] | None = None
    melee_target: Annotated[int, Meta(ge=1, le=10)] | None = None
    sensors: Figure | None = None
    rerolls: Figure | None = None
    notes: str = ""
    #: What awards have added to its Performance, and to its points.
    earned_performance: Annotated[int, Meta(ge=0, le=MOST_PERFORMANCE)] = 0
    earned_points: Annotated[int, Meta(ge=0, le=MOST_POINTS)] = 0
    #: For a boss: no budget binds it, and how often it acts in a round.
    unlimited: bool = False
    actions: Actions = 1
    #: The worth of each salvaged piece, by name. It is free of the budget while it is fitted.
    salvaged: dict[str, int] = {}


class Figures(Struct):
    hp: int
    shooting: int
    evade: int
    move: int
    melee: int
    melee_target: int
    melee_damage: int
    sensors: int
    rerolls: int
