"""A sheet from a file, beside the stored one of its name: what its author meant to change."""

import hashlib
from collections.abc import Iterable, Sequence
from typing import TypeVar

import msgspec
from msgspec import structs

from ircbot.engine.kernel.game import AnyGame
from ircbot.engine.kernel.mission_sheet import Mission, WrittenMission, as_written
from ircbot.engine.missions.building import as_stored, check_sheet
from ircbot.engine.refusal import Refusal
from ircbot.engine.sheets.shelf import GM_FIELDS, Sheet, Shelf
from ircbot.sheets.files import BadSheets, Placed
from ircbot.sheets.secrets import id_of

S = TypeVar("S", bound=Sheet)


def digest(sheet: Sheet) -> str:
    return hashlib.sha256(msgspec.json.encode(sheet, order="sorted")).hexdigest()[:10]


def merged(base: S, edited: S, now: S) -> tuple[S, list[str]]:
    """`now` with the edits that were made to `base`; and the fields that both have changed."""
    was = structs.asdict(base)
    edits = {name: value for name, value in structs.asdict(edited).items() if value != was[name]}
    clashes = [name for name in edits if getattr(now, name) != was[name]]
    return structs.replace(now, **edits), clashes


def stored_one(given: Placed, shelf: Shelf) -> Sheet | None:
    return shelf.get(given.game.kind_of(given.sheet).type, given.sheet.name)


def has_changed_since(given: Placed, shelf: Shelf) -> bool:
    """Whether the stored sheet is neither as it was downloaded nor as the file now has it."""
    if not given.downloaded or not (stored := stored_one(given, shelf)):
        return False
    return digest(as_written(stored, shelf)) not in (given.downloaded, digest(given.sheet))


def completed(given: Placed, shelf: Shelf) -> Placed:
    """With what its file leaves unsaid: the GM's fields, and for a row every missing column."""
    if not (old := stored_one(given, shelf)):
        return given
    unsaid = (f.name for f in structs.fields(given.sheet) if f.encode_name not in given.stated)
    kept = {name: getattr(old, name) for name in unsaid if given.is_row or name in GM_FIELDS}
    return given._replace(sheet=structs.replace(given.sheet, **kept))


def rebased(
    given: Placed, shelf: Shelf, versions: Iterable[Sheet]
) -> tuple[Placed, list[str] | None]:
    """Its edits since it was downloaded, made to the stored sheet; and the fields that clash.

    Those are None if it is of no version that is kept.
    """
    bases = (as_written(one, shelf) for one in (versions if given.downloaded else ()))
    base = next((one for one in bases if digest(one) == given.downloaded), None)
    old = stored_one(given, shelf)
    if not old or not base:
        return completed(given, shelf), None
    unsaid = {name: getattr(base, name) for name in GM_FIELDS if name not in given.stated}
    now = as_written(old, shelf)
    sheet, both = merged(base, structs.replace(given.sheet, **unsaid), now)
    clashes = [name for name in both if getattr(sheet, name) != getattr(now, name)]
    return given._replace(sheet=sheet), clashes


def on_trial(sheets: Sequence[Placed], shelf: Shelf) -> Shelf:
    """The shelf with them on it. Of a mission, there is as yet only its name."""
    return shelf.plus(
        Mission(name=sheet.name, secret=sheet.secret)
        if isinstance(sheet, WrittenMission)
        else sheet
        for _, sheet, *_ in sheets
    )


def check_order(placed: Placed) -> int:
    """A kind comes after those that it can need."""
    return placed.game.kinds.index(placed.game.kind_of(placed.sheet))


def checked(game: AnyGame, sheets: Sequence[Placed], shelf: Shelf) -> list[Placed]:
    """As they would be stored. It refuses unless they are legal together with the shelf's."""
    trial, problems, first_seen = on_trial(sheets, shelf), [], dict[object, int]()
    done = list(sheets)
    for place, given in sorted(enumerate(sheets), key=lambda pair: check_order(pair[1])):
        try:
            if (first := first_seen.setdefault(id_of(given.sheet), place)) != place:
                raise Refusal(f"name: It is also at {sheets[first].origin}.")
            sheet = as_stored(game, given.sheet, trial)
            check_sheet(game, sheet, trial, is_the_gms_own=sheet.secret is True)
            done[place] = given._replace(sheet=sheet)
        except Refusal as refusal:
            problems.append(f"{given.origin}: {refusal}")
    if problems:
        raise BadSheets(problems)
    return done
