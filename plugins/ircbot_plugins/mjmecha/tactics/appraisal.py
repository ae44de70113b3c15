"""What an attack is likely to be worth, and the aim and call that make the most of it."""

from functools import cache, lru_cache

from msgspec import Struct

from ircbot.engine import has_big_attack, open_ended_odds
from ircbot_plugins.mjmecha.rules import modifiers, viral
from ircbot_plugins.mjmecha.rules.state import Battle, Unit
from ircbot_plugins.mjmecha.sheets.machine import Mount
from ircbot_plugins.mjmecha.sheets.tables import TABLES, Range, Viral, viral_band
from ircbot_plugins.mjmecha.tactics.parts import Frailty, frailty, nominal_frailty, share
from ircbot_plugins.mjmecha.tactics.style import Style

_VIRAL_WORTH = {
    Viral.NO_EFFECT: 0.0,
    Viral.INTERFERENCE: 0.04,
    Viral.SHUTDOWN: 0.15,
    Viral.DAMAGE: 0.2,
    Viral.PERMANENT_SHUTDOWN: 0.3,
    Viral.DESTRUCTION: 0.3,
}
#: The better of two open-ended dice is about this much more than one.
DESTINY = 2
#: A lead that cannot fail; and about what a hit is worth if the defender places it.
_SURE, _DEFLECTED = 20, 0.25
_BRACKETS = len(Range)
#: A shot that is less likely than this is not worth making harder.
_LONG_SHOT = 0.08
_MOST_AIM, _CALLS = 12, (0, 2, 4, 6, 8)
#: What a defender who has yet to choose a stance might add to the present one: turn, or parry.
_TURN_FEARED, _PARRY_FEARED = 3, 5


class Plan(Struct, frozen=True):
    worth: float
    aim: int
    call: int


#: What a weapon does once it has hit: whether it is physical, its hits, Devastating and Scatter.
Payload = tuple[bool, int, int, bool]
#: All that an attack's worth depends on, as plain numbers so that it can be remembered: the lead
#: to hit and in allocation, penetration, what a virus rolls with, what manoeuvres may cost, Sniper.
Matchup = tuple[int, int, int, int | None, int, int, Payload, Frailty, Style]


class _Gun(Struct):
    mount: Mount
    attack: int
    placing: int
    penetration: int
    #: It has a virus, or can be intercepted.
    is_unusual: bool
    payload: Payload


class _Rating(Struct):
    """The sums of a unit's modifiers, with no manoeuvre."""

    guns: dict[int, _Gun]
    sniper: int
    evasion: int
    deflecting: int
    toughness: int


def matchup(
    battle: Battle, unit: Unit, target: Unit, mount: Mount, style: Style, lead: int = 0
) -> Matchup:
    """Against no stance. `lead` is what the round's circumstances add to hit."""
    ours, theirs = rating(battle, unit), rating(battle, target)
    gun, virus = ours.guns[mount.id], None
    lead += gun.attack - theirs.evasion
    placing, power = gun.placing - theirs.deflecting, gun.penetration - theirs.toughness
    if gun.is_unusual:
        lead -= sum(modifiers.countermeasures(target, unit, mount).values())
        virus = _virus(unit, target, mount)
    if unit.boosts or target.boosts:
        lead += unit.boost("attack") - target.boost("evasion")
        placing += unit.boost("allocation") - target.boost("allocation")
        power += unit.boost("damage")
    if unit.winds_up_on is not None and has_big_attack(battle, unit, target):
        power += TABLES.house.big_attack
    weak = frailty(battle, target, style)
    return lead, placing, power, virus, max(0, gun.attack), ours.sniper, gun.payload, weak, style


def against(case: Matchup, price: int, turn: int, parry: int) -> Matchup:
    """The same attack on a stance, which costs the defender that price in evasion."""
    if not (price or turn):
        return case
    return case[0] + price, case[1] - parry, case[2] - turn, *case[3:]


def threats(battle: Battle, unit: Unit, target: Unit, style: Style) -> list[float]:
    """A rough worth of its best attack from each bracket, which takes no account of armour lost."""
    ours, theirs = unit.machine.condition, target.machine.condition
    boost = unit.boost("attack") - target.boost("evasion") if unit.boosts or target.boosts else 0
    situation = theirs.token, style, boost
    known: tuple[object, list[float]] | None = ours.memo.get(target.id)
    if known and known[0] == situation:
        return known[1]
    found, weak = [0.0] * _BRACKETS, nominal_frailty(battle, target)
    defence = rating(battle, target)
    lead = boost - defence.evasion
    for gun in rating(battle, unit).guns.values():
        virus = _virus(unit, target, gun.mount)
        worth = _rough_worth(lead + gun.attack, gun.penetration, virus, gun.payload, weak, style)
        worth *= _DEFLECTED + chance_to_beat(gun.placing - defence.deflecting) * (1 - _DEFLECTED)
        for bracket in gun.mount.brackets:
            if worth > found[bracket]:
                found[bracket] = worth
    ours.memo[target.id] = situation, found
    return found


@lru_cache(maxsize=1024)
def _rough_worth(
    lead: int, power: int, virus: int | None, payload: Payload, weak: Frailty, style: Style
) -> float:
    return best_plan((lead, _SURE, power, virus, _SURE, 0, payload, weak, style)).worth


def _virus(unit: Unit, target: Unit, mount: Mount) -> int | None:
    if not mount.weapon.viral or not viral.exposed(target):
        return None
    return sum(viral.infection(unit, target, mount.weapon).values())


@lru_cache(maxsize=4096)
def best_plan(case: Matchup, is_wary: bool = False) -> Plan:
    """A wary plan allows for a defender who will choose a stance after seeing it."""
    return max(plans(case, is_wary), key=lambda plan: plan.worth)


def plans(case: Matchup, is_wary: bool = False) -> list[Plan]:
    """The best call for each aim that is worth weighing."""
    lead, placing, power, virus, budget, sniper, payload, weak, style = case
    is_physical, free, found = payload[0], sniper // TABLES.penalty.aim, []
    calls = _CALLS if is_physical and "call" not in style.shuns else (0,)
    for aim in range(free, _MOST_AIM + 1) if is_physical and "aim" not in style.shuns else (0,):
        price = modifiers.price(TABLES.penalty.aim, sniper, aim, 0)
        if aim > free and (price > budget or chance_to_beat(lead - price) < _LONG_SHOT):
            break
        best, best_call = -1.0, 0
        harms = _harms(power + aim, virus, payload, weak, style)
        turned = (
            _harms(power + aim - _TURN_FEARED, virus, payload, weak, style) if is_wary else harms
        )
        for call in calls:
            if call and price + call > budget:
                break
            to_hit, to_place = lead - price - call, placing + call
            value = _expected(to_hit, to_place, harms)
            if is_wary:
                against_turn = _expected(
                    to_hit + _TURN_FEARED * TABLES.penalty.turn, to_place, turned
                )
                against_parry = _expected(to_hit + _PARRY_FEARED, to_place - _PARRY_FEARED, harms)
                value = min(value, against_turn, against_parry)
            if value <= best:
                break
            best, best_call = value, call
        found.append(Plan(best, aim, best_call))
        if len(found) > 2 and best < found[-2].worth < found[-3].worth:
            break
    return found


def _expected(to_hit: int, to_place: int, harms: tuple[float, float]) -> float:
    placed, deflected = harms
    return chance_to_beat(to_hit) * (deflected + chance_to_beat(to_place) * (placed - deflected))


def worth(case: Matchup, price: int, aim: int, call: int) -> float:
    """`price` is what the aim and the call cost to hit."""
    lead, placing, power, virus, _, _, payload, weak, style = case
    return _expected(lead - price, placing + call, _harms(power + aim, virus, payload, weak, style))


def chance_to_deflect(case: Matchup, price: int, call: int) -> float:
    """That the attack hits, and the defender places it."""
    return chance_to_beat(case[0] - price) * (1 - chance_to_beat(case[1] + call))


@lru_cache(maxsize=2048)
def _harms(
    power: int, virus: int | None, payload: Payload, weak: Frailty, style: Style
) -> tuple[float, float]:
    """What a hit is worth if the attacker places it, and if the defender does."""
    is_physical, hits, times, scatters = payload
    placed = deflected = 0.0
    if is_physical:
        crack = 0 if weak.is_mook else style.crack
        on_core, on_weapon = (
            share(power - armour, needed, times, crack)
            for armour, needed in (weak.core, weak.main_weapon)
        )
        placed = max(on_core, on_weapon * weak.prize / 10)
        if weak.is_mook:
            deflected = share(power - weak.spare, 1, times, crack)
        else:
            deflected = style.deflected * share(power - weak.spare, 3, times, crack)
        later = (placed + deflected) / 2 if scatters else placed
        placed, deflected = min(1, placed + later * (hits - 1)), min(1, deflected * hits)
    infection = 0 if virus is None else style.virus * hits * _infection(virus)
    return placed + infection + 1e-6, deflected + infection + 1e-6


@cache
def _infection(net: int) -> float:
    return sum(_VIRAL_WORTH[viral_band(net + face)] for face in range(1, 11)) / 10


@cache
def chance_to_beat(lead: int) -> float:
    """Never quite 0, so that a long shot still beats running away."""
    odds = [(total, chance) for total, chance in open_ended_odds(10).items() if chance > 1e-4]
    return 1e-6 + sum(p * q for mine, p in odds for other, q in odds if mine + lead > other)


@modifiers.remembered
def rating(battle: Battle, unit: Unit) -> _Rating:
    breaching, guns = modifiers.breaching(unit, unit), {}
    for mount in unit.machine.condition.mounts.values():
        weapon = mount.weapon
        guns[mount.id] = _Gun(
            mount,
            sum(modifiers.attack(battle, unit, mount).values()),
            sum(modifiers.placing(battle, unit, mount).values()),
            weapon.penetration + breaching["demolitions"],
            bool(weapon.viral) or weapon.can_be_met,
            (weapon.physical, weapon.hits, weapon.devastating, weapon.scatter),
        )
    return _Rating(
        guns,
        max(0, unit.pilot.aptitudes.get("sniper", 0)),
        sum(modifiers.evasion(battle, unit).values()),
        sum(modifiers.deflecting(battle, unit).values()),
        -breaching["super robot"],
    )
