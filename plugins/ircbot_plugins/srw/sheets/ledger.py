"""A unit's figures, and what it has spent on them."""

from collections.abc import Mapping
from typing import Any

from msgspec import structs

from ircbot.engine import Budget, Rules, Shelf, salvaged_worth
from ircbot_plugins.srw.sheets import weapons
from ircbot_plugins.srw.sheets.tables import GRADES, HOUSE, TABLES
from ircbot_plugins.srw.sheets.types import PROPERTIES, SCORES, AttackSheet, UnitSheet

#: PP pay for these, and talent points for the others.
COMBAT_SCORES = ("dexterity", "wisdom")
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


def budgets(sheet: UnitSheet, shelf: Shelf) -> list[Budget]:
    levels, race = sheet.level - 1, TABLES.races[sheet.race]
    earned = TABLES.starting_points + TABLES.points_a_level * levels
    wp, caps = 0, []
    for attack in sheet.attack:
        free = salvaged_worth(sheet.salvaged, [attack.name])
        wp += max(0, sum(weapons.bill(attack).values()) - free)
        most = max(free, most_wp_an_attack(sheet, shelf.rules))
        rule = f"The {attack.name} may have at most {most} WP, and that makes {counted_wp(attack)}."
        caps.append(Budget(f"WP in its {attack.name}", counted_wp(attack), most, rule))
    talents = (score for name, score in scores(sheet).items() if name not in COMBAT_SCORES)
    return [
        Budget("AP", sum(ap_bill(sheet).values()), earned + sheet.bought_ap),
        Budget("WP", wp, earned + race.get("wp", 0)),
        Budget("PP", sum(pp_bill(sheet).values()), HOUSE["pp"] + levels),
        Budget("talent points", sum(map(score_price, talents)), HOUSE["talent_points"] + levels),
        Budget("credits", 0, sheet.credits),
        *caps,
    ]


def score_price(score: int) -> int:
    """Nothing is given back for a low one."""
    return sum(TABLES.bonus_prices[: max(0, score_modifier(score))])


def pp_bill(sheet: UnitSheet) -> dict[str, int]:
    bill: dict[str, int] = {
        sheet.pilot_class: TABLES.classes[sheet.pilot_class]["points"],
        sheet.race: sum(TABLES.races[sheet.race].get(name, 0) for name in _HIT_AND_EVADE),
        **{name: score_price(scores(sheet)[name]) for name in COMBAT_SCORES},
        "will": sheet.will,
        **dict.fromkeys(sheet.feats, HOUSE["pp_for_a_feat"]),
    }
    return {name: points for name, points in bill.items() if points}


def itemised(sheet: UnitSheet, shelf: Shelf) -> list[str]:
    def items(bill: dict[str, int]) -> str:
        return ", ".join(f"{item} {points}" for item, points in bill.items()) or "nothing"

    spent = (f"{one.spent} of {one.limit} {one.name}" for one in budgets(sheet, shelf)[:3])
    following = {
        name: step_costs(sheet, name)[_get(sheet.upgrades, name) :] for name in TABLES.steps
    }
    steps = (f"{name} {costs[0] if costs else 'at its cap'}" for name, costs in following.items())
    return [
        f"{sheet.name}, level {sheet.level}: {', '.join(spent)} spent; {sheet.credits} credits.",
        f"AP: {items(ap_bill(sheet))}.",
        f"PP: {items(pp_bill(sheet))}.",
        f"The next step costs: {', '.join(steps)}.",
        *(f"WP for {attack.name}: {items(weapons.bill(attack))}." for attack in sheet.attack),
    ]


def counted_wp(attack: AttackSheet) -> int:
    """What makes one hit stronger or surer. The GM has allowed a finisher, and a shape."""
    if attack.finisher:
        return 0
    bill = weapons.bill(structs.replace(attack, shape=[]))
    return sum(bill.values()) - attack.buy.get("ammo", 0) * _WP_A_SHOT


def most_wp_an_attack(sheet: UnitSheet, rules: Rules) -> int:
    usual = TABLES.wp_an_attack[sheet.type] + HOUSE["wp_an_attack_a_level"] * (sheet.level - 1)
    return int(rules["attack_wp_cap"] or usual)


def _get(table: Mapping[Any, int], name: str) -> int:
    return table.get(name, 0)


def _by_level(level: int, sides: int, rolls: list[int], bonus: int) -> int:
    """The first level takes the die's highest face. No level gives less than 1."""
    return sum(max(1, face + bonus) for face in (sides, *level_dice(rolls, level, sides)))


def resistance_steps(sheet: UnitSheet) -> dict[str, int]:
    return {n: GRADES.index("C") + _get(sheet.swaps, n) + _get(sheet.resist, n) for n in PROPERTIES}
