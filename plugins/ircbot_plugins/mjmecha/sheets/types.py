"""The sheets, as files spell them and the store keeps them."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from ircbot.engine import Actions, FighterSheet, Name, Sheet

MOST_STAT = 99
Stat = Annotated[int, Meta(ge=0, le=MOST_STAT)]
Bonus = Annotated[int, Meta(ge=-99, le=99)]
Count = Annotated[int, Meta(ge=1, le=20)]
MOST_MBP = 9999
Points = Annotated[int, Meta(ge=0, le=MOST_MBP)]

STATS = ("body", "reactions", "perception", "knowledge", "psyche", "charisma")
ATTRIBUTES = (
    "agility", "targeting", "electronics", "ecm", "energy_shield",
    "shield", "stealth", "sensors", "firewall", "subversion",
)  # fmt: skip

Bracket = Literal["melee", "short", "medium", "long", "extreme"]
Limb = Literal["", "arm", "leg", "wing"]
Habitat = Literal["", "flatlander", "plate worlder", "belter", "outlander"]
SpecialtyKind = Literal["any", "military", "weapon style"]
Perk = Literal[
    "plucky", "angeloid", "clout", "heirloom", "hypertech",
    "glowing lines", "super robot", "mass production", "assault ship",
]  # fmt: skip


class Specialty(Struct):
    """Aptitude points that a lifepath gave, and the player has yet to place."""

    bonus: Count
    #: Picks of one group must all differ.
    group: str
    kind: SpecialtyKind = "any"
    #: Where it went, or "" until it is placed.
    chosen: str = ""


class Growth(Struct, omit_defaults=True):
    """What the lifepaths gave that the player spends."""

    free_points: Stat = 0
    #: The highest stat before any free point was spent, which none may pass.
    stat_cap: Stat = 0
    #: Free points that did not fit under the cap, and became MBP.
    cashed: Stat = 0
    specialties: list[Specialty] = []
    #: A Super Prototype is still to be picked.
    prototype: bool = False
    #: What the GM has yet to release of the pool of 18.
    pool: Stat = 0
    released: Stat = 0
    #: The pool's points that each stat has had.
    raised: dict[str, Stat] = {}
    #: Points from awards, which raise any stat.
    earned: Stat = 0
    #: What each free point went on, so that it can be taken back.
    spent: list[str] = []


class Pilot(FighterSheet, kw_only=True):
    mecha: str = ""
    body: Stat
    reactions: Stat
    perception: Stat
    knowledge: Stat
    psyche: Stat
    charisma: Stat
    habitat: Habitat = ""
    aptitudes: dict[Name, Bonus] = {}
    perks: list[Perk] = []
    mook: bool = False
    #: The budget for a machine from the catalogue. Left out, it is the `mbp` rule's.
    mbp: Points | None = None
    lifepath: list[str] = []
    growth: Growth | None = None
    notes: str = ""
    #: For a boss: no budget binds it, and how often it acts in a round.
    unlimited: bool = False
    actions: Actions = 1
    #: The worth of each salvaged piece, by name. It is free of the budget while it is fitted.
    salvaged: dict[str, int] = {}


class Equipment(Sheet, kw_only=True):
    """Anything that gives attributes to a machine."""

    agility: Bonus = 0
    targeting: Bonus = 0
    electronics: Bonus = 0
    ecm: Bonus = 0
    energy_shield: Bonus = 0
    shield: Bonus = 0
    stealth: Bonus = 0
    sensors: Bonus = 0
    firewall: Bonus = 0
    subversion: Bonus = 0

    def gives(self) -> dict[str, int]:
        return {name: amount for name in ATTRIBUTES if (amount := getattr(self, name))}


class Subsystem(Equipment, kw_only=True):
    #: Left out, it is the kind.
    name: Name = ""
    kind: Literal["cockpit", "structure", "generator", "musculature", "hand", "hardpoint", "system"]
    points: Count = 1


class Component(Struct, kw_only=True, omit_defaults=True):
    name: Name
    limb: Limb = ""
    durability: Stat
    strain: Stat = 0
    subsystems: list[Subsystem]


class Weapon(Struct, kw_only=True, omit_defaults=True):
    name: Name = ""
    kind: Literal["close", "ranged", "ai"]
    component: str = ""
    #: The hand or hardpoint that holds it. Left out, it is built in.
    held_by: str = ""
    points: Count = 1
    accuracy: Bonus = 0
    penetration: Stat = 0
    ranges: list[Bracket]
    hits: Count = 1
    viral: Stat = 0
    #: The aptitude that adds to it, unless one of its own name is better.
    style: str = ""
    scatter: bool = False
    devastating: Count = 1
    precision: Stat = 0
    guided: bool = False
    point_defense: bool = False
    #: A close weapon that has workings, which a virus can reach.
    powered: bool = False

    @property
    def can_be_met(self) -> bool:
        """By Point Defense."""
        return self.guided or self.kind == "ai"

    @property
    def physical(self) -> bool:
        return bool(self.penetration or not self.viral)


class Mecha(Equipment, kw_only=True):
    """Either spelled out in components and weapons, or a list of the catalogue's `parts`."""

    strain: Stat = 0
    ship: bool = False
    component: list[Component] = []
    weapon: list[Weapon] = []
    parts: list[str] = []


#: The kinds of subsystem that can hold a weapon.
HOLDERS = ("hand", "hardpoint")


class CataloguePart(Equipment, kw_only=True):
    """One thing for sale. Its own attributes are the machine's for good, as a core's weight is."""

    type: Literal["core", "head", "arm", "legs", "wing", "pod", "system", "weapon"]
    mbp: Points
    #: The perk that a pilot needs to buy it.
    requires: Literal["", Perk] = ""
    about: str = ""
    #: For a component: its armour, what is in it, and how many systems and weapons it can take.
    durability: Stat = 0
    strain: Stat = 0
    ship: bool = False
    subsystems: list[Subsystem] = []
    slots: Stat = 0
    weapon: Weapon | None = None
    #: A weapon that needs a hand.
    handheld: bool = False

    @property
    def hands(self) -> int:
        return sum(one.kind in HOLDERS for one in self.subsystems)

    def is_open_to(self, pilot: Pilot) -> bool:
        return self.requires in ("", *pilot.perks)


PILOT_ALIASES = {
    "pilot": "name", "callsign": "name", "nick": "player", "mech": "mecha", "machine": "mecha",
    "bod": "body", "rea": "reactions", "reaction": "reactions", "per": "perception",
    "kno": "knowledge", "psy": "psyche", "psych": "psyche", "cha": "charisma", "mpb": "mbp",
}  # fmt: skip
MECHA_ALIASES = {
    "components": "component", "weapons": "weapon", "subsystem": "subsystems", "range": "ranges",
    "armour": "durability", "armor": "durability", "point_defence": "point_defense",
}  # fmt: skip
