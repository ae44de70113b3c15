"""What can happen in a fight. Each event holds the figures as they were at that moment."""

from ircbot.engine import Event, Roll
from ircbot_plugins.mjmecha.rules.state import (
    CLOSE,
    HOLD,
    Battle,
    DeclaredAttack,
    DeclaredMove,
    Unit,
)
from ircbot_plugins.mjmecha.sheets.machine import Part, Section
from ircbot_plugins.mjmecha.sheets.tables import Damage, Range, Viral


class InitiativeRolled(Event):
    #: Highest first.
    initiative: list[Roll]


class Revealed(Event):
    """Secret orders, which a foe with higher initiative is owed."""

    battle: Battle
    orders: list[tuple[Unit, DeclaredMove | None, DeclaredAttack | None]]


class TookStance(Event):
    """Stances are public, so one that is set in private is told at once."""

    unit: Unit
    parry: int
    turn: int
    next_round: bool = False


class SpentDestiny(Event):
    unit: Unit
    left: int


class RangeSettled(Event):
    #: The one who got their way, or after a tie the one with initiative.
    mover: Unit
    foe: Unit
    direction: int
    range: int
    #: The mover's and the foe's, or none if they agreed.
    rolls: tuple[Roll, Roll] | None
    duel: bool

    def in_common(self) -> tuple[str, str] | None:
        if not self.rolls or self.range > Range.DISENGAGING:
            return None
        if self.direction == HOLD:
            return self.foe.name, f"are held at {Range(self.range).label} by {self.mover.name}"
        verb, joint = ("close", "on") if self.direction == CLOSE else ("open", "from")
        return self.mover.name, f"{verb} to {Range(self.range).label} {joint} {self.foe.name}"


class Unfired(Event):
    unit: Unit
    #: The weapon that was lost, or "" if nothing was in reach.
    weapon: str

    def in_common(self) -> tuple[str, str] | None:
        return None if self.weapon else (self.unit.name, "have no foe in reach")


class PickedUp(Event):
    unit: Unit
    weapon: str
    #: It may have lost its last hand since the order.
    done: bool
    #: What it let go of, or "".
    let_go: str = ""


class Attacked(Event):
    weapon: str
    attack: Roll
    evasion: Roll
    target: Unit
    hit: bool
    #: The attacker's and the defender's, if the hit is physical.
    allocation: tuple[Roll, Roll] | None = None
    placed_by: Unit | None = None
    opens_riposte: bool = False

    def units_hit(self) -> list[Unit]:
        return [self.target] if self.hit else []

    def in_common(self) -> tuple[str, str] | None:
        return None if self.hit else (self.attack.who, f"miss {self.target.name}")


class DamageRolled(Event):
    target: Unit
    section: Section
    roll: Roll
    band: Damage
    times: int


class Harmed(Event):
    """What one result did to one component."""

    target: Unit
    section: Section
    #: Each part that was hit, with the points that it has left.
    parts: list[tuple[Part, int]]
    dropped: list[Part]
    #: Its new Durability, if that changed.
    armour: int | None
    destroyed: bool
    disabled: bool
    #: It was a virus's delayed damage.
    sabotage: bool
    #: For a secret unit that fights on: its share of health before and after.
    health: tuple[float, float] | None


class Infected(Event):
    target: Unit
    part: str
    roll: Roll
    band: Viral
    #: How many round ends an Interference or a Shutdown lasts for, counting this one's.
    rounds: int
