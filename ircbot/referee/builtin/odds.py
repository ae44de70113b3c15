"""`!odds`, which is always there. Plugins say what the odds are."""

import re
from dataclasses import replace

from ircbot.engine.kernel.dice import ScriptedDice
from ircbot.engine.parsing.arguments import Arguments
from ircbot.engine.refusal import Misuse, Refusal
from ircbot.referee.commands.call import Call
from ircbot.referee.commands.command import Command, Handler, command
from ircbot.referee.commands.router import MAX_CHAIN, Router, first_word, run_command
from ircbot.referee.fights.open_table import OpenTable
from ircbot.referee.tables.state import decode_table
from ircbot.text import keyboard, paragraphs

_OPPOSED = re.compile(r"[+-]?[0-9]+\s+(?:vs?|versus)\s+[+-]?[0-9]+(?:\s+[a-z].*|[.?!]*)", re.I)
#: A word that is no die, such as a weapon's name.
_NAMES = re.compile(r"(?!d[0-9%]|df(?![a-z]{3}))[^\W\d]", re.I)
_ORDERS = "Orders"


def odds_command(router: Router) -> Command:
    @command("odds [EXPR >= N | ROLL | ORDER]", group="Dice", example="2d6+3 >= 10")
    def odds(call: Call, args: Arguments) -> str:
        """Gives exact odds, and spends no dice and no turn. Put it before dice, 12 vs 10, a roll
        such as damage 6 vs 4, or a line of orders. Alone in a fight, it compares your attacks. The
        last comparison tests the total, so a pool is 10d10>=7 >= 4."""
        return _odds(router, call, args)

    return odds


def _odds(router: Router, call: Call, args: Arguments) -> str:
    line = router.bare(args.text)
    if not args:
        if not call.table.transaction.game_id or not call.fighting:
            raise Misuse("Say what you want the odds of.")
        return _rehearse(router, call, args, args.chained.strip("; "))
    if not router.knows(line):
        if _NAMES.match(keyboard(line)) and call.table.transaction.game_id and call.fighting:
            return _rehearse(router, call, args, f"attack {line};{args.chained}")
        kind = "vs" if _OPPOSED.fullmatch(keyboard(line)) else "roll"
        return f"{_handler(router, call, kind)(call, args)}."
    word, rest = first_word(line)
    found = router.find(word, call.table.transaction.game_id)
    if found.group == _ORDERS:
        return _rehearse(router, call, args, f"{line};{args.chained}")
    args.text = rest.strip()
    return f"{_handler(router, call, found.name, found)(call, args)}."


def _handler(router: Router, call: Call, name: str, found: Command | None = None) -> Handler:
    for plugin in router.plugins:
        playing = not plugin.game or call.table.transaction.game_id in ("", plugin.game.id)
        if playing and name in plugin.odds and (not found or found in plugin.commands):
            return plugin.odds[name]
    raise Misuse(f"I have no odds for {f'!{name}' if found else 'that here'}.")


def _rehearse(router: Router, call: Call, args: Arguments, line: str) -> str:
    """Gives the orders on a copy of the table that is never stored, and reads off their odds.

    Orders after a semicolon belong to the question, or `!odds close; attack` would cost a turn.
    """
    copy = _copy_of(call)
    args.rest()
    for _ in range(MAX_CHAIN):
        word, rest = first_word(router.bare(line))
        if (
            not word
            or (found := router.find(word, call.table.transaction.game_id)).group != _ORDERS
        ):
            break
        arguments = Arguments(rest)
        run_command(found, copy, arguments)
        line = arguments.chained.strip("; ")
    else:
        raise Refusal(f"A line holds at most {MAX_CHAIN} commands.")
    later = (first_word(router.bare(part.strip()))[0] for part in keyboard(line).split(";"))
    if any(
        word and router.find(word, call.table.transaction.game_id).group == _ORDERS
        for word in later
    ):
        raise Refusal("After !odds, put all the orders that you are asking about together.")
    args.chained = line
    fight = copy.table.fight
    return paragraphs(fight.game.forecaster.forecast(fight.state, fight.acting[0]))[0]


def _copy_of(call: Call) -> Call:
    real, unit_id = call.table.fight, call.acting.likeliest().id
    real.stored.write(real.game, real.state)
    services = replace(call.table.services, dice_of=lambda channel: ScriptedDice([]))
    table = OpenTable(services, call.channel)
    table.transaction.replace_state(decode_table(call.table.state.encode()))
    fight = table.fight
    unit = fight.state.units[unit_id]
    if not fight.state.foes(unit):
        raise Refusal(f"{unit.name} has no foe left.")
    fight.game.forecaster.reset(fight.state, unit)
    fight.acting, fight.asked = [unit], fight.question
    return Call(table, call.speaker, call.private)
