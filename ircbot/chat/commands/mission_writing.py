"""Writing and changing a mission in chat. Every answer is private."""

import re
from functools import partial
from typing import Any, cast

from ircbot.chat import grammar
from ircbot.chat.call import Call
from ircbot.chat.command import replying
from ircbot.chat.vocabulary import SeenBy
from ircbot.engine import Misuse, Refusal, fold, series
from ircbot.engine.kernel.mission_sheet import (
    Mission,
    WrittenForce,
    WrittenMission,
    as_written,
    unwritten_sequels,
    with_name,
)
from ircbot.engine.sheets.changes import Fields
from ircbot.table.operations import sheets
from ircbot.text import quoted

_FORCE = "[FOES] [for SIDE [at PLACE]] [scales] [when CONDITION] [scales]"
#: The longer comes first where one starts with another.
_FIELDS = (
    "briefing",
    "at",
    "terrain",
    "difficulty",
    "win",
    "lose",
    "reward",
    "next if lost",
    "next",
    "won",
    "lost",
)
_TEXTS = "briefing|won|lost"


def secrets_of(call: Call, stored: Mission) -> list[str]:
    """All that players do not see of it."""
    mission = cast(WrittenMission, as_written(stored, call.sheets.shelf))
    facts = {
        "At": mission.at,
        "Terrain": mission.terrain,
        "Difficulty": "" if mission.difficulty == "fair" else mission.difficulty,
        "Reward": mission.reward,
        "Next": mission.next,
        "Next if lost": mission.next_if_lost,
        "Won": mission.won and quoted(mission.won),
        "Lost": mission.lost and quoted(mission.lost),
    }
    return [
        *(_force_in_words(mission, number) for number in range(1, len(mission.force) + 1)),
        *(f"{name}: {_closed(value)}" for name, value in facts.items() if value),
    ]


def _closed(text: str) -> str:
    return text if text.endswith("”") else f"{text}."


def _written(force: WrittenForce) -> str:
    parts = (
        force.units,
        force.side and f"for {force.side}",
        force.at and f"at {force.at}",
        "" if force.when == "start" else f"when {force.when}",
        "scales" if force.scales else "",
        force.say and f"say {quoted(force.say)}",
    )
    return " ".join(filter(None, parts))


def _new(call: Call, name: str, force: str = "", text: str = "") -> None:
    if call.sheets.shelf.get(Mission, name):
        raise Refusal(f"There is a mission {name} already. Change it with !mission set or force.")
    saved = _save(call, Mission(name=name), force=[_read_force(call, force, text)])
    how = f"!mission set {name}: FIELD VALUE, for {series(_FIELDS, 'or')}"
    call.reply(f"{name} is made.", _force_in_words(saved, 1), f"Go on with {how}.")


def _force(
    call: Call,
    mission: Mission,
    number: int = 0,
    force: str = "",
    text: str = "",
    drop: bool = False,
) -> None:
    forces = sheets.fields_of(call, mission)["force"]
    if number > len(forces):
        raise Refusal(f"The limits for the force are 1 and {len(forces)}.")
    place = slice(number - 1, number) if number else slice(len(forces), None)
    forces[place] = [] if drop else [_read_force(call, force, text)]
    goals, stale = _goals_that_stand(call, mission, forces)
    saved = _save(call, mission, force=forces, **goals)
    done = f"Force {number} is dropped." if drop else _force_in_words(saved, number or len(forces))
    call.reply(f"{mission.name}:", done, stale and f"With them goes the goal: {stale}.")


def _goals_that_stand(
    call: Call, old: Mission, forces: list[Fields]
) -> tuple[dict[str, list[str]], str]:
    """A goal for a unit that is no longer fielded would be taken to be about a player."""
    kind, shelf = call.require_game().kind_of(old), call.sheets.shelf
    fields = sheets.fields_of(call, old) | {"force": forces, "win": [], "lose": []}
    new = cast(Mission, sheets.changed(call, kind, fields))
    gone = _fielded(old) - _fielded(new)
    for number, force in enumerate(new.force, 1):
        if force.when.who in gone:
            raise Refusal(
                f"Force {number} waits for {with_name(force.when, shelf)}. Change it first."
            )
    ways = {"win": old.win, "lose": old.lose}
    kept = {
        way: [str(with_name(one, shelf)) for one in goals if one.who not in gone]
        for way, goals in ways.items()
    }
    return kept, series(
        str(with_name(one, shelf)) for one in (*old.win, *old.lose) if one.who in gone
    )


def _fielded(mission: Mission) -> set[str]:
    return {squad.sheet for force in mission.force for squad in force.units}


def _force_in_words(mission: WrittenMission, number: int) -> str:
    return f"Force {number}: {_closed(_written(mission.force[number - 1]))}"


def _set(call: Call, mission: Mission, setting: str) -> None:
    words = f"{fold(setting)} "
    if not (field := next((one for one in _FIELDS if words.startswith(f"{one} ")), None)):
        raise Refusal(f"Give a field and its value. The fields are {series(_FIELDS)}.")
    if not (value := "".join(setting.split(maxsplit=len(field.split()))[len(field.split()) :])):
        raise Refusal(f'Give a value for {field}, or "none".')
    key = field.replace(" ", "_")
    now = getattr(_save(call, mission, **{key: "" if fold(value) == "none" else value}), key)
    shown = (
        "stored"
        if field in _TEXTS.split("|")
        else series(now, "or")
        if isinstance(now, list)
        else now
    )
    call.reply(f"{mission.name}: {field} is {shown if now else 'cleared'}.")
    if key.startswith("next") and (stored := call.sheets.shelf.get(Mission, mission.name)):
        call.reply(*unwritten_sequels(stored, call.sheets.shelf))


def _set_text(
    call: Call, mission: Mission, text: str, won: bool = False, lost: bool = False
) -> None:
    _set(call, mission, f"{'won' if won else 'lost' if lost else 'briefing'} {text}")


def _read_force(call: Call, force: str, say: str) -> dict[str, Any]:
    _, found = grammar.read([_FORCE], force, SeenBy(call))
    units, place = str(found.get("FOES", "")), str(found.get("PLACE", ""))
    if not place and re.fullmatch(r"(?i)(?:(?! at ).)+ at [^,]+", units):  # Others are one unit's.
        units, place = re.split("(?i) at ", units)
    if not units and not say:
        raise Misuse("A force has units, or something to say.")
    return {
        "side": found.get("SIDE", "foes" if units else ""),
        "units": units,
        "at": place,
        "when": found.get("CONDITION", "start"),
        "scales": "scales" in found,
        "say": say,
    }


def _save(call: Call, mission: Mission, **changes: object) -> WrittenMission:
    kind, shelf = call.require_game().kind_of(mission), call.sheets.shelf
    saved: Any = sheets.changed(call, kind, sheets.fields_of(call, mission) | changes)
    (call.sheets.edit if shelf.get(Mission, mission.name) else call.sheets.create)(saved)
    return cast(WrittenMission, as_written(saved, shelf))


_writing = partial(replying, gm_only="change a mission", private=True)
FORMS = {
    "new NAME: [FORCE] [say TEXT]": _writing(_new),
    "force MISSION: drop/remove NUMBER": _writing(_force),
    "force MISSION: [change/replace NUMBER [to/with]] [FORCE] [say TEXT]": _writing(_force),
    f"set MISSION: {_TEXTS} TEXT": _writing(_set_text),
    "set MISSION: SETTING": _writing(_set),
}
