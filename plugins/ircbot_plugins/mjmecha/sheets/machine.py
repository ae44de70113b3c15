"""A mecha in a fight: its parts, their damage, and what still works."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from msgspec import Struct

from ircbot.engine import Modifiers, fold
from ircbot_plugins.mjmecha.sheets.tables import RANGES, TABLES
from ircbot_plugins.mjmecha.sheets.types import ATTRIBUTES, Component, Mecha, Weapon

#: The kinds of part that work less well for each point that they lose.
_FRAIL = ("cockpit", "musculature")
_MUSCULATURE_PENALTY = {
    "arm": TABLES.penalty.arm_musculature,
    "leg": TABLES.penalty.leg_musculature,
}


class Part(Struct, kw_only=True, omit_defaults=True):
    """A subsystem or a weapon."""

    id: int
    name: str
    kind: str
    points: int
    lost: int = 0
    gives: dict[str, int] = {}
    weapon: Weapon | None = None
    #: The id of the hand or hardpoint that holds the weapon.
    holder: int | None = None
    #: For how many more round ends a virus causes Interference, or a Shutdown.
    jammed: int = 0
    shut_down: int = 0
    shut_down_for_good: bool = False
    #: Points of viral damage that land after its next use.
    sabotage: int = 0

    @property
    def left(self) -> int:
        return self.points - self.lost

    @property
    def running(self) -> bool:
        return self.lost < self.points and not self.shut_down and not self.shut_down_for_good


#: It stands in for a weapon on a machine that has none that works, and is in no component.
RAM = Part(id=9_999, name="ram", kind="weapon", points=1, weapon=TABLES.house.ram)


class Section(Struct, kw_only=True, omit_defaults=True):
    """A component, with what is in it."""

    id: int
    name: str
    limb: str = ""
    durability: int
    armour: int
    strain: int = 0
    #: It took a result of Destruction.
    blasted: bool = False
    parts: list[Part]

    @property
    def destroyed(self) -> bool:
        has_structure = False
        for part in self.parts:
            if part.kind == "structure":
                if part.lost < part.points:
                    return self.blasted
                has_structure = True
        return self.blasted or has_structure

    @property
    def disabled(self) -> bool:
        has_a_use = False
        for part in self.parts:
            if part.kind != "structure":
                if part.lost < part.points and not self.dropped(part):
                    return False
                has_a_use = True
        return has_a_use

    def part(self, part_id: int) -> Part:
        return self.parts[part_id - self.parts[0].id]

    def dropped(self, part: Part) -> bool:
        return part.holder is not None and not self.part(part.holder).left

    def intact(self) -> list[Part]:
        """The parts that are there to be hit."""
        return [
            part
            for part in self.parts
            if part.lost < part.points and (part.holder is None or not self.dropped(part))
        ]


class Mount(Struct, gc=False):
    """A weapon that can fire, as it is mounted."""

    id: int
    weapon: Weapon
    section: Section
    brackets: frozenset[int]
    #: Its accuracy, and what damage has done to that.
    accuracy: Modifiers
    #: The parts that firing it uses: itself, its holder and its limb's musculature.
    uses: list[Part]


@dataclass(slots=True, eq=False)
class Condition:
    """All that follows from a machine's damage."""

    attributes: dict[str, int]
    standing: list[Section]
    #: With no weapon that works, it holds the ram.
    mounts: dict[int, Mount]
    #: The brackets that any of them reaches.
    reach: frozenset[int]
    jammed: list[Part]
    cockpit_hits: int
    #: The points left in the generators of the components that stand.
    power: int
    #: Why it can fight no more, or "".
    wrecked: str
    #: The Strain of the components that stand.
    strain: int
    #: What others have worked out from it, which is forgotten with it.
    memo: dict[object, Any] = field(default_factory=dict)
    #: Stands for it in another's memo, which must not keep it alive.
    token: object = field(default_factory=object)

    @property
    def is_armed(self) -> bool:
        return RAM.id not in self.mounts


class Machine(Struct, kw_only=True, omit_defaults=True, dict=True):
    name: str
    own: dict[str, int] = {}
    strain: int = 0
    ship: bool = False
    sections: list[Section]

    @cached_property
    def condition(self) -> Condition:
        return _assess(self)

    @cached_property
    def _outputs(self) -> dict[int, "_Output"]:
        """Those of the components that have not changed since they were assessed."""
        return {}

    @cached_property
    def memo(self) -> dict[object, Any]:
        """What others have worked out from its points and armour. Any damage clears it."""
        return {}

    @cached_property
    def _memos(self) -> dict[int, dict[object, Any]]:
        return {}

    @cached_property
    def cockpit(self) -> Section:
        """The component that holds it."""
        return next(s for s in self.sections if any(part.kind == "cockpit" for part in s.parts))

    def changed(self, only: Section | None = None) -> None:
        """Call this after any change to a part, a section's fate or an attribute."""
        self.__dict__.pop("condition", None)
        self.memo.clear()
        for by_section in (self._outputs, self._memos):
            if only:
                by_section.pop(only.id, None)
            else:
                by_section.clear()

    def damaged(self, section: Section, parts: list[Part]) -> None:
        """Quicker than `changed`, since most parts work as before until their last point goes."""
        if section.blasted or any(
            not part.left or part.gives or part.kind in _FRAIL for part in parts
        ):
            self.changed(section)
        elif any(part.kind == "generator" for part in parts):
            standing = self.condition.standing
            generators = (
                part for one in standing for part in one.parts if part.kind == "generator"
            )
            self.condition.power = sum(part.left for part in generators)
        self.memo.clear()
        if parts:
            self._memos.pop(section.id, None)

    def memo_of(self, section_id: int) -> dict[object, Any]:
        """For what others work out from one component's parts. It is forgotten when they change."""
        return self._memos.get(section_id) or self._memos.setdefault(section_id, {})

    def locate(self, part_id: int) -> tuple[Section, Part]:
        if part_id == RAM.id:
            return self.cockpit, RAM
        for section in self.sections:
            if section.parts[-1].id >= part_id:
                return section, section.part(part_id)
        raise IndexError(part_id)


def assemble(mecha: Mecha) -> Machine:
    """A fresh machine from a sheet that spells out its components."""
    sections: list[Section] = []
    for component in mecha.component:
        weapons = [w for w in mecha.weapon if fold(w.component) == fold(component.name)]
        first_id = sections[-1].parts[-1].id + 1 if sections else 0
        sections.append(
            Section(
                id=len(sections),
                name=component.name,
                limb=component.limb,
                durability=component.durability,
                armour=component.durability,
                strain=component.strain,
                parts=_parts(component, weapons, first_id),
            )
        )
    return Machine(
        name=mecha.name, own=mecha.gives(), strain=mecha.strain, ship=mecha.ship, sections=sections
    )


def subsystem_names(component: Component) -> list[str]:
    return numbered([subsystem.name or subsystem.kind for subsystem in component.subsystems])


def numbered(names: list[str]) -> list[str]:
    """The names made distinct: a second `hand` becomes `hand 2`."""
    seen: Counter[str] = Counter()
    distinct = []
    for name in names:
        seen[fold(name)] += 1
        distinct.append(f"{name} {seen[fold(name)]}" if seen[fold(name)] > 1 else name)
    return distinct


def _parts(component: Component, weapons: list[Weapon], first_id: int) -> list[Part]:
    named = zip(subsystem_names(component), component.subsystems, strict=True)
    parts = [
        Part(id=part_id, name=name, kind=sub.kind, points=sub.points, gives=sub.gives())
        for part_id, (name, sub) in enumerate(named, first_id)
    ]
    ids = {fold(part.name): part.id for part in parts}
    return parts + [
        Part(
            id=part_id,
            name=weapon.name,
            kind="weapon",
            points=weapon.points,
            weapon=weapon,
            holder=ids.get(fold(weapon.held_by)),
        )
        for part_id, weapon in enumerate(weapons, first_id + len(parts))
    ]


class _Output(Struct):
    """One component's share of a machine's condition."""

    stands: bool
    bonuses: dict[str, int]
    mounts: dict[int, Mount]
    jammed: list[Part]
    #: Its cockpit and generators.
    vitals: list[Part]


def _assess(machine: Machine) -> Condition:
    attributes, known = dict.fromkeys(ATTRIBUTES, 0) | machine.own, machine._outputs
    standing: list[Section] = []
    mounts: dict[int, Mount] = {}
    jammed: list[Part] = []
    vitals: list[tuple[Part, bool]] = []
    strain = machine.strain
    for section in machine.sections:
        output = known.get(section.id) or known.setdefault(section.id, _output(section))
        if output.vitals:
            vitals += [(part, output.stands) for part in output.vitals]
        if output.stands:
            standing.append(section)
            strain += section.strain
            mounts |= output.mounts
            jammed += output.jammed
            for name, amount in output.bonuses.items():
                attributes[name] += amount
    cockpit_hits = sum([part.lost for part, _ in vitals if part.kind == "cockpit"])
    power = sum([part.left for part, stands in vitals if stands and part.kind == "generator"])
    if not mounts:
        ram = TABLES.house.ram
        accuracy = {"accuracy": ram.accuracy}
        mounts[RAM.id] = Mount(RAM.id, ram, machine.cockpit, _brackets(ram), accuracy, [])
    reached = frozenset[int]().union(*[mount.brackets for mount in mounts.values()])
    return Condition(
        attributes, standing, mounts, reached, jammed, cockpit_hits, power, _wrecked(vitals), strain
    )


def _output(section: Section) -> _Output:
    vitals = [part for part in section.parts if part.kind in ("cockpit", "generator")]
    if (destroyed := section.destroyed) or section.disabled:
        return _Output(not destroyed, {}, {}, [], vitals)
    running, mounts, jammed = [], {}, []
    for part in section.parts:
        if (part.gives or part.kind != "structure") and part.running:
            running.append(part)
            if part.weapon and (mount := _mount(section, part)):
                mounts[part.id] = mount
            if part.jammed:
                jammed.append(part)
    return _Output(True, _bonuses(section, running), mounts, jammed, vitals)


def _bonuses(section: Section, running: list[Part]) -> dict[str, int]:
    """A part gives its share of a bonus, rounded up. A leg instead loses 1 Agility a hit."""
    bonuses: dict[str, int] = {}
    leg_hits = 0
    for part in running:
        in_leg = section.limb == "leg" and part.kind == "musculature"
        leg_hits += part.lost if in_leg else 0
        for name, amount in part.gives.items():
            share = (
                amount if in_leg and name == "agility" else -(-amount * part.left // part.points)
            )
            bonuses[name] = bonuses.get(name, 0) + share
    if section.limb == "leg" and bonuses.get("agility", 0) > 0:
        spent = (part for part in section.parts if part.kind == "musculature" and not part.left)
        leg_hits += sum(max(0, part.lost - part.gives.get("agility", 0)) for part in spent)
        bonuses["agility"] = max(0, bonuses["agility"] - leg_hits)
    return bonuses


def _mount(section: Section, part: Part) -> Mount | None:
    holders = [] if part.holder is None else [section.part(part.holder)]
    if part.weapon is None or not all(holder.running for holder in holders):
        return None
    muscles = [other for other in section.parts if other.kind == "musculature"]
    hits = sum(muscle.lost if muscle.running else muscle.points for muscle in muscles)
    uses = [part, *holders, *(muscle for muscle in muscles if muscle.running)]
    accuracy = {
        "accuracy": part.weapon.accuracy,
        "musculature": -hits * _MUSCULATURE_PENALTY.get(section.limb, 0),
    }
    return Mount(part.id, part.weapon, section, _brackets(part.weapon), accuracy, uses)


def _brackets(weapon: Weapon) -> frozenset[int]:
    return frozenset([RANGES[bracket] for bracket in weapon.ranges])


def _wrecked(vitals: list[tuple[Part, bool]]) -> str:
    """Each vital part comes with whether its component stands."""
    working = {part.kind for part, stands in vitals if stands and part.left}
    if "cockpit" not in working:
        ejected = any(part.kind == "cockpit" and not part.left for part, _ in vitals)
        return "ejects" if ejected else "is shot down"
    if "generator" not in working and any(part.kind == "generator" for part, _ in vitals):
        return "loses all power"
    return ""


def reach(weapon: Weapon) -> str:
    brackets = sorted({RANGES[bracket] for bracket in weapon.ranges})
    unbroken = brackets[-1] - brackets[0] == len(brackets) - 1 > 0
    if unbroken:
        return f"{brackets[0].label}-{brackets[-1].label}"
    return "/".join(bracket.label for bracket in brackets)
