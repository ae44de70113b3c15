"""`!map`, for games on a grid."""

import re
import unicodedata
from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from ircbot.chat.call import Call, answer_aside
from ircbot.chat.command import Command, declare, look, replying
from ircbot.engine import GridUnit, Misuse, Refusal, by_name, exact, find, matching, whole_number
from ircbot.engine.kits.maps import MARKS, GridMap, MapFight, describe_map
from ircbot.engine.kits.squares import MAX_SIDE, parse_area, square_name
from ircbot.table.fights.sketch import sketch
from ircbot.text import excerpt, fold, series

_SIZE = re.compile(r"([0-9]+) ?(?:[x*]|by) ?([0-9]+)")


def map_command(terrains: Mapping[str, str]) -> Command:
    """`terrains` is as for `map_kind`."""

    def show(call: Call, who: str = "") -> None:
        """In a fight, draws the squares around your unit or a named one, in private. It describes a
        stored map."""
        maps, state = call.sheets.shelf.all(GridMap), call.fighting and call.table.fight.state
        fight = state if isinstance(state, MapFight) else None
        if fight and not call.speaker.is_relayed and (unit := _centre(call, fight, who, maps)):
            rows, key = sketch(fight, unit, terrains)
            call.table.speech.draw(call.speaker.nick, rows)
            answer_aside(call, *key, *describe_map("The whole map", fight.rows, terrains))
        elif who:
            sheet = find(who, by_name(maps), "map")
            call.reply(*describe_map(sheet.name, sheet.rows, terrains))
        elif fight:
            call.reply(*describe_map("The map", fight.rows, terrains))
        else:
            call.reply(f"Maps: {series(by_name(maps), most=40) or 'none yet'}. See !help map.")

    def draw(call: Call, name: str, drawing: str) -> None:
        """The GM draws one from a size or from rows, and changes it with wall, cover, start 1 to
        start 4, or a terrain. In rows, # is a wall and + is cover. Play on it with !fight A vs B at
        NAME."""
        _draw(call, name, [one.strip() for one in drawing.split(",") if one.strip()], terrains)

    forms = {"NAME: DRAWING": replying(draw, "draw a map"), "[WHO]": look(show)}
    return declare(
        "map", "Missions", forms, "Yard: 12x8, wall F1-F3 F6-F8, cover D4, start 1 A3-B6"
    )


def _centre(call: Call, fight: MapFight[Any], name: str, maps: list[GridMap]) -> GridUnit | None:
    """The unit that is named, or else the speaker's own, or for a GM the one that is awaited."""
    units = by_name(fight.standing())
    if name:
        is_unit = matching(name, units) and not exact(name, by_name(maps))
        return find(name, units, "unit") if is_unit else None
    return units.get(call.acting.likeliest().name) if call.acting.own() or call.is_gm else None


def _draw(call: Call, name: str, changes: list[str], terrains: Mapping[str, str]) -> None:
    old = call.sheets.shelf.get(GridMap, name)
    marks = {meaning: mark for mark, meaning in {**terrains, **MARKS}.items()}
    marks |= {"walls": marks["wall"], "open": "."}
    rows = old.rows if old else []
    for change in changes:
        if size := _SIZE.fullmatch(fold(change)):
            width = whole_number(size[1], "the width", 2, MAX_SIDE)
            rows = ["." * width] * whole_number(size[2], "the height", 1, MAX_SIDE)
        elif not change[0].isalpha():
            # A phone turns three full stops into one character.
            rows = unicodedata.normalize("NFKC", change).replace("/", " ").split()
        elif rows:
            rows = _marked(rows, fold(change), marks)
        else:
            raise Misuse("A new map starts with its size, such as 12x8, or with its rows.")
    call.sheets.create(replace(old, rows=rows) if old else GridMap(name=name, rows=rows))
    call.reply(*describe_map(name, rows, terrains))


def _marked(rows: list[str], change: str, marks: Mapping[str, str]) -> list[str]:
    """From `wall F1-F3 F6`."""
    what = next((meaning for meaning in marks if change.startswith(f"{meaning} ")), None)
    if what is None:
        raise Refusal(f"In {excerpt(change)}, give {series(marks, 'or')}, and then squares.")
    squares = [list(row) for row in rows]
    for text in re.sub(r" ?(-|\bto\b) ?", "-", change.removeprefix(what)).split():
        area = parse_area(text)
        if not area or not all(0 <= y < len(rows) and x < len(rows[y]) for x, y in area.squares()):
            last = square_name((min(len(rows[0]), MAX_SIDE) - 1, len(rows) - 1))
            raise Refusal(f"{excerpt(text)} is not on the map, which runs from A1 to {last}.")
        for x, y in area.squares():
            squares[y][x] = marks[what]
    return ["".join(row) for row in squares]
