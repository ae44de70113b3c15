"""The slowest questions for `!odds`. Each is timed once on a new bot, so no cache is warm."""

import re
import time

from benchmarks.bots import OURS, Bot
from benchmarks.lab import Player, Setup, open_lab
from benchmarks.report import Row

_LIMIT_MS = 50
#: Large ones for each part of the code, on both sides of the limit of work.
_EXPRESSIONS = (
    "100d6", "150d6", "1000d6", "30d20", "12d20kh6", "20d20kh10", "100d6dl1", "20d6!", "8d6!kh4",
    "10d10o", "1000d10>=7 >= 400", "d150*d150", "d200*d200", "d250/d250", "d9999", "d20000",
)  # fmt: skip
#: The game, the unit that asks, how it comes to face 39 foes, and an order.
_CROWDS = (
    (
        "mjmecha",
        "Swift",
        "auto Picket off; fight Swift vs 39 Picket at medium",
        "attack Picket 1 rifle aim 1",
    ),
    (
        "mechastellar",
        "Heron",
        "auto Levy off; fight Heron vs 39 Levy at 5",
        "aim; attack Levy 1 long rifle",
    ),
    (
        "pilz",
        "Quiver",
        "auto Adder off; map Pit; fight Quiver vs 39 Adder",
        "attack Adder 1 missiles zone",
    ),
    ("srw", "Tern", "auto Dart off; fight Tern vs 39 Dart at 5", "cast focus"),
)


def slowest(setup: Setup) -> list[Row]:
    with open_lab(setup) as lab:
        bot = lab.bot(OURS)
        bot.run("samples")
        gm = lab.player("Mara", bot.channel)
        dice = [_time(gm, bot, f"!odds {typed}", "%|too large") for typed in _EXPRESSIONS]
        orders = []
        for game, own, scene, order in _CROWDS:
            gm.say(f"!game {game}; play {own}; {scene}", bot.channel)
            _catch_up(gm, bot)
            for asked in ("", order):
                orders.append(_time(gm, bot, f"!as {own} odds {asked}", "% to hit"))
            gm.say("!end", bot.channel)
    return [
        Row(f"`!odds`: slowest of {len(times)} {what}", "ms", {OURS: max(times) * 1000}, _LIMIT_MS)
        for what, times in (("large expressions", dice), ("in fights of 40 units", orders))
    ]


def _time(gm: Player, bot: Bot, question: str, answer: str) -> float:
    started = time.perf_counter()
    gm.say(question, bot.channel)
    said = gm.hear(bot)
    seconds = time.perf_counter() - started
    if not re.search(answer, said):
        raise RuntimeError(f"{question} got no odds: {said}")
    return seconds


def _catch_up(gm: Player, bot: Bot) -> None:
    gm.say(bot.roll, bot.channel)
    gm.expect(bot.rolled)
