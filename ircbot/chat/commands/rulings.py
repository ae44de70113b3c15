"""The GM's last word on figures, modifiers and repairs."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import msgspec

from ircbot.chat.call import Call
from ircbot.chat.command import command
from ircbot.chat.commands import paid_repairs
from ircbot.chat.commands.groups import groups
from ircbot.engine import (
    Arguments,
    EditableFigure,
    Fight,
    Misuse,
    Refusal,
    Sheet,
    Unit,
    by_name,
    find,
    fold,
    keyboard,
    series,
    valid_name,
    whole_number,
)
from ircbot.engine.kernel.decisions import SetFigure
from ircbot.engine.kernel.fight import Boost
from ircbot.engine.kernel.settings import read_value
from ircbot.engine.parsing.names import matching
from ircbot.engine.rulings import knock_out_if_wrecked
from ircbot.engine.sheets.fields import field_key, read_fields
from ircbot.engine.sheets.shelf import GM_FIELDS
from ircbot.table.fights.narration import roll_call

MAX_BOOSTS = 10

_MOST_CHANGE, _MOST_ROUNDS = 1_000_000, 99
_ROUNDS = re.compile(
    r"(?<!\S)(?:for\s+)?(?:(-?[0-9]+)\s*|(?:a|one|this)\s+)(?:round|turn)s?\b", re.I
)
_ROLL_ALIASES = {"hit": "attack"} | dict.fromkeys(
    ("evade", "dodge", "defence", "defense"), "evasion"
)

Subject = tuple[Fight[Any], Unit]


@command("set NAME [FIGURE VALUE]", group="GM", example="Wren core armour 3", sets_up=True)
def set_(call: Call, args: Arguments) -> None:
    """Sets one of a unit's figures, or lists them. +2 or -2 changes it by that much, and "to -2"
    makes it that. In a fight, a stat changes for that fight; between fights, it changes on the
    sheet. Damage lasts until it is repaired. For a boss: actions 2, unlimited yes, max hp N."""
    call.require_gm("set figures")
    name = _read_name(call, args)
    value = args.last_word()
    relative = not args.accept_last("to", "=") and keyboard(value).startswith(("+", "-"))

    def wanted(old: object) -> str:
        if not relative or not isinstance(old, int):
            return value
        return str(old + whole_number(value, "the change", -_MOST_CHANGE, _MOST_CHANGE))

    label = fold(args.rest()).replace("armor", "armour")
    if value and not label:
        raise Misuse("Name the figure, then its value.")
    if value and name not in _in_fight(call) and _set_on_sheet(call, name, label, wanted):
        return
    with _subjects(call, name) as subjects:
        for fight, unit in subjects:
            figures = by_name(call.require_game().figures(fight, unit))
            if not value:
                listed = ", ".join(f"{figure.name} {figure.value}" for figure in figures.values())
                call.aside(f"{unit.name}: {listed}.")
                return
            figure = find(label, figures, "figure")
            if figure.repaired is None and name not in _in_fight(call):
                raise Refusal(f"{name}'s {figure.name} can be set only in a fight.")
            setting = read_value(wanted(figure.value), figure.name, figure.values)
            _set_figure(call, fight, unit, figure, setting, relative=relative)
    units = _in_fight(call).get(name, [])
    if relative and len(subjects) > 1:
        deed = f"changes each {name}'s {figure.name} by {value}"
    else:
        was = f" (it was {figure.value})" if len(subjects) == 1 else ""
        deed = f"sets {name}'s {figure.name} to {setting}{was}"
    _announce_ruling(call, name, units, f"{call.speaker.nick} {deed}.")


@command("repair NAME|all [PART] [free]", group="GM", example="all")
def repair(call: Call, args: Arguments) -> None:
    """Mends all of a unit's damage, or that of one part. Under !rules repairs paid, a player can
    mend their own machine for scrap, and the GM adds "free" to skip the price."""
    if not args.accept_last("free") and paid_repairs.are_paid(call):
        paid_repairs.repair(call, args)
        return
    call.require_gm("make repairs")
    game, wear = call.require_game(), call.campaign.wear
    if args.accept("all"):
        wear.clear()
        names = [unit.name for unit in call.table.fight.state.units] if call.fighting else []
        mended = "everyone"
    else:
        names = [mended := _read_name(call, args)]
    part = args.rest() if mended != "everyone" else ""
    for name in names:
        call.table.transaction.checkpoint()
        if not part:  # That includes parts which are off the machine.
            wear.pop(fold(name), None)
        with _subjects(call, name) as subjects:
            for fight, unit in subjects:
                figures = by_name(
                    figure for figure in game.figures(fight, unit) if figure.repaired is not None
                )
                for key in (
                    (matching(part, figures) or [find(part, figures, "part").name])
                    if part
                    else figures
                ):
                    _set_figure(call, fight, unit, figures[key], figures[key].repaired)
    units = [unit for name in names for unit in _in_fight(call).get(name, [])]
    what = f"{mended}'s {part}" if part else mended
    if part:
        _announce_ruling(call, mended, units, f"{call.speaker.nick} repairs {what}.")
    else:
        call.announce(f"{call.speaker.nick} repairs {what}.", about=units)


@command(
    "mod NAME +N [ROLL] [LABEL] [lasting | for N rounds] | NAME clear",
    group="GM",
    example="Wren +2 evasion cover",
    sets_up=True,
)
def mod(call: Call, args: Arguments) -> None:
    """Gives a unit a named modifier for its next roll, or its next of one kind. With "lasting"
    it holds for the fight, and with "for 3 rounds" for this round and two more.
    It shows in !why."""
    call.require_gm("give modifiers")
    live = call.table.fight
    units = args.leading_name(groups(live.state.standing()), "unit")
    if args.accept("clear"):
        for unit in units:
            unit.boosts = []
        call.announce(
            f"{call.speaker.nick} clears the modifiers of {roll_call(units)}.", about=units
        )
        return
    if not re.match("[+-]", keyboard(args.text)):
        raise Misuse(f"Give +N or -N. {_kinds_of_roll(live.game.rolls)}")
    amount = args.number("the modifier", -9999, 9999)
    args.accept("to")
    rounds = _read_rounds(args)
    lasting = bool(args.flag("lasting") or rounds)
    last_round = rounds and max(1, live.state.round) + rounds - 1
    roll = args.flag(*live.game.rolls, *_ROLL_ALIASES) or ""
    roll = _ROLL_ALIASES.get(roll, roll)
    if roll and roll not in live.game.rolls:
        raise Refusal(_kinds_of_roll(live.game.rolls))
    label = valid_name(args.rest()) if args else "bonus" if amount >= 0 else "penalty"
    for unit in units:
        if len(unit.boosts) >= MAX_BOOSTS:
            raise Refusal(f"A unit holds at most {MAX_BOOSTS} modifiers. See !mod NAME clear.")
        unit.boosts.append(Boost(label, amount, roll, lasting, last_round))
    kind = f"{roll} roll".strip()
    until = f"until round {last_round} ends" if rounds else "of this fight"
    span = f"every {kind} {until}" if lasting else f"the next {kind}"
    call.announce(
        f"{call.speaker.nick} gives {roll_call(units)} {amount:+} ({label}) on {span}.", about=units
    )


def _read_rounds(args: Arguments) -> int:
    """The number in `for 3 rounds`, wherever that stands, or 0."""
    if not (match := _ROUNDS.search(keyboard(args.text))):
        return 0
    args.text = f"{args.text[: match.start()]} {args.text[match.end() :]}".strip()
    return whole_number(match[1] or "1", "the rounds", 1, _MOST_ROUNDS)


def _set_figure(
    call: Call,
    fight: Fight[Any],
    unit: Unit,
    figure: EditableFigure,
    to: Any,
    *,
    relative: bool = False,
) -> None:
    figure.set(to)
    if call.fighting and fight is call.table.fight.state:
        by = to - figure.value if relative and isinstance(figure.value, int) else None
        call.table.fight.record_figure(unit, SetFigure(figure.name, to, by))


def _kinds_of_roll(rolls: tuple[str, ...]) -> str:
    return f"The kinds of roll are {series(rolls)}." if rolls else "It is for a roll of any kind."


def _in_fight(call: Call) -> dict[str, list[Unit]]:
    return groups(call.table.fight.state.units) if call.fighting else {}


def _read_name(call: Call, args: Arguments) -> str:
    fighters, in_fight = call.sheets.fighters(), _in_fight(call)
    name = args.leading_name({name: name for name in (*fighters, *in_fight)}, "unit")
    call.sheets.handle(fighters.get(name))
    call.discretion.handled_secret |= any(unit.is_secret for unit in in_fight.get(name, ()))
    return name


def _announce_ruling(call: Call, name: str, units: list[Unit], text: str) -> None:
    """The table hears of every ruling on a fight, but none of a secret unit's figures."""
    if any(unit.is_secret for unit in units):
        call.reply_privately(text)
        text = f"{call.speaker.nick} makes a ruling on {name}."
    call.announce(text, about=units)


@contextmanager
def _subjects(call: Call, name: str) -> Iterator[list[Subject]]:
    """The named units, in the fight or at rest. Whatever is done to them takes effect after."""
    if units := _in_fight(call).get(name):
        live = call.table.fight
        yield [(live.state, unit) for unit in units]
        for unit in units:
            knock_out_if_wrecked(live.game, live.play, unit)
    else:
        fight, unit = call.table.sheets.at_rest(call.sheets.fighters()[name])
        yield [(fight, unit)]
        call.table.sheets.keep_wear(fight, unit)


def _set_on_sheet(call: Call, name: str, label: str, wanted: Callable[[object], str]) -> bool:
    """Changes a plain field of the fighter's sheet, if the figure is one."""
    sheet, key = call.sheets.fighters()[name], field_key(label)
    fields = {f.encode_name: getattr(sheet, f.name) for f in msgspec.structs.fields(sheet)}
    is_maximum = key not in fields and key.startswith("max_")
    key = key.removeprefix("max_") if is_maximum else key
    key = call.require_game().fighter.aliases.get(key, key)
    if key in ("name", *GM_FIELDS) or key not in fields or isinstance(fields[key], list | dict):
        return False
    # A figure such as HP, which damage also changes, means the damage.
    figures = (
        call.require_game().figures(*call.table.sheets.at_rest(sheet))
        if _is_ready(call, sheet)
        else []
    )
    figure = next((one for one in figures if field_key(one.name) == key), None)
    if figure and figure.repaired is not None and not is_maximum:
        return False
    old = fields[key]
    if old is None and figure:  # The sheet does not state it, and it follows from other fields.
        old = figure.value if figure.repaired is None else figure.repaired
    written = msgspec.to_builtins(sheet) | {key: wanted(old)}
    call.sheets.edit(changed := read_fields(written, type(sheet)))
    setting = msgspec.structs.astuple(changed)[list(fields).index(key)]
    call.announce(f"{call.speaker.nick} sets {key} to {setting} on {name}'s sheet.")
    return True


def _is_ready(call: Call, sheet: Sheet) -> bool:
    return call.require_game().is_ready(sheet, call.sheets.shelf)
