"""What a unit can be told to do on its turn."""

from ircbot.engine import Event, Order, Refusal, Square, by_name, check_may_move, move
from ircbot_plugins.mechastellar.rules import attacks
from ircbot_plugins.mechastellar.rules.state import Battle, Play, Unit


class Aimed(Event):
    unit: Unit


class Move(Order[Battle, Unit], frozen=True, tag="move"):
    to: Square

    def apply(self, play: Play, unit: Unit) -> None:
        check_may_move(unit)
        steps = play.fight.steps_to(unit, self.to, unit.figures.move)
        play.emit(move(play.fight, unit, self.to, steps))


class Aim(Order[Battle, Unit], frozen=True, tag="aim"):
    def apply(self, play: Play, unit: Unit) -> None:
        check_may_move(unit)
        unit.moved = unit.aiming = True
        play.emit(Aimed(unit))


class Attack(Order[Battle, Unit], frozen=True, tag="attack"):
    target: int
    weapon: str

    def apply(self, play: Play, unit: Unit) -> None:
        target = play.fight.foe(unit, self.target)
        if not (weapon := by_name(unit.weapons).get(self.weapon)):
            raise Refusal(f"{unit.name} has no {self.weapon} to attack with.")
        if reason := attacks.obstacle(play.fight, unit, target, weapon):
            raise Refusal(reason)
        unit.done, unit.last_target, unit.last_weapon = True, target.name, weapon.name
        play.then(attacks.Fire(unit.id, target.id, weapon))


ORDERS = (Move, Aim, Attack)
