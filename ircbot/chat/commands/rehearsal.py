"""The odds of orders, which are given on a copy of the fight."""

from collections.abc import Callable
from functools import partial
from typing import Any

from ircbot.chat.call import Call
from ircbot.chat.chain import MAX_CHAIN, TOO_LONG, run_command, with_usage
from ircbot.chat.command import Command
from ircbot.chat.kits.orders import read_whole
from ircbot.chat.router import Router, first_word
from ircbot.engine import Arguments, Fight, Misuse, Play, Refusal, Unit
from ircbot.engine.kernel.dice import ScriptedDice
from ircbot.table.fights.narration import roll_call
from ircbot.table.fights.sightings import allows_odds
from ircbot.text import keyboard, paragraphs

_Typed = tuple[Command, Arguments]
_Reset = Callable[[Any, Any], None]


def rehearse(router: Router, call: Call, args: Arguments, line: str) -> str:
    """Orders after a semicolon belong to the question, or `!odds close; attack` would cost a turn.

    What follows them is left in `args`, to be run.
    """
    live = call.table.fight
    forecaster, acting = live.game.forecaster, live.acting
    if forecaster is None:
        raise Refusal(f"{live.game.title} has no odds for orders. Dice do: !odds 2d6 >= 7")
    args.rest()
    orders, args.chained = _take_orders(router, call, line)
    unit_id, live.acting = call.acting.likeliest().id, acting
    if not live.state.foes(live.state.units[unit_id]):
        raise Refusal(f"{live.state.units[unit_id].name} has no foe left.")
    is_known = partial(allows_odds, live.game, live.state, viewer=call.viewer)
    unseen = [unit for unit in live.state.standing() if not is_known(unit)]
    fight = _give(call, unit_id, orders, forecaster.reset)
    if not unseen:
        return paragraphs(forecaster.forecast(fight, fight.units[unit_id]))[0]
    try:
        fight = _give(call, unit_id, orders, partial(_reset_without, unseen, forecaster.reset))
    except Refusal:
        names = roll_call(unseen)
        secret = f"There are no odds against {names}, whose figures are secret."
        raise Refusal(f"{secret} A !scan changes that, though a boss takes several.") from None
    odds = paragraphs(forecaster.forecast(fight, fight.units[unit_id]))[0]
    return " ".join([odds, f"That leaves out {roll_call(unseen)}.", *_guards(live.state, unseen)])


def _guards(fight: Fight[Any], unseen: list[Unit]) -> list[str]:
    wards = ((one, fight.units[one.guards_unit]) for one in unseen if one.guards_unit is not None)
    return [f"{one.name} may step in for {ward.name}." for one, ward in wards if not ward.out]


def _reset_without(unseen: list[Unit], reset: _Reset, fight: Fight[Any], unit: Unit) -> None:
    for gone in unseen:
        fight.units[gone.id].out = "is secret"
    if not fight.foes(unit):
        raise Refusal("Every foe is secret.")
    reset(fight, unit)


def _take_orders(router: Router, call: Call, line: str) -> tuple[list[_Typed], str]:
    """Those that the line starts with, and the rest of it."""
    game = call.require_game()
    orders: list[_Typed] = []
    for _ in range(MAX_CHAIN):
        word, rest = first_word(router.bare(line))
        if not word or not (found := router.find(word, game.id)).gives_orders:
            break
        arguments = Arguments(rest)
        if found.chooses_units and not orders:
            run_command(found, call, arguments)
        elif found.read_order:
            orders.append((found, arguments))
        else:
            raise Refusal(f"I have no odds for !{found.name}.")
        line = arguments.chained.strip("; ")
    else:
        raise Refusal(TOO_LONG)
    later = (first_word(router.bare(part.strip()))[0] for part in keyboard(line).split(";"))
    if any(word and router.find(word, game.id).gives_orders for word in later):
        raise Refusal("After !odds, put all the orders that you are asking about together.")
    return orders, line


def _give(call: Call, unit_id: int, orders: list[_Typed], reset: _Reset) -> Fight[Any]:
    game, fight = call.require_game(), call.table.fight.copy_of_state()
    unit, play = fight.units[unit_id], Play(fight, ScriptedDice([]))
    reset(fight, unit)
    for found, arguments in orders:
        unit.check_may_order(fight)
        try:
            if found.read_order and (order := read_whole(found.read_order, fight, unit, arguments)):
                game.obey(play, unit, order)
        except Misuse as misuse:
            raise with_usage(misuse, found) from None
    return fight
