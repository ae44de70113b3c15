"""`!odds` for the rolls that need no fight."""

from ircbot.engine import (
    Arguments,
    breakdown,
    chance_of,
    mean,
    open_ended_odds,
    percent,
    shifted,
)
from ircbot.referee import Call, read_check_terms
from ircbot_plugins.mjmecha.commands import rolls
from ircbot_plugins.mjmecha.game import GAME
from ircbot_plugins.mjmecha.tactics import forecast


def opposed(call: Call, args: Arguments) -> str:
    ours, theirs = rolls.read_contest(args)
    ahead, behind = forecast.to_beat(ours, theirs), forecast.to_beat(theirs, ours)
    shares = {"higher": ahead, "tied": 1 - ahead - behind, "lower": behind}
    return f"{ours} vs {theirs}: {breakdown(shares)}"


def check(call: Call, args: Arguments) -> str:
    goal = args.goal()
    modifier = sum(read_check_terms(call, args, GAME).values())
    totals = shifted(open_ended_odds(10), modifier)
    goals = (10, 15, 20) if goal is None else (goal,)
    shares = (f"{n} or more {percent(chance_of(totals, n.__le__))}" for n in goals)
    failure = percent(chance_of(totals, lambda total: total < 0))
    return (
        f"A check at {modifier:+}: {', '.join(shares)}; "
        f"critical failure {failure}; average {mean(totals):.1f}"
    )


def damage(call: Call, args: Arguments) -> str:
    penetration, durability = rolls.read_damage(args)
    bands = forecast.damage_bands(penetration - durability, call.rules(GAME))
    return f"Damage {penetration} vs {durability}: {forecast.by_band(bands)}"


def viral(call: Call, args: Arguments) -> str:
    attack, defence = rolls.read_contest(args)
    bands = forecast.viral_bands(attack - defence, call.rules(GAME))
    return f"Viral {attack} vs {defence}: {forecast.by_band(bands)}"
