"""Parses dice notation into a tree. `evaluation` rolls it."""

import re
from collections.abc import Iterator
from functools import lru_cache

from ircbot.engine import DICE_START, Refusal, keyboard, notation_in
from ircbot_plugins.rolls import modifiers
from ircbot_plugins.rolls.scanner import (
    COMPARISON,
    NotMeant,
    Scanner,
    bounded,
    comparison,
    number,
)
from ircbot_plugins.rolls.tree import (
    Brackets,
    Expression,
    Goal,
    Group,
    Negation,
    Node,
    Operation,
    Pool,
)

MAX_DICE = 1000
MAX_SIDES = 1_000_000
MAX_REPEATS = 20
MAX_DEPTH = 20
MAX_LENGTH = 200
_TENS_AND_UNITS = 66
#: Over a bridge, Markdown would take two stars for italics, and show neither.
SHOWN_AS = {"*": "\N{MULTIPLICATION SIGN}"}

_TERM = rf"(?:[0-9({{]|{DICE_START})"
#: It may have spaces, as in `2 d 6`. But `+2 d1` drops a die.
_POOL = r"\s*([0-9]*)(?:\s+(?=d\s*[0-9%]|df\b)(?!d1\b))?d(?:\s*([0-9]+|%)|(f)(?![a-z]{3}))"
VERSUS_WORD = r"(?:vs\.?|v|versus)"
_VERSUS = rf"\s+(?:{VERSUS_WORD}\s+(?:[da]c\s*|tn\s*)?|[da]c\s*)(?=-?{_TERM})"
#: What makes the words before it a label, and no comment. A dash with spaces may be punctuation.
_GOES_ON = (
    rf"(?=\s*[+*]\s*{_TERM}|\s+-(?:{_TERM}|\s+(?:{DICE_START}|[0-9]+\s*(?:$|[+-])))"
    rf"|\s+(?:{COMPARISON})\s*[0-9]|{_VERSUS})"
)
_IN_BRACKETS = r"\s*(?:\[([^][]{1,40})\]|\(([^()]{1,40})\))"
_WORDS = r"\s+([^\W\d]+(?:[ '][^\W\d]+){0,3}?)"


class UnknownName(Refusal):
    """A word stands where a number should. `start` and `end` are its place in the text."""

    def __init__(self, words: str, start: int, end: int) -> None:
        super().__init__(words)
        self.start, self.end = start, end


@lru_cache(maxsize=256)
def parse(text: str) -> Expression:
    return _Parser(_with_modifiers_at_their_dice(text)).expression()


def parse_for_odds(text: str) -> Expression:
    """Here the last comparison always tests the total."""
    parser = _Parser(text := _with_modifiers_at_their_dice(text))
    found = parser.expression()
    if found.goal or parser.last_count is None:
        return found
    return _Parser(text, total_test=parser.last_count).expression()


def _with_modifiers_at_their_dice(text: str) -> str:
    """`2d20+3 kh1` becomes `2d20 kh1+3`. With several lots of dice, nobody can tell which."""
    parser = _Parser(text)
    scanner = parser.scanner
    parser.repeats()
    parser.sum(0)
    if len(parser.pools) != 1 or not scanner.sees(modifiers.SPACED):
        return text
    ((pool, end_of_dice),), start = parser.pools, scanner.at
    while modified := modifiers.read_modifier(scanner, pool):
        pool = modified
    parts = text[:end_of_dice], text[start : scanner.at], text[end_of_dice:start]
    return "".join(parts) + text[scanner.at :]


class _Parser:
    def __init__(self, text: str, total_test: int | None = None) -> None:
        """`total_test` is the place of a comparison that is not to count dice."""
        self.scanner = Scanner(text)
        #: Each with the place where it ends.
        self.pools: list[tuple[Pool, int]] = []
        #: The place of the last comparison that counted dice, outside any brackets.
        self.last_count: int | None = None
        self._total_test = total_test

    def expression(self) -> Expression:
        scanner, repeats = self.scanner, self.repeats()
        tree, goal_at, goal = self.sum(0), scanner.at, self._goal()
        text = "".join(scanner.understood)
        if not scanner.take(rf"(?=,\s*(?:[0-9]+#)?{DICE_START})|[.,:?]*(?:\s+|$)"):
            raise Refusal(scanner.stuck())
        dice = sum(pool.count for pool, _ in self.pools)
        if dice * repeats > MAX_DICE:
            raise Refusal(f"A roll has at most {MAX_DICE} dice.")
        rest = scanner.typed[scanner.at :]
        return Expression(tree, goal, repeats, text, rest, dice, goal_at, tuple(self._notes(rest)))

    def _notes(self, comment: str) -> Iterator[str]:
        for pool, end in self.pools:
            before, after = map(keyboard, (self.scanner.typed[:end], self.scanner.typed[end:]))
            if comment and before.endswith(" !"):
                yield "! explodes"
            if (times := re.match("[xX]([0-9]+)", after)) and int(times[1]) <= pool.sides:
                yield f"x multiplies (e{times[1]} would explode)"
            if times := re.fullmatch(rf"\s*([0-9]+)\s*x\s*{DICE_START}\S*", before, re.IGNORECASE):
                yield f"x multiplies ({times[1]}# would repeat)"
            if pool.sides == _TENS_AND_UNITS:
                yield "d66 has 66 sides (for tens and units, roll d6x10+d6)"

    def repeats(self) -> int:
        match = self.scanner.take(rf"\s*([0-9]+)(?:#|\s+(?=[0-9]{DICE_START}))", "")
        return bounded(match[1], 1, MAX_REPEATS, "A roll repeats {} to {} times.") if match else 1

    def sum(self, depth: int) -> Node:
        tree = self._product(depth)
        while match := self.scanner.take(r"\s*([+-])"):
            tree = Operation(match[1], tree, self._product(depth))
        return tree

    def _goal(self) -> Goal | None:
        if self.scanner.take(_VERSUS, " vs "):
            return Goal("vs", self.sum(1))
        if match := self.scanner.take(rf"\s*({COMPARISON})(?=\s*(?:-?{_TERM}|$))", ""):
            self.scanner.understood.append(f" {comparison(match[1])} ")
            return Goal(comparison(match[1]), self.sum(1))
        return None

    def _product(self, depth: int) -> Node:
        tree = self._labelled_term(depth)
        while operator := self._times():
            tree = Operation(operator, tree, self._labelled_term(depth))
        return tree

    def _times(self) -> str:
        signs = {"*": rf"\*|x(?=\s*{_TERM})", "/": "//?", "%": r"%(?=\s*[0-9(])"}
        for sign, typed in signs.items():
            if self.scanner.take(rf"\s*(?:{typed})", SHOWN_AS.get(sign, sign)):
                return sign
        return ""

    def _labelled_term(self, depth: int) -> Node:
        term, scanner = self._term(depth), self.scanner
        ends = rf"(?:{_GOES_ON}|(?=\s*[,)}}]))" if depth else _GOES_ON
        with scanner.trying():
            if scanner.sees(rf"{_VERSUS}|\s*x\s*{_TERM}"):
                return term
            if match := scanner.take(
                rf"(?=\[){_IN_BRACKETS}|(?:{_IN_BRACKETS}|{_WORDS}){ends}", ""
            ):
                label = scanner.typed[slice(*match.span(match.lastindex or 0))]
                is_an_initial = len(label) == 1 and label.isalpha() and "[" in match[0]
                if notation_in(label) and not is_an_initial:
                    raise NotMeant
                scanner.understood.append(f" ({label})")
        return term

    def _term(self, depth: int) -> Node:
        scanner = self.scanner
        if depth > MAX_DEPTH:
            raise Refusal(f"Brackets and signs nest at most {MAX_DEPTH} deep.")
        if scanner.at > MAX_LENGTH:
            raise Refusal(f"A dice expression has at most {MAX_LENGTH} characters.")
        if match := scanner.take(r"\s*([+-])"):
            return Negation(self._term(depth + 1)) if match[1] == "-" else self._term(depth + 1)
        if match := scanner.take(r"\s*([({])"):
            return self._bracketed(depth + 1, ")" if match[1] == "(" else "}")
        if match := scanner.take(_POOL):
            return self._pool(match[1] or "1", (match[2] or match[3]).lower(), depth)
        if match := scanner.take(r"\s*([0-9]+)"):
            return number(match[1])
        words = scanner.stuck("a number or dice such as 2d6")
        name = scanner.sees(r"\s*([a-z][a-z_]*)")
        raise UnknownName(words, *name.span(1)) if name else Refusal(words)

    def _bracketed(self, depth: int, closing: str) -> Node:
        scanner, members = self.scanner, [self.sum(depth)]
        while scanner.take(r"\s*,"):
            members.append(self.sum(depth))
        if not scanner.take(rf"\s*[{closing}]"):
            raise Refusal(scanner.stuck("a closing bracket"))
        if len(members) == 1:
            return Brackets(members[0])
        scanner.take(r"\s+(?=k[hl]?[0-9]|[kd][hl]\b|d[hl][0-9])")
        selection = modifiers.read_selection(scanner)
        if selection and selection[1] > len(members):
            raise Refusal(f"You cannot keep or drop {selection[1]} of {len(members)} rolls.")
        if not selection and closing == ")":
            raise Refusal("Say which of those to keep, as in (d8, d6)kh1.")
        return Group(tuple(members), selection)

    def _pool(self, count: str, sides: str, depth: int) -> Pool:
        faces = {"%": "100", "f": "3"}.get(sides, sides)
        pool = Pool(
            bounded(count, 1, MAX_DICE, "A roll has {} to {} dice."),
            bounded(faces, 1, MAX_SIDES, "A die has {} to {:,} sides."),
            fate=sides == "f",
        )
        while modified := modifiers.read_modifier(self.scanner, pool) or self._count(pool, depth):
            pool = modified
        modifiers.check_pool(pool)
        self.last_count = None if pool.failure else self.last_count
        self.pools.append((pool, self.scanner.at))
        return pool

    def _count(self, pool: Pool, depth: int) -> Pool | None:
        at = self.scanner.at
        counted = None if at == self._total_test else modifiers.read_count(self.scanner, pool)
        if counted and not depth:
            self.last_count = at
        return counted
