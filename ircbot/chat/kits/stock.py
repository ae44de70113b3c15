"""Commands that several games offer in the same way."""

from collections.abc import Callable
from typing import Any

from ircbot.chat.call import Call
from ircbot.chat.command import Command, OrderReader, Traits, command
from ircbot.chat.kits.orders import order_command
from ircbot.engine import (
    Arguments,
    EndTurn,
    Fight,
    Guard,
    Order,
    Refusal,
    Spot,
    Unit,
    as_called,
    by_name,
    find,
    which,
)

_ACTIONS = ("attack", "pass", "spot")
#: The traits of the orders that most games have, by their usual names.
USUAL_TRAITS: dict[str, Traits] = {
    "attack": {
        "guesses": (
            "shoot",
            "fire",
            "hit",
            "strike",
            "atk",
            "swing",
            "stab",
            "slash",
            "ram",
            "punch",
        ),
        "implied_by_odds": True,
    },
    "pass": {"guesses": ("skip", "wait", "done")},
    "defend": {"guesses": ("dodge", "block", "parry")},
    "close": {"guesses": ("approach", "advance", "toward"), "followed_by": _ACTIONS},
    "open": {"guesses": ("retreat", "flee", "run", "away"), "followed_by": _ACTIONS},
    "hold": {"followed_by": _ACTIONS},
    "move": {"followed_by": _ACTIONS},
}


@order_command("pass", **USUAL_TRAITS["pass"])
def pass_command(fight: Fight[Any], unit: Unit, args: Arguments) -> EndTurn:
    """Ends your turn."""
    return EndTurn()


@command("guard WHO|off/nobody", group="Orders", example="Swift", gives_orders=True)
def guard_command(call: Call, *, who: str = "") -> None:
    """Once a round, you take an attack that was meant for that ally, if you are placed to: see
    !what guarding. It is free, and lasts until you change it (house)."""
    live = call.table.fight

    def give(unit: Unit) -> None:
        ally = find(who, by_name(live.state.allies(unit)), "ally") if who else None
        if (ward := ally.id if ally else None) != unit.guards_unit:
            live.game.obey(live.play, unit, Guard(ward))
        else:  # No refusal, which would take the rest of the line with it.
            call.reply(f"{unit.name} guards {ally.name if ally else 'nobody'} already.")
        if ally and (where := live.state.guard_must_be(unit, ally)):
            call.reply(f"To step in, {unit.name} must first be {where}.")

    call.acting.order(give)


def spot_command(order: Callable[[int], Order[Any, Any]] = Spot) -> Command:
    """`order` makes the game's order from the foe's id."""

    @order_command("spot [FOE]", guesses=("assist", "mark", "aid"))
    def spot(fight: Fight[Any], unit: Unit, args: Arguments) -> Order[Any, Any]:
        """In place of your attack, and at any range, makes a foe easier for each of your allies
        to hit with their next attack, and lets nobody step in for it (house)."""
        if not (foes := fight.foes(unit)):
            raise Refusal("No foe is in sight.")
        if not args and len(foes) > 1:
            raise Refusal(which("foe", by_name(foes)))
        return order((args.name(as_called(args.text, foes), "foe") if args else foes[0]).id)

    return spot


def grid_commands(read_move: OrderReader) -> tuple[Command, ...]:
    """`!move`, `!close`, `!open` and `!hold` for a grid, from the reader of `!move`."""
    syntax = "move toward [NAME|SQUARE] [to N] | away [NAME] | SQUARE"

    @order_command(syntax, example="toward", **USUAL_TRAITS["move"])
    def move(fight: Fight[Any], unit: Unit, args: Arguments) -> Order[Any, Any] | None:
        """Moves toward a unit, a square or the nearest foe, stopping N away; or away; or to a
        square such as C4. Add your action after a semicolon."""
        return read_move(fight, unit, args)

    @order_command("close [NAME] [to N]", **USUAL_TRAITS["close"])
    def close(fight: Fight[Any], unit: Unit, args: Arguments) -> Order[Any, Any] | None:
        """The same as !move toward."""
        args.text = f"toward {args.text}"
        return read_move(fight, unit, args)

    @order_command("open [NAME]", **USUAL_TRAITS["open"])
    def open_(fight: Fight[Any], unit: Unit, args: Arguments) -> Order[Any, Any] | None:
        """The same as !move away."""
        args.text = f"away {args.text}"
        return read_move(fight, unit, args)

    @order_command("hold", **USUAL_TRAITS["hold"])
    def hold(fight: Fight[Any], unit: Unit, args: Arguments) -> None:
        """Stays where you are. You can also just !attack or !pass."""

    return move, close, open_, hold
