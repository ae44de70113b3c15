"""Reads `reactions+agility vs Ueda psyche`: what is rolled, and against what."""

import re
from collections.abc import Iterable
from typing import Any

from ircbot.chat.call import Call
from ircbot.engine import Arguments, Checks, Misuse, Refusal, Unit, whole_number
from ircbot.engine.parsing.names import find_leading, matching, near_miss
from ircbot.table.characters import NUMBER, Character, Opponent, Stats, character, everyone
from ircbot.text import keyboard

_NUMBERS = re.compile(
    r"[+-]?\s*[0-9]+(?:\s*[+-]\s*[0-9]+)*(?=[.,]?(?:\s+[^\s+-]|\s*$)|,|\s+- [^0-9])"
)
_TERM = re.compile(r"\s*([+-]?)\s*([^+,-]*)")
_VERSUS = re.compile(r"(?:(?:vs\.?|v|versus|against)\s+|(?:>=|≥)\s*)", re.IGNORECASE)
_GOAL = re.compile(r"[+-]?[0-9]+(?![^\s.,!?])")
_MOST_GOAL = 999


def read_number(args: Arguments, checks: Checks[Any, Any]) -> Stats | None:
    """A check that needs no sheet, such as `5` or `7 + 3`."""
    _merge_signs(args)
    if not (numbers := _NUMBERS.match(keyboard(args.text))):
        return None
    args.text = args.text[numbers.end() :].lstrip(".").strip()
    terms = (term for term in _TERM.findall(numbers[0]) if term[1])
    total = sum(_sign(sign) * _number(digits, checks) for sign, digits in terms)
    return {NUMBER: whole_number(str(total), "the bonus", -checks.most_bonus, checks.most_bonus)}


def read_stats(args: Arguments, characters: Iterable[Character]) -> Stats:
    """Names and numbers joined by + or -. Whatever follows them is left unread."""
    _merge_signs(args)
    known: dict[str, str] = {}
    for one in characters:
        known |= {name: name for name in (*one.figures, *one.checks.aliases)}
        checks = one.checks
    stats: Stats = {}
    while not stats or _goes_on(args.text, known):
        term = _TERM.match(keyboard(args.text))
        if not term or not (words := term[2].strip()):
            raise Misuse(
                "A + or - needs something after it." if term and term[1] else "Name a stat."
            )
        if words[0].isdigit():
            digits, _, rest = words.partition(" ")
            name, times = NUMBER, _number(digits, checks)
        else:
            (name, rest), times = find_leading(words, known, "stat"), 1
        stats[name] = stats.get(name, 0) + _sign(term[1]) * times
        used = len(words.split()) - len(rest.split())
        skipped = re.match(rf"(?:\s*[^\s+,-]+){{{used}}}", keyboard(args.text)[term.start(2) :])
        args.text = args.text[term.start(2) + (skipped.end() if skipped else 0) :].strip()
    return stats


def names_opposition(args: Arguments) -> bool:
    return bool(_VERSUS.match(keyboard(args.text)))


def read_opposition(call: Call, args: Arguments, stats: Stats) -> int | Opponent | None:
    """The total to reach, or someone to beat. Any other words after `vs` stay, as a comment."""
    if not (versus := _VERSUS.match(keyboard(args.text))):
        return None
    rest = Arguments(args.text[versus.end() :])
    if goal := _GOAL.match(keyboard(rest.text)):
        args.text = rest.text[goal.end() :].strip()
        return whole_number(goal[0], "the total", -_MOST_GOAL, _MOST_GOAL)
    people = everyone(call) if call.table.transaction.game_id else {}
    first, *_ = keyboard(rest.text).partition(",")[0].split() or [""]
    is_name = first[:1].isupper() and len(first) > 2 and near_miss(first, people)
    if not people or not (
        is_name
        or (len(first) > 3 and matching(first, people))
        or first.lower() in map(str.lower, people)
    ):
        return None
    name, _, comment = rest.text.partition(",")
    who, rest.text = find_leading(name, people, "character")
    if isinstance(who, Unit) and who.is_secret and not call.is_gm:
        raise Refusal(f"{who.name}'s figures are secret, so only the GM can roll against them.")
    foe = character(call, who)
    theirs = read_stats(rest, [foe]) if rest or NUMBER in stats else stats
    args.text = f"{rest.text} {comment}".strip()
    return Opponent(foe, theirs)


def _merge_signs(args: Arguments) -> None:
    """`4+-2` is `4-2`."""
    args.text = re.sub(r"\+\s*-(?=\w)|-\s*\+(?=\w)", "-", args.text)


def _goes_on(text: str, known: Iterable[str]) -> bool:
    """A dash may also start a comment."""
    sign, _, rest = keyboard(text).partition(" ")
    if sign != "-" or not rest or rest[0].isdigit():
        return sign.startswith(("+", "-"))
    word = rest.split()[0]
    return len(word) > 2 and bool(matching(word, known) or near_miss(word, known, 0.8))


def _sign(sign: str) -> int:
    return -1 if sign == "-" else 1


def _number(text: str, checks: Checks[Any, Any]) -> int:
    return whole_number(text, "the modifier", 0, checks.most_bonus)
