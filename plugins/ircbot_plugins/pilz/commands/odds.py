"""`!odds` for the rolls that need no fight."""

from ircbot.engine import Arguments, breakdown, chance_of, contest, mean, percent, shifted
from ircbot.referee import Call
from ircbot_plugins.pilz.commands import rolls
from ircbot_plugins.pilz.game import GAME
from ircbot_plugins.pilz.rules.state import beats, passes
from ircbot_plugins.pilz.tactics import forecast


def check(call: Call, args: Arguments) -> str:
    goal = args.goal()
    terms, unit, what = rolls.read_check(call, args)
    args.comment()
    totals = forecast.totals(terms, call.rules(GAME))
    totals = shifted(totals, sum(unit.boosts_for(what).values()) if unit else 0)
    test, deed = (passes, "pass") if goal is None else (goal.__le__, f"reach {goal}")
    return f"{percent(chance_of(totals, test))} to {deed}, with {mean(totals):.1f} on average"


def opposed(call: Call, args: Arguments) -> str:
    bonuses = args.versus("the bonus", "the other bonus", -rolls.MOST_BONUS, rolls.MOST_BONUS)
    ours, theirs = (forecast.totals({"bonus": bonus}, call.rules(GAME)) for bonus in bonuses)
    ahead, behind = contest(ours, theirs, beats), contest(theirs, ours, beats)
    shares = {"higher": ahead, "tied": 1 - ahead - behind, "lower": behind}
    return f"{bonuses[0]} vs {bonuses[1]}: {breakdown(shares)}"
