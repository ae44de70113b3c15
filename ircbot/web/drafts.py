"""A build that is being made in the hangar: the lines that were tapped, over what is stored."""

import hashlib
from collections.abc import Iterable
from typing import Annotated, NamedTuple

import msgspec
from msgspec.structs import replace

from ircbot.chat.chain import MAX_CHAIN
from ircbot.engine import (
    FighterSheet,
    OverBudget,
    Refusal,
    by_name,
    fold,
    series,
    unknown,
    unused_name,
    valid_name,
)
from ircbot.engine.parsing.names import MAX_NAME
from ircbot.engine.workshop import editing
from ircbot.engine.workshop.ledger import ledger_of, purses_of
from ircbot.table.actor import Actor
from ircbot.table.operations.building import bench_for
from ircbot.text import size

MOST_STEPS = 300
#: What a client can send as one line on any network.
_LINE_BYTES = 350
_Line = Annotated[str, msgspec.Meta(max_length=400)]


class Request(msgspec.Struct):
    """What the page sends. The browser keeps the work, so that it outlasts the address."""

    #: Of a fighter who is yet to be made.
    name: _Line = ""
    lines: Annotated[list[_Line], msgspec.Meta(max_length=MOST_STEPS)] = []
    #: The group of wares that is open.
    group: _Line = ""
    #: Those of the draft that the page last showed.
    key: _Line = ""
    version: _Line = ""


class Failure(NamedTuple):
    place: int
    line: str
    reason: str


class Draft:
    def __init__(self, actor: Actor, request: Request, recent: Iterable["Draft"] = ()) -> None:
        """It goes on from one of the `recent` if it can, so that a tap costs only its own line."""
        self.game, sheets = actor.require_game(), actor.sheets
        own = [one for one in sheets.held() if not sheets.is_secret(one)]
        self.fighter: FighterSheet | None = own[-1] if own else None
        #: Whose work it is, and on what.
        self.key = _digest([actor.channel, actor.me, self.game.id, own and own[-1].name])
        if request.lines and request.key != self.key:
            raise Refusal("You have another pilot now. Reload the page: this work is kept.")
        self.stored = self.bench = self._before_last = bench_for(actor, self.fighter)
        self.stored.is_draft = True
        #: All that Save would follow.
        self.lines: list[str] = []
        #: Steps that a change in chat has made impossible.
        self.failures: list[Failure] = []
        self._request, taken = request, 0
        if not self.fighter and request.name:
            sheets.check_may_create(self.game.fighter.type, name := valid_name(request.name))
            self._follow(f"{editing.NEW} {name}")
        longest_first = sorted(recent, key=lambda one: -len(one._request.lines))
        if start := next(filter(self._goes_on_from, longest_first), None):
            self.bench, self._before_last = start.bench, start._before_last
            self.lines, self.failures = list(start.lines), list(start.failures)
            taken = len(start._request.lines)
        for place, line in enumerate(request.lines[taken:] if self.bench.fighter else (), taken):
            try:
                if (command := fold(line).partition(" ")[0]) not in self.game.workshop.edits:
                    raise Refusal(unknown(command, self.game.workshop.edits, "command"))
                self._follow(line)
            except Refusal as refusal:
                self.failures.append(Failure(place, line, str(refusal)))

    def _goes_on_from(self, other: "Draft") -> bool:
        lines = other._request.lines
        return (
            (self.key, self._request.name) == (other.key, other._request.name)
            and self._request.lines[: len(lines)] == lines
            and self.stored == other.stored
        )

    def _follow(self, line: str) -> None:
        self._before_last, self.bench = self.bench, editing.edited(self.game, self.bench, [line])
        self.lines.append(line)

    @property
    def version(self) -> str:
        """Of what is stored. It changes once a draft is saved, so that none is saved twice."""
        fighter, shelf = self.fighter, self.stored.shelf
        sheets = [fighter, *self.game.fighter.needs(fighter, shelf)] if fighter else []
        return _digest([replace(one, gm_notes="") for one in sheets])

    def fault(self) -> str:
        """Why it cannot be saved, or ""."""
        try:
            editing.check(self.game, self.bench, self.stored)
        except OverBudget as refusal:
            # Chat would price all that is unsaved as one purchase, which would only puzzle here.
            purses = purses_of(self.game, self.bench.fighter, self.bench.shelf)
            over = series(one.amount(one.excess) for one in purses if one.excess)
            return f"It is over budget by {over}." if over else str(refusal)
        except Refusal as refusal:
            return str(refusal)
        return ""

    def chat_lines(self) -> list[str]:
        """They make a copy. A line is done whole or not at all, and takes the copy's seat first, so
        that none can change the fighter of whoever pastes it."""
        fighter, shelf = self.bench.fighter, self.bench.shelf
        name = unused_name(fighter.name[: MAX_NAME - 4], by_name(shelf.all(FighterSheet)))
        first, *rest = self.game.workshop.recipe(replace(fighter, name=name), shelf)
        lines = [[first, seat := f"play {name}"]]
        for command in rest:
            longer = [*lines[-1], command]
            if len(longer) > MAX_CHAIN or size("; ".join(longer)) > _LINE_BYTES:
                lines.append([seat])
            lines[-1].append(command)
        return ["; ".join(line) for line in lines]

    def last_change(self) -> str:
        if not self.lines or not self._before_last.fighter:
            return ""
        before, after = (
            ledger_of(self.game, one.fighter, one.shelf) for one in (self._before_last, self.bench)
        )
        return after.changes_since(before)


def _digest(data: object) -> str:
    return hashlib.sha256(msgspec.json.encode(data)).hexdigest()[:20]
