"""Reads sheet files, and writes TOML that reads back the same."""

import io
import json
import logging
import re
import tomllib
from collections.abc import Callable, Iterator, Mapping, Sequence
from importlib.resources.abc import Traversable
from itertools import islice
from pathlib import Path, PurePath
from typing import Any, NamedTuple

import msgspec
import tomli_w

from ircbot.engine import FighterSheet, Refusal, Rules, Shelf, by_name, exact, unknown
from ircbot.engine.kernel.game import AnyGame
from ircbot.engine.sheets.fields import field_key
from ircbot.engine.sheets.shelf import Flaw, Kind, Sheet
from ircbot.sheets.library import read_sheet
from ircbot.sheets.roster import read_roster
from ircbot.text import channel_name, excerpt

MAX_FILE_BYTES = 2_000_000
MAX_SHEETS = 10_000
#: The time that TOML's parser takes over a dotted key grows as the square of its parts.
MAX_KEY_PARTS = 32
_KEY_PART = r"""[\w-]++|"(?:[^"\\\n]|\\.)*+"|\'[^'\n]*+\'"""
_LONG_KEY = re.compile(rf"(?:\.[ \t]*+(?:{_KEY_PART})[ \t]*+){{{MAX_KEY_PARTS}}}")
#: A line that is a heading, or that gives a key its value. A spreadsheet's `sep=;` is neither.
_TOML = re.compile(r'^[ \t]*+(?:\[\[|[\w."-]++ *+=(?![,;\t]))', re.MULTILINE)
_JSON = re.compile(r"[\ufeff\s\[]*+\{")
_ROSTERS = (".csv", ".tsv")
_WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods", ".numbers")
_log = logging.getLogger(__name__)


class Placed(NamedTuple):
    """A sheet, its game, and the channel that owns it ("" for the library)."""

    game: AnyGame
    sheet: Sheet
    channel: str
    #: Where it was read, for messages.
    origin: str = ""
    #: The keys that its file has for it. A row of a roster says nothing of any others.
    stated: frozenset[str] = frozenset()
    is_row: bool = False
    #: The digest that it had when it was downloaded, or "".
    downloaded: str = ""

    @property
    def label(self) -> str:
        owner = f" for {self.channel}" if self.channel else ""
        return f"{self.game.id} {self.game.kind_of(self.sheet).name} {self.sheet.name}{owner}"


class Upload(NamedTuple):
    """A file that is on no disk."""

    name: str
    data: bytes
    #: What messages call it, if not by its name.
    called: str = ""

    def __str__(self) -> str:
        return self.called or self.name

    def open(self, mode: str) -> io.BytesIO:
        return io.BytesIO(self.data)


File = Traversable | Upload


class BadSheets(Refusal):
    def __init__(self, problems: Sequence[str]) -> None:
        super().__init__("\n".join(problems))
        self.problems = list(problems)


def pasted(text: str) -> Upload:
    """It has no suffix to say what it is, so its look does."""
    suffix = "json" if _JSON.match(text) else "toml" if _TOML.search(text) else "csv"
    return Upload(f"pasted.{suffix}", text.encode(), "The box")


def read_files(
    paths: Sequence[File],
    games: Mapping[str, AnyGame],
    game: str = "",
    warn: Callable[[str], None] = _log.warning,
) -> list[Placed]:
    """Every sheet in the files, or every problem with them. `game` is for files that name none."""
    sheets, problems = [], []
    for path in paths:
        try:
            entries = list(islice(_entries(path, games, game, warn), MAX_SHEETS + 1))
            if len(entries) > MAX_SHEETS:
                raise Refusal(f"A file holds at most {MAX_SHEETS:,} sheets.")
        except Refusal as refusal:
            problems.append(f"{path}: {refusal}")
            continue
        for label, heading, fields in entries:
            try:
                is_row = _suffix(path) in _ROSTERS
                sheets.append(_place(heading, fields, games, f"{path}: {label}", is_row=is_row))
            except Refusal as refusal:
                problems.append(f"{path}: {label}: {refusal}")
    if problems:
        raise BadSheets(problems)
    return sheets


def read_rivals(game: AnyGame, rules: Rules) -> list[tuple[FighterSheet, Shelf]]:
    """The samples that a build is tried against, as they come with the game."""
    shelf = Shelf((one.sheet for one in _read_own(game, game.samples)), rules)
    return [(shelf.require(game.fighter.type, n, "rivals"), shelf) for n in game.workshop.rivals]


def read_samples(game: AnyGame) -> list[Placed]:
    """With its missions."""
    return _read_own(game, game.samples, game.missions)


def _read_own(game: AnyGame, *given: Traversable | str | None) -> list[Placed]:
    files = [Path(file) if isinstance(file, str) else file for file in given if file]
    return read_files(files, {game.id: game}, game.id)


def write_toml(sheets: Sequence[Placed]) -> str:
    games = {placed.game.id for placed in sheets}
    document: dict[str, Any] = {"game": min(games)} if len(games) == 1 else {}
    for game, sheet, channel, _, stated, _, downloaded in sheets:
        marks = {
            "game": game.id if len(games) > 1 else "",
            "channel": channel,
            "downloaded": downloaded,
        }
        fields = {"name": sheet.name} | {
            key: mark for key, mark in marks.items() if mark or key in stated
        }
        fields |= msgspec.to_builtins(sheet)
        document.setdefault(game.kind_of(sheet).name, []).append(fields)
    return tomli_w.dumps(document)


def _entries(
    path: File, games: Mapping[str, AnyGame], game: str, warn: Callable[[str], None]
) -> Iterator[tuple[str, str, dict[str, Any]]]:
    """A label, the heading and the fields of each sheet in a file."""
    text = _read_text(path)
    if _suffix(path) in _ROSTERS:
        roster_game = _game(game or next(iter(games), ""), games)
        for line, fields in read_roster(text, roster_game.fighter, lambda w: warn(f"{path}: {w}")):
            heading = roster_game.fighter.name
            label = f"line {line}, {_label(heading, fields, line)}"
            yield label, heading, {"game": roster_game.id} | fields
        return
    document = _parse(text, _suffix(path))
    game = _pop(document, "game") or game
    if not document:
        raise Refusal("It holds no sheets.")
    for heading, entries in document.items():
        for number, fields in enumerate(entries if isinstance(entries, list) else [entries], 1):
            if not isinstance(fields, dict):
                raise Flaw(heading, "This is outside any sheet. Put it under a [[heading]].")
            fields["game"] = _pop(fields, "game") or game
            yield _label(heading, fields, number), heading, fields


def _suffix(path: File) -> str:
    return PurePath(path.name).suffix.lower()


def _read_text(path: File) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
        if _suffix(path) in _WORKBOOKS or data.startswith(b"PK\x03\x04"):  # One may be renamed.
            raise Refusal("It is in a spreadsheet program's own format. Save it as CSV.")
        if len(data) > MAX_FILE_BYTES:
            raise Refusal(f"A file holds at most {MAX_FILE_BYTES:,} bytes.")
        return data.decode("utf-8-sig").replace("\r\n", "\n").replace("\r", "\n")
    except OSError as error:
        raise Refusal(f"It cannot be read: {error.strerror}.") from error
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise Refusal(f"Line {line} is not UTF-8 text. Save the file as UTF-8.") from error


def _parse(text: str, suffix: str) -> dict[str, Any]:
    language = "JSON" if suffix == ".json" else "TOML"
    if language == "TOML" and (key := _LONG_KEY.search(text)):
        line = text.count("\n", 0, key.start()) + 1
        raise Refusal(f"Line {line} has a key of more than {MAX_KEY_PARTS} parts, the limit.")
    try:
        document = (
            json.loads(text, object_pairs_hook=_no_repeats)
            if language == "JSON"
            else tomllib.loads(text)
        )
    except (ValueError, RecursionError) as error:
        raise Refusal(f"It is not valid {language}: {error}") from error
    if not isinstance(document, dict):
        raise Refusal('It must be one object, such as {"game": ..., "pilot": [...]}.')
    return document


def _no_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    table: dict[str, Any] = {}
    for key, value in pairs:
        if key in table:
            raise ValueError(f"the key {excerpt(key)} is given twice")
        table[key] = value
    return table


def _place(
    heading: str, fields: dict[str, Any], games: Mapping[str, AnyGame], origin: str, *, is_row: bool
) -> Placed:
    game = _game(_pop(fields, "game"), games)
    stated = {field_key(key) for key, value in fields.items() if value is not None}
    channel, downloaded = _pop(fields, "channel"), _pop(fields, "downloaded")
    kinds: dict[str, Kind[Any]] = by_name(game.kinds)
    kind = exact(heading, kinds) or exact(field_key(heading).removesuffix("s"), kinds)
    if kind is None:
        raise Refusal(unknown(heading, kinds, f"kind of {game.title} sheet"))
    sheet = read_sheet(kind.read_row(fields) if is_row else fields, kind)
    try:
        keys = frozenset(stated | {kind.aliases.get(key, key) for key in stated})
        return Placed(
            game, sheet, channel and channel_name(channel), origin, keys, is_row, downloaded
        )
    except ValueError as error:
        raise Flaw("channel", str(error)) from error


def _game(name: str, games: Mapping[str, AnyGame]) -> AnyGame:
    if (game := exact(name, games)) is None:
        raise Flaw("game", unknown(name, games, "game"))
    return game


def _pop(table: dict[str, Any], key: str) -> str:
    values = [table.pop(written) for written in list(table) if field_key(written) == key]
    return str(values[-1] or "").strip() if values else ""


def _label(heading: str, fields: dict[str, Any], number: int) -> str:
    name = exact("name", fields)
    return f"{field_key(heading)} {excerpt(name) if isinstance(name, str) else number}"
