"""`!odds` for dice expressions."""

from itertools import accumulate

from ircbot.engine import (
    Arguments,
    Misuse,
    Odds,
    Refusal,
    chance_of,
    excerpt,
    mean,
    notation_in,
    percent,
)
from ircbot.referee import Call
from ircbot_plugins.rolls.distribution import Reckoner
from ircbot_plugins.rolls.notation import parse, parse_for_odds
from ircbot_plugins.rolls.reading import read_expression
from ircbot_plugins.rolls.tree import Expression, Goal, Test, pools_in

#: A rarer chance is also given as "1 in N", as long as cutting off endless tails cannot change N.
_RARE, _UNHEARD_OF = 1e-3, 1e-5


def expression(call: Call, args: Arguments) -> str:
    if not args:
        raise Misuse("Say what would be rolled.")
    roll = read_expression(call, args.text, parse_for_odds)
    as_rolled = read_expression(call, args.text, parse)
    args.text = roll.rest
    if unread := notation_in(args.comment() or args.rest()):
        raise Refusal(f"I cannot work out {excerpt(unread)}. See !help roll.")
    if not roll.goal:
        counts = any(pool.success for pool in pools_in(roll.tree))
        spread = _spread(Reckoner().odds(roll.tree))
        return f"{roll.text}{', counting successes' if counts else ''}: {spread}"
    answer = _chance(roll, roll.goal)
    if not as_rolled.goal and roll.dice > 1:
        answer += (
            f". That tests the total. To count dice as !roll does: !odds {as_rolled.text} >= 1"
        )
    return answer


def _chance(roll: Expression, goal: Goal) -> str:
    reckoner, comparison = Reckoner(), goal.to_succeed
    leads = reckoner.combine(reckoner.odds(roll.tree), "-", reckoner.odds(goal.tree))
    chance = chance_of(leads, Test(comparison, 0).passes)
    notes = [_with_rarity(chance)]
    if goal.comparison == "vs" and goal.has_dice:
        notes.append(f"and a tie {percent(leads.get(0, 0))}")
    if roll.repeats > 1:
        once = 1 - (1 - chance) ** roll.repeats
        notes.append(f"and {percent(once)} at least once in {roll.repeats}")
    return f"{roll.text.replace(' vs ', f' {comparison} ')}: {', '.join(notes)}"


def _with_rarity(chance: float) -> str:
    return percent(chance) + (f" (1 in {1 / chance:,.0f})" if _UNHEARD_OF < chance < _RARE else "")


def _spread(odds: Odds) -> str:
    totals = sorted(odds)
    climb = list(zip(totals, accumulate(odds[total] for total in totals), strict=True))
    low, high = (next(total for total, below in climb if below > cut) for cut in (0.051, 0.949))
    share = chance_of(odds, lambda total: low <= total <= high)
    return f"average {mean(odds):.1f}, and {percent(share)} from {low} to {high}"
