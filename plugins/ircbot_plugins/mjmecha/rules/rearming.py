"""Picking up a weapon that a destroyed hand has dropped."""

from ircbot.engine import Step
from ircbot_plugins.mjmecha.rules import events
from ircbot_plugins.mjmecha.rules.state import Battle, Play, Unit
from ircbot_plugins.mjmecha.sheets.machine import Machine, Part, Section


def dropped(unit: Unit) -> list[Part]:
    return [
        part
        for section in unit.machine.condition.standing
        for part in section.parts
        if part.holder is not None and part.left and section.dropped(part)
    ]


def hand_for(unit: Unit) -> tuple[Section, Part, Part | None] | None:
    """A working hand or hardpoint, with what it holds: nothing if it can, or else the weakest."""
    hands = [
        (section, part, next((held for held in section.parts if held.holder == part.id), None))
        for section in unit.machine.condition.standing
        for part in section.parts
        if part.kind in ("hand", "hardpoint") and part.running
    ]
    return min(hands, key=lambda hand: _penetration(hand[2]), default=None)


class PickUp(Step[Battle], tag="pick up"):
    unit: int
    weapon: int

    def run(self, play: Play) -> None:
        unit = play.fight.units[self.unit]
        if unit.out:
            return
        old_place, weapon = unit.machine.locate(self.weapon)
        if weapon not in dropped(unit) or not (found := hand_for(unit)):
            play.emit(events.PickedUp(unit, weapon.name, done=False))
            return
        new_place, hand, held = found
        intercepted = [unit.machine.locate(part_id)[1] for part_id in unit.intercepted]
        if held:
            _hand_over(held, new_place, old_place, weapon.holder)
        _hand_over(weapon, old_place, new_place, hand.id)
        _renumber(unit.machine)
        unit.last_weapon = weapon.id
        unit.intercepted = [part.id for part in intercepted]
        play.emit(events.PickedUp(unit, weapon.name, True, held.name if held and held.left else ""))


def _penetration(held: Part | None) -> int:
    return held.weapon.penetration if held and held.weapon and held.left else -1


def _hand_over(weapon: Part, old_place: Section, new_place: Section, holder: int | None) -> None:
    old_place.parts.remove(weapon)
    new_place.parts.append(weapon)
    weapon.holder = holder


def _renumber(machine: Machine) -> None:
    """A part is found by its id, so those of one component must run on."""
    parts = [part for section in machine.sections for part in section.parts]
    new_ids = {part.id: number for number, part in enumerate(parts)}
    for part in parts:
        part.id = new_ids[part.id]
        part.holder = None if part.holder is None else new_ids[part.holder]
    machine.changed()
