"""Writing and changing a mission in chat. Every answer is private."""

import re
from typing import Any

import msgspec

from ircbot.chat.call import Call
from ircbot.engine import Arguments, Misuse, Refusal, by_name, fold, read_fields, series, valid_name
from ircbot.engine.kernel.mission_sheet import MISSION_KIND, Force, Mission
from ircbot.text import quoted

#: The longer comes first where one starts with another.
_FIELDS = ("briefing", "at", "win", "lose", "reward", "next if lost", "next", "won", "lost")
_TEXTS = ("briefing", "won", "lost")
_FORCE = "A force is: UNITS [for SIDE] [at PLACE] [when CONDITION] [scales] [say TEXT]."


def secrets_of(mission: Mission) -> list[str]:
    """All that players do not see of it."""
    facts = {
        "At": mission.at,
        "Reward": mission.reward,
        "Next": mission.next,
        "Next if lost": mission.next_if_lost,
        "Won": mission.won and quoted(mission.won),
        "Lost": mission.lost and quoted(mission.lost),
    }
    forces = enumerate(mission.force, 1)
    return [
        *(f"Force {number}: {_closed(_written(force))}" for number, force in forces),
        *(f"{name}: {_closed(value)}" for name, value in facts.items() if value),
    ]


def _closed(text: str) -> str:
    return text if text.endswith("”") else f"{text}."


def _new(call: Call, args: Arguments) -> None:
    name = valid_name(_take_name(call, args))
    if call.sheets.shelf.get(Mission, name):
        raise Refusal(f"There is a mission {name} already. Change it with !mission set or force.")
    mission = read_fields({"name": name, "force": [_read_force(args)]}, Mission)
    call.sheets.create(mission)
    _confirm(call, mission)
    call.reply(f"Go on with !mission set {name}: FIELD VALUE, for {series(_FIELDS, 'or')}.")


def _force(call: Call, args: Arguments) -> None:
    """Adds one, unless it says `drop N` or `change N to FORCE`."""
    fields = _fields_of(call, args)
    forces = fields["force"]
    if args.accept("drop", "remove"):
        del forces[args.number("the force", 1, len(forces)) - 1]
    elif args.accept("change", "replace"):
        number = Arguments(args.word().rstrip(":")).number("the force", 1, len(forces))
        args.accept("to", "with")
        forces[number - 1] = _read_force(args)
    else:
        forces.append(_read_force(args))
    _save(call, fields)


def _set(call: Call, args: Arguments) -> None:
    fields = _fields_of(call, args)
    words = f"{fold(args.text)} "
    if not (field := next((one for one in _FIELDS if words.startswith(f"{one} ")), None)):
        raise Refusal(f"Give a field and its value. The fields are {series(_FIELDS)}.")
    for _ in field.split():
        args.word()
    if not (value := args.comment() if field in _TEXTS else args.rest()):
        raise Refusal(f'Give a value for {field}, or "none".')
    fields[field.replace(" ", "_")] = "" if fold(value) == "none" else value
    _save(call, fields)


ACTIONS = {"new": _new, "force": _force, "set": _set}


def _take_name(call: Call, args: Arguments) -> str:
    """What stands before the colon."""
    call.discretion.handled_secret = True
    if not (rest := args.split_off(":")):
        raise Misuse("Give the mission's name, a colon, and then the rest.")
    name, args.text = args.text, rest
    return name


def _fields_of(call: Call, args: Arguments) -> dict[str, Any]:
    name = Arguments(_take_name(call, args))
    mission = name.name(by_name(call.sheets.shelf.all(Mission)), "mission")
    fields: dict[str, Any] = msgspec.to_builtins(mission)
    return fields


def _read_force(args: Arguments) -> dict[str, Any]:
    head, say = re.split(r"(?i)(?:^|\s)say\s|$", args.text, maxsplit=1)
    args.text = say
    say, parts = args.comment(), Arguments(head)
    force: dict[str, Any] = {"scales": bool(parts.flag("scales")), "say": say}
    parts.text = f" {parts.text}"
    force["when"] = parts.split_off(" when ") or "start"
    side = Arguments(parts.split_off(" for "))
    force["at"] = side.split_off(" at ")
    if re.fullmatch(r"(?i)(?:(?! at ).)+ at [^,]+", parts.text):  # Others are each one unit's.
        force["at"] = parts.split_off(" at ")
    if not parts and not say:
        raise Refusal(_FORCE)
    return force | {"side": side.rest() or ("foes" if parts else ""), "units": parts.rest()}


def _written(force: Force) -> str:
    parts = (
        force.units,
        force.side and f"for {force.side}",
        force.at and f"at {force.at}",
        "" if force.when == "start" else f"when {force.when}",
        "scales" if force.scales else "",
        force.say and f"say {quoted(force.say)}",
    )
    return " ".join(filter(None, parts))


def _save(call: Call, fields: dict[str, Any]) -> None:
    call.sheets.edit(mission := read_fields(fields, Mission))
    _confirm(call, mission)


def _confirm(call: Call, mission: Mission) -> None:
    call.discretion.handled_secret = True
    call.reply(*MISSION_KIND.describe(mission, call.sheets.shelf), *secrets_of(mission))
