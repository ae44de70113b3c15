"""The order of a menu. Its first option must never be the one that loses the fight."""

from ircbot.engine import Option, Question
from ircbot_plugins.mjmecha.rules import modifiers, targeting
from ircbot_plugins.mjmecha.rules.health import VITAL
from ircbot_plugins.mjmecha.rules.rounds import shot_key
from ircbot_plugins.mjmecha.rules.state import Battle, Unit


def menu(battle: Battle, question: Question) -> list[Option]:
    """It goes only by the figures of whoever is asked, since a foe's may be secret."""
    unit, options = battle.units[question.unit], list(question.options)
    if question.kind in ("weapon", "extra attack"):
        return _strongest_first(battle, unit, options)
    if question.topic == "take" and question.kind == "component":
        options.sort(key=lambda option: _section_at_stake(unit, option.key))
    elif question.topic == "take" and question.kind == "subsystem":
        options.sort(key=lambda option: _part_at_stake(unit, option.key))
    return options


def _strongest_first(battle: Battle, unit: Unit, options: list[Option]) -> list[Option]:
    """The foes stay in their order, and passing comes last."""
    shots = {shot_key(shot): shot for shot in targeting.shots(battle, unit)}
    attacks = [option for option in options if option.key in shots]
    foes = [shots[option.key].target.id for option in attacks]

    def rank(option: Option) -> tuple[int, int]:
        target, mount = shots[option.key]
        accuracy = sum(modifiers.attack(battle, unit, mount).values())
        return foes.index(target.id), -accuracy - max(mount.weapon.penetration, mount.weapon.viral)

    return sorted(attacks, key=rank) + [option for option in options if option not in attacks]


def _section_at_stake(unit: Unit, section_id: int) -> tuple[bool, bool, int]:
    section = unit.machine.sections[section_id]
    is_armed = any(part.weapon for part in section.intact())
    return section is unit.machine.cockpit, is_armed, -section.armour


def _part_at_stake(unit: Unit, part_id: int) -> tuple[bool, bool, int]:
    part = unit.machine.locate(part_id)[1]
    return (
        part.kind in VITAL and part.left <= 2,
        bool(part.weapon) or part.kind == "hand",
        -part.left,
    )
