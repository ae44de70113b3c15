"""A mission as it is stored, and as people write it. The core gives every game this kind."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, field, to_builtins
from msgspec.structs import asdict, replace

from ircbot.engine.kernel.awards import Award, Reward, read_reward
from ircbot.engine.kernel.conditions import (
    Condition,
    goal_sentences,
    in_words,
    loss_of_a_foe,
    read_condition,
)
from ircbot.engine.parsing.names import by_name, near_miss
from ircbot.engine.refusal import Refusal
from ircbot.engine.sheets.effects import Effect, effect_sentences
from ircbot.engine.sheets.shelf import FighterSheet, Kind, Sheet, Shelf
from ircbot.text import fold, quoted

Story = Annotated[str, Meta(max_length=800)]
Difficulty = Literal["gentle", "easy", "fair", "hard", "written"]
PLAYERS_SIDE = ("allies", "ally", "players")


class Squad(Struct, omit_defaults=True):
    #: A fighter's id.
    sheet: str
    #: How many numbered copies, or 0 for the one that the sheet describes.
    copies: int = 0
    at: str = ""


class Force(Struct, kw_only=True, omit_defaults=True):
    """With no units, it is just something that is said."""

    side: str = ""
    units: list[Squad] = []
    at: str = ""
    when: Condition = field(default_factory=lambda: Condition("start"))
    say: str = ""
    scales: bool = False
    unsized: bool = False
    hint: bool = False


class Mission(Sheet, kw_only=True):
    """Players see only its name, briefing and goals. Its conditions name fighters by their ids."""

    briefing: str = ""
    at: str = ""
    terrain: str = ""
    difficulty: Difficulty = "fair"
    win: list[Condition] = []
    lose: list[Condition] = []
    reward: Reward | None = None
    next: str = ""
    next_if_lost: str = ""
    won: str = ""
    lost: str = ""
    force: list[Force] = []
    effect: list[Effect] = []


class WrittenForce(Struct, kw_only=True, omit_defaults=True):
    side: str = ""
    units: str = ""
    at: str = ""
    when: str = "start"
    say: Story = ""
    scales: bool = False
    unsized: bool = False
    hint: bool = False


class WrittenMission(Sheet, kw_only=True):
    """In a file or in chat. `missions.building.as_stored` makes a `Mission` of it."""

    briefing: Story = ""
    at: str = ""
    terrain: str = ""
    difficulty: Difficulty = "fair"
    win: list[str] = []
    lose: list[str] = []
    reward: str = ""
    next: str = ""
    next_if_lost: str = ""
    won: Story = ""
    lost: Story = ""
    force: list[WrittenForce] = []
    effect: list[Effect] = []


def as_written(sheet: Sheet, shelf: Shelf) -> Sheet:
    """Every sheet but a mission is stored as it is written."""
    if not isinstance(sheet, Mission):
        return sheet

    def squad(one: Squad) -> str:
        count, place = f"{one.copies} " if one.copies else "", one.at and f" at {one.at}"
        return f"{count}{name_of(one.sheet, shelf)}{place}"

    def force(one: Force) -> WrittenForce:
        texts: dict[str, Any] = {
            "units": ", ".join(map(squad, one.units)),
            "when": str(with_name(one.when, shelf)),
        }
        return WrittenForce(**asdict(one) | texts)

    win, lose = ([str(with_name(one, shelf)) for one in goals] for goals in (sheet.win, sheet.lose))
    prizes = [f"{amount} {name}" for amount, name in sheet.reward.prizes] if sheet.reward else []
    reward = ", ".join(filter(None, (*prizes, sheet.reward.reason if sheet.reward else "")))
    texts: dict[str, Any] = {
        "win": win,
        "lose": lose,
        "reward": reward,
        "force": list(map(force, sheet.force)),
    }
    return WrittenMission(**asdict(sheet) | texts)


def for_sizing(mission: Mission) -> Mission:
    """Without what is `unsized`. A force that scales is always counted."""
    return replace(
        mission,
        force=[one for one in mission.force if one.scales or not one.unsized],
        effect=[one for one in mission.effect if not one.unsized],
    )


def name_of(fighter_id: str, shelf: Shelf) -> str:
    fighter = shelf.with_id(FighterSheet, fighter_id)
    return fighter.name if fighter else fighter_id


def with_name(condition: Condition, shelf: Shelf) -> Condition:
    """As a fight has it."""
    return replace(condition, who=name_of(condition.who, shelf))


def unwritten_sequels(sheet: Sheet, shelf: Shelf) -> list[str]:
    """A sentence for each mission that it leads to, and that may be a slip of the pen."""
    names = (sheet.next, sheet.next_if_lost) if isinstance(sheet, Mission) else ()
    remarks = []
    for name in (one for one in dict.fromkeys(names) if one and not shelf.get(Mission, one)):
        near = near_miss(name, by_name(shelf.all(Mission)).keys() - {sheet.name}, 0.8)
        hint = f" Did you mean {near}?" if near else ""
        remarks.append(f"{sheet.name} leads to {name}, which is not written yet.{hint}")
    return remarks


def _describe(mission: Mission, shelf: Shelf) -> list[str]:
    briefing = quoted(mission.briefing) if mission.briefing else "No briefing."
    goals = (
        [in_words(with_name(one, shelf)) for one in way] for way in (mission.win, mission.lose)
    )
    spares_a_foe = bool(loss_of_a_foe(mission.lose, _only_foes(mission)))
    return [
        f"{mission.name}: {briefing}",
        *goal_sentences(*goals, spares_a_foe=spares_a_foe),
        *effect_sentences(mission.effect),
    ]


def _only_foes(mission: Mission) -> set[str]:
    """The ids of the fighters whom it fields against the players, and never beside them."""
    foes, allies = set[str](), set[str]()
    for force in mission.force:
        side = allies if fold(force.side) in PLAYERS_SIDE else foes
        side.update(squad.sheet for squad in force.units)
    return foes - allies


def _needs(kinds: Sequence[Kind[Any]], mission: Mission, shelf: Shelf) -> list[Sheet]:
    conditions = (*mission.win, *mission.lose, *(force.when for force in mission.force))
    ids = [
        *(one.sheet for force in mission.force for one in force.units),
        *(one.who for one in conditions),
    ]
    needed: list[Sheet | None] = [shelf.with_id(FighterSheet, one) for one in dict.fromkeys(ids)]
    needed += (shelf.get(Mission, name) for name in (mission.next, mission.next_if_lost))
    needed += (
        shelf.get(kind.type, mission.at)
        for kind in kinds
        if not issubclass(kind.type, FighterSheet)
    )
    return [one for one in needed if one and one is not mission]


def _to_version_2(awards: Sequence[Award], mission: dict[str, Any]) -> dict[str, Any]:
    """Version 1 was a `WrittenMission`, tidied. Every id was then a folded name."""
    for way in ("win", "lose"):
        mission[way] = [to_builtins(read_condition(text)) for text in mission.get(way, ())]
    for force in mission.get("force", ()):
        force["when"] = to_builtins(read_condition(force.get("when", "start")))
        items = re.findall(r"(?:([0-9]+) )?(\S.*?)(?: at (.+?))?(?:, |$)", force.get("units", ""))
        force["units"] = [
            {"sheet": fold(name), "copies": int(n or 0), "at": at} for n, name, at in items
        ]
    first, _, caption = (text := mission.pop("reward", "")).partition(",")
    for prizes, reason in ((first, caption), (text, "")):
        with suppress(Refusal):  # A caption may look like a mistyped award.
            reward = read_reward(prizes, awards)
            mission["reward"] = to_builtins(replace(reward, reason=reason.strip() or reward.reason))
    return mission


def mission_kind(others: Sequence[Kind[Any]], awards: Sequence[Award]) -> Kind[Mission]:
    """It has no `check`, since that takes the whole game: see `missions.building.check_sheet`."""
    return Kind(
        name="mission",
        type=Mission,
        written=WrittenMission,
        describe=_describe,
        needs=partial(_needs, others),
        aliases={"forces": "force", "unit": "units", "effects": "effect"},
        upgrades=(partial(_to_version_2, awards),),
    )
