"""What is waiting to be said to one channel or person, and making lines of it."""

import math
from bisect import insort
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby, takewhile, zip_longest
from typing import NamedTuple

from ircbot.store import LogEntry, Receipt
from ircbot.table.layout import passages, shown
from ircbot.table.log.brief import FIGHT_KINDS, brief_heading, digest, in_brief
from ircbot.table.people.network import Form, Reply
from ircbot.text import LINE_BYTES, paragraphs, printable, size, wrap

BETWEEN_REPLIES = " | "
#: A verdict cannot be cut, but the round that it ends must leave room for it.
_STORY_KINDS = FIGHT_KINDS | {"verdict"}
_MONOSPACE = "\x11"


@dataclass(slots=True, eq=False)
class Item:
    """One entry of a reply."""

    entry: LogEntry
    #: What is still to be said of it.
    text: str
    reply: Reply
    receipt: Receipt | None
    #: Its turn comes when the backlog has sent this many bytes.
    place: float
    arrived: float

    @property
    def owner(self) -> str:
        """A fight is the table's, whoever's order moved it on."""
        return "" if self.entry.kind in FIGHT_KINDS else self.reply.owner


class Line(NamedTuple):
    target: str
    text: str
    #: Those of the stored entries that it finishes.
    receipts: list[Receipt]
    #: Its results that are not stored, to be said again if the line is lost.
    unstored: list[str]
    form: Form = "prose"

    @property
    def verb(self) -> str:
        return "NOTICE" if self.form == "notice" else "PRIVMSG"


class _Piece(NamedTuple):
    """Words that stand for one item, or in a digest for several."""

    text: str
    items: list[Item]


class Backlog:
    def __init__(self, target: str, prefix: str) -> None:
        self._target, self._prefix = target, prefix
        self.items: list[Item] = []
        self.bytes = 0
        self.bytes_of: Counter[str] = Counter()
        self._sent = 0
        self._has_said_brief = False

    @property
    def only_asides(self) -> bool:
        return all(item.reply.aside for item in self.items)

    @property
    def fight_since(self) -> float | None:
        """When the oldest part of a fight that is waiting arrived."""
        return next((item.arrived for item in self.items if item.entry.kind in FIGHT_KINDS), None)

    def put(self, reply: Reply, now: float) -> None:
        for entry, receipt in zip_longest(reply.entries, reply.receipts):
            item = Item(entry, entry.heard, reply, receipt, self._place_of(reply), now)
            insort(self.items, item, key=lambda item: item.place)
            self._count(item, size(item.text))

    def put_back(self, lines: list[Line], now: float) -> None:
        """Those that the server dropped go before all else."""
        items: list[Item] = []
        for line in lines:
            entries = [LogEntry("reply", printable(line.text))]
            entries += [LogEntry("reply", "") for _ in line.receipts[1:]]
            is_aside = not (line.receipts or line.unstored)
            reply = Reply(self._target, entries, is_aside, "", line.receipts, True, line.form)
            pairs = zip_longest(entries, line.receipts)
            items += (Item(one, one.text, reply, receipt, -math.inf, now) for one, receipt in pairs)
        self.items[:0] = items
        for item in items:
            self._count(item, size(item.text))

    def remove(self, items: list[Item]) -> None:
        gone = set(items)
        self.items = [item for item in self.items if item not in gone]
        for item in items:
            self._count(item, -size(item.text))

    def take(self, room: int, most_lines: float, packs: bool, styled: bool) -> Line:
        """The next line. A fight that would need more than `most_lines` is told more briefly."""
        if self.items[0].reply.form != "prose":
            return self._take_alone(self.items[0], styled)
        line = Line(self._target, "", [], [])
        text, done, last = "", list[Item](), None
        for piece in self._pieces(room, most_lines, styled):
            first = piece.items[0] if piece.items else None
            same = first is None or last is None or first.reply is last
            joined = f"{text}{' ' if same else BETWEEN_REPLIES}{piece.text}" if text else piece.text
            if text and piece.text and (size(joined) > room or not (same or packs)):
                break
            said, *rest = wrap(joined, room) if piece.text else [text]
            if first and first.receipt is None and not first.reply.aside:
                line.unstored.append(printable(said if rest else piece.text))
            text, last = said, piece.items[-1].reply if piece.items else last
            if rest and first:
                done += self._keep(piece, printable(" ".join(rest)))
                break
            done += piece.items
        self.remove(done)
        self._sent += size(text)
        line.receipts.extend(item.receipt for item in done if item.receipt)
        return line._replace(text=text)

    def _take_alone(self, item: Item, styled: bool) -> Line:
        self.remove([item])
        if item.reply.form == "rows":
            text = (_MONOSPACE if styled else "") + printable(item.text)
            return Line(self._target, text, [], [], "rows")
        return Line(self._target, printable(item.text), [], [], "notice")

    def _keep(self, piece: _Piece, rest: str) -> list[Item]:
        """Leaves the rest of a piece that is longer than a line to its last item."""
        *done, last = piece.items
        self._count(last, -size(last.text))
        last.entry, last.text = LogEntry("reply", rest), rest
        self._count(last, size(rest))
        return done

    def _place_of(self, reply: Reply) -> float:
        """Replies keep their order, but one person's flood of answers lets others' go ahead."""
        if reply.aside and not self._target.startswith(tuple("#&+!")):
            return math.inf
        if reply.late:
            return -math.inf
        if reply.owner and all(entry.kind == "reply" for entry in reply.entries):
            return self._sent + max(0, self.bytes_of[reply.owner] - LINE_BYTES)
        return self._sent

    def _count(self, item: Item, change: int) -> None:
        self.bytes += change
        self.bytes_of[item.owner] += change

    def _pieces(self, room: int, most_lines: float, styled: bool) -> list[_Piece]:
        items = list(takewhile(lambda item: item.reply.form == "prose", self.items))
        if not any(item.entry.kind in FIGHT_KINDS for item in items):
            return [_Piece(printable(item.text), [item]) for item in items]
        end = max(place for place, item in enumerate(items, 1) if item.entry.kind in _STORY_KINDS)
        story, after = items[:end], items[end:]
        later = _laid_out(((item, item.text) for item in after), room, styled) if after else []
        pieces = _laid_out(((item, item.text) for item in story), room, styled)
        if most_lines == math.inf or _lines_in(pieces, room) <= most_lines:
            return pieces + later
        heading = [] if self._has_said_brief else [_Piece(brief_heading(self._prefix), [])]
        pieces = heading + _laid_out(_briefly(story), room, styled)
        if _lines_in(pieces, room) > most_lines:
            return [*self._digested(story, room), *later]
        self._has_said_brief = True
        return pieces + later

    def _digested(self, story: list[Item], room: int) -> Iterator[_Piece]:
        for cut, run in groupby(story, lambda item: item.entry.kind in FIGHT_KINDS):
            items = list(run)
            entries = [i.entry for i in items if i.entry.kind != "question" or i is story[-1]]
            if not cut:
                yield from (_Piece(printable(item.text), [item]) for item in items)
            elif all(entry.kind == "question" for entry in entries):
                yield _Piece(printable("".join(entry.text for entry in entries)), items)
            else:
                yield _Piece(printable(digest(entries, self._prefix, room)), items)


def _briefly(story: list[Item]) -> Iterator[tuple[Item, str]]:
    for item in story:
        if item.entry.kind == "question" and item is not story[-1]:
            yield item, ""  # It has been answered.
        elif item.entry.kind in FIGHT_KINDS and item.entry.spoken is None:
            yield item, in_brief(item.entry)
        else:
            yield item, item.text


def _laid_out(worded: Iterable[tuple[Item, str]], room: int, styled: bool) -> list[_Piece]:
    singles = (_Piece(shown(item.entry, text, styled), [item]) for item, text in worded)
    runs = passages(singles, lambda piece: piece.items[0].entry, lambda piece: piece.text, room)
    return [
        _Piece(" ".join(one.text for one in run if one.text), [one.items[0] for one in run])
        for run in runs
    ]


def _lines_in(pieces: list[_Piece], room: int) -> int:
    return len(paragraphs((piece.text for piece in pieces), room))
