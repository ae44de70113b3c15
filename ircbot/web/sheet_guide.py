"""What the prep page teaches of a game's sheets. It is all derived, so it cannot go stale."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec import inspect as types
from msgspec.structs import replace

from ircbot.engine import Sheet, Shelf
from ircbot.engine.kernel.conditions import FORMS
from ircbot.engine.kernel.game import AnyGame
from ircbot.engine.kernel.mission_sheet import WrittenForce, WrittenMission
from ircbot.engine.sheets.changes import form_of, plain_type, referring_to
from ircbot.sheets.files import Placed, read_samples, write_toml
from ircbot.text import series

_FOE = "Marauder"
_IN_WORDS = {
    types.IntType: "a number",
    types.BoolType: "true or false",
    types.StructType: "a table",
}


class Field(NamedTuple):
    name: str
    is_required: bool
    takes: str


class Guide(NamedTuple):
    #: TOML that loads as it is, or "" for a game with no samples.
    example: str
    #: Those that a spreadsheet of fighters must have.
    columns: list[str]
    #: For each kind: its heading in a file and those of the tables in it, each with its fields.
    kinds: dict[str, dict[str, list[Field]]]
    conditions: str = FORMS


def guide_to(game: AnyGame) -> Guide:
    kinds = {kind.name: dict(_tables(kind.name, form_of(kind))) for kind in game.kinds[::-1]}
    filled_in = game.fighter.read_row({})
    required = (one.encode_name for one in form_of(game.fighter).fields if one.required)
    return Guide(_example(game), [name for name in required if name not in filled_in], kinds)


def _example(game: AnyGame) -> str:
    """The shortest sample under a new name, as a secret foe, and a mission against two of it."""
    shelf = Shelf((one.sheet for one in read_samples(game)), game.rules({}))
    ready = (one for one in shelf.all(game.fighter.type) if game.is_ready(one, shelf))
    force = WrittenForce(side="foes", units=f"2 {_FOE}", scales=True)
    briefing = "They have come for the depot. Drive them off before dawn."
    mission = WrittenMission(name="Night Raid", briefing=briefing, lose=["round 9"], force=[force])
    files = (
        write_toml([Placed(game, one, "") for one in (mission, *_renamed(game, sample, shelf))])
        for sample in ready
        if not sample.secret
    )
    return min(files, key=len, default="")


def _renamed(game: AnyGame, sample: Sheet, shelf: Shelf) -> list[Sheet]:
    fighter, needed = replace(sample, name=_FOE, secret=True), []
    for old in game.fighter.needs(sample, shelf):
        needed.append(replace(old, name=f"{_FOE} {game.kind_of(old).name}"))
        fighter = referring_to(needed[-1], old, fighter)
    return [fighter, *needed]


def _tables(heading: str, form: types.StructType) -> Iterator[tuple[str, list[Field]]]:
    yield heading, [Field(one.encode_name, one.required, _takes(one.type)) for one in form.fields]
    for field in form.fields:
        inner = plain_type(field.type)
        inner = plain_type(inner.item_type) if isinstance(inner, types.ListType) else inner
        # A sheet inside another, such as a prize, is listed as a kind of its own.
        if isinstance(inner, types.StructType) and not issubclass(inner.cls, Sheet):
            yield from _tables(f"{heading}.{field.encode_name}", inner)


def _takes(kind: types.Type) -> str:
    match kind := plain_type(kind):
        case types.IntType(ge=int(low), le=int(high)):
            return f"{low:,} to {high:,}"
        case types.LiteralType():
            return series((str(one) for one in kind.values if one != ""), "or")
        case types.ListType():
            return f"a list, in which each is {_takes(kind.item_type)}"
        case types.DictType():
            is_fixed = isinstance(kind.key_type, types.LiteralType)
            keys = _takes(kind.key_type) if is_fixed else "each name"
            return f"a table, with {_takes(kind.value_type)} for {keys}"
    return _IN_WORDS.get(type(kind), "text")
