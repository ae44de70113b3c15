"""The stance that the autopilot takes and the Seishin that it casts, just before its attack."""

from msgspec import Struct

from ircbot_plugins.srw.rules.attacks import is_stopped_by_flash
from ircbot_plugins.srw.rules.orders import castable
from ircbot_plugins.srw.rules.state import Battle, Unit
from ircbot_plugins.srw.sheets.tables import HOUSE, TABLES
from ircbot_plugins.srw.tactics.appraisal import Blow
from ircbot_plugins.srw.tactics.situation import Pairing
from ircbot_plugins.srw.tactics.style import Style

_GIVES = {name: spirit["gives"] for name, spirit in TABLES.seishin.items()}
_CHEAPEST = min(spirit["sp"] for name, spirit in TABLES.seishin.items() if name != "accelerate")
#: It does not counter with a weapon that has no more shots than this.
_SHOTS_KEPT = 4
#: How much better a stance must be than the one that it has.
_WORTH_A_CHANGE = 1.25


class Danger(Struct):
    """What may come before its next turn, as shares of its HP."""

    #: If every attack that comes hits, and what is to be expected.
    whole: float = 0
    expected: float = 0
    #: What is expected of the one that a Flash would stop: a counter, or else the heaviest.
    first: float = 0
    #: The worth of its own answer to the heaviest.
    answer: float = 0


def danger_to(
    battle: Battle, unit: Unit, pairings: list[Pairing], target: Pairing | None
) -> Danger:
    """`target` is whom it is about to attack."""
    danger = Danger()
    heaviest = None
    for one in pairings:
        blow = one.theirs.turn[one.away]
        share = blow.expected * one.taken
        danger.whole += blow.damage * one.taken
        danger.expected += share
        if one.foe.actions > 1:
            share /= min(one.foe.actions, max(1, one.taken * unit.stats["hp"]))
        if share > danger.first:
            danger.first, heaviest = share, one
    # A copy takes no stance, and a counter would hit even a foe who must be spared.
    if heaviest and not unit.copy and all(one.dealt for one in pairings):
        danger.answer = _answer(unit, heaviest, len(pairings))
    if target and battle.may_counter(target.foe):
        _add_counter(danger, target, _counter_percent(battle) / 100 / unit.stats["hp"])
    return danger


def _counter_percent(battle: Battle) -> int:
    return 100 if battle.has_counterattacks else HOUSE["counter_percent"]


def _add_counter(danger: Danger, target: Pairing, share: float) -> None:
    """`share` is what a point of the target's usual damage takes of its HP."""
    blow = target.theirs.staying[target.away]
    if blow.expected:
        danger.first = blow.expected * share
        danger.whole += blow.damage * share
        danger.expected += danger.first


def _answer(unit: Unit, pairing: Pairing, foes: int) -> float:
    foe, theirs, away = pairing.foe, pairing.theirs, pairing.away
    # A foe that can move will come to where its own shot is best.
    there = away if theirs.turn[away] is theirs.staying[away] else max(1, away - foe.mobility)
    if not (answer := pairing.ours.staying[there]).expected:
        return 0
    weapon = unit.arsenal[answer.weapon]
    is_short_of_ammo = weapon.ammo and weapon.ammo - weapon.fired <= _SHOTS_KEPT
    if is_short_of_ammo or unit.en < weapon.en * (_SHOTS_KEPT + 2):
        return 0
    attention = min(1, foes * pairing.taken * unit.stats["hp"])
    return answer.expected * attention / foe.stats["hp"]


def best_stance(battle: Battle, unit: Unit, danger: Danger, cast: list[str], style: Style) -> str:
    """A stance cannot spare it what its Seishin already do, so under them it is apt to counter."""
    active = unit.spirits + cast
    left = _past_wall(active) * _past_flash(active, danger)
    gains = {
        "evade": left * danger.whole * HOUSE["evade"] / 20,
        "defend": left * danger.expected * (100 - HOUSE["defend_percent"]) / 100,
        "counter": danger.answer * _counter_percent(battle) / 100 * style.counter,
    }
    best, best_gain = unit.stance, gains.get(unit.stance, -1) * _WORTH_A_CHANGE
    for stance, gain in gains.items():
        if gain > best_gain and stance not in style.shuns:
            best, best_gain = stance, gain
    return best


def _past_wall(active: list[str]) -> float:
    return 1 / _GIVES["wall"] if "wall" in active else 1


def _past_flash(active: list[str], danger: Danger) -> float:
    return 1 - danger.first / danger.expected if "flash" in active and danger.expected else 1


def worth_casting(
    unit: Unit, danger: Danger, attack: tuple[Pairing, Blow] | None, style: Style
) -> list[str]:
    """Those that buy enough for their SP. It asks less of them as its own end comes nearer."""
    if unit.sp < _CHEAPEST:
        return []
    health, prices = unit.hp / unit.stats["hp"], castable(unit)
    for name in ("accelerate", *style.shuns):
        prices.pop(name, None)
    bar, sp, cast = style.sp_worth * min(1, health + 0.15), unit.sp, list[str]()
    kept, kept_rate = _kept_for_valor(unit, attack, style)
    while prices and sp >= min(prices.values()):
        best, best_rate, gains = "", bar, _gains(unit, danger, attack, cast, style)
        for name, gain in gains.items():
            price = prices.get(name, sp + 1)
            if sp - price < kept <= sp and gain < kept_rate * price:
                continue
            if price <= sp and gain > best_rate * price:
                best, best_rate = name, gain / price
        if not best:
            break
        cast.append(best)
        sp -= prices.pop(best)
    if "focus" in cast[:-1]:  # Those that were chosen after it may have left it nothing to do.
        others = [name for name in cast if name != "focus"]
        if _gains(unit, danger, attack, others, style)["focus"] <= bar * unit.sp_for("focus"):
            return others
    return cast


def _kept_for_valor(
    unit: Unit, attack: tuple[Pairing, Blow] | None, style: Style
) -> tuple[int, float]:
    """The SP that it holds back until it has the morale, and what each of them will then buy."""
    is_known = unit.learned is None or "valor" in unit.learned
    if (
        not attack
        or unit.morale >= HOUSE["morale_for_valor"]
        or "valor" in style.shuns
        or not is_known
    ):
        return 0, 0
    pairing, blow = attack
    price = unit.sp_for("valor")
    return price, style.foresight * blow.damage * (1 + blow.chance) / 2 * pairing.dealt / price


def _gains(
    unit: Unit, danger: Danger, attack: tuple[Pairing, Blow] | None, cast: list[str], style: Style
) -> dict[str, float]:
    """Beyond those that are in force, or that it is about to cast."""
    health, active = unit.hp / unit.stats["hp"], unit.spirits + cast
    left, past_flash = style.defence * _past_wall(active), _past_flash(active, danger)
    gains = {
        "flash": danger.first * left,
        "wall": danger.expected * past_flash * left * (1 - 1 / _GIVES["wall"]),
        "focus": danger.whole * past_flash * left * _GIVES["focus"] / 20,
        "vigor": style.defence * _GIVES["vigor"] / 100
        if health <= 1 - _GIVES["vigor"] / 100
        else 0,
        "yell": _unlocked_by_yell(unit, attack),
    }
    if not attack:
        return gains
    pairing, blow = attack
    foe, hit = pairing.foe, 1 if "bullseye" in active else blow.chance
    rounds = style.rounds_left * min(6, health / max(0.05, danger.expected))
    gains["yell"] += blow.expected * pairing.dealt * rounds * HOUSE["yell_percent"] / 100
    if not is_stopped_by_flash(foe, unit.arsenal[blow.weapon]):
        damage = blow.damage / (foe.spirit("wall") or 1)
        single, double = min(damage, foe.hp), min(_GIVES["valor"] * damage, foe.hp)
        useful = (double if "valor" in active else single) * pairing.dealt
        gains["bullseye"] = (1 - hit) * useful
        gains["focus"] += min(1 - hit, _GIVES["focus"] / 20) * useful
        gains["valor"] = (1 + hit) / 2 * (double - single) * pairing.dealt
    return gains


def _unlocked_by_yell(unit: Unit, attack: tuple[Pairing, Blow] | None) -> float:
    """The worth of a weapon that is short of morale by no more than two Yells."""
    locked = [w.damage for w in unit.weapons if 0 < w.morale - unit.morale <= 2 * _GIVES["yell"]]
    if not locked:
        return 0
    return (max(locked) - (attack[1].damage if attack else 0)) / unit.stats["hp"]
