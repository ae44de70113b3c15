"""Starting a fight, entering and leaving it, and ending it."""

from ircbot.engine import Arguments, Misuse, Refusal, Unit, by_name, exact, fold
from ircbot.engine.kernel import agenda, muster
from ircbot.referee import Call, command
from ircbot.referee.fights.live import Bout
from ircbot.referee.fights.narration import roll_call
from ircbot.referee.tables.state import StoredFight
from ircbot_plugins.table.groups import find_units


@command("fight A, B vs C, D [at PLACE]", group="GM", example="Wren vs 2 Grunt")
def fight(call: Call, args: Arguments) -> None:
    """Starts a fight between two or more sides. A number before a name fields that many copies.
    Units that nobody plays are on autopilot. PLACE is a starting range or a map."""
    call.require_gm("start a fight")
    if call.table.fighting:
        raise Refusal("A fight is on. Finish it, or stop it with !end.")
    game, sheets = call.require_game(), call.sheets
    place = args.split_off(" at ")
    sides = muster.read_sides(args.rest(), game, sheets.shelf)
    call.leave_fight()
    call.table.fight = StoredFight(call.next_fight_number(), running=True, machines={})
    call.open_bout = bout = Bout(call, game, call.table.fight, sheets.stage(place))
    muster.field(game, bout.play, sheets.shelf, sides)
    _bring_damage(call, bout.fight.units)
    call.settle()


@command("add NAME, NAME [with ALLY] [at PLACE]", group="GM", example="2 Grunt with Wren")
def add(call: Call, args: Arguments) -> None:
    """Brings units into the fight, on an ally's side or as a new one. They act from the next
    round. One that has left can come back."""
    call.require_gm("add units")
    bout = call.bout
    units = bout.fight.units
    place, ally = args.split_off(" at "), args.split_off(" with ")
    side = find_units(ally, units)[0].side if ally else max(unit.side for unit in units) + 1
    entries = muster.read_entries(args.rest(), bout.game, call.sheets.shelf)
    if not entries:
        raise Misuse("Say who joins.")
    joined: list[Unit] = []
    for entry in entries:
        if not entry.copies and (unit := exact(entry.sheet.name, by_name(units))):
            _return(bout, unit, side if ally else unit.side, place)
            joined.append(unit)
            continue
        for unit in muster.recruit(bout.game, bout.fight, call.sheets.shelf, [entry], side):
            bout.game.enter(bout.play, unit, place)
            _bring_damage(call, [unit])
            joined.append(unit)
    friends = [unit for unit in bout.fight.standing() if unit.side == side and unit not in joined]
    beside = f", beside {roll_call(friends)}" if friends else ""
    call.announce(f"Joining the fight{beside}: {roll_call(joined)}.")


@command("remove NAME, NAME", group="GM", example="Grunt 2")
def remove(call: Call, args: Arguments) -> None:
    """Takes units out of the fight."""
    call.require_gm("remove units")
    if not args:
        raise Misuse("Say who leaves.")
    for name in args.items():
        named = find_units(name, call.bout.fight.units)
        # One that is already out may be a wreck that blocks a square.
        for unit in [unit for unit in named if not unit.out] or named:
            call.bout.play.knock_out(unit, "leaves the field")


@command("yield", group="Orders", aliases=("surrender",))
def yield_(call: Call, args: Arguments) -> None:
    """Gives up, which takes your unit out of the fight."""
    bout = call.bout
    if not bout.acting and call.is_gm and not bout.units_of(call.me):
        raise Refusal("You have no unit of your own. Say !as NAME yield, or !end.")
    for unit in bout.actors():
        bout.play.knock_out(unit, "yields")


@command("end", group="GM")
def end(call: Call, args: Arguments) -> None:
    """Stops the fight with no victor. Damage is kept."""
    call.require_gm("end the fight")
    agenda.finish(call.bout.fight, None)
    call.announce(f"{call.speaker.nick} calls a halt.")
    call.settle()


def _bring_damage(call: Call, units: list[Unit]) -> None:
    bout, sheets = call.bout, call.sheets
    originals = [unit for unit in units if fold(unit.name) == fold(unit.sheet)]
    bout.stored.machines |= {unit.id: sheets.machine(unit) for unit in originals}
    damaged = [unit for unit in originals if sheets.restore_wear(bout.fight, unit)]
    for unit in damaged:
        _check_fit(bout, unit)
    if damaged:
        call.announce(f"Still damaged, until a !repair: {roll_call(damaged)}.")


def _return(bout: Bout, unit: Unit, side: int, place: str) -> None:
    if not unit.out:
        raise Refusal(f"{unit.name} is already in the fight. For a copy: !add 1 {unit.sheet}")
    _check_fit(bout, unit)
    muster.check_room(bout.fight)
    unit.out, unit.side = "", side
    bout.game.enter(bout.play, unit, place)


def _check_fit(bout: Bout, unit: Unit) -> None:
    if bout.game.wrecked(unit):
        raise Refusal(f"{unit.name} is still a wreck. Mend that first: !repair {unit.name}")
