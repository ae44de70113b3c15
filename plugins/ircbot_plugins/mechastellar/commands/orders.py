"""Orders in a battle."""

from functools import partial

from ircbot.engine import Arguments, by_name, check_may_move, read_attack
from ircbot.referee import (
    USUAL_TRAITS,
    Call,
    command,
    grid_commands,
    guard_command,
    map_command,
    order_command,
    pass_command,
    spot_command,
    with_fallbacks,
)
from ircbot_plugins.mechastellar.game import GAME
from ircbot_plugins.mechastellar.rules import attacks
from ircbot_plugins.mechastellar.rules.orders import Aim, Attack, Move
from ircbot_plugins.mechastellar.rules.state import RAM, Battle, Unit
from ircbot_plugins.mechastellar.sheets.types import GROUND
from ircbot_plugins.mechastellar.views import status


def _read_move(battle: Battle, unit: Unit, args: Arguments) -> Move:
    check_may_move(unit)
    return Move(battle.read_move(args, unit, unit.figures.move)[0])


move, close, open_, hold = grid_commands(_read_move)
pass_ = pass_command
guard = guard_command
spot = spot_command()
map_ = map_command(GROUND)


@order_command("aim", **USUAL_TRAITS["move"])
def aim(battle: Battle, unit: Unit, args: Arguments) -> Aim:
    """Takes the place of your move: this turn you shoot at +1 ACC, at any foe in range."""
    return Aim()


@order_command(
    "attack [TARGET] [WEAPON] [else ...]",
    example="beam rifle",
    aliases=("a",),
    **USUAL_TRAITS["attack"],
)
@with_fallbacks
def attack(battle: Battle, unit: Unit, args: Arguments) -> Attack:
    """Shoots, or strikes an adjacent foe, and ends your turn. Move first."""
    foes, obstacle = battle.nearest_foes(unit), partial(attacks.obstacle, battle, unit)
    last_resort = "" if RAM.name in by_name(unit.weapons) else RAM.name
    target, weapon = read_attack(args.rest(), unit, foes, unit.weapons, obstacle, last_resort)
    return Attack(target.id, weapon.name)


@command("look", group="Orders", aliases=("targets",), looks=True)
def look(call: Call) -> str:
    """Shows the foes and allies around you, which of your weapons may attack each foe from here,
    and the squares worth moving to. !map draws it."""
    return status.look(*call.own_unit(GAME))
