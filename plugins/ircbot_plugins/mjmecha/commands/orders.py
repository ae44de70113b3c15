"""Orders in a fight."""

from collections.abc import Callable

from ircbot.engine import (
    Arguments,
    Refusal,
    by_name,
    find,
    find_pair,
    fold,
    which,
)
from ircbot.referee import Call, command
from ircbot_plugins.mjmecha.rules import orders
from ircbot_plugins.mjmecha.rules.state import CLOSE, HOLD, OPEN, Attack, Battle, Move, Unit

_MOST = 99


@command("close [TARGET]", group="Orders")
def close(call: Call, args: Arguments) -> None:
    """Tries to get one range bracket nearer. Add your attack after a semicolon."""
    _move(call, args, CLOSE)


@command("open [TARGET]", group="Orders")
def open_(call: Call, args: Arguments) -> None:
    """Tries to get one range bracket further off. From Disengaging, it leaves the fight."""
    _move(call, args, OPEN)


@command("hold [TARGET]", group="Orders")
def hold(call: Call, args: Arguments) -> None:
    """Tries to keep the range as it is."""
    _move(call, args, HOLD)


@command(
    "attack [TARGET] [WEAPON] [aim N] [call N]", group="Orders", example="aim 1", aliases=("a",)
)
def attack(call: Call, args: Arguments) -> None:
    """Fires one weapon after movement, and holds the range if you gave no move. Each aim is -2 to
    hit for +1 penetration; each call is -1 to hit for +1 to place the hit."""
    aim, called = args.option("aim", 0, _MOST), args.option("call", 0, _MOST)
    names = args.rest()

    def declare(battle: Battle, unit: Unit) -> None:
        parts = (part for section in unit.machine.sections for part in section.parts)
        weapons = by_name(part for part in parts if part.weapon)
        foe, weapon = find_pair(names, (_foes(battle, unit, names), "foe"), (weapons, "weapon"))
        order = Attack(aim=aim, call=called, secret=call.private)
        order.target, order.weapon = foe.id if foe else None, weapon.id if weapon else None
        orders.declare_attack(battle, unit, order)

    _order(call, declare)


@command("pass", group="Orders")
def pass_(call: Call, args: Arguments) -> None:
    """Makes no attack this round, and holds the range if you gave no move."""
    _order(
        call,
        lambda battle, unit: orders.declare_attack(
            battle, unit, Attack(passes=True, secret=call.private)
        ),
    )


@command("defend [parry N] [turn N]", group="Orders", example="parry 2")
def defend(call: Call, args: Arguments) -> str | None:
    """Sets your stance until you change it. Each parry is -1 to evade for +1 to place the hit;
    each turn is -3 to evade for +1 Durability. Alone, it is plain evasion."""
    parry, turn = args.option("parry", 0, _MOST), args.option("turn", 0, _MOST)
    _order(call, lambda battle, unit: orders.take_stance(battle, unit, parry, turn))
    return None if args.chained.strip() else f"Stance, for all to see: parry {parry}, turn {turn}."


def battle_of(call: Call) -> Battle:
    battle = call.acting.fight
    assert isinstance(battle, Battle)
    return battle


def _order(call: Call, declare: Callable[[Battle, Unit], None]) -> None:
    battle = battle_of(call)
    call.acting.order(lambda unit: declare(battle, unit))


def _move(call: Call, args: Arguments, direction: int) -> None:
    args.accept("on", "from", "to", "with")
    name = args.rest()

    def declare(battle: Battle, unit: Unit) -> None:
        foes = _foes(battle, unit, name)
        target = find(name, foes, "foe").id if fold(name) else _usual_foe(battle, unit, direction)
        move = Move(target=target, direction=direction, secret=call.private)
        orders.declare_move(battle, unit, move)

    _order(call, declare)


def _foes(battle: Battle, unit: Unit, text: str) -> dict[str, Unit]:
    """The unit's foes. One who is named exactly, and is no foe, must not be taken for a prefix."""
    foes = by_name(battle.foes(unit))
    for other in battle.units:
        if other.name not in foes and fold(other.name) == fold(text):
            why = "is out of the fight" if other.out else "is on your side"
            raise Refusal(f"{other.name} {why}.")
    return foes


def _usual_foe(battle: Battle, unit: Unit, direction: int) -> int | None:
    foes = battle.foes(unit)
    usual = foes if len(foes) == 1 else [foe for foe in foes if foe.id == unit.last_target]
    if not usual and direction != HOLD:
        raise Refusal(which("foe", by_name(foes)))
    return usual[0].id if usual else None
