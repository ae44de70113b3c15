"""A unit's figures, and what it has spent on them."""

from collections.abc import Mapping
from typing import Any

from ircbot.engine import Budget, Refusal, Rules, Shelf, salvaged_worth
from ircbot_plugins.srw.sheets import weapons
from ircbot_plugins.srw.sheets.tables import GRADES, HOUSE, TABLES
from ircbot_plugins.srw.sheets.types import PROPERTIES, SCORES, AttackSheet, UnitSheet

_MOBILITY_STEPS = 5
_HIT_AND_EVADE = ("sensitivity", "perception", "rt", "reflexes")
_WP_A_SHOT = TABLES.purchases["ammo"]["wp"]


def score_modifier(score: int) -> int:
    return (score - 10) // 2


def stats(sheet: UnitSheet) -> dict[str, int]:
    race, dice = TABLES.races[sheet.race], TABLES.classes[sheet.pilot_class]
    modifier = {name: score_modifier(score) for name, score in scores(sheet).items()}
    will = sheet.will + modifier["wisdom"] + race.get("will", 0)
    mech = {
        name: base + TABLES.steps[name] * _get(sheet.upgrades, name) + race.get(name, 0)
        for name, base in TABLES.types[sheet.type].base.items()
    }
    mech |= sheet.stated
    return mech | {
        "perception": modifier["wisdom"] + race.get("perception", 0),
        "reflexes": modifier["dexterity"] + race.get("reflexes", 0),
        "pilot hp": _by_level(sheet.level, dice["hit_die"], sheet.hp_rolls, modifier["vitality"]),
        "sp": _by_level(sheet.level, dice["seishin_die"], sheet.sp_rolls, will),
    }


def scores(sheet: UnitSheet) -> dict[str, int]:
    return {name: getattr(sheet, name) + TABLES.races[sheet.race].get(name, 0) for name in SCORES}


def resistances(sheet: UnitSheet) -> dict[str, str]:
    return {
        name: GRADES[min(step, len(GRADES) - 1)] for name, step in resistance_steps(sheet).items()
    }


def is_learning(rules: Rules) -> bool:
    return rules.get("seishin") == "learned"


def learned_seishin(sheet: UnitSheet) -> list[str]:
    known = HOUSE["first_seishin"] + sheet.level - 1 + sheet.extra_seishin
    return TABLES.learning[sheet.pilot_class][:known]


def level_dice(rolls: list[int], level: int, sides: int) -> list[int]:
    """The die of each level after the first."""
    return (rolls + [sides // 2 + 1] * level)[: level - 1]


def step_costs(sheet: UnitSheet, name: str) -> list[int]:
    costs = TABLES.costs[TABLES.types[sheet.type].grades[name]]
    return costs[:_MOBILITY_STEPS] if name == "mobility" else costs


def ap_bill(sheet: UnitSheet) -> dict[str, int]:
    free = {"flight"} if sheet.born_to_fly else set()
    return {
        **{
            f"{name} x{n}": sum(step_costs(sheet, name)[:n])
            for name, n in sheet.upgrades.items()
            if n
        },
        **{name: TABLES.functions[name] if name not in free else 0 for name in sheet.functions},
        **{
            f"resist {name} x{n}": n * HOUSE["ap_for_a_grade"]
            for name, n in sheet.resist.items()
            if n
        },
    }


def budgets(sheet: UnitSheet) -> dict[str, tuple[int, int]]:
    """What is spent and what there is, of each kind of point."""
    earned = TABLES.starting_points + TABLES.points_a_level * (sheet.level - 1)
    wp = sum(sum(weapons.bill(attack).values()) for attack in sheet.attack)
    salvaged = salvaged_worth(sheet.salvaged, [attack.name for attack in sheet.attack])
    return {
        "AP": (sum(ap_bill(sheet).values()), earned + sheet.bought_ap),
        "WP": (wp, earned + salvaged + TABLES.races[sheet.race].get("wp", 0)),
        "PP": (len(sheet.feats), sheet.level),
    }


def itemised(sheet: UnitSheet) -> list[str]:
    def items(bill: dict[str, int]) -> str:
        return ", ".join(f"{item} {points}" for item, points in bill.items()) or "nothing"

    following = {
        name: step_costs(sheet, name)[_get(sheet.upgrades, name) :] for name in TABLES.steps
    }
    steps = (f"{name} {costs[0] if costs else 'at its cap'}" for name, costs in following.items())
    return [
        f"{sheet.name}, level {sheet.level}: {balance(sheet)}",
        f"AP: {items(ap_bill(sheet))}.",
        f"The next step costs: {', '.join(steps)}.",
        *(f"WP for {attack.name}: {items(weapons.bill(attack))}." for attack in sheet.attack),
        *warnings(sheet),
    ]


def balance(sheet: UnitSheet) -> str:
    spent = (f"{used} of {most} {points}" for points, (used, most) in budgets(sheet).items())
    return f"{', '.join(spent)} spent; {sheet.credits} credits."


def warnings(sheet: UnitSheet) -> list[str]:
    stock = TABLES.types["real"].base
    return [
        f"Warning: {weapon.name} disables a stock Real Robot in one hit. See !rules attack_wp_cap."
        for weapon in (weapons.build(attack, sheet.type) for attack in sheet.attack)
        if weapons.damage_dealt(weapon.damage, weapon.terrain["land"], stock["armour"], "C")
        >= stock["hp"]
    ]


def all_budgets(sheet: UnitSheet, shelf: Shelf) -> list[Budget]:
    allowed = HOUSE["pilot_points"] + (sheet.level - 1) // HOUSE["levels_for_a_pilot_point"]
    first, most = HOUSE["level_for_feats"], most_wp_an_attack(sheet)
    return [
        *(Budget(name, *amounts) for name, amounts in budgets(sheet).items()),
        Budget("pilot points", _pilot_points(sheet), allowed),
        Budget(
            "early feats",
            len(sheet.feats) * (sheet.level < first),
            0,
            f"Feats come at level {first}.",
        ),
        *(
            Budget(
                f"WP in its {one.name}",
                counted_wp(one),
                max(most, sheet.salvaged.get(one.name, 0)),
                f"One attack has at most {most} WP.",
            )
            for one in sheet.attack
        ),
    ]


def _pilot_points(sheet: UnitSheet) -> int:
    bonuses = (max(0, score_modifier(score)) for score in (sheet.dexterity, sheet.wisdom))
    inborn = (TABLES.races[sheet.race].get(name, 0) for name in _HIT_AND_EVADE)
    return TABLES.classes[sheet.pilot_class]["points"] + sum(bonuses) + sheet.will + sum(inborn)


def counted_wp(attack: AttackSheet) -> int:
    """What makes one hit stronger or surer. The GM has allowed a finisher and a MAP attack."""
    if attack.finisher or attack.kind == "map":
        return 0
    return sum(weapons.bill(attack).values()) - attack.buy.get("ammo", 0) * _WP_A_SHOT


def most_wp_an_attack(sheet: UnitSheet) -> int:
    return TABLES.wp_an_attack[sheet.type] + HOUSE["wp_an_attack_a_level"] * (sheet.level - 1)


def check_cap(attack: AttackSheet, rules: Rules) -> None:
    """It binds buying and fighting, not the sheet, so that an attack over it can be scrapped."""
    cap = rules.get("attack_wp_cap", 0)
    price = sum(weapons.bill(attack).values()) - weapons.reach_price(attack)
    if 0 < cap < price:
        raise Refusal(f"The {attack.name} costs {price} WP, and attack_wp_cap is {cap}.")


def _get(table: Mapping[Any, int], name: str) -> int:
    return table.get(name, 0)


def _by_level(level: int, sides: int, rolls: list[int], bonus: int) -> int:
    """The first level takes the die's highest face. No level gives less than 1."""
    return sum(max(1, face + bonus) for face in (sides, *level_dice(rolls, level, sides)))


def resistance_steps(sheet: UnitSheet) -> dict[str, int]:
    return {n: GRADES.index("C") + _get(sheet.swaps, n) + _get(sheet.resist, n) for n in PROPERTIES}
