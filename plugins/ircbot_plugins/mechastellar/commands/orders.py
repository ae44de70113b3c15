"""Orders in a battle."""

from functools import partial

from ircbot.engine import (
    Arguments,
    check_may_move,
    move,
    read_attack,
)
from ircbot.referee import Call, command, move_commands, pass_command
from ircbot_plugins.mechastellar.game import GAME
from ircbot_plugins.mechastellar.rules import attacks, rounds
from ircbot_plugins.mechastellar.rules.state import Battle, Unit
from ircbot_plugins.mechastellar.sheets.types import Weapon
from ircbot_plugins.mechastellar.views import status


def _move(call: Call, args: Arguments) -> None:
    battle, unit = call.acting.fight, call.acting.on_turn()
    check_may_move(unit)
    call.acting.play.emit(move(battle, unit, *battle.read_move(args, unit, unit.figures.move)))


move_, close, open_, hold = move_commands(_move)
pass_ = pass_command


@command("aim", group="Orders")
def aim(call: Call, args: Arguments) -> None:
    """Takes the place of your move, and lets you shoot any foe in range this turn."""
    rounds.aim(call.acting.play, call.acting.on_turn())


@command("attack [TARGET] [WEAPON]", group="Orders", example="beam rifle", aliases=("a",))
def attack(call: Call, args: Arguments) -> None:
    """Shoots, or strikes an adjacent foe, and ends your turn. Move first."""
    unit = call.acting.on_turn()
    attacks.declare_attack(call.acting.play, unit, *chosen_attack(call.acting.fight, unit, args))


@command("look", group="Orders", aliases=("targets",))
def look(call: Call, args: Arguments) -> str:
    """Shows how far off each foe is, and which of your weapons may attack it from here."""
    return status.look(*call.own_unit(GAME))


def chosen_attack(battle: Battle, unit: Unit, args: Arguments) -> tuple[Unit, Weapon]:
    obstacle = partial(attacks.obstacle, battle, unit)
    return read_attack(args.rest(), unit, battle.nearest_foes(unit), unit.weapons, obstacle)
