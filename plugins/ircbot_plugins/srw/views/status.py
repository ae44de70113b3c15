"""How a battle and its units stand, in words."""

from functools import partial

from ircbot.engine import (
    Bearings,
    distance,
    health_in_words,
    sentence,
    series,
    square_name,
    whereabouts,
)
from ircbot_plugins.srw.rules import attacks
from ircbot_plugins.srw.rules.state import Battle, Unit
from ircbot_plugins.srw.sheets import weapons

_STANCES = {"evade": "evading", "defend": "defending", "counter": "countering"}


def look(battle: Battle, unit: Unit) -> str:
    around = _BEARINGS.around(battle, unit)
    return f"{_own(battle, unit)}: {around} {_wrecks_near(battle, unit)}".strip()


def prompt(battle: Battle, unit: Unit) -> str:
    own = _own(battle, unit).replace(" (land)", "", 1)
    return f"{own}: {_BEARINGS.for_a_turn(battle, unit)}"


def _own(battle: Battle, unit: Unit) -> str:
    return ", ".join(
        [_means(battle, unit), f"{unit.hp} HP", f"morale {unit.morale}", *_in_force(unit)]
    )


def _view(battle: Battle, unit: Unit) -> str:
    foes = battle.view(unit, partial(_weapons_on, battle, unit))
    view = f"{_means(battle, unit)}: {foes}." if foes else f"{_means(battle, unit)}."
    return f"{view} {_wrecks_near(battle, unit)}".strip()


def _means(battle: Battle, unit: Unit) -> str:
    return f"{unit.name} {place(battle, unit)}, Move {unit.mobility}, EN {unit.en}, SP {unit.sp}"


def shots_at(battle: Battle, unit: Unit, foe: Unit) -> list[tuple[str, str]]:
    """Each weapon that can attack the foe, with words for any allies that it would hit too."""
    usable = (w for w in unit.arsenal if not attacks.obstacle(battle, unit, foe, w))
    return [(weapon.name, _allies_under(battle, unit, foe, weapon)) for weapon in usable]


def _weapons_on(battle: Battle, unit: Unit, foe: Unit) -> list[str]:
    return [weapon + allies for weapon, allies in shots_at(battle, unit, foe)]


def _facts(battle: Battle, unit: Unit) -> str:
    terrain = battle.terrain(unit)
    where = f"on {square_name(unit.at)}" + ("" if terrain == "land" else f" ({terrain})")
    left = health_in_words(unit.hp / unit.stats["hp"]) if unit.is_secret else f"{unit.hp} HP"
    return ", ".join([where, left, *_in_force(unit)])


def _in_force(unit: Unit) -> list[str]:
    return [*map(str.title, unit.spirits), *filter(None, [_STANCES.get(unit.stance)])]


_BEARINGS = Bearings[Unit](facts=_facts, weapons_on=_weapons_on, steps=lambda unit: unit.mobility)


def _wrecks_near(battle: Battle, unit: Unit) -> str:
    near = [o for o in battle.occupants() if o.out and distance(unit.at, o.at) <= unit.mobility]
    return _wrecks(near[:3])


def overview(battle: Battle) -> list[str]:
    units = (glance(battle, unit) for unit in battle.standing())
    return [f"Round {battle.round}.", *units, _wrecks([o for o in battle.occupants() if o.out])]


def glance(battle: Battle, unit: Unit) -> str:
    return f"{unit.name} {place(battle, unit)}, {unit.hp}/{unit.stats['hp']} HP."


def condition(battle: Battle, unit: Unit) -> list[str]:
    pilot = f"pilot {unit.pilot_hp}/{unit.stats['pilot hp']}"
    pilot += f" with {unit.stun} non-lethal" if unit.stun else ""
    facts = [f"{unit.hp}/{unit.stats['hp']} HP", f"morale {unit.morale}", pilot, *_in_force(unit)]
    facts += (f"{name.title()} now takes {unit.sp_for(name)} SP" for name in unit.castings)
    return [
        whereabouts(battle, unit, _view),
        sentence(", ".join(facts)),
        *(sentence(f"{weapon.name}: {weapons.figures(weapon)}") for weapon in unit.weapons),
    ]


def scans(battle: Battle, unit: Unit) -> list[str]:
    defence, stats = sum(attacks.evasion(unit).values()), unit.stats
    arms = (f"{w.name} ({w.property} {w.damage}, to range {w.range[1]})" for w in unit.weapons)
    grades = (f"{name} {grade}" for name, grade in unit.resistances.items() if grade != "C")
    return [
        f"{unit.hp}/{stats['hp']} HP, armour {stats['armour']}, defence {defence}.",
        f"Weapons: {', '.join(arms) or 'none'}.",
        sentence(", ".join([f"EN {unit.en}", f"SP {unit.sp}", *unit.traits, *grades])),
    ]


def _wrecks(units: list[Unit]) -> str:
    listed = ", ".join(f"{unit.name} on {square_name(unit.at)}" for unit in units)
    return listed and f"Disabled: {listed}."


def _allies_under(battle: Battle, unit: Unit, foe: Unit, weapon: weapons.Weapon) -> str:
    facing = attacks.best_facing(battle, unit, foe, weapon)
    under = attacks.caught(battle, unit, weapon, facing) if facing else []
    allies = series(
        other.name for other in under if other.side == unit.side and other.id != unit.id
    )
    return allies and f" which also hits {allies}"


def place(battle: Battle, unit: Unit) -> str:
    return f"{battle.where(unit)} ({battle.terrain(unit)})"
