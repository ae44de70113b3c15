"""A mission as it is written and stored. The core gives every game this kind of sheet."""

import re
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from ircbot.engine.kernel.conditions import goal_sentences, in_words, read_condition
from ircbot.engine.sheets.shelf import FighterSheet, Kind, Sheet, Shelf
from ircbot.text import fold, quoted

Story = Annotated[str, Meta(max_length=800)]
#: One item of a force's `units`, once it has been checked: a count, a name and a place.
_ENTRANT = re.compile(r"([0-9]+ )?(.+?)( at .+)?")


class Force(Struct, kw_only=True, omit_defaults=True):
    """With no units, it is just something that is said."""

    side: str = ""
    units: str = ""
    at: str = ""
    when: str = "start"
    say: Story = ""
    scales: bool = False


class Mission(Sheet, kw_only=True):
    """Players see only its name, briefing and goals."""

    briefing: Story = ""
    at: str = ""
    win: list[str] = []
    lose: list[str] = []
    reward: str = ""
    next: str = ""
    next_if_lost: str = ""
    won: Story = ""
    lost: Story = ""
    force: list[Force] = []


def fighters_in(mission: Mission) -> set[str]:
    """The names in its forces and its conditions."""
    items = (item for force in mission.force for item in force.units.split(", "))
    conditions = (*mission.win, *mission.lose, *(force.when for force in mission.force))
    fielded = {match[2] for match in map(_ENTRANT.fullmatch, items) if match}
    return {*map(fold, fielded), *(read_condition(text).who for text in conditions)}


def with_fighter_renamed(mission: Mission, old: str, new: str) -> Mission:
    def renamed(text: str) -> str:
        before = r"(^|, )([0-9]+ )?"
        after = r"(?=$|, | (?:at|out|hurt|reach|reaches|escapes?)\b)"
        return re.sub(before + re.escape(old) + after, lambda m: m[1] + (m[2] or "") + new, text)

    forces = [
        replace(one, units=renamed(one.units), when=renamed(one.when)) for one in mission.force
    ]
    win, lose = (list(map(renamed, goals)) for goals in (mission.win, mission.lose))
    return replace(mission, win=win, lose=lose, force=forces)


def _describe(mission: Mission, shelf: Shelf) -> list[str]:
    briefing = quoted(mission.briefing) if mission.briefing else "No briefing."
    goals = ([in_words(text) for text in texts] for texts in (mission.win, mission.lose))
    return [f"{mission.name}: {briefing}", *goal_sentences(*goals)]


def _needs(mission: Mission, shelf: Shelf) -> list[Sheet]:
    fighters = fighters_in(mission)

    def is_needed(sheet: Sheet) -> bool:
        if isinstance(sheet, FighterSheet):
            return fold(sheet.name) in fighters
        is_mission = isinstance(sheet, Mission)
        names = (mission.next, mission.next_if_lost) if is_mission else (mission.at,)
        return sheet is not mission and fold(sheet.name) in map(fold, names)

    return list(filter(is_needed, shelf.all(Sheet)))


#: It has no `check`, since that takes the whole game: see `missions.building.check_sheet`.
MISSION_KIND = Kind(
    name="mission",
    type=Mission,
    describe=_describe,
    needs=_needs,
    aliases={"forces": "force", "unit": "units"},
)
