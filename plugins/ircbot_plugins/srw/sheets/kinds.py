"""How each kind of sheet is made, checked and shown."""

import re
from collections import Counter
from typing import Any

from ircbot.engine import (
    Arguments,
    Dice,
    Flaw,
    Kind,
    Refusal,
    Sheet,
    Shelf,
    find_word,
    fold,
    map_kind,
    read_fields,
    sentence,
    series,
)
from ircbot_plugins.srw.sheets import weapons
from ircbot_plugins.srw.sheets.prices import budgets, step_costs
from ircbot_plugins.srw.sheets.profile import (
    is_learning,
    learned_seishin,
    resistance_steps,
    resistances,
    scores,
    stats,
)
from ircbot_plugins.srw.sheets.tables import GRADES, TABLES
from ircbot_plugins.srw.sheets.types import (
    GROUND,
    SCORES,
    SPELLINGS,
    STATED,
    UnitSheet,
    respelled,
)

#: The field that each is a value of.
DESIGN_WORDS = {
    **dict.fromkeys(TABLES.types, "type"),
    **dict.fromkeys(TABLES.races, "race"),
    **dict.fromkeys(TABLES.classes, "class"),
    **dict.fromkeys(("plane", "ground"), "vehicle"),
}


def _check(sheet: UnitSheet, shelf: Shelf) -> None:
    for name, steps in sheet.upgrades.items():
        if steps > (most := len(step_costs(sheet, name))):
            raise Flaw("upgrades", f"This type can buy at most {most} steps of {name}.")
    _check_resistances(sheet)
    names = [fold(attack.name) for attack in sheet.attack]
    for where, listed in (
        ("attack", names),
        ("functions", sheet.functions),
        ("feats", sheet.feats),
    ):
        if twice := [name for name, count in Counter(listed).items() if count > 1]:
            raise Flaw(where, f"{sheet.name} already has {twice[0]}.")
    for attack in sheet.attack:
        try:
            weapons.check(attack, sheet.type)
        except Refusal as refusal:
            raise Flaw(f'attack "{attack.name}"', str(refusal)) from None
    _check_level_dice(sheet)


def _check_level_dice(sheet: UnitSheet) -> None:
    dice = TABLES.classes[sheet.pilot_class]
    for field, sides in (("hp_rolls", dice["hit_die"]), ("sp_rolls", dice["seishin_die"])):
        if wrong := [face for face in getattr(sheet, field) if not 1 <= face <= sides]:
            raise Flaw(field, f"This class rolls a d{sides}, which cannot show {wrong[0]}.")


def _check_resistances(sheet: UnitSheet) -> None:
    if any(abs(step) > 1 for step in sheet.swaps.values()):
        raise Flaw("swaps", "Swaps move a property by at most one grade.")
    if sum(sheet.swaps.values()):
        raise Flaw("swaps", "Each grade that is raised needs another that is lowered.")
    if max(resistance_steps(sheet).values()) >= len(GRADES):
        raise Flaw("resist", "Grades stop at S.")


def _built(sheet: UnitSheet) -> str:
    has = {"attacks": sheet.attack, "upgrades": sheet.upgrades, "levels": sheet.level > 1}
    listed = series(what for what, any_ in has.items() if any_)
    return listed and f"its {listed}"


def _describe(sheet: UnitSheet, shelf: Shelf) -> list[str]:
    resists = (f"{name} {grade}" for name, grade in resistances(sheet).items() if grade != "C")
    traits = [
        *sheet.functions,
        *sheet.feats,
        *resists,
        sheet.affinity and f"affinity {sheet.affinity}",
    ]
    pilot = f"level {sheet.level} {sheet.race} {sheet.pilot_class}"
    return [
        f"{sheet.name}, {sheet.type} type, {pilot}:",
        sentence(", ".join(f"{name} {value}" for name, value in stats(sheet).items())),
        sentence(", ".join(f"{name[:3].upper()} {n}" for name, n in scores(sheet).items())),
        sentence(", ".join(filter(None, traits))) if any(traits) else "",
        *(
            sentence(f"{a.name}: {weapons.figures(weapons.build(a, sheet.type))}")
            for a in sheet.attack
        ),
        f"Seishin: {', '.join(learned_seishin(sheet))}." if is_learning(shelf.rules) else "",
        f"It has {sheet.actions} turns a round." if sheet.actions > 1 else "",
        sheet.notes,
    ]


KINDS = (
    map_kind(GROUND),
    Kind(
        name="unit",
        type=UnitSheet,
        check=_check,
        describe=_describe,
        budgets=budgets,
        gm_only=("unlimited", "actions", *STATED),
        built=_built,
        aliases={name[:3]: name for name in SCORES}
        | {re.sub("[ -]", "_", written): ours for written, ours in SPELLINGS.items()}
        | {"attacks": "attack"},
    ),
)


def create(name: str, line: str, shelf: Shelf, dice: Dice) -> list[Sheet]:
    """From `real, cyborg, ace, dex 14`."""
    fields: dict[str, Any] = {"name": name}
    for item in map(respelled, Arguments(line).items()):
        key, _, value = item.removesuffix(" robot").rpartition(" ")
        if key in (*STATED, "actions"):
            fields[key] = value
        elif key:
            fields[find_word(key, (*SCORES, "will"), "score")] = value
        else:
            word = find_word(value, DESIGN_WORDS, "type, race or class")
            fields[DESIGN_WORDS[word]] = word
    return [read_fields(fields, UnitSheet)]
