"""What a unit can be told to do: moves, attacks and stances."""

from collections.abc import Callable

from msgspec import structs

from ircbot.engine import Order, Refusal, check_may_spot, series
from ircbot_plugins.mjmecha.rules import events, modifiers, rearming
from ircbot_plugins.mjmecha.rules.state import (
    HOLD,
    LATECOMER,
    Battle,
    Declaration,
    DeclaredAttack,
    DeclaredMove,
    Fallback,
    Play,
    Unit,
)
from ircbot_plugins.mjmecha.rules.targeting import meant, owes_attack, shots
from ircbot_plugins.mjmecha.sheets.machine import RAM
from ircbot_plugins.mjmecha.sheets.tables import Range


class Move(Order[Battle, Unit], frozen=True, tag="move"):
    direction: int
    target: int | None = None

    def apply(self, play: Play, unit: Unit) -> None:
        battle = play.fight
        _check_may_order(battle, unit)
        if battle.phase != "movement":
            raise Refusal("This round's movement is over. Now: !attack or !pass.")
        if unit.move:
            _check_may_change(battle, unit, lambda other: other.move)
        if self.target is not None:
            battle.foe(unit, self.target)
        unit.move = DeclaredMove(target=self.target, direction=self.direction, secret=self.secret)
        _record(battle, unit, unit.move)


class Attack(Order[Battle, Unit], frozen=True, tag="attack"):
    """A target or weapon that is left out is settled after movement."""

    target: int | None = None
    weapon: int | None = None
    aim: int = 0
    call: int = 0
    fallbacks: tuple[Fallback, ...] = ()
    or_passes: bool = False

    def apply(self, play: Play, unit: Unit) -> None:
        _declare(play, unit, DeclaredAttack(**structs.asdict(self)))


class Pass(Order[Battle, Unit], frozen=True, tag="pass"):
    def apply(self, play: Play, unit: Unit) -> None:
        _declare(play, unit, DeclaredAttack(passes=True, secret=self.secret))


class PickUp(Order[Battle, Unit], frozen=True, tag="pick up"):
    weapon: int

    def apply(self, play: Play, unit: Unit) -> None:
        if (weapon := unit.machine.locate(self.weapon)[1]) not in rearming.dropped(unit):
            raise Refusal(f"{unit.name} has not dropped the {weapon.name}.")
        if not rearming.hand_for(unit):
            raise Refusal(f"{unit.name} has no working hand or hardpoint to hold it.")
        _declare(play, unit, DeclaredAttack(passes=True, picks_up=self.weapon, secret=self.secret))


class Spot(Order[Battle, Unit], frozen=True, tag="spot"):
    target: int

    def apply(self, play: Play, unit: Unit) -> None:
        check_may_spot(play.fight, unit, self.target)
        _declare(play, unit, DeclaredAttack(passes=True, spots=self.target, secret=self.secret))


class SpendDestiny(Order[Battle, Unit], frozen=True, tag="destiny"):
    def apply(self, play: Play, unit: Unit) -> None:
        _check_may_order(play.fight, unit)
        if unit.destiny_round == play.fight.round:
            raise Refusal(f"{unit.name} has already called on Destiny this round.")
        if not unit.destiny:
            raise Refusal(f"{unit.name} has no Destiny left for this fight.")
        unit.destiny, unit.destiny_round = unit.destiny - 1, play.fight.round
        play.emit(events.SpentDestiny(unit, unit.destiny))


class Defend(Order[Battle, Unit], frozen=True, tag="defend"):
    parry: int = 0
    turn: int = 0

    def apply(self, play: Play, unit: Unit) -> None:
        price = modifiers.stance_price(unit, self.turn, self.parry)
        _check_affordable(price, sum(modifiers.evasion(play.fight, unit).values()), unit)
        stance, unit.next_stance = (self.parry, self.turn), None
        if stance == (unit.parry, unit.turn):
            return
        unit.stances_taken += 1
        if play.fight.phase == "firing" or _why_it_stands(play.fight, unit, lambda u: u.attack):
            unit.next_stance = stance
            play.emit(events.TookStance(unit, *stance, next_round=True))
            return
        if self.secret:
            play.emit(events.TookStance(unit, *stance))
        unit.parry, unit.turn = stance


ORDERS = (Move, Attack, Pass, PickUp, Spot, SpendDestiny, Defend)


def _declare(play: Play, unit: Unit, attack: DeclaredAttack) -> None:
    battle = play.fight
    _check_may_order(battle, unit)
    if unit.attack and (battle.phase == "movement" or not owes_attack(battle, unit)):
        _check_may_change(battle, unit, lambda other: other.attack)
    if not attack.passes:
        _check_attack(battle, unit, attack)
    if unit.move is None:
        Move(HOLD, secret=attack.secret).apply(play, unit)
    unit.attack = attack
    _record(battle, unit, attack)


def _record(battle: Battle, unit: Unit, order: Declaration) -> None:
    battle.declarations += 1
    order.sequence = battle.declarations
    if order.target is not None:
        unit.last_target = order.target


def _check_may_order(battle: Battle, unit: Unit) -> None:
    if battle.phase == "firing":
        raise Refusal("This round's attacks are being resolved. Orders open with the next round.")
    if unit.place == LATECOMER:
        raise Refusal(f"{unit.name} has only just joined, and acts from the next round.")


def _check_may_change(
    battle: Battle, unit: Unit, order: Callable[[Unit], Declaration | None]
) -> None:
    if reason := _why_it_stands(battle, unit, order):
        raise Refusal(f"{unit.name}'s order stands: {reason}.")


def _why_it_stands(battle: Battle, unit: Unit, order: Callable[[Unit], Declaration | None]) -> str:
    if not (given := order(unit)):
        return ""
    if given.final:
        return "a faster foe's has been shown since"
    for other in battle.in_order():
        later = order(other)
        if other.place < unit.place and later and later.sequence > given.sequence:
            return f"{other.name} has declared after it"
    return ""


def _check_attack(battle: Battle, unit: Unit, attack: DeclaredAttack) -> None:
    if attack.target is not None:
        battle.foe(unit, attack.target)
    working = unit.machine.condition.mounts
    has_fallback = attack.fallbacks or attack.or_passes
    if attack.weapon is not None and attack.weapon not in working and not has_fallback:
        if attack.weapon == RAM.id:
            raise Refusal(f"{unit.name} can ram only with no weapon to use.")
        lost = unit.machine.locate(attack.weapon)[1].name
        left = series(mount.weapon.name for mount in working.values())
        raise Refusal(f"{unit.name}'s {lost} is out of action. That leaves {left}.")
    if battle.phase == "movement":
        mounts = [mount for mount in working.values() if attack.weapon in (None, mount.id)]
    else:
        mounts = [shot.mount for shot in meant(battle, unit, attack)]
        if not mounts and not attack.or_passes:
            raise Refusal(_out_of_reach(battle, unit))
    if mounts and (attack.aim or attack.call):
        if not any(mount.weapon.physical for mount in mounts):
            raise Refusal(f"The {mounts[0].weapon.name} is only viral: aim and call do nothing.")
        best = max([sum(modifiers.attack(battle, unit, mount).values()) for mount in mounts])
        _check_affordable(modifiers.aim_price(unit, attack.aim, attack.call), best, unit)


def _check_affordable(price: int, modifier: int, unit: Unit) -> None:
    if price > (modifier := max(0, modifier)):
        raise Refusal(f"That costs {price}, and {unit.name}'s modifier is only {modifier}.")


def _out_of_reach(battle: Battle, unit: Unit) -> str:
    reach = [
        f"{shot.mount.weapon.name} on {shot.target.name}"
        f" ({Range(battle.range(unit, shot.target)).label})"
        for shot in shots(battle, unit)
    ]
    usable = series(reach, "or", most=6) or "nothing"
    return f"That is out of range. {unit.name} can use {usable}, or !pass."
