"""`!odds`, which is always there. Plugins say what the odds are."""

import re

from ircbot.chat.call import Call
from ircbot.chat.command import Command, Handler, command
from ircbot.chat.commands.rehearsal import rehearse
from ircbot.chat.router import Router, first_word
from ircbot.engine import Arguments, Misuse
from ircbot.text import keyboard

_OPPOSED = re.compile(r"[+-]?[0-9]+\s+(?:vs?|versus)\s+[+-]?[0-9]+(?:\s+[a-z].*|[.?!]*)", re.I)
#: A word that is no die, such as a weapon's name.
_NAMES = re.compile(r"(?!d[0-9%]|df(?![a-z]{3}))[^\W\d]", re.I)


def odds_command(router: Router) -> Command:
    @command(
        "odds [EXPR >= N | ROLL | ORDER]",
        group="Dice",
        example="2d6+3 >= 10",
        looks=True,
        sheetless=True,
    )
    def odds(call: Call, args: Arguments) -> str:
        """Gives exact odds, and spends no dice and no turn. Put it before dice, 12 vs 10, a roll
        such as damage 6 vs 4, or a line of orders. Alone in a fight, it compares your attacks. The
        last comparison tests the total, so a pool is 10d10>=7 >= 4."""
        return _odds(router, call, args)

    return odds


def _odds(router: Router, call: Call, args: Arguments) -> str:
    line, game = router.bare(args.text), call.table.transaction.game_id
    if not args:
        if not game or not call.fighting:
            raise Misuse("Say what you want the odds of.")
        return rehearse(router, call, args, args.chained.strip("; "))
    if not router.knows(line):
        names = _NAMES.match(keyboard(line)) and game and call.fighting
        if names and (implied := [one for one in router.commands(game) if one.implied_by_odds]):
            return rehearse(router, call, args, f"{implied[0].name} {line};{args.chained}")
        kind = "vs" if _OPPOSED.fullmatch(keyboard(line)) else "roll"
        return f"{_handler(router, call, kind)(call, args)}."
    word, rest = first_word(line)
    found = router.find(word, game)
    if found.gives_orders:
        return rehearse(router, call, args, f"{line};{args.chained}")
    args.text = rest.strip()
    return f"{_handler(router, call, found.name, found)(call, args)}."


def _handler(router: Router, call: Call, name: str, found: Command | None = None) -> Handler:
    for plugin in router.plugins:
        playing = not plugin.game_id or call.table.transaction.game_id in ("", plugin.game_id)
        if playing and plugin.has_odds_for(name) and (not found or found in plugin.commands):
            return plugin.odds[name]
    raise Misuse(f"I have no odds for {f'!{name}' if found else 'that here'}.")
