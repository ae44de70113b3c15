"""The autopilot's rules of thumb: what an attack is likely to do, and what a mecha can take."""

from functools import cache

from msgspec import Struct, convert

from ircbot.engine import edge_factor, has_big_attack, pool_odds
from ircbot_plugins.pilz.rules import attacks
from ircbot_plugins.pilz.rules.damage import stopping_power
from ircbot_plugins.pilz.rules.state import Battle, System, Unit
from ircbot_plugins.pilz.sheets.tables import HOUSE, TABLES
from ircbot_plugins.pilz.sheets.types import Gear

#: What damage to a part that the defender picks counts for, and what wears only armour.
_SPLASH, _GRAZE = 0.6, 0.25
_SUCCESSES = pool_odds(TABLES.dice, (11 - TABLES.success) / 10)
_MEAN_SUCCESSES = sum(successes * chance for successes, chance in _SUCCESSES.items())


class Volley(Struct):
    """One firing of one weapon at one target."""

    gear: Gear
    #: To hit, over the target's evasion.
    lead: int
    attacks: int
    #: The damage of a hit and of a miss; and what a step of boost adds to a hit.
    hit: float
    miss: float
    boost: float
    #: What an edge or a big attack multiplies them by.
    factor: float

    def expected(self, more: int = 0, boost: int = 0, stopped: float = 0) -> float:
        """With that much more to hit, and that much taken off by point defence."""
        chance, hit = chance_to_beat(self.lead + more), self.hit + boost * self.boost
        each = chance * max(0, hit - stopped) + (1 - chance) * max(0, self.miss - stopped)
        return each * self.attacks * self.factor


def volley(battle: Battle, unit: Unit, gun: System, target: Unit, lead: int) -> Volley:
    """`lead` is that of `basic_lead`."""
    gear = gun.gear
    hit, miss, boost = _damage(
        gear.type, gear.level, gear.subtype, gear.subtype_level, battle.rules["swarm"]
    )
    lead += (
        sum(attacks.attack_terms(unit, gun).values()) - attacks.cover_terms(target, gear)["cover"]
    )
    factor = edge_factor(unit, target) if unit.edge or target.edge else 1
    if unit.winds_up_on is not None and has_big_attack(battle, unit, target):
        factor *= HOUSE["big_attack_percent"] / 100
    if gun.charges:
        hit += gun.charges * gear.amount("beam cannon")
    return Volley(gear, lead, max(1, gear.at_level(gear.kind.attacks)), hit, miss, boost, factor)


def heaviest(battle: Battle, unit: Unit, gun: System, target: Unit, lead: int) -> Volley:
    """As `volley`, with a second firing if the weapon allows one."""
    found = volley(battle, unit, gun, target, lead)
    found.attacks *= 1 + min(1, gun.gear.limit("machine gun"))
    return found


def basic_lead(battle: Battle, unit: Unit, target: Unit) -> int:
    """To hit, whatever the weapon."""
    lead = sum(unit.terms("attack").values()) - sum(target.terms("evasion").values())
    lead += HOUSE["radar"] * (unit.locked_on == target.id)
    lead += attacks.spotted_terms(battle, unit, target)["spotted"]
    return lead + unit.boost("attack") - target.boost("evasion")


def stopping(target: Unit, gear: Gear) -> float:
    """What point defence would take off each hit, if it were on."""
    if gear.type == "melee":
        return 0
    operating = round(_MEAN_SUCCESSES) + sum(target.terms("operating").values())
    # The flak subtype splashes half of what is left.
    return stopping_power(gear, operating) * (1 + _SPLASH / 2 * min(2, gear.limit("flak")))


def worth(battle: Battle, unit: Unit, salvo: attacks.Salvo) -> float:
    """Of a plain attack, as a share of a kill."""
    target, gear = salvo.target, salvo.weapon.gear
    if target.shielded_against == gear.kind.family:
        return 0
    shot = volley(battle, unit, salvo.weapon, target, basic_lead(battle, unit, target))
    return shot.expected(stopped=stopping(target, gear) * target.defending) / sturdiness(target)


def sturdiness(unit: Unit) -> float:
    """About how much damage it would take to wreck it, since a hit finds a part by its size."""
    slots = sum([at.slots for at in unit.locations if at.left])
    paces = [at.slots / slots / max(1, at.armour + at.left) for at in unit.locations if at.vital]
    return 1 / (max(paces) + 0.25 * (sum(paces) - max(paces)))


@cache
def chance_to_beat(lead: int) -> float:
    """Never quite 0, so that a long shot still beats doing nothing."""
    odds = _SUCCESSES.items()
    return 1e-6 + sum(p * q for ours, p in odds for theirs, q in odds if ours + lead > theirs)


@cache
def chance_to_pass(bonus: int) -> float:
    return sum(p for successes, p in _SUCCESSES.items() if successes + bonus >= HOUSE["check"])


@cache
def _damage(
    kind: str, level: int, subtype: str, subtype_level: int, swarm_rule: str
) -> tuple[float, float, float]:
    fields = {"type": kind, "level": level, "subtype": subtype, "subtype_level": subtype_level}
    gear = convert({"name": "gun", "part": ""} | fields, Gear)
    plain = gear.at_level(gear.kind.damage) + gear.amount("area")
    splash = gear.at_level(gear.kind.splash) + plain // 2 * min(2, gear.limit("flak"))
    splash += gear.amount("payload") * min(3, gear.limit("payload"))
    swarm = gear.at_level(gear.kind.per_slot) * (
        3 if swarm_rule == "struck" else TABLES.table_slots
    )
    placing = 1 + 0.25 * subtype_level * (subtype == "homing")
    hit = (plain + gear.amount("shaped") / 3) * placing + _SPLASH * splash + swarm
    return (
        hit,
        _GRAZE * plain * gear.limit("pulsed"),
        gear.amount("imbued") + gear.amount("railgun"),
    )
