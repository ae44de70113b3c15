"""Splits the text of a random table into its entries, as people type it or paste it from a book.

A paste may reach us in one line with its breaks turned to spaces, or a row to a line.
"""

import re
from itertools import accumulate, pairwise
from typing import NamedTuple

from ircbot.engine import Refusal, excerpt, keyboard

_NUMBERS = (
    r"(?P<low>[0-9]{1,4})(?![0-9]|[,.][0-9])"
    r"(?:(?:-|\s-\s|\s+to\s+)(?P<high>[0-9]{1,4})(?![0-9a-z])"
    r"|(?P<up>\+|\s+or\s+(?:more|higher))|(?P<down>\s+or\s+(?:less|lower)))?"
    r"(?P<mark>\s*[:=]|[.)]|\s-(?=\s))?(?:\s+|$|(?<=[:=]))"
)
_NUMBERED = re.compile(_NUMBERS, re.IGNORECASE)
_AFTER_A_SPACE = re.compile(rf"(?<!\S){_NUMBERS}", re.IGNORECASE)
#: The dice at the head of a table, with any title, up to its first number.
_HEADING = re.compile(
    r"(?:roll\s+)?\(?([1-9]?d(?:[0-9]{1,4}|%))\)?(?:$|[\s:|][^0-9]*(?=[0-9]|$))", re.IGNORECASE
)
#: It has several rows, or a first cell that only a table would.
_MARKDOWN = re.compile(
    r"\|(?:.*\|\s*\||\s*(?:[0-9]*d[0-9%]+|[0-9-]+|roll|dice|#)\s*\|)", re.IGNORECASE
)
#: A heading with no dice, before rows that have no commas.
_TITLE = re.compile(r"[^0-9,]+\s(?=0?1[-.):][^,]*$)")
_COLUMN_TITLES = re.compile(r"(?:roll|dice|die)\s+[a-z]+(?: [a-z]+)?", re.IGNORECASE)
#: Two totals of one entry, as in `1,2 clear` and `5 or 6 storm`.
_PAIR = re.compile(r"(^|[^0-9][,;|]\s*)([0-9]{1,2})(?:, ?| or |/)([0-9]{1,2})(?=:? [^0-9])")
_PERCENT, _WHOLE_PERCENT = re.compile(r"^([0-9]{1,3})%:?\s+|\s*\(([0-9]{1,3})%\)\.?$"), 100
_LETTER = re.compile(r"(?<!\S)[a-z]\)\s")
_RULE = re.compile(r"(?:\|\s*:?-+:?\s*)+\|")
_BULLET = re.compile(r"[-*•]\s")
#: What holds a comma that parts nothing.
_WHOLE = re.compile(r"\[\[.*?\]\]+|\([^()]*\)|\b[0-9]{1,3}(?:,[0-9]{3})+\b")
_ROW = re.compile(rf"\||{_BULLET.pattern}|{_HEADING.pattern}|{_NUMBERS}\S", re.IGNORECASE)
#: The `high` of `19+`, and the `low` of `3 or less`.
NO_END = -1


class Entry(NamedTuple):
    text: str
    #: The totals that give it, or None where the text has no numbers.
    span: tuple[int, int] | None = None


class Written(NamedTuple):
    entries: list[Entry]
    #: As its heading names them, or "".
    dice: str = ""


def is_a_row(line: str) -> bool:
    """`roll d6` is more likely a command than a heading."""
    is_a_roll = line.lower().startswith("roll")
    return bool((_COLUMN_TITLES.fullmatch if is_a_roll else _ROW.match)(keyboard(line)))


def read_table(text: str, *, is_numbered: bool = False, is_one_row: bool = False) -> Written:
    """`is_numbered` says that it goes on from numbered entries."""
    text, dice = _PAIR.sub(_as_range, text.strip()), ""
    if is_one_row and _COLUMN_TITLES.fullmatch(text):
        return Written([])
    is_markdown = bool(_MARKDOWN.match(keyboard(text))) or (is_one_row and text.startswith("|"))
    heading = _HEADING.match(keyboard(text).lstrip("| " * is_markdown))
    if heading and (is_markdown or _is_a_heading(heading)):
        dice = heading[1].lower()
        text = text if is_markdown else text[heading.end() :]
    elif heading and text[heading.end(1) :].startswith(":"):
        return read_table(text[heading.end(1) + 1 :])._replace(dice=heading[1].lower())
    is_numbered |= bool(dice)
    if is_markdown:
        pieces = _markdown_rows(text, has_heading=bool(dice))
    else:
        pieces = [text] if is_one_row else _pieces(text, is_numbered)
    pieces = [piece for piece in pieces if piece.strip()]
    starts = [found for piece in pieces if (found := _NUMBERED.match(keyboard(piece).lstrip()))]
    is_numbered |= (len(starts) > 1 or len(pieces) == 1) and any(map(_is_surely_a_row, starts))
    is_numbered |= len(starts) == len(pieces) and _count_up(starts)
    if is_numbered and pieces and _NUMBERED.match(keyboard(pieces[0]).lstrip()):
        return Written(_numbered(pieces), dice)
    texts = [_without_bullet(piece.strip()) for piece in pieces]
    return Written(_by_percent(texts) or list(map(Entry, texts)), dice)


def hides_a_column(entries: list[Entry]) -> bool:
    """Whether their words number on from the last, as in `1 Red 3 Green` and `2 Blue 4 Black`.

    `1 Gain 3 scrap` and `2 Gain 4 scrap` do too, so only their writer can tell.
    """
    last = max((max(entry.span) for entry in entries if entry.span), default=0)
    for entry in entries[:2]:
        spans = map(_span, _AFTER_A_SPACE.finditer(keyboard(entry.text), 1))
        if not (following := [high for low, high in spans if low == last + 1]):
            return False
        last = following[0]
    return len(entries) > 1


def _is_a_heading(found: re.Match[str]) -> bool:
    """`d6 drones, a tank` has none. One has numbered entries after it, or nothing."""
    rest = found.string[found.end() :]
    return bool(_NUMBERED.match(rest)) if rest else not re.search("[,|]", found[0])


def _is_surely_a_row(start: re.Match[str]) -> bool:
    """A bare number may be a count, as in `2 drones`."""
    return any(start[part] for part in ("high", "up", "down", "mark"))


def _count_up(starts: list[re.Match[str]]) -> bool:
    """Five bare numbers that follow one another are no counts."""
    steps = [int(after["low"]) - int(before["low"]) for before, after in pairwise(starts)]
    return steps[:4] == [1, 1, 1, 1]


def _as_range(pair: re.Match[str]) -> str:
    return f"{pair[1]}{pair[2]}-{pair[3]}" if int(pair[3]) == int(pair[2]) + 1 else pair[0]


def _by_percent(texts: list[str]) -> list[Entry]:
    """Those of `50% clear, 50% fog`, if every entry has a share and they come to 100."""
    shares = [found for text in texts if (found := _PERCENT.search(text))]
    ends = list(accumulate((int(one[1] or one[2]) for one in shares), initial=0))
    if len(shares) < len(texts) or ends[-1] != _WHOLE_PERCENT:
        return []
    spans = ((low + 1, high) for low, high in pairwise(ends))
    return [Entry(_PERCENT.sub("", text), span) for text, span in zip(texts, spans, strict=True)]


def _markdown_rows(text: str, *, has_heading: bool) -> list[str]:
    heading, *body = _RULE.split(text, maxsplit=1)
    lines = re.split(r"\|\s*\|", body[0] if body else heading)[has_heading and not body :]
    rows: list[str] = []
    for line in lines:
        first, *others = [cell.strip() for cell in line.split("|") if cell.strip()] or [""]
        if _is_two_columns(cells := [first, *others]):
            rows += (
                f"{number}: {words}" for number, words in zip(cells[::2], cells[1::2], strict=True)
            )
        elif others and _NUMBERED.fullmatch(keyboard(first)):
            rows.append(f"{first.rstrip('.):')}: {', '.join(others)}")
        elif body or len(lines) > 1 or not others:  # Alone in its line, that is the heading.
            rows.append(", ".join([first, *others]))
    return rows


def _is_two_columns(cells: list[str]) -> bool:
    """As in `| 1 | Sword | 4 | Axe |`."""
    return [bool(_NUMBERED.fullmatch(keyboard(cell))) for cell in cells] == [True, False] * 2


def _pieces(text: str, is_numbered: bool) -> list[str]:
    if "|" in text:
        return text.split("|")
    if _LETTER.match(text):
        return [piece.strip(" ,;") for piece in _LETTER.split(text)]
    if bullet := _BULLET.match(text):
        return re.split(rf"(?<!\S){re.escape(bullet[0])}", text)
    masked = _WHOLE.sub(lambda whole: whole[0].replace(",", "_"), keyboard(text))
    if not re.search(r"[^0-9_]", masked):  # As in `100,200,300`.
        masked = keyboard(text)
    if (title := _TITLE.match(masked)) and (
        rows := _run_together(text[title.end() :], is_numbered)
    ):
        return rows
    if _NUMBERED.match(masked):
        parts = (found.end() for found in re.finditer(r"[,;]\s*", masked))
        if not any(_NUMBERED.match(masked, at) for at in parts) and (
            rows := _run_together(text, is_numbered)
        ):
            return rows
        masked = re.sub(r";(?=\s*[0-9])", ",", masked)
    separator = ";" if masked.count(";") > masked.count(",") else ","
    ends = [found.start() for found in re.finditer(separator, masked)]
    return [text[start + 1 : end] for start, end in pairwise([-1, *ends, len(text)])]


def _run_together(text: str, is_numbered: bool) -> list[str]:
    """The rows of `1-3 Clear 4-5 Fog 6 Storm`, or none. A bare number must be the next."""
    starts: list[re.Match[str]] = []
    for found in _AFTER_A_SPACE.finditer(keyboard(text)):
        last = starts[-1] if starts else None
        is_next = last and int(found["low"]) == int(last["high"] or last["low"]) + 1
        has_words = found.end() < len(text) and (not last or last.end() < found.start())
        if has_words and (not last or is_next or _is_surely_a_row(found)):
            starts.append(found)
    if len(starts) < 2 or not (is_numbered or any(map(_is_surely_a_row, starts)) or starts[2:]):
        return []
    places = [*(found.start() for found in starts), len(text)]
    rows = (text[start:end].strip(" ,;") for start, end in pairwise(places))
    return [re.sub(r"^([0-9]+)\s+(?![-:=]|to\s|or\s)", r"\1: ", row) for row in rows]


def _numbered(pieces: list[str]) -> list[Entry]:
    """A piece with no number is more of the entry before it."""
    entries: list[Entry] = []
    for piece in map(str.strip, pieces):
        if (found := _NUMBERED.match(keyboard(piece))) and not (entries and not entries[-1].text):
            entries.append(Entry(piece[found.end() :], _span(found)))
        else:
            text = ", ".join(filter(None, (entries[-1].text, piece)))
            entries[-1] = entries[-1]._replace(text=text)
    if not entries[-1].text:
        raise Refusal(f"The entry for {excerpt(pieces[-1].strip())} has no words.")
    return entries


def _span(found: re.Match[str]) -> tuple[int, int]:
    """Percentile dice show 100 as `00`, and a d10 shows 10 as `0`."""
    low, high = int(found["low"]), int(found["high"] or found["low"])
    if found["high"] and not high:
        high = 10 ** len(found["high"])
    return NO_END if found["down"] else low, NO_END if found["up"] else high


def _without_bullet(piece: str) -> str:
    return piece[2:].strip() if _BULLET.match(piece) else piece
