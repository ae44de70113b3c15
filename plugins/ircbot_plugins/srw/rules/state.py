"""A battle as it is stored."""

from ircbot import engine
from ircbot.engine import GridUnit, MapFight
from ircbot_plugins.srw.sheets.tables import HOUSE, TABLES
from ircbot_plugins.srw.sheets.types import GROUND
from ircbot_plugins.srw.sheets.weapons import Weapon

DISABLED, DESTROYED, PILOT_OUT = "is disabled", "is destroyed", "loses its pilot"
STUNNED = "has its pilot knocked out"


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
    actions: int = 1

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

    def occupants(self) -> list[Unit]:
        return [unit for unit in self.units if self.is_on_map(unit)]

    def is_on_map(self, unit: Unit) -> bool:
        """A disabled mech stays where it fell, and can be attacked."""
        return unit.out in ("", DISABLED, PILOT_OUT, STUNNED)

    def terrain(self, unit: Unit) -> str:
        ground = GROUND[self.terrain_mark(unit.at)]
        return "air" if unit.flying and not unit.out and ground != "space" else ground


Play = engine.Play[Battle]
