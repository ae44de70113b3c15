"""The sheets, as files spell them and the store keeps them."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from ircbot.engine import Actions, FighterSheet, Name, Sheet
from ircbot_plugins.pilz.sheets.tables import HOUSE, TABLES, WeaponType

PRIMARY = ("weapons", "piloting", "operating", "engineering")
MINOR = ("reaction", "tactics")
ROLLS = ("attack", "evasion", "piloting", "operating", "engineering", "reaction", "tactics")

MOST_PRIMARY, MOST_MINOR = 5, 4
Primary = Annotated[int, Meta(ge=1, le=MOST_PRIMARY)]
Minor = Annotated[int, Meta(ge=0, le=MOST_MINOR)]
MOST_EARNED = 999
Earned = Annotated[int, Meta(ge=0, le=MOST_EARNED)]
Level = Annotated[int, Meta(ge=1, le=3)]
Slot = Annotated[int, Meta(ge=1, le=10)]
_Shared = Literal[
    "machine gun", "flak", "railgun", "beam cannon", "pulsed", "payload", "homing", "swarm"
]


class Part(Struct, kw_only=True, omit_defaults=True):
    name: Name
    slots: Slot
    #: The parts next to it. Left out, that is the torso.
    touches: list[str] = []


class Gear(Struct, kw_only=True, omit_defaults=True):
    name: Name
    part: str
    #: Its place in the order in which the part's gear is hit. Left out, it is as listed.
    slot: Slot | None = None
    type: Literal[_Shared, "melee", "point defence", "shield"]
    level: Level = 1
    subtype: Literal["", _Shared, "area", "shaped", "imbued", "deployable"] = ""
    subtype_level: Level = 1
    mod: str = ""

    @property
    def is_weapon(self) -> bool:
        return self.type in TABLES.types

    @property
    def kind(self) -> WeaponType:
        return TABLES.types[self.type]

    def at_level(self, figures: list[int]) -> int:
        return figures[self.level - 1] if figures else 0

    def amount(self, subtype: str) -> int:
        """That subtype's figure, or 0 if this weapon has another."""
        return (
            TABLES.subtypes[subtype].amount[self.subtype_level - 1]
            if self.subtype == subtype
            else 0
        )

    def limit(self, subtype: str) -> int:
        return (
            TABLES.subtypes[subtype].limit[self.subtype_level - 1] if self.subtype == subtype else 0
        )

    @property
    def widest(self) -> str:
        """The most that it can target at once: "", an "engage" or a "zone"."""
        return (
            self.kind.area[self.level - 1]
            if self.kind.area
            else ("engage" if self.subtype == "area" else "")
        )


class Specialty(Struct):
    name: Name
    part: str
    #: Not Reaction, which is rolled before the GM could allow anything.
    roll: Literal[
        "attack", "evasion", "piloting", "operating", "engineering", "tactics", "stability"
    ]


class Mecha(FighterSheet, kw_only=True):
    weapons: Primary
    piloting: Primary
    operating: Primary
    engineering: Primary
    reaction: Minor = 0
    tactics: Minor = 0
    #: The energy that it gains a turn.
    power: Annotated[int, Meta(ge=HOUSE["least_power"], le=HOUSE["most_power"])] = 5
    #: The damage table, from slot 1 on.
    part: list[Part]
    #: The part that holds it. Left out, that is the torso.
    cockpit: str = ""
    gear: list[Gear] = []
    tuning: dict[str, int] = {}
    specialty: list[Specialty] = []
    #: The GM's own, which the budgets for traits and weapons do not bind.
    unlimited: bool = False
    #: What awards have added to its budget for weapons.
    earned_weapon_points: Earned = 0
    #: Awarded points that are not yet spent; and what they have added to each trait.
    trait_points: Earned = 0
    trained: dict[str, Minor] = {}
    #: Those towards its next trait point.
    lessons: Earned = 0
    #: It is out as soon as it loses any part.
    mook: bool = False
    #: Its turns in a round.
    actions: Actions = 1
    #: The worth of each salvaged piece, by name. It is free of the budget while it is fitted.
    salvaged: dict[str, int] = {}
    notes: str = ""


class Map(Sheet, kw_only=True):
    #: Chains of connected zones, such as `Ridge - Pit - Road`.
    links: list[str]


def trait_limits(trait: str) -> tuple[int, int]:
    return (1, MOST_PRIMARY) if trait in PRIMARY else (0, MOST_MINOR)
