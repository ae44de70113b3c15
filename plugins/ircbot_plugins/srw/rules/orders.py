"""What a unit can be told to do on its turn."""

from ircbot.engine import (
    Event,
    Order,
    Refusal,
    Square,
    check_may_move,
    distance,
    move,
    queue_action,
    series,
)
from ircbot_plugins.srw.rules import attacks
from ircbot_plugins.srw.rules.state import Battle, Play, Unit
from ircbot_plugins.srw.sheets.tables import HOUSE, TABLES


class Did(Event):
    """A deed that one key of the narration's table describes."""

    unit: Unit
    deed: str
    details: tuple[object, ...] = ()


class Move(Order[Battle, Unit], frozen=True, tag="move"):
    to: Square

    def apply(self, play: Play, unit: Unit) -> None:
        check_may_move(unit)
        steps = play.fight.steps_to(unit, self.to, unit.mobility)
        if play.fight.terrain(unit) == "air":
            if steps > unit.en:
                Fly(up=False).apply(play, unit)
            else:
                unit.en -= steps
        if steps:
            unit.dispel("accelerate")
            play.emit(move(play.fight, unit, self.to, steps))


class Fly(Order[Battle, Unit], frozen=True, tag="fly"):
    up: bool

    def apply(self, play: Play, unit: Unit) -> None:
        check_may_move(unit)
        if self.up and not unit.can_fly:
            raise Refusal(f"{unit.name} cannot fly.")
        unit.flying = self.up
        play.emit(Did(unit, "fly" if self.up else "land"))


class Transform(Order[Battle, Unit], frozen=True, tag="transform"):
    def apply(self, play: Play, unit: Unit) -> None:
        if not unit.vehicle:
            raise Refusal("Only a Transposer transforms.")
        if unit.moved or unit.has_transformed:
            raise Refusal("A Transposer transforms once a turn, before it moves.")
        unit.transformed, unit.has_transformed = not unit.transformed, True
        unit.flying = unit.vehicle == "plane" if unit.transformed else unit.flying
        form = unit.vehicle if unit.transformed else "mech"
        play.emit(Did(unit, "transform", (f"{form} form",)))


class Transfer(Order[Battle, Unit], frozen=True, tag="transfer"):
    ally: int

    def apply(self, play: Play, unit: Unit) -> None:
        ally = play.fight.units[self.ally]
        if "energy transfer" not in unit.traits:
            raise Refusal(f"{unit.name} has no Energy Transfer.")
        check_may_move(unit)
        if ally.out or ally.side != unit.side or distance(unit.at, ally.at) != 1:
            raise Refusal("Energy Transfer needs an ally on the next square.")
        amount = max(0, min(HOUSE["transfer_en"], unit.en, ally.stats["en"] - ally.en))
        unit.en, ally.en = unit.en - amount, ally.en + amount
        unit.moved = unit.has_transferred = True
        play.emit(Did(unit, "transfer", (amount, ally.name)))


class Cast(Order[Battle, Unit], frozen=True, tag="cast"):
    seishin: str

    def apply(self, play: Play, unit: Unit) -> None:
        name = self.seishin
        sp, gives = unit.sp_for(name), TABLES.seishin[name]["gives"]
        if unit.learned is not None and name not in unit.learned:
            raise Refusal(f"{unit.name} has learned only {series(map(str.title, unit.learned))}.")
        if name in unit.spirits:
            raise Refusal(f"{name.title()} is already in force.")
        if name == "valor" and unit.morale < (needed := HOUSE["morale_for_valor"]):
            raise Refusal(f"Valor needs morale {needed}, and {unit.name} has {unit.morale}.")
        if sp > unit.sp:
            raise Refusal(f"{name.title()} takes {sp} SP, and {unit.name} has {unit.sp}.")
        unit.sp, unit.castings[name] = unit.sp - sp, unit.castings.get(name, 0) + 1
        if name == "vigor":
            unit.heal(gives)
        elif name == "yell":
            unit.morale += gives
        else:
            unit.spirits.append(name)
        play.emit(Did(unit, "cast", (name.title(), unit.sp)))


class TakeStance(Order[Battle, Unit], frozen=True, tag="stance"):
    stance: str

    def apply(self, play: Play, unit: Unit) -> None:
        if self.stance != unit.stance:
            unit.stance = self.stance
            play.emit(Did(unit, "stance", (self.stance,)))


class Attack(Order[Battle, Unit], frozen=True, tag="attack"):
    target: int
    #: Its place in the unit's arsenal.
    weapon: int
    #: For a MAP attack. Left out, it is the best that covers the target.
    facing: str = ""

    def apply(self, play: Play, unit: Unit) -> None:
        battle = play.fight
        if self.weapon >= len(arsenal := unit.arsenal):
            raise Refusal(f"{unit.name} can punch only when no weapon is ready.")
        target, weapon = battle.units[self.target], arsenal[self.weapon]
        if target.side == unit.side or not battle.is_on_map(target):
            raise Refusal(f"{target.name} is no foe on the map.")
        if reason := attacks.obstacle(battle, unit, target, weapon):
            raise Refusal(reason)
        targets = [target]
        if weapon.shape:
            facing = self.facing or attacks.best_facing(battle, unit, target, weapon)
            targets = attacks.caught(battle, unit, weapon, facing)
        unit.done, unit.last_target, unit.last_weapon = True, target.name, weapon.name
        queue_action(play, attacks.Fire(unit.id, self.weapon, [other.id for other in targets]))


ORDERS = (Move, Fly, Transform, Transfer, Cast, TakeStance, Attack)


def castable(unit: Unit) -> dict[str, int]:
    """With the SP of each."""
    known = TABLES.seishin if unit.learned is None else unit.learned
    prices = {
        name: sp
        for name in known
        if name not in unit.spirits and (sp := unit.sp_for(name)) <= unit.sp
    }
    if unit.morale < HOUSE["morale_for_valor"]:
        prices.pop("valor", None)
    return prices
