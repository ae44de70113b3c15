"""Starting a fight, entering and leaving it, and ending it."""

from ircbot.chat.call import Call
from ircbot.chat.command import command
from ircbot.chat.commands.groups import find_units
from ircbot.engine import Arguments, FighterSheet, Misuse, Refusal, by_name, exact, find
from ircbot.engine.kernel import muster
from ircbot.engine.kernel.orders import Yield
from ircbot.table.fights import lifecycle
from ircbot.text import quoted


@command("fight A [at SPOT], B vs C, D [at PLACE]", group="GM", example="Wren vs 2 Grunt")
def fight(call: Call, args: Arguments) -> None:
    """Starts a fight between two or more sides. A number before a name fields that many copies.
    Units that nobody plays are on autopilot. PLACE is a starting range or a map, and SPOT is
    one unit's square, zone or range."""
    call.require_gm("start a fight")
    lifecycle.check_no_fight(call.table)
    game, shelf = call.require_game(), call.sheets.shelf
    sides = muster.read_sides(args.rest(), game, shelf)
    staged = muster.stage_for(game, sides, lambda place: call.table.sheets.stage(place, shelf))
    lifecycle.start(call.table, staged, sides)


@command(
    "add NAME, NAME [with ALLY] [at PLACE]", group="GM", example="2 Grunt with Wren", sets_up=True
)
def add(call: Call, args: Arguments) -> None:
    """Brings units into the fight, on an ally's side or as a new one. They act from the next
    round. One that has left can come back."""
    call.require_gm("add units")
    live = call.table.fight
    ally = Arguments(args.split_off(" with "))
    place = ally.split_off(" at ")
    side = find_units(ally.text, live.state.units)[0].side if ally else None
    entrants = [one for item in args.items() for one in _entrants(call, item)]
    if not entrants:
        raise Misuse("Say who joins.")
    place = place or entrants[-1].place
    lifecycle.join(call.table, [one._replace(place=one.place or place) for one in entrants], side)


def _entrants(call: Call, item: str) -> list[muster.Entrant]:
    """A copy has no sheet of its own name, so one that is to come back is found in the fight."""
    live, shelf, name = call.table.fight, call.sheets.shelf, Arguments(item)
    place = name.split_off(" at ")
    if copy := exact(name.text, by_name(unit for unit in live.state.units if unit.copy)):
        sheet = find(copy.sheet, by_name(shelf.all(FighterSheet)), "sheet")
        return [muster.Entrant(sheet, 0, place, copy.name)]
    return muster.read_entrants(item, live.game, shelf)


@command("remove NAME, NAME", group="GM", example="Grunt 2", sets_up=True)
def remove(call: Call, args: Arguments) -> None:
    """Takes units out of the fight."""
    call.require_gm("remove units")
    if not args:
        raise Misuse("Say who leaves.")
    for name in args.items():
        named = find_units(name, call.table.fight.state.units)
        # One that is already out may be a wreck that blocks a square.
        for unit in [unit for unit in named if not unit.out] or named:
            call.table.fight.play.knock_out(unit, "leaves the field")


@command("yield", group="Orders", aliases=("surrender",), guesses=("forfeit",), gives_orders=True)
def yield_(call: Call, args: Arguments) -> None:
    """Gives up, which takes your unit out of the fight."""
    live = call.table.fight
    if not live.acting and call.is_gm and not call.acting.own():
        raise Refusal("You have no unit of your own. Say !as NAME yield, or !end.")
    for unit in call.acting.units():
        live.game.obey(live.play, unit, Yield())


@command("end [NAME wins[: REASON]]", group="GM")
def end(call: Call, args: Arguments) -> None:
    """Stops the fight. It is a draw, unless you say whose side wins. Damage is kept."""
    call.require_gm("end the fight")
    units = call.table.fight.state.units
    if not args:
        call.announce(f"{call.speaker.nick} calls a halt.")
        lifecycle.end(call.table, winner=None)
        return
    reason = args.split_off(":")
    if not args.accept_last("wins", "win", "won") or not args:
        raise Misuse('Name a unit, and then say "wins".')
    side = find_units(args.rest(), units)[0].side
    why = f": {quoted(reason)}" if reason else "."
    call.announce(f"{call.speaker.nick} calls the result{why}")
    lifecycle.end(call.table, side)
