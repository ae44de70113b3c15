"""Reads a spreadsheet's CSV, with one fighter in each row."""

import csv
import io
from collections.abc import Callable, Iterator
from itertools import islice, zip_longest
from typing import Any

import msgspec

from ircbot.engine import Kind, Refusal, near_miss
from ircbot.engine.sheets.fields import field_key
from ircbot.text import excerpt, series

Row = tuple[int, list[str]]

MAX_COLUMNS, MAX_ROWS = 1000, 10_000

#: What the rows are called in which a spreadsheet sums up those above.
_FOOTERS = {"total", "totals", "grand_total", "sum", "average", "mean"}


def read_roster(
    text: str, kind: Kind[Any], warn: Callable[[str], None]
) -> Iterator[tuple[int, dict[str, str | None]]]:
    """The line number and cells of each row under the header. Rows above it are titles."""
    header, rows = _under_header(text, kind)
    unused = _unused(header, kind)
    if twice := next((k for k in header if k and k not in unused and header.count(k) > 1), None):
        raise Refusal(f"Two columns are headed {excerpt(twice)}.")
    name_column = header.index("name")
    while rows and field_key("".join(rows[-1][1][name_column : name_column + 1])) in _FOOTERS:
        rows.pop()
    if not rows:
        raise Refusal("It has a header, and no rows under it.")
    if unused:
        warn(f"No {kind.name} has such a field, so these columns were not used: {series(unused)}.")
    for line, cells in rows:
        filled = [(key, cell) for key, cell in zip_longest(header, cells) if cell]
        if stray := next((cell for key, cell in filled if not key), None):
            raise Refusal(f"Line {line} has {excerpt(stray)} in a column with no heading.")
        row: dict[str, str | None] = {key: None for key in header if key} | dict(filled)
        yield line, {key: cell for key, cell in row.items() if key not in unused}


def _unused(header: list[str], kind: Kind[Any]) -> list[str]:
    """One that is nearly a field's name is more likely a typo, and is refused later."""
    fields = [field.encode_name for field in msgspec.structs.fields(kind.type)]
    known = (*fields, *kind.aliases, "game", "channel")
    others = (key for key in dict.fromkeys(header) if key and key not in known)
    return [key for key in others if not near_miss(key, known, 0.8)]


def _under_header(text: str, kind: Kind[Any]) -> tuple[list[str], list[Row]]:
    """The header is the first row with a name column and another, and it tells the separator."""
    for delimiter in ",;\t":
        rows = _rows(text, delimiter)
        for position, (_, cells) in enumerate(rows):
            keys = [kind.aliases.get(key, key) for key in map(field_key, cells)]
            if "name" in keys and len(list(filter(None, keys))) > 1:
                return keys, rows[position + 1 :]
    raise Refusal('No row is a header: one column must be headed "name", beside the others.')


def _rows(text: str, delimiter: str) -> list[Row]:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    try:
        filled = islice(filter(any, reader), MAX_ROWS + 1)
        rows = [(reader.line_num, _filled(cells, reader.line_num)) for cells in filled]
    except csv.Error as error:
        raise Refusal(f"Line {reader.line_num} is not valid CSV: {error}.") from error
    if len(rows) > MAX_ROWS:
        raise Refusal(f"It has more than {MAX_ROWS:,} rows, the limit.")
    return [(line, cells) for line, cells in rows if cells]


def _filled(cells: list[str], line: int) -> list[str]:
    """Without the empty columns that a spreadsheet may add on the right."""
    while cells and not cells[-1].strip():
        cells.pop()
    if len(cells) > MAX_COLUMNS:
        raise Refusal(f"Line {line} has {len(cells):,} columns, and the limit is {MAX_COLUMNS:,}.")
    return [cell.strip() for cell in cells]
