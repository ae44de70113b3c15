"""A fight as it is stored, and the ten-dice roll."""

from msgspec import Struct

from ircbot import engine
from ircbot.engine import Dice, Modifiers, Refusal, Roll, Rules, Throw, TurnUnit, fold
from ircbot_plugins.pilz.sheets import building, zones
from ircbot_plugins.pilz.sheets.tables import HOUSE, TABLES
from ircbot_plugins.pilz.sheets.types import Gear, Mecha, Specialty

SLOT = HOUSE["slot_damage"]
FIST = Gear(name="punch", part="", type="melee")


class Location(Struct, kw_only=True, omit_defaults=True):
    name: str
    slots: int
    full_armour: int
    armour: int
    #: What its slots have taken.
    damage: int = 0
    vital: bool = False
    adjacent: list[int]

    @property
    def left(self) -> int:
        return self.slots * SLOT - self.damage


class System(Struct, kw_only=True, omit_defaults=True):
    """A piece of gear in use."""

    gear: Gear
    location: int
    slot: int
    offline: bool = False
    fired: int = 0
    #: The starts of turns until it is loaded again.
    reloading: int = 0
    charges: int = 0
    #: The GM has allowed its mod for the next attack.
    modded: bool = False

    @property
    def name(self) -> str:
        return self.gear.name

    @property
    def shots_left(self) -> int | None:
        magazine = self.gear.at_level(self.gear.kind.magazine)
        return magazine - self.fired if magazine else None


class Unit(TurnUnit, kw_only=True):
    stats: dict[str, int]
    locations: list[Location]
    systems: list[System]
    specialties: list[Specialty] = []
    energy: int
    zone: str = ""
    engage: int = 0
    point_defence: bool = False
    #: The family of weapons that its shield negates.
    shield: str = ""
    #: Melee has been swung at it since its last turn, or before the present one.
    pressed: bool = False
    shaken: bool = False
    #: It has been knocked down since its last turn, or got up at the start of the present one.
    down: bool = False
    got_up: bool = False
    #: It has broken out of an Engage this turn; or failed to, until its next.
    broke_away: bool = False
    caught: bool = False
    #: A foe has jammed it, until the end of its next turn.
    jammed: bool = False
    #: The id of the foe that its radar has locked on to, for this turn.
    locked_on: int | None = None
    #: The GM has allowed a specialty in Stability, for the next recoil or knockdown.
    braced: bool = False
    #: What it may do only once a turn, and has; and the specialties that it has invoked.
    spent_this_turn: list[str] = []
    invoked: list[str] = []
    actions: int = 1

    def works(self, system: System) -> bool:
        return not system.offline and self.locations[system.location].left > 0

    def public_name(self, system: System) -> str:
        return "weapon" if system.gear.is_weapon and self.hides(system.name) else system.name

    def has(self, gear_type: str) -> bool:
        return any(self.works(one) for one in self.systems if one.gear.type == gear_type)

    @property
    def guns(self) -> list[System]:
        return [system for system in self.systems if system.gear.is_weapon]

    @property
    def arsenal(self) -> dict[int, System]:
        """Its guns by their places among its systems, and a punch if none of them can fire."""
        guns = {key: one for key, one in enumerate(self.systems) if one.gear.is_weapon}
        if not any(map(self.can_fire, guns.values())):
            standing = next((i for i, at in enumerate(self.locations) if at.left), 0)
            guns[len(self.systems)] = System(gear=FIST, location=standing, slot=0)
        return guns

    def key_of(self, weapon: System) -> int:
        return next(key for key, one in self.arsenal.items() if one == weapon)

    def can_fire(self, gun: System) -> bool:
        return self.works(gun) and gun.shots_left != 0 and self.firing_price(gun) <= self.energy

    def firing_price(self, gun: System) -> int:
        return self.price(gun.gear.at_level(gun.gear.kind.energy))

    @property
    def is_disarmed(self) -> bool:
        guns = self.guns
        return bool(guns) and not any(self.locations[gun.location].left for gun in guns)

    @property
    def wrecked(self) -> str:
        return "is wrecked" if any(at.vital for at in self.lost_parts) else ""

    @property
    def lost_parts(self) -> list[Location]:
        return [at for at in self.locations if at.damage >= at.slots * SLOT]

    @property
    def has_lost_head(self) -> bool:
        return any(fold(at.name) == "head" for at in self.lost_parts)

    @property
    def has_lost_legs(self) -> bool:
        """Or, with no part of that name, the largest that could carry it."""
        if not self.lost_parts:
            return False
        limbs = (at for at in self.locations if building.is_limb(at.name))
        legs = max(limbs, key=lambda at: (fold(at.name) == "legs", at.slots), default=None)
        return legs is not None and not legs.left

    @property
    def stability(self) -> int:
        return self.stats["stability"] + sum(self._lost_specialties("stability").values())

    def price(self, energy: int) -> int:
        return max(1, energy - self.stats["efficiency"]) if energy else 0

    def pay(self, energy: int) -> None:
        if energy > self.energy:
            raise Refusal(f"That takes {energy} energy, and {self.name} has {self.energy}.")
        self.energy -= energy

    def terms(self, roll: str) -> Modifiers:
        """The trait, which comes first, and all else that bears on every roll of this kind."""
        trait = {"attack": "weapons", "evasion": "piloting"}.get(roll, roll)
        terms = {trait: self.stats[trait]}
        if roll == "evasion":
            terms["delta v"] = self.stats["delta v"]
            terms["point defence"] = HOUSE["point_defence_evasion"] if self.defending else 0
            terms["caught"] = HOUSE["caught"] if self.caught else 0
        elif roll == "operating":
            terms["finesse"] = self.stats["finesse"]
        if roll == "piloting" and zones.terrain(self.zone) == "rough":
            terms["rough ground"] = HOUSE["rough_ground"]
        if not self.lost_parts:
            return terms
        if roll in ("attack", "operating") and self.has_lost_head:
            terms["no head"] = HOUSE["lost_head"]
        if roll in ("evasion", "piloting") and self.has_lost_legs:
            terms["no legs"] = HOUSE["lost_legs"]
        return terms | self._lost_specialties(roll)

    def _lost_specialties(self, roll: str) -> Modifiers:
        lost = [at.name for at in self.lost_parts] if self.specialties else []
        return {f"lost {s.name}": -1 for s in self.specialties if s.roll == roll and s.part in lost}

    @property
    def shielded_against(self) -> str:
        return self.shield if self.shield and self.has("shield") else ""

    @property
    def defending(self) -> bool:
        return self.point_defence and self.has("point defence")


class Battle(engine.Fight[Unit], kw_only=True):
    zones: dict[str, list[str]]
    #: Unit ids with their Reaction totals, first to act first.
    order: list[tuple[int, int]] = []
    engages_formed: int = 0

    def can_guard(self, guard: Unit, ally: Unit) -> bool:
        engages = [one.engage if self.engage_of(one) else 0 for one in (ally, guard)]
        return guard.zone == ally.zone and engages[0] == engages[1]

    def guard_must_be(self, guard: Unit, ally: Unit) -> str:
        where = "Engage" if self.engage_of(ally) else "zone, and in no Engage"
        return "" if self.can_guard(guard, ally) else f"in {ally.name}'s {where}"

    def engage_of(self, unit: Unit) -> list[Unit]:
        """All who are in the unit's Engage. There is none once only one side is left in it."""
        if not unit.engage:
            return []
        members = [one for one in self.units if one.engage == unit.engage and not one.out]
        for member in members:
            if member.side != members[0].side:
                return members
        return []

    def start_of(self, unit: Unit) -> str:
        """The zone in which its side starts."""
        names = list(self.zones)
        starts = [names[0], names[-1], *names[1:-1]]
        return starts[unit.side % len(starts)]

    def steps(self, unit: Unit) -> dict[str, int]:
        return zones.steps_from(self.zones, unit.zone)


Play = engine.Play[Battle]


def pool(dice: Dice, terms: Modifiers, rules: Rules) -> tuple[Throw, Modifiers]:
    """The throw, and what is added to its successes. The trait is the first term."""
    if rules["bonus"] != "dice":
        return dice.pool(TABLES.dice, 10, TABLES.success), terms
    (_, trait), *rest = terms.items()
    return dice.pool(max(0, TABLES.dice + trait), 10, TABLES.success), dict(rest)


def roll(
    play: Play,
    unit: Unit,
    what: str,
    more: Modifiers | None = None,
    action: int = 0,
    against: Unit | None = None,
) -> Roll:
    dice, terms = play.dice_for(unit, what, against), unit.terms(what) | (more or {})
    return play.roll(unit, what, *pool(dice, terms, play.fight.rules), action)


def passes(total: int) -> bool:
    return total >= HOUSE["check"]


def beats(total: int, other: int) -> bool:
    return total > other


def field_unit(mecha: Mecha) -> Unit:
    torso, index = building.torso(mecha).name, {part.name: i for i, part in enumerate(mecha.part)}
    joints = {
        frozenset((part.name, other)) for part in mecha.part for other in part.touches or [torso]
    }
    locations = [
        Location(
            name=part.name,
            slots=part.slots,
            full_armour=building.armour(mecha, part),
            armour=building.armour(mecha, part),
            vital=mecha.mook or part.name in (torso, mecha.cockpit),
            adjacent=[
                i for name, i in index.items() if name != part.name and {name, part.name} in joints
            ],
        )
        for part in mecha.part
    ]
    systems = [
        System(gear=gear, location=index[part.name], slot=building.slot_of(mecha, part, gear))
        for part in mecha.part
        for gear in mecha.gear
        if gear.part == part.name
    ]
    stats = building.stats(mecha)
    return Unit(
        stats=stats,
        locations=locations,
        systems=systems,
        specialties=mecha.specialty,
        energy=stats["storage"],
        actions=mecha.actions,
    )
