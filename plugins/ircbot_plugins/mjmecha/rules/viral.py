"""Viral attacks, and how their effects land and wear off."""

from collections import Counter

from ircbot.engine import Choice, Modifiers, Option, Question, Step
from ircbot_plugins.mjmecha.rules import events
from ircbot_plugins.mjmecha.rules.damage import Blow, damage_die, harm
from ircbot_plugins.mjmecha.rules.modifiers import SKILLS, attribute, interference
from ircbot_plugins.mjmecha.rules.state import Battle, Play, Unit
from ircbot_plugins.mjmecha.sheets.machine import Part, Section
from ircbot_plugins.mjmecha.sheets.tables import Viral, viral_band
from ircbot_plugins.mjmecha.sheets.types import Weapon

_IMMUNE = ("structure", "cockpit", "generator")


def infection(attacker: Unit, target: Unit, weapon: Weapon) -> Modifiers:
    return {
        "subversion": attribute(attacker, "subversion"),
        "viral power": weapon.viral,
        "interference": -interference(attacker, ("subversion",)),
        "firewall": -attribute(target, "firewall"),
        "psyche": -target.pilot.psyche,
        "their interference": interference(target, ("firewall",)),
    }


def exposed(unit: Unit) -> dict[int, str]:
    """The parts that a virus can reach, with names that tell them apart."""
    condition = unit.machine.condition
    names: dict[int, str] | None = condition.memo.get("exposed")
    if names is not None:
        return names
    parts = [
        (section, part)
        for section in condition.standing
        for part in section.intact()
        if part.kind not in _IMMUNE and not _is_plain_metal(part)
    ]
    uses = Counter(part.name for _, part in parts)
    names = condition.memo["exposed"] = {
        part.id: part.name if uses[part.name] == 1 else f"{section.name} {part.name}"
        for section, part in parts
    }
    return names


def _exposed_in_public(unit: Unit) -> dict[int, str]:
    if not unit.is_secret:
        return exposed(unit)
    locate = unit.machine.locate
    return {key: unit.public_name(locate(key)[1], name) for key, name in exposed(unit).items()}


class Infect(Choice[Battle], tag="infect"):
    blow: Blow
    hits: int

    def question(self, fight: Battle) -> Question | None:
        if self.picks or self.blow.called_off(fight):
            return None
        parts = _exposed_in_public(fight.units[self.blow.target]).items()
        options = tuple(Option(part, name, times=self.hits) for part, name in parts)
        return Question(self.blow.attacker, "virus", options, self.hits, "hit") if options else None

    def run(self, play: Play) -> None:
        battle, blow = play.fight, self.blow
        if not self.picks or blow.called_off(battle):
            return
        attacker, target = battle.units[blow.attacker], battle.units[blow.target]
        part_id, *later = self.picks
        if (name := _exposed_in_public(target).get(part_id)) is None:
            play.then(Infect(blow, self.hits))
            return
        if self.hits > 1:
            play.then(Infect(blow, self.hits - 1, picks=later))
        terms = infection(attacker, target, blow.weapon_in(battle))
        die = damage_die(play.dice_for(attacker, "viral", target), battle.rules)
        roll = play.roll(attacker, "viral", die, terms, blow.action, draws_on=target)
        rounds = 1 if _is_about_to_use(target, part_id, attacker) else 2
        play.emit(events.Infected(target, name, roll, band := viral_band(roll.total), rounds))
        _afflict(play, target, part_id, band, rounds)


class Used(Step[Battle], tag="used"):
    """Parts have been used, so the damage that a virus left in them lands."""

    unit: int
    parts: list[int]

    def run(self, play: Play) -> None:
        unit = play.fight.units[self.unit]
        for part_id in self.parts:
            _land_sabotage(play, unit, *unit.machine.locate(part_id))


def end_round(play: Play, unit: Unit) -> None:
    machine = unit.machine
    if machine.condition.memo.get("is clean"):
        return
    infected = [
        (section, part)
        for section in machine.sections
        for part in section.parts
        if part.jammed or part.shut_down or part.sabotage
    ]
    machine.condition.memo["is clean"] = not infected
    for section, part in infected:
        if part.running and _is_passive(section, part):
            _land_sabotage(play, unit, section, part)
        part.jammed, part.shut_down = max(0, part.jammed - 1), max(0, part.shut_down - 1)
        machine.changed(section)


def _afflict(play: Play, unit: Unit, part_id: int, band: Viral, rounds: int) -> None:
    section, part = unit.machine.locate(part_id)
    match band:
        case Viral.NO_EFFECT:
            return
        case Viral.INTERFERENCE:
            part.jammed = max(part.jammed, rounds)
        case Viral.SHUTDOWN:
            part.shut_down = max(part.shut_down, rounds)
        case Viral.DAMAGE:
            part.sabotage += 1
        case Viral.PERMANENT_SHUTDOWN:
            part.shut_down_for_good = True
            play.note_damage()
        case Viral.DESTRUCTION:
            harm(play, unit, section, [(part, part.left)])
    unit.machine.changed(section)


def _land_sabotage(play: Play, unit: Unit, section: Section, part: Part) -> None:
    points, part.sabotage = part.sabotage, 0
    if points and part.left and not section.destroyed and not unit.out:
        harm(play, unit, section, [(part, points)], sabotage=True)


def _is_about_to_use(unit: Unit, part_id: int, attacker: Unit) -> bool:
    """A round's effect spoils one attack. If that is this round's, it ends with this round."""
    order, part = unit.attack, unit.machine.locate(part_id)[1]
    if unit.place < attacker.place or not order or order.passes or order.weapon is None:
        return False
    mount = unit.machine.condition.mounts.get(order.weapon)
    return mount is not None and (part in mount.uses or SKILLS[mount.weapon.kind][1] in part.gives)


def _is_plain_metal(part: Part) -> bool:
    """A blade or a physical shield, which has nothing in it to infect."""
    if weapon := part.weapon:
        return weapon.kind == "close" and not (weapon.powered or weapon.viral)
    return part.gives.keys() == {"shield"}


def _is_passive(section: Section, part: Part) -> bool:
    """Firing uses a weapon, its holder and an armed limb's musculature. The rest always run."""
    weapons = [other for other in section.intact() if other.weapon]
    if part.kind == "musculature":
        return bool(part.gives) or not weapons
    return not part.weapon and all(weapon.holder != part.id for weapon in weapons)
