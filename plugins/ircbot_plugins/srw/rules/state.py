"""A battle as it is stored."""

from functools import cached_property
from typing import Any

from ircbot import engine
from ircbot.engine import GridUnit, MapFight
from ircbot_plugins.srw.sheets.tables import HOUSE, TABLES
from ircbot_plugins.srw.sheets.types import GROUND, TERRAINS
from ircbot_plugins.srw.sheets.weapons import Weapon

DISABLED, DESTROYED, PILOT_OUT = "is disabled", "is destroyed", "loses its pilot"
STUNNED = "has its pilot knocked out"
STANCES = ("evade", "defend", "counter")
#: It comes after a unit's own weapons.
PUNCH = Weapon(
    name="punch",
    kind="melee",
    property="melee",
    damage=HOUSE["punch"],
    range=(1, 1),
    accuracy=0,
    critical=20,
    terrain=dict.fromkeys(TERRAINS, "C"),
    options=["move and attack", "ranged grapple"],
)


class Unit(GridUnit, kw_only=True):
    stats: dict[str, int]
    resistances: dict[str, str]
    weapons: list[Weapon]
    #: Its functions and feats.
    traits: list[str]
    hp: int
    en: int
    sp: int
    pilot_hp: int
    #: Non-lethal damage to the pilot, which is gone by the next fight.
    stun: int = 0
    morale: int
    #: A Transposer's vehicle, "plane" or "ground", and whether it is in that form.
    vehicle: str = ""
    transformed: bool = False
    has_transformed: bool = False
    flying: bool = False
    #: It has given up this turn's move for Energy Transfer, and so has not really moved.
    has_transferred: bool = False
    #: The Seishin that it can cast, or None for all.
    learned: list[str] | None = None
    spirits: list[str] = []
    #: How often it has cast each in this fight.
    castings: dict[str, int] = {}
    #: One of `STANCES`, or "" until it has chosen.
    stance: str = ""
    countered_in_round: int = 0
    actions: int = 1

    @property
    def arsenal(self) -> list[Weapon]:
        """Its weapons, and a punch if it can fire none of them."""
        for weapon in self.weapons:
            if self.is_ready(weapon) and not (weapon.shape or weapon.torpedo):
                return self.weapons
        return [*self.weapons, PUNCH]

    def is_ready(self, weapon: Weapon) -> bool:
        return (
            weapon.en <= self.en
            and weapon.morale <= self.morale
            and (not weapon.ammo or weapon.fired < weapon.ammo)
            and not weapon.awaits_gm
        )

    def sp_for(self, seishin: str) -> int:
        return TABLES.seishin[seishin]["sp"] * (1 + self.castings.get(seishin, 0))

    @property
    def can_fly(self) -> bool:
        return "flight" in self.traits

    @property
    def mobility(self) -> int:
        return self.stats["mobility"] + self.transformed + self.spirit("accelerate")

    @property
    def rt(self) -> int:
        stressed = "stress response" in self.traits and self.hp * 4 <= self.stats["hp"]
        return self.stats["rt"] + HOUSE["stress_rt"] * stressed

    @property
    def wrecked(self) -> str:
        if self.hp <= 0:
            return DESTROYED if self.hp <= -self.stats["hp"] else DISABLED
        if self.pilot_hp <= 0:
            return PILOT_OUT
        return STUNNED if self.pilot_hp <= self.stun else ""

    def spirit(self, name: str) -> int:
        """That Seishin's figure while it is in force, or 0."""
        return TABLES.seishin[name]["gives"] if name in self.spirits else 0

    def heal(self, percent: int) -> None:
        self.hp = min(self.stats["hp"], self.hp + self.stats["hp"] * percent // 100)

    def dispel(self, *names: str) -> None:
        if self.spirits:
            self.spirits = [name for name in self.spirits if name not in names]


class Battle(MapFight[Unit], kw_only=True):
    #: Unit ids with their initiative totals, first to act first.
    order: list[tuple[int, int]] = []

    @cached_property
    def memo(self) -> dict[object, Any]:
        """For what the autopilot works out. It is never stored."""
        return {}

    def occupants(self) -> list[Unit]:
        return [unit for unit in self.units if not unit.out or self.is_on_map(unit)]

    def is_on_map(self, unit: Unit) -> bool:
        """A disabled mech stays where it fell, and can be attacked."""
        return unit.out in ("", DISABLED, PILOT_OUT, STUNNED)

    def can_take_cover(self, unit: Unit) -> bool:
        return not unit.flying

    @property
    def has_counterattacks(self) -> bool:
        return bool(self.rules["counterattacks"] == "on")

    def may_counter(self, unit: Unit) -> bool:
        """Unless counterattacks are on, it takes the stance, and is once a round."""
        if self.has_counterattacks:
            return unit.stance in ("", "counter") and not unit.out
        return unit.stance == "counter" and unit.countered_in_round != self.round and not unit.out

    def ground_under(self, unit: Unit) -> str:
        return GROUND.get(self.rows[unit.at[1]][unit.at[0]]) or GROUND[self.terrain_mark(unit.at)]

    def terrain(self, unit: Unit) -> str:
        ground = self.ground_under(unit)
        return "air" if unit.flying and not unit.out and ground != "space" else ground


Play = engine.Play[Battle]
