"""Reads a game's content for seasons, over that which all games share."""

import tomllib
from functools import reduce
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Any, NamedTuple

from ircbot.campaign.seasons.content import Content
from ircbot.engine import Refusal, Sheet, Shelf, read_fields
from ircbot.engine.kernel.game import AnyGame
from ircbot.engine.refusal import GameFault

_SHARED = files("ircbot.campaign").joinpath("data")
_FACTORS = ("twist", "holding", "boon", "bane")
_loaded: dict[int, tuple[AnyGame, "Library"]] = {}


class Library(NamedTuple):
    content: Content
    #: The foes before any growth, the maps and the prizes. None is on a table's shelf.
    shelf: Shelf
    #: The foes that have been built so far, by name and rank.
    built: dict[tuple[str, int], list[Sheet]]


def library_of(game: AnyGame) -> Library:
    if not game.seasons:
        raise Refusal(f"{game.title} has no seasons.")
    if id(game) not in _loaded:  # The game is kept too, so that its id is never another's.
        try:
            _loaded[id(game)] = game, _read(game, game.seasons.folder)
        except (Refusal, OSError) as error:
            raise GameFault(game.id, f"Its seasons cannot be read. {error}") from error
    return _loaded[id(game)][1]


def _read(game: AnyGame, folder: Traversable) -> Library:
    own, shelf = _merged(folder), Shelf((), game.rules({}))
    for kind in game.kinds:
        for fields in own.pop(kind.name, ()):
            try:
                shelf.put(sheet := read_fields(fields, kind.form, kind.aliases))
                kind.check(sheet, shelf)
            except Refusal as refusal:
                raise Refusal(f"{kind.name} {fields.get('name')}: {refusal}") from None
    shared = _merged(_SHARED)
    for factor in (one for key in _FACTORS for one in shared[key]):
        for effect in factor.get("effect", ()):
            effect["rolls"] = {roll: n * own.get("scale", 1) for roll, n in effect["rolls"].items()}
    return Library(read_fields(_over(shared, own), Content), shelf, {})


def _merged(folder: Traversable) -> dict[str, Any]:
    paths = sorted((one for one in folder.iterdir() if one.name.endswith(".toml")), key=str)
    return reduce(_over, map(_parsed, paths), {})


def _parsed(path: Traversable) -> dict[str, Any]:
    try:
        return tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except ValueError as error:
        raise Refusal(f"{path.name}: {error}") from None


def _over(under: dict[str, Any], over: dict[str, Any]) -> dict[str, Any]:
    """Lists are joined, and a later entry takes the place of one that has its name."""
    merged = under | over
    for key in (key for key in under.keys() & over.keys() if isinstance(over[key], list)):
        merged[key] = list({one.get("name"): one for one in (*under[key], *over[key])}.values())
    return merged
