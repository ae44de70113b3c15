"""What a unit has spent, and what it may spend."""

from typing import Any

from msgspec import structs

from ircbot.engine import Budget, Rules, Shelf, salvaged_worth
from ircbot_plugins.srw.sheets import weapons
from ircbot_plugins.srw.sheets.profile import score_modifier, scores
from ircbot_plugins.srw.sheets.tables import HOUSE, TABLES
from ircbot_plugins.srw.sheets.types import AttackSheet, UnitSheet

#: PP pay for these, and talent points for the others.
COMBAT_SCORES = ("dexterity", "wisdom")
_MOBILITY_STEPS = 5
_HIT_AND_EVADE = ("sensitivity", "perception", "rt", "reflexes")
_WP_A_SHOT = TABLES.purchases["ammo"]["wp"]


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

    purses = (one for one in budgets(sheet, shelf) if one.name in ("AP", "WP", "PP"))
    spent = (f"{one.spent} of {one.limit} {one.name}" for one in purses)
    bought = dict[Any, int](sheet.upgrades)
    following = {name: step_costs(sheet, name)[bought.get(name, 0) :] for name in TABLES.steps}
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
