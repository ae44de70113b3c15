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
_MOST_FOOTERS = 100


def read_roster(
    text: str, kind: Kind[Any], warn: Callable[[str], None]
) -> Iterator[tuple[int, dict[str, str | None]]]:
    """The line number and cells of each row under the header. Rows above it are titles."""
    header, rows = _under_header(text, kind)
    unused = _unused(header, kind)
    if twice := next((k for k in header if k and k not in unused and header.count(k) > 1), None):
        raise Refusal(f"Two columns are headed {excerpt(twice)}.")
    name_column, is_cut_short = header.index("name"), len(rows) == MAX_ROWS + _MOST_FOOTERS
    while rows and field_key("".join(rows[-1][1][name_column : name_column + 1])) in _FOOTERS:
        rows.pop()
    if len(rows) > MAX_ROWS or is_cut_short:
        raise Refusal(f"It has more than {MAX_ROWS:,} rows under its header, the limit.")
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
    lines = [*io.StringIO(text), "\n"]  # So that an open quote always runs over a line's end.
    for delimiter in ",;\t":
        rows = _rows(lines, delimiter)
        for _, cells in islice(rows, MAX_ROWS):
            keys = [kind.aliases.get(key, key) for key in map(field_key, cells)]
            if "name" in keys and len(list(filter(None, keys))) > 1:
                return keys, list(islice(_closed(rows, lines, delimiter), MAX_ROWS + _MOST_FOOTERS))
    raise Refusal('No row is a header: one column must be headed "name", beside the others.')


def _rows(lines: list[str], delimiter: str) -> Iterator[tuple[range, list[str]]]:
    """Each that has anything in it, with the numbers of its lines."""
    reader, first = csv.reader(lines, delimiter=delimiter, skipinitialspace=True), 1
    try:
        for cells in reader:
            if filled := _filled(cells, first):
                yield range(first, reader.line_num + 1), filled
            first = reader.line_num + 1
    except csv.Error as error:
        raise Refusal(f"Line {first} has a cell that is too long. Is a quote left open?") from error


def _closed(
    rows: Iterator[tuple[range, list[str]]], lines: list[str], delimiter: str
) -> Iterator[Row]:
    """A quote that is left open would swallow the rows after it. Other stray quotes do no harm."""
    for numbers, cells in rows:
        if len(numbers) > 1 and not _is_one_row(lines[numbers[0] - 1 : numbers[-1]], delimiter):
            raise Refusal(f"Line {numbers[0]} opens a quote that is not closed.")
        yield numbers[0], cells


def _is_one_row(lines: list[str], delimiter: str) -> bool:
    """A later row's inch mark, as in `12"`, closes a quote too. So no line may look like a row."""
    try:
        (cells,) = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    except csv.Error:
        return False
    later = (line.split(delimiter) for cell in cells for line in cell.splitlines()[1:])
    return not any(len(one) >= len(cells) and any(map(str.isdecimal, one)) for one in later)


def _filled(cells: list[str], line: int) -> list[str]:
    """Without the empty columns that a spreadsheet may add on the right."""
    while cells and not cells[-1].strip():
        cells.pop()
    if len(cells) > MAX_COLUMNS:
        raise Refusal(f"Line {line} has {len(cells):,} columns, and the limit is {MAX_COLUMNS:,}.")
    return [cell.strip() for cell in cells]
