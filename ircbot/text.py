"""Text on its way in from a chat client and on its way out to one."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby

#: What one reply may hold. Servers allow 512 bytes, less the sender's address and the target.
LINE_BYTES = 400

_BREAKS = re.compile(r"[\t\n\r\u2028\u2029]")
_UNPRINTABLE = re.compile(
    r"\x03(?:[0-9]{1,2}(?:,[0-9]{1,2})?)?"  # colour by number
    r"|\x04(?:[0-9a-f]{6}(?:,[0-9a-f]{6})?)?"  # colour in hex
    r"|[\x00-\x1f\x7f-\x9f\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff\ud800-\udfff]",
    re.IGNORECASE,
)
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_TYPOGRAPHY = str.maketrans("−–—‐‑×÷‘’“”„\u00a0\u3000", '-----*/\'\'"""  ')
_KEYBOARD = _FULL_WIDTH | _TYPOGRAPHY
_STRAIGHT_QUOTES = str.maketrans("“”", '""')
#: What is said out of character. One that is never closed runs to the end of the line.
ASIDE = re.compile(
    r"""
    \(\(.*?(?:\)\)+|$)
    | ^(?:ooc\b|//).* | ^.*[\[({<]\s*ooc\s*[\])}>]\W*$  # These mark the whole line.
    | [\[({<]\s*ooc\b.* | \booc\s*:.*
    """,
    re.IGNORECASE | re.VERBOSE,
)
#: Brackets in an inline roll are no aside.
_ROLL_OR_ASIDE = re.compile(rf"(\[\[.*?\]\]) | {ASIDE.pattern}", ASIDE.flags)
_PAUSES = (". ", "? ", "; ", ", ", " ")
_COMMAND_SIGNS = tuple("!.@/\\~`$%&+")


def printable(text: str) -> str:
    """The text without formatting codes, or anything that could end an IRC line."""
    return text if text.isprintable() else _UNPRINTABLE.sub("", _BREAKS.sub(" ", text))


def keyboard(text: str) -> str:
    """The text as a plain keyboard would type it. Every character keeps its position."""
    return text if text.isascii() else text.translate(_KEYBOARD)


@lru_cache(maxsize=2048)
def fold(name: str) -> str:
    """What two spellings of one name have in common."""
    if name.isascii() and name.replace(" ", "").isalnum():  # A large roster outgrows the cache.
        return " ".join(name.lower().split())
    plain = keyboard(unicodedata.normalize("NFKC", name)).casefold()
    return " ".join(plain.replace('"', " ").replace("_", " ").split()).strip("'.,?!。 ")


def without_asides(text: str) -> str:
    """The text without what is in `(( ))`, or marked `OOC`."""
    for aside in reversed([one for one in _ROLL_OR_ASIDE.finditer(keyboard(text)) if not one[1]]):
        text = f"{text[: aside.start()].rstrip()} {text[aside.end() :].lstrip()}"
    return text.strip() if text.strip("([ ") else ""


def size(text: str) -> int:
    return len(text.encode())


def wrap(text: str, limit: int = LINE_BYTES) -> list[str]:
    """Lines of at most `limit` bytes, broken at the strongest pause in their second half."""
    lines = []
    while size(text) > limit:
        fits = text.encode()[:limit].decode(errors="ignore")
        pauses = (fits.rfind(pause, len(fits) // 2) for pause in _PAUSES)
        end = next((at + 1 for at in pauses if at > 0), len(fits))
        lines.append(text[:end].rstrip())
        text = text[end:].lstrip()
        if text.startswith(_COMMAND_SIGNS):  # Another bot would take the line for an order.
            text = f"… {text}"
    return [*lines, text] if text else lines


def paragraphs(passages: Iterable[str], limit: int = LINE_BYTES) -> list[str]:
    """The passages in few lines. One that fits in a line is never broken."""
    lines: list[str] = []
    for passage in filter(None, passages):
        if lines and size(lines[-1]) + 1 + size(passage) <= limit:
            lines[-1] += f" {passage}"
        else:
            lines += wrap(passage, limit)
    return lines


def in_pages(lines: list[str], each: int) -> list[list[str]]:
    return [lines[start : start + each] for start in range(0, len(lines), each)]


def series(items: Iterable[str], last: str = "and", most: int | None = None) -> str:
    """`a`, `a and b`, `a, b and c`; or with a `most` of 2, `a, b and 3 more`."""
    shown = list(items)
    if most and len(shown) > most:
        shown[most:] = [f"{len(shown) - most} more"]
    *others, final = shown or [""]
    return f"{', '.join(others)} {last} {final}" if others else final


def sentence(text: str) -> str:
    return f"{text[:1].upper()}{text[1:]}."


def plural(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def quoted(text: str) -> str:
    """A user's words in curly quotes, which nothing inside them can close."""
    return f"“{text.translate(_STRAIGHT_QUOTES)}”"


def excerpt(text: str, length: int = 40) -> str:
    """A user's text in quotes, short enough for a message about it."""
    text = printable(text)
    return f'"{text}"' if len(text) <= length else f'"{text[:length]}…"'


def channel_name(text: str) -> str:
    """A channel's name as the store knows it. Every server ignores the case of A to Z."""
    if not re.fullmatch(r"[#&+!][^\s,:\x00-\x1f]{1,63}", text):
        raise ValueError(f"{excerpt(text)} is not a channel's name, such as #mecha.")
    return text.encode().lower().decode()


def numbered(names: Iterable[str]) -> list[str]:
    """With numbered copies run together, as commands take them: `Ace`, `Grunts 1-3/5`."""
    numbers: dict[str, set[int]] = {}
    for name in names:
        stem, _, number = name.rpartition(" ")
        if stem and number.isdecimal() and number == str(int(number)):
            numbers.setdefault(f"{stem} ", set()).add(int(number))
        else:
            numbers[name] = set()
    return [
        (re.sub("(?<=[a-gi-rt-w]) $", "s ", stem) if len(listed) > 1 else stem) + _ranges(listed)
        for stem, listed in numbers.items()
    ]


def in_turn(names: Iterable[str]) -> str:
    """In their order, with copies that come together run together: `Ace, Grunts 1-3, Baron`."""
    runs = groupby(names, lambda name: name.rstrip("0123456789"))
    return ", ".join(one for _, run in runs for one in numbered(run))


def strikes(attacker: str, weapon: str, verb: str, target: str) -> str:
    """`Ace's rifle hits Baron`, or for a weapon that is plural `Ace hits Baron with missiles`."""
    if re.search(r"[^su]s$", weapon):
        return f"{attacker} {verb} {target} with {weapon}"
    return f"{attacker}'s {weapon} {verb} {target}"


def _ranges(numbers: set[int]) -> str:
    parts = []
    for _, pairs in groupby(enumerate(sorted(numbers)), lambda pair: pair[1] - pair[0]):
        run = [str(number) for _, number in pairs]
        parts += [f"{run[0]}-{run[-1]}"] if len(run) > 2 else run
    return "/".join(parts)
