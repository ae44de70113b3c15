"""What a pilot gains from the lifepaths, and spending the part that is left to the player."""

from collections.abc import Collection
from itertools import groupby

from ircbot.engine import (
    Dice,
    Refusal,
    find,
    find_word,
    fold,
    near_miss,
    plural,
    series,
    valid_name,
)
from ircbot_plugins.mjmecha.sheets.lifepath_tables import PATHS, Gain
from ircbot_plugins.mjmecha.sheets.types import MOST_STAT, STATS, Growth, Pilot, Specialty

MBP = "mbp"


def receive(pilot: Pilot, gain: Gain, source: str) -> None:
    growth = _growth(pilot)
    for stat in STATS:
        setattr(pilot, stat, getattr(pilot, stat) + gain.stats.get(stat, gain.stats.get("all", 0)))
    for name, bonus in gain.aptitudes.items():
        _add_aptitude(pilot, name, bonus)
    if training := gain.specialties:
        growth.specialties += (
            Specialty(training.bonus, source, training.kind) for _ in range(training.count)
        )
    pilot.perks = list(dict.fromkeys(pilot.perks + gain.perks))
    pilot.habitat = gain.habitat or pilot.habitat
    pilot.mbp = (pilot.mbp or 0) + gain.mbp
    growth.pool += gain.pool
    growth.prototype |= gain.prototype


def open_spending(pilot: Pilot) -> None:
    """The lifepaths are over, which fixes how high free points can take a stat."""
    for stat in STATS:
        setattr(pilot, stat, max(0, getattr(pilot, stat)))
    pilot.mbp = max(0, pilot.mbp or 0)
    _growth(pilot).stat_cap = max(getattr(pilot, stat) for stat in STATS)
    _cash_in_surplus(pilot)


def choose_prototype(pilot: Pilot, text: str) -> None:
    growth = _growth(pilot)
    if not growth.prototype:
        raise Refusal(f"{pilot.name} has no Super Prototype to choose.")
    name = find_word(text, PATHS.prototypes, "prototype")
    receive(pilot, gain := PATHS.prototypes[name], name)
    growth.stat_cap += gain.stats.get("all", 0)
    growth.prototype = False
    pilot.lifepath.append(name)


def spend(pilot: Pilot, on: str) -> None:
    """Spends one point on a stat or on MBP: a free point, the pool's or an earned one."""
    growth = _growth(pilot)
    if growth.free_points and (on == MBP or getattr(pilot, on) < growth.stat_cap):
        growth.free_points -= 1
        growth.spent.append(on)
    elif growth.released and on != MBP and growth.raised.get(on, 0) < PATHS.pool_for_a_stat:
        growth.released -= 1
        growth.raised[on] = growth.raised.get(on, 0) + 1
    elif growth.earned and on != MBP and getattr(pilot, on) < MOST_STAT:
        growth.earned -= 1
    elif growth.free_points:
        raise Refusal(f"Free points cannot take {on} past {growth.stat_cap}, the highest stat.")
    elif growth.released:
        raise Refusal(f"The pool raises only stats, and none by more than {PATHS.pool_for_a_stat}.")
    elif growth.earned and on == MBP:
        raise Refusal("An awarded point raises a stat. Only a free point can buy MBP.")
    else:
        raise Refusal(f"{pilot.name} has too few points for that.")
    if on == MBP:
        pilot.mbp = (pilot.mbp or 0) + PATHS.mbp_for_a_point
    else:
        setattr(pilot, on, getattr(pilot, on) + 1)
    _cash_in_surplus(pilot)


def spend_at_random(pilot: Pilot, dice: Dice) -> None:
    """Every point that a stat has room for."""
    growth = _growth(pilot)
    while able := [stat for stat in STATS if _may_raise(pilot, growth, stat)]:
        spend(pilot, able[dice.die(len(able)) - 1])


def take_back(pilot: Pilot, on: str) -> None:
    """One free point."""
    growth = _growth(pilot)
    if on not in growth.spent:
        raise Refusal(f"{pilot.name} has no more free points in {on} to take back.")
    growth.spent.remove(on)
    growth.free_points += 1
    if on == MBP:
        pilot.mbp = max(0, (pilot.mbp or 0) - PATHS.mbp_for_a_point)
    else:
        setattr(pilot, on, max(0, getattr(pilot, on) - 1))


def train_at_random(pilot: Pilot, styles: Collection[str], dice: Dice) -> None:
    """Every specialty that is left. For one of any kind, it takes a military one or a style."""
    specialties = _growth(pilot).specialties
    for specialty in (one for one in specialties if not one.chosen):
        offered = {"military": PATHS.military, "weapon style": styles}
        taken = {other.chosen for other in specialties if other.group == specialty.group}
        names = offered.get(specialty.kind) or [*PATHS.military, *styles]
        free = [name for name in names if name not in taken]
        train(pilot, free[dice.die(len(free)) - 1], styles)


def untrain(pilot: Pilot) -> None:
    """Takes back every specialty that was placed."""
    for specialty in (one for one in _growth(pilot).specialties if one.chosen):
        _unplace(pilot, specialty)


def untrain_one(pilot: Pilot, text: str) -> None:
    placed = {one.chosen: one for one in _growth(pilot).specialties if one.chosen}
    _unplace(pilot, find(text, placed, "trained specialty"))


def _unplace(pilot: Pilot, specialty: Specialty) -> None:
    _add_aptitude(pilot, specialty.chosen, -specialty.bonus)
    if not pilot.aptitudes[specialty.chosen]:
        del pilot.aptitudes[specialty.chosen]
    specialty.chosen = ""


def next_step(pilot: Pilot) -> str:
    """What leads on to a machine that can fight, or ""."""
    growth = pilot.growth or Growth()
    unplaced = next((one for one in growth.specialties if not one.chosen), None)
    if growth.prototype:
        return f"Next: !prototype {series(PATHS.prototypes, 'or')}."
    if growth.free_points:
        return "Next: raise stats, as in !spend body 2. See !shop stats, or !spend random."
    if unplaced:
        named = {"military": f"one of {series(PATHS.military, 'or')}", "any": "any skill"}
        what = named.get(unplaced.kind, "a weapon style, such as rifle")
        return f"Next: !train and {what}. See !shop specialties, or !train random."
    return "" if pilot.mecha else "Next: take a machine from !shop designs, or !build random."


def release(pilot: Pilot) -> int:
    """One game night's share of the pool."""
    growth = _growth(pilot)
    points = min(growth.pool, PATHS.pool_for_a_night)
    growth.pool, growth.released = growth.pool - points, growth.released + points
    return points


def train(pilot: Pilot, text: str, styles: Collection[str]) -> None:
    """Places the next specialty."""
    specialties = _growth(pilot).specialties
    specialty = next((specialty for specialty in specialties if not specialty.chosen), None)
    if specialty is None:
        raise Refusal(f"{pilot.name} has no more specialties to choose.")
    open_to = {"military": PATHS.military, "weapon style": styles}.get(specialty.kind)
    name = find_word(text, open_to, f"{specialty.kind} specialty") if open_to else valid_name(text)
    known = (*PATHS.military, *styles)
    if fold(name) not in known and (meant := near_miss(name, known, cutoff=0.85)):
        raise Refusal(f"Did you mean {meant}?")
    if any(other.chosen == fold(name) for other in specialties if other.group == specialty.group):
        raise Refusal(f"{specialty.group}'s specialties must differ, and {name} is one already.")
    specialty.chosen = fold(name)
    _add_aptitude(pilot, specialty.chosen, specialty.bonus)


def still_to_spend(pilot: Pilot) -> str:
    growth = pilot.growth or Growth()
    left = [specialty for specialty in growth.specialties if not specialty.chosen]
    runs = groupby(f"{specialty.kind} +{specialty.bonus}" for specialty in left)
    kinds = ", ".join(f"{len(list(run))} {kind}" for kind, run in runs)
    choices = {
        "a Super Prototype (!prototype)": growth.prototype,
        f"{plural(growth.free_points, 'free point')}, up to {growth.stat_cap} (!spend)": (
            growth.free_points
        ),
        f"{plural(growth.released, 'pool point')} (!spend)": growth.released,
        f"{plural(growth.earned, 'earned point')} (!spend)": growth.earned,
        f"specialties: {kinds} (!train)": left,
        f"{growth.pool} more as the GM gives !release": growth.pool,
    }
    open_now = series(choice for choice, holds in choices.items() if holds)
    return f"Still to choose: {open_now}." if open_now else ""


def _may_raise(pilot: Pilot, growth: Growth, stat: str) -> bool:
    value = getattr(pilot, stat)
    return bool(
        (growth.free_points and value < growth.stat_cap)
        or (growth.released and growth.raised.get(stat, 0) < PATHS.pool_for_a_stat)
        or (growth.earned and value < MOST_STAT)
    )


def _cash_in_surplus(pilot: Pilot) -> None:
    growth = _growth(pilot)
    room = sum(max(0, growth.stat_cap - getattr(pilot, stat)) for stat in STATS)
    if (surplus := growth.free_points - room) > 0:
        growth.free_points = room
        growth.cashed += surplus
        pilot.mbp = (pilot.mbp or 0) + surplus * PATHS.mbp_for_a_point


def _add_aptitude(pilot: Pilot, name: str, bonus: int) -> None:
    pilot.aptitudes[name] = pilot.aptitudes.get(name, 0) + bonus


def _growth(pilot: Pilot) -> Growth:
    pilot.growth = pilot.growth or Growth()
    return pilot.growth
