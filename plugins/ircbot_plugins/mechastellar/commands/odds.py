"""`!odds` for the rolls that need no sheet."""

from ircbot.engine import Arguments, breakdown, mean, percent, regroup
from ircbot.referee import Call
from ircbot_plugins.mechastellar.commands import rolls
from ircbot_plugins.mechastellar.game import GAME
from ircbot_plugins.mechastellar.rules import attacks
from ircbot_plugins.mechastellar.tactics import forecast


def evade(call: Call, args: Arguments) -> str:
    shots, needs = rolls.read_evade(args)
    one = forecast.shot_hits(1, needs)
    text = f"Evading on {needs}+: {percent(one[0])} to evade a shot, {percent(one[1])} to be hit"
    if shots == 1:
        return text
    hits = forecast.shot_hits(shots, needs)
    return (
        f"{text}. Of {shots}: {percent(1 - hits[0])} at least one hit, {mean(hits):.1f} on average"
    )


def clash(call: Call, args: Arguments) -> str:
    attacker, defender, each = rolls.read_clash(args)
    net, rules = forecast.melee_hits(attacker, defender), call.rules(GAME)
    lost = "overpowered" if attacks.clash(0, 1, (1, 1), rules) else "blocked"
    results = regroup(net, lambda hits: "hit" if hits > 0 else lost if hits else "swords lock")
    dealt = regroup(net, lambda hits: max(0, attacks.clash(hits, 0, (each, each), rules)))
    sides = " vs ".join(f"{count}@{target}" for count, target in (attacker, defender))
    best_first = dict(reversed(results.items()))
    return f"{sides}: {breakdown(best_first)}; {mean(dealt):.0f} damage on average"
