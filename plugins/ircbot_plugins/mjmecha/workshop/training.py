"""What `!spend`, `!train`, `!prototype` and `!choose` do to a pilot."""

import re
from contextlib import suppress

from msgspec.structs import replace

from ircbot.engine import (
    Arguments,
    Bench,
    Dice,
    Misuse,
    Refusal,
    find_word,
    fold,
    keyboard,
    whole_number,
)
from ircbot_plugins.mjmecha.sheets import growth, hangar
from ircbot_plugins.mjmecha.sheets.lifepaths import RANDOM
from ircbot_plugins.mjmecha.sheets.paths import path_of
from ircbot_plugins.mjmecha.sheets.types import STATS, Growth, Pilot

_UNDO = ("undo", "back")
_NOT_FROM_THE_PATH = (
    "mecha", "player", "secret", "gm_notes", "notes", "mook", "unlimited", "actions", "salvaged",
    "prizes",
)  # fmt: skip
_SPENDING = re.compile(r"([+-]?[0-9]*)\s*([a-z]+)\s*([+-]?[0-9]*)")


def spend(bench: Bench, text: str, dice: Dice) -> None:
    pilot = _with_something_chosen(bench, text)
    if fold(text) == RANDOM:
        growth.spend_at_random(pilot, dice)
    elif fold(text) in _UNDO:
        bench.require_no_fights()
        for on in list(pilot.growth.spent if pilot.growth else ()):
            growth.take_back(pilot, on)
    else:
        for item in Arguments(text).items():
            _spend_on(bench, item)


def train(bench: Bench, text: str, dice: Dice) -> None:
    pilot, styles = _with_something_chosen(bench, text), hangar.styles(bench.shelf)
    if fold(text) == RANDOM:
        growth.train_at_random(pilot, styles, dice)
    elif fold(text) in _UNDO:
        bench.require_no_fights()
        growth.untrain(pilot)
    else:
        for name in map(keyboard, Arguments(text).items()):
            if name.startswith("-"):
                bench.require_no_fights()
                growth.untrain_one(pilot, name.removeprefix("-"))
            else:
                growth.train(pilot, name, styles)


def prototype(bench: Bench, text: str, dice: Dice) -> None:
    growth.choose_prototype(_with_something_chosen(bench, text), text)


def choose(bench: Bench, text: str, dice: Dice) -> None:
    """The pilot is made afresh. What was spent is spent again, as far as it still can be."""
    old: Pilot = bench.fighter
    bench.require_no_fights()
    if bench.has_awards or not (path := path_of(old)):
        why = "has had an award, so the lifepath" if bench.has_awards else "has a past that"
        raise Refusal(f"{old.name} {why} cannot be changed. Make another pilot with !new.")
    for item in Arguments(text).items():
        path.choose(item)
    pilot = replace(
        path.walk().pilot(old.name, bench.shelf.rules),
        **{kept: getattr(old, kept) for kept in _NOT_FROM_THE_PATH},
    )
    spent, styles = old.growth or Growth(), hangar.styles(bench.shelf)
    for on in spent.spent:
        with suppress(Refusal):
            growth.spend(pilot, on)
    for name in filter(None, (one.chosen for one in spent.specialties)):
        with suppress(Refusal):
            growth.train(pilot, name, styles)
    bench.put(pilot)


def _with_something_chosen(bench: Bench, text: str) -> Pilot:
    pilot: Pilot = bench.fighter
    if not fold(text):
        raise Misuse(growth.still_to_spend(pilot) or f"{pilot.name} has nothing left to choose.")
    return pilot


def _spend_on(bench: Bench, item: str) -> None:
    if not (match := _SPENDING.fullmatch(fold(keyboard(item)))):
        raise Misuse("Give a stat and a number.")
    on, typed = find_word(match[2], (*STATS, growth.MBP), "stat"), match[1] or match[3] or "1"
    if typed.startswith("-"):
        bench.require_no_fights()
    for _ in range(whole_number(typed.lstrip("+-") or "1", "the points", 1, 24)):
        (growth.take_back if typed.startswith("-") else growth.spend)(bench.fighter, on)
