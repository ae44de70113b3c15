"""A fight as it is stored."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from ircbot import engine
from ircbot.engine import Refusal, Shelf, fold
from ircbot_plugins.mjmecha.sheets.hangar import spelled_out
from ircbot_plugins.mjmecha.sheets.machine import RAM, Machine, Part, assemble
from ircbot_plugins.mjmecha.sheets.tables import TABLES
from ircbot_plugins.mjmecha.sheets.types import Mecha, Pilot

CLOSE, HOLD, OPEN = -1, 0, 1
#: How a mook leaves a fight.
GOES_DOWN = "goes down"
#: The place in the initiative order of a unit that has joined since it was rolled.
LATECOMER = 999
#: A target and a weapon, either of which may be left out.
Fallback = tuple[int | None, int | None]


class Declaration(Struct, kw_only=True, omit_defaults=True):
    """An order that stands until its phase resolves."""

    target: int | None = None
    #: Counts the round's declarations, to tell which came after which.
    sequence: int = 0
    #: The table has not seen it: it was given in private, or by the autopilot.
    secret: bool = False
    #: A faster foe's secret order has been shown since, so this one can no longer be changed.
    final: bool = False


class DeclaredMove(Declaration, kw_only=True):
    direction: int = HOLD


class DeclaredAttack(Declaration, kw_only=True):
    """A target or weapon that is left out is settled after movement."""

    weapon: int | None = None
    aim: int = 0
    call: int = 0
    passes: bool = False
    #: The dropped weapon that it picks up as it passes.
    picks_up: int | None = None
    #: The foe that it spots as it passes.
    spots: int | None = None
    #: Targets and weapons to try in turn if it cannot be made, and whether then to pass.
    fallbacks: tuple[Fallback, ...] = ()
    or_passes: bool = False


class Unit(engine.Unit, kw_only=True):
    pilot: Pilot
    machine: Machine
    mook: bool = False
    #: The range to each unit with a lower id.
    ranges: list[int] = []
    #: Its place in this round's initiative, where 0 acts first.
    place: int = LATECOMER
    move: DeclaredMove | None = None
    attack: DeclaredAttack | None = None
    parry: int = 0
    turn: int = 0
    #: A parry and a turn that were declared too late for this round.
    next_stance: tuple[int, int] | None = None
    #: The foe whose hit it has parried, and who is open to its next attack.
    riposte_on: int | None = None
    #: How often it has changed its stance, which its foes have seen.
    stances_taken: int = 0
    #: Its points of Destiny, and the last round in which it spent one.
    destiny: int = 0
    destiny_round: int = 0
    last_target: int | None = None
    last_weapon: int | None = None
    #: The Point Defense weapons that have fired this round.
    intercepted: list[int] = []

    @property
    def actions(self) -> int:
        return self.pilot.actions

    @actions.setter
    def actions(self, actions: int) -> None:
        self.pilot.actions = actions

    @property
    def is_disarmed(self) -> bool:
        """A weapon that is only shut down for a round, or dropped, may yet be used."""
        if self.machine.condition.is_armed:
            return False
        sections = self.machine.sections
        weapons = [(section, part) for section in sections for part in section.parts if part.weapon]
        return bool(weapons) and all(
            section.destroyed or not part.left or part.shut_down_for_good
            for section, part in weapons
        )

    def public_name(self, part: Part, name: str = "") -> str:
        """That name, or the part's own. A secret unit's unused weapon gets only a number."""
        if part is RAM or not (part.weapon and self.hides(part.weapon.name)):
            return name or part.name
        weapons = [
            one.id for section in self.machine.sections for one in section.parts if one.weapon
        ]
        return f"weapon {weapons.index(part.id) + 1}"


class Battle(engine.Fight[Unit], kw_only=True):
    starting_range: int
    terrain: str = "none"
    phase: Literal["movement", "declaring", "firing"] = "movement"
    #: Unit ids, highest initiative first.
    initiative: list[int] = []
    declarations: int = 0

    def range(self, one: Unit, other: Unit) -> int:
        return one.ranges[other.id] if one.id > other.id else other.ranges[one.id]

    def guard_must_be(self, guard: Unit, ally: Unit) -> str:
        nearer = (foe for foe in self.foes(ally) if self.range(ally, foe) < self.range(guard, foe))
        return next((f"as near to {foe.name} as {ally.name} is" for foe in nearer), "")

    def set_range(self, one: Unit, other: Unit, bracket: int) -> None:
        later, earlier = (one, other) if one.id > other.id else (other, one)
        later.ranges[earlier.id] = int(bracket)

    def in_order(self) -> list[Unit]:
        """Those who stand and have rolled initiative, highest first."""
        units = self.units
        return [units[i] for i in self.initiative if not units[i].out]

    def goes_down_at_once(self, unit: Unit) -> bool:
        """Whether the rule for mooks holds for it."""
        if not unit.mook or (rule := self.rules["mooks"]) == "off":
            return False
        return rule == "on" or bool(self.mission_state and self.mission_state.name)

    @property
    def is_duel(self) -> bool:
        return len(self.units) == 2


Play = engine.Play[Battle]


def field_unit(pilot: Pilot, shelf: Shelf) -> Unit:
    if not (mecha := shelf.get(Mecha, pilot.mecha)):
        raise Refusal(f"{pilot.name} has no mecha yet. See !help build.")
    in_cockpit = replace(
        pilot, lifepath=[], growth=None, notes="", player="", secret=False, gm_notes="", prizes=[]
    )
    machine = assemble(spelled_out(mecha, shelf))
    return Unit(pilot=in_cockpit, machine=machine, destiny=_destiny(pilot, shelf))


def _destiny(pilot: Pilot, shelf: Shelf) -> int:
    """A pilot who has no lifepath has the Destiny of new pilots, unless they are a mook."""
    first = fold(pilot.lifepath[0]).removesuffix(" destiny") if pilot.lifepath else ""
    usual = "none" if pilot.mook else shelf.rules.get("destiny", "none")
    return TABLES.house.destiny.get(first, TABLES.house.destiny[usual])
