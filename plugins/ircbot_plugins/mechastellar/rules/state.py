"""A battle as it is stored."""

from ircbot import engine
from ircbot.engine import GridUnit, MapFight
from ircbot_plugins.mechastellar.sheets.tables import TABLES
from ircbot_plugins.mechastellar.sheets.types import Figures, Weapon

RAM = Weapon(name="ram", damage=TABLES.ram, range=1, melee=True)


class Unit(GridUnit, kw_only=True):
    figures: Figures
    hp: int
    guns: list[Weapon]
    blade: str
    sniper: bool = False
    aiming: bool = False
    actions: int = 1

    @property
    def weapons(self) -> list[Weapon]:
        if not (damage := self.figures.melee_damage):
            return self.guns or [RAM]
        return [*self.guns, Weapon(name=self.blade, damage=damage, range=1, melee=True)]


class Battle(MapFight[Unit], kw_only=True):
    #: This round's unit ids, first to act first.
    order: list[int] = []


Play = engine.Play[Battle]
