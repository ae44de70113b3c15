"""`!odds` for the rolls that need no fight."""

from ircbot.engine import Arguments, breakdown, chance_of, contest, mean, percent
from ircbot.referee import Call, read_check_terms
from ircbot_plugins.pilz.game import GAME
from ircbot_plugins.pilz.rules.checks import MOST_BONUS
from ircbot_plugins.pilz.rules.state import beats, passes
from ircbot_plugins.pilz.tactics import forecast


def check(call: Call, args: Arguments) -> str:
    goal = args.goal()
    args.text = args.text or "0"
    totals = forecast.totals(read_check_terms(call, args, GAME), call.rules(GAME))
    test, deed = (passes, "pass") if goal is None else (goal.__le__, f"reach {goal}")
    return f"{percent(chance_of(totals, test))} to {deed}, with {mean(totals):.1f} on average"


def opposed(call: Call, args: Arguments) -> str:
    bonuses = args.versus("the bonus", "the other bonus", -MOST_BONUS, MOST_BONUS)
    ours, theirs = (forecast.totals({"bonus": bonus}, call.rules(GAME)) for bonus in bonuses)
    ahead, behind = contest(ours, theirs, beats), contest(theirs, ours, beats)
    shares = {"higher": ahead, "tied": 1 - ahead - behind, "lower": behind}
    return f"{bonuses[0]} vs {bonuses[1]}: {breakdown(shares)}"
