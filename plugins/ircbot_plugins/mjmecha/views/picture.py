"""The range ladder, each machine's components, and what a tap copies."""

from itertools import cycle

from ircbot.engine import picture
from ircbot_plugins.mjmecha.rules.rounds import ExtraAttack
from ircbot_plugins.mjmecha.rules.state import CLOSE, OPEN, Battle, Unit
from ircbot_plugins.mjmecha.sheets.machine import Machine, Part, Section
from ircbot_plugins.mjmecha.sheets.tables import Range
from ircbot_plugins.mjmecha.views.status import part_troubles, stance

_LEFT, _MIDDLE, _RIGHT = range(3)


def draw(battle: Battle) -> picture.Picture:
    rows = {
        unit.id: rungs
        for unit in battle.standing()
        if (rungs := {f.id: battle.range(unit, f) for f in battle.foes(unit) if f.side > unit.side})
    }
    extras = [unit.id for unit in battle.in_order() for _ in range(unit.actions - 1)]
    steps = (step for step in battle.agenda if isinstance(step, ExtraAttack))
    extras_left = [step for step in steps if not battle.units[step.unit].out]
    order = [*battle.initiative, *extras]
    return picture.Picture(
        picture.Ladder([bracket.label for bracket in Range], rows),
        order,
        [card(unit) for unit in battle.units],
        "Beside each component is its armour. A filled dot is a point that is left.",
        attack="attack",
        turn=len(order) - len(extras_left) if battle.agenda[:1] == extras_left[:1] else None,
    )


def reach(battle: Battle, unit: Unit) -> picture.Reach:
    foes = {foe.id: _plans(battle, unit, foe) for foe in battle.foes(unit)}
    return picture.Reach({}, foes, "pass")


def _plans(battle: Battle, unit: Unit, foe: Unit) -> list[picture.Plan]:
    """One for each weapon that reaches, or would after a move. With none, it is that move alone."""
    away, moves = battle.range(unit, foe), {0: ""}
    if battle.phase == "movement":
        moves |= {CLOSE: f"close {foe.name}", OPEN: f"open {foe.name}"}
    mounts = sorted(unit.machine.condition.mounts.values(), key=lambda m: m.id != unit.last_weapon)
    plans: dict[int, picture.Plan] = {}
    for step, move in moves.items():
        for mount in (one for one in mounts if away + step in one.brackets):
            plans.setdefault(mount.id, picture.Plan(move, f"attack {foe.name} {mount.weapon.name}"))
    if plans or CLOSE not in moves:
        return list(plans.values())
    nearest = min(unit.machine.condition.reach, key=lambda at: abs(at - away), default=away)
    return [picture.Plan(moves[CLOSE if nearest < away else OPEN])] if nearest != away else []


def card(unit: Unit) -> picture.Card:
    blocks = [_block(section, column) for section, column in _outline(unit.machine)]
    return picture.Card(f"in {unit.machine.name}", blocks=blocks, tags=stance(unit))


def _outline(machine: Machine) -> list[tuple[Section, int]]:
    """Seen from the front: head, core and legs down the middle, and all else in pairs."""
    heads = [section for section in machine.sections if "head" in section.name.lower().split()]
    legs = [section for section in machine.sections if section.limb == "leg"]
    spine = {section.id: section for section in (*heads, machine.cockpit, *legs)}
    sides = [section for section in machine.sections if section.id not in spine]
    sides.sort(key=lambda section: (section.limb != "wing", section.limb != "arm"))
    return [
        *((section, _MIDDLE) for section in spine.values()),
        *zip(sides, cycle((_LEFT, _RIGHT))),
    ]


def _block(section: Section, column: int) -> picture.Block:
    items = [_item(section, part) for part in section.parts]
    worn = section.armour != section.durability
    hurt = worn or any(item.left < item.full or item.trouble for item in items)
    state: picture.State = "lost" if section.destroyed else "hurt" if hurt else "sound"
    armour = f"{section.armour}/{section.durability}" if worn else str(section.armour)
    return picture.Block(section.name, column, state, "" if section.destroyed else armour, items)


def _item(section: Section, part: Part) -> picture.Item:
    if section.destroyed or not part.left:
        return picture.Item(part.name, 0, part.points)
    return picture.Item(part.name, part.left, part.points, ", ".join(part_troubles(section, part)))
