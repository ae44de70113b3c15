"""`!odds` for dice expressions."""

import re
from itertools import accumulate

from ircbot.engine import (
    Arguments,
    Misuse,
    Odds,
    chance_of,
    excerpt,
    keyboard,
    mean,
    percent,
)
from ircbot.referee import Call
from ircbot_plugins.rolls.distribution import Reckoner
from ircbot_plugins.rolls.notation import Expression, Test, parse

#: The `<` of a reroll such as `r<3` compares no total.
_COMPARISON = re.compile(r"(?<![r<>=])([<>]=?|=[<>=]?|[≤≥])|\s(vs?|versus)\s", re.IGNORECASE)
#: A word that is no part of the notation.
_COMMENT = re.compile(r"\s(?!(?:vs?|versus)\s|d[0-9%f]|[kd][hl][0-9]|r[<>])[^\W\d]", re.IGNORECASE)
_SPELLINGS = {"≤": "<=", "≥": ">=", "=<": "<=", "=>": ">=", "==": "="}
#: A rarer chance is also given as "1 in N", as long as cutting off endless tails cannot change N.
_RARE, _UNHEARD_OF = 1e-3, 1e-5


def expression(call: Call, args: Arguments) -> str:
    if not args:
        raise Misuse("Say what would be rolled.")
    reckoner, comparisons = Reckoner(), list(_COMPARISON.finditer(keyboard(args.text)))
    if comparisons and (comment := _COMMENT.search(keyboard(args.text), comparisons[0].end())):
        comparisons = [found for found in comparisons if found.start() < comment.start()]
    if not comparisons:
        roll = _last(args, args.text)
        return f"{roll.text}: {_spread(reckoner.odds(roll.tree))}"
    last = comparisons[-1]
    roll, other = parse(args.text[: last.start()]), _last(args, args.text[last.end() :])
    if roll.rest.strip():
        raise Misuse(f"I cannot place {excerpt(roll.rest.strip())}.")
    leads = reckoner.combine(reckoner.odds(roll.tree), "-", reckoner.odds(other.tree))
    sign = _SPELLINGS.get(last[1], last[1]) or ">"
    chance = chance_of(leads, Test(sign, 0).passes)
    notes = [_with_rarity(chance)]
    if last[2]:
        notes.append(f"and a tie {percent(leads.get(0, 0))}")
    if roll.repeats > 1:
        once = 1 - (1 - chance) ** roll.repeats
        notes.append(f"and {percent(once)} at least once in {roll.repeats}")
    return f"{roll.text} {sign} {other.text}: {', '.join(notes)}"


def _last(args: Arguments, text: str) -> Expression:
    """The expression that ends the command, but for a comment."""
    found = parse(text)
    args.text = found.rest
    args.comment()
    return found


def _with_rarity(chance: float) -> str:
    return percent(chance) + (f" (1 in {1 / chance:,.0f})" if _UNHEARD_OF < chance < _RARE else "")


def _spread(odds: Odds) -> str:
    totals = sorted(odds)
    climb = list(zip(totals, accumulate(odds[total] for total in totals), strict=True))
    low, high = (next(total for total, below in climb if below > cut) for cut in (0.051, 0.949))
    share = chance_of(odds, lambda total: low <= total <= high)
    return f"average {mean(odds):.1f}, and {percent(share)} from {low} to {high}"
