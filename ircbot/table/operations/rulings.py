"""The GM's last word on figures, modifiers and damage."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from copy import copy
from typing import Any

import msgspec

from ircbot.engine import (
    Boost,
    EditableFigure,
    Fight,
    FighterSheet,
    Refusal,
    Unit,
    by_name,
    find,
    fold,
    keyboard,
    matching,
    read_fields,
    whole_number,
)
from ircbot.engine.kernel.decisions import SetFigure
from ircbot.engine.kernel.settings import read_value
from ircbot.engine.rulings import knock_out_if_wrecked
from ircbot.engine.sheets.changes import NONE
from ircbot.engine.sheets.fields import field_key
from ircbot.engine.sheets.shelf import FOE_FIELDS, GM_FIELDS
from ircbot.table.actor import Actor, Who
from ircbot.table.facts import Fact, Facts, Subject
from ircbot.table.operation import operation

MAX_BOOSTS = 10
_MOST_CHANGE = 1_000_000


@operation(Who.GM, "set figures")
def set_figure(actor: Actor, unit: Subject, figure: str, value: str, to: bool = False) -> Facts:
    """Sets one of a unit's figures, or lists them. +2 or -2 changes it by that much, and "to -2"
    makes it that. In a fight, a stat changes for that fight; between fights, it changes on the
    sheet. Damage lasts until it is repaired. For a boss: actions 2, unlimited yes, max hp N."""
    relative = not to and keyboard(value).startswith(("+", "-"))

    def wanted(old: object) -> str:
        if not relative or not isinstance(old, int):
            return value
        return str(old + whole_number(value, "the change", -_MOST_CHANGE, _MOST_CHANGE))

    label = fold(figure).replace("armor", "armour")
    if unit.sheet and not unit.units and (fact := _set_on_sheet(actor, unit.sheet, label, wanted)):
        yield fact
        return
    if label in FOE_FIELDS:
        raise Refusal(f"That cannot change in a fight. For the next, use: !edit NAME: {label} ...")
    with machines_of(actor, unit) as machines:
        for fight, one in machines:
            found = find(label, by_name(actor.require_game().figures(fight, one)), "figure")
            if found.repaired is None and not unit.units:
                raise Refusal(f"{unit.name}'s {found.name} can be set only in a fight.")
            setting = read_value(wanted(found.value), found.name, found.values)
            _set(actor, unit, one, found, setting, relative=relative)
    kind = "figure_set" if len(machines) == 1 else "figures_changed" if relative else "figures_set"
    yield from _ruling(unit, kind, figure=found.name, now=setting, was=found.value, by=value)


@operation(Who.GM, "make repairs")
def repair(actor: Actor, unit: Subject | None = None, part: str = "") -> Facts:
    """With no unit, it is everyone."""
    game = actor.require_game()
    if not unit:
        actor.campaign.wear.clear()
    elif unit.sheet and not part:  # That includes parts which are off the machine.
        actor.table.sheets.set_wear(unit.sheet, {})
    mended = unit or Subject("", None, actor.table.fight.state.units if actor.fighting else [])
    with machines_of(actor, mended) as machines:
        for fight, one in machines:
            actor.table.transaction.checkpoint()
            damage = by_name(f for f in game.figures(fight, one) if f.repaired is not None)
            named = part and (matching(part, damage) or [find(part, damage, "part").name])
            for name in named or damage:
                _set(actor, mended, one, damage[name], damage[name].repaired)
    if part:
        yield from _ruling(mended, "part_repaired", part=part)
    else:
        yield Fact("repaired" if unit else "all_repaired", unit=mended)


@operation(Who.GM, "give modifiers")
def give_modifier(actor: Actor, units: list[Unit], boost: Boost) -> Facts:
    for unit in units:
        if len(unit.boosts) >= MAX_BOOSTS:
            raise Refusal(f"A unit holds at most {MAX_BOOSTS} modifiers. See !mod NAME clear.")
        unit.boosts.append(copy(boost))
    kind = "lasting_modifier" if boost.lasting else "modifier"
    kind = "timed_modifier" if boost.last_round else kind
    yield Fact(kind, units=units, boost=boost, roll=f"{boost.roll} roll".strip())


@operation(Who.GM, "give modifiers")
def clear_modifiers(actor: Actor, group: list[Unit]) -> Facts:
    for unit in group:
        unit.boosts = []
    yield Fact("modifiers_cleared", units=group)


@contextmanager
def machines_of(actor: Actor, unit: Subject) -> Iterator[list[tuple[Fight[Any], Unit]]]:
    """Each in its fight, or at rest. Whatever is done to them takes effect afterwards."""
    if unit.sheet and not unit.units:
        yield [at_rest := actor.table.sheets.at_rest(unit.sheet)]
        actor.table.sheets.keep_wear(*at_rest)
        return
    yield [(actor.table.fight.state, one) for one in unit.units]
    for one in unit.units:
        knock_out_if_wrecked(actor.require_game(), actor.table.fight.play, one)


def _set(
    actor: Actor, of: Subject, unit: Unit, figure: EditableFigure, to: Any, relative: bool = False
) -> None:
    figure.set(to)
    if of.units:
        by = to - figure.value if relative and isinstance(figure.value, int) else None
        actor.table.fight.record_figure(unit, SetFigure(figure.name, to, by))


def _ruling(unit: Subject, kind: str, **details: Any) -> Facts:
    """The table hears of every ruling on a fight, though not of a secret unit's figures."""
    yield Fact(kind, unit=unit, figures=unit.figures, **details)
    if any(one.is_secret for one in unit.units):
        yield Fact("ruling", unit=unit)


def _set_on_sheet(
    actor: Actor, sheet: FighterSheet, label: str, wanted: Callable[[object], str]
) -> Fact | None:
    """Changes a plain field of the fighter's sheet, if the figure is one."""
    game, key = actor.require_game(), field_key(label)
    declared = msgspec.structs.fields(sheet)
    fields = {f.encode_name: getattr(sheet, f.name) for f in declared}
    is_maximum = key not in fields and key.startswith("max_")
    key = key.removeprefix("max_") if is_maximum else key
    key = game.fighter.aliases.get(key, key)
    if key in ("name", *GM_FIELDS) or key not in fields or isinstance(fields[key], list | dict):
        return None
    # A figure such as HP, which damage also changes, means the damage.
    is_ready = game.is_ready(sheet, actor.sheets.shelf)
    figures = game.figures(*actor.table.sheets.at_rest(sheet)) if is_ready else []
    figure = next((one for one in figures if field_key(one.name) == key), None)
    if figure and figure.repaired is not None and not is_maximum:
        return None
    old = fields[key]
    if old is None and figure:  # The sheet does not state it, and it follows from other fields.
        old = figure.value if figure.repaired is None else figure.repaired
    may_be_empty = any(f.encode_name == key and f.default == "" for f in declared)
    value = "" if may_be_empty and fold(wanted(old)) == NONE else wanted(old)
    changed = read_fields(msgspec.to_builtins(sheet) | {key: value}, type(sheet))
    actor.sheets.edit(changed)
    now = msgspec.structs.astuple(changed)[list(fields).index(key)]
    if isinstance(now, bool):
        now = "yes" if now else "no"
    return Fact("field_set", sheet=changed, field=key, now=NONE if now == "" else now)
