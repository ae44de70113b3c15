"""Parses dice notation into a tree. `evaluation` rolls it."""

import re
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import NamedTuple

from ircbot.engine import Refusal, excerpt, keyboard

MAX_DICE = 1000
MAX_SIDES = 1_000_000
MAX_NUMBER = 1_000_000_000
MAX_REPEATS = 20
MAX_DEPTH = 20
MAX_LENGTH = 200


class Test(NamedTuple):
    comparison: str
    number: int

    def passes(self, value: int) -> bool:
        if value == self.number:
            return "=" in self.comparison
        return ("<" if value < self.number else ">") in self.comparison


@dataclass(frozen=True)
class Pool:
    """`NdM` with its modifiers."""

    count: int
    sides: int
    #: Fate dice show -1, 0 or +1.
    fate: bool = False
    explodes: bool = False
    open_ended: bool = False
    reroll: Test | None = None
    #: `kh`, `kl`, `dh` or `dl`, and how many.
    selection: tuple[str, int] | None = None
    success: Test | None = None

    @cached_property
    def is_plain(self) -> bool:
        return self == Pool(self.count, self.sides)


@dataclass(frozen=True)
class Negation:
    operand: "Node"


@dataclass(frozen=True)
class Brackets:
    inner: "Node"


@dataclass(frozen=True)
class Operation:
    operator: str
    left: "Node"
    right: "Node"


Node = int | Pool | Negation | Brackets | Operation


class Expression(NamedTuple):
    tree: Node
    repeats: int
    #: As it was typed, tidied, and without the repeat count.
    text: str
    #: What follows it.
    rest: str


@lru_cache(maxsize=256)
def parse(text: str) -> Expression:
    return _Parser(text).expression()


class _Parser:
    def __init__(self, text: str) -> None:
        self._typed = text
        self._text = keyboard(text)
        self._at = 0
        self._dice = 0

    def expression(self) -> Expression:
        repeats = 1
        if match := self._take(r"\s*([0-9]+)#"):
            repeats = _bounded(match[1], 1, MAX_REPEATS, "A roll repeats {} to {} times.")
        start = self._at
        tree = self._sum(0)
        text = "".join(self._text[start : self._at].lower().split()).replace("df", "dF")
        if self._take(r"(?=\s*[<>])"):
            raise Refusal("A comparison counts successes, so it goes right after dice: 10d10>=7.")
        if not self._take(r"[.,:?]*(?:\s+|$)"):
            raise self._stuck()
        if self._dice * repeats > MAX_DICE:
            raise Refusal(f"A roll has at most {MAX_DICE} dice.")
        return Expression(tree, repeats, text, self._typed[self._at :])

    def _sum(self, depth: int) -> Node:
        tree = self._product(depth)
        while match := self._take(r"\s*([+-])"):
            tree = Operation(match[1], tree, self._product(depth))
        return tree

    def _product(self, depth: int) -> Node:
        tree = self._term(depth)
        while match := self._take(r"\s*([*/])"):
            tree = Operation(match[1], tree, self._term(depth))
        return tree

    def _term(self, depth: int) -> Node:
        if depth > MAX_DEPTH:
            raise Refusal(f"Brackets and signs nest at most {MAX_DEPTH} deep.")
        if self._at > MAX_LENGTH:
            raise Refusal(f"A dice expression has at most {MAX_LENGTH} characters.")
        if match := self._take(r"\s*([+-])"):
            return Negation(self._term(depth + 1)) if match[1] == "-" else self._term(depth + 1)
        if self._take(r"\s*\("):
            inner = self._sum(depth + 1)
            if not self._take(r"\s*\)"):
                raise self._stuck("a closing bracket")
            return Brackets(inner)
        if match := self._take(r"\s*([0-9]*)(?:\s+(?=d[0-9]+\b))?d([0-9]+|%|f)"):
            return self._pool(match[1] or "1", match[2].lower())
        if match := self._take(r"\s*([0-9]+)"):
            return _number(match[1])
        raise self._stuck("a number or dice such as 2d6")

    def _pool(self, count: str, sides: str) -> Pool:
        faces = {"%": "100", "f": "3"}.get(sides, sides)
        pool = Pool(
            _bounded(count, 1, MAX_DICE, "A roll has {} to {} dice."),
            _bounded(faces, 1, MAX_SIDES, "A die has {} to {:,} sides."),
            fate=sides == "f",
        )
        self._dice += pool.count
        while (modified := self._modified(pool)) is not None:
            pool = modified
        _check(pool)
        return pool

    def _modified(self, pool: Pool) -> Pool | None:
        """The pool with its next modifier. One with a number is also known after a space."""
        if match := self._take(r"(?:\s+(?=[kd][hl][0-9]+\b))?([kd][hl])([0-9]*)"):
            _once(pool.selection, "keep or drop")
            return replace(pool, selection=(match[1].lower(), _number(match[2] or "1")))
        if match := self._take(r"\s*r(<=?|>=?)([0-9]+)"):
            _once(pool.reroll, "reroll")
            return replace(pool, reroll=Test(match[1], _number(match[2])))
        if match := self._take(r"\s*([<>]=?)\s*([0-9]+)"):
            _once(pool.success, "success count")
            return replace(pool, success=Test(match[1], _number(match[2])))
        if match := self._take(r"[!o]"):
            _once(pool.explodes or pool.open_ended, "! or o")
            return replace(pool, explodes=match[0] == "!", open_ended=match[0] != "!")
        return None

    def _take(self, pattern: str) -> re.Match[str] | None:
        match = re.compile(pattern, re.IGNORECASE).match(self._text, self._at)
        if match:
            self._at = match.end()
        return match

    def _stuck(self, expected: str = "") -> Refusal:
        done, rest = self._typed[: self._at].strip(), self._typed[self._at :].strip()
        where = f" after {excerpt(done)}" if done else ""
        if not expected:
            return Refusal(f"I cannot read {excerpt(rest.split()[0])}{where}. See !help roll.")
        found = f", not {excerpt(rest.split()[0])}" if rest else ""
        return Refusal(f"I expected {expected}{where}{found}.")


def _check(pool: Pool) -> None:
    if pool.fate and (pool.explodes or pool.open_ended):
        raise Refusal("Fate dice do not explode.")
    if pool.explodes and pool.sides < 2:
        raise Refusal("A d1 would explode for ever.")
    if pool.open_ended and pool.sides < 3:
        raise Refusal(f"An open-ended d{pool.sides} would never stop.")
    if pool.selection and not pool.explodes and pool.selection[1] > pool.count:
        raise Refusal(f"You cannot keep or drop {pool.selection[1]} of {pool.count} dice.")


def _once(already: object, what: str) -> None:
    if already:
        raise Refusal(f"Dice take one {what}.")


def _number(digits: str) -> int:
    return _bounded(digits, 0, MAX_NUMBER, "Numbers run from {} to {:,}.")


def _bounded(digits: str, low: int, high: int, limit: str) -> int:
    if not low <= int(digits) <= high:
        raise Refusal(limit.format(low, high))
    return int(digits)
