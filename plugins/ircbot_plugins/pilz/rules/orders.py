"""What a mecha can be told to do on its turn. Gear goes by its place among the unit's systems."""

from ircbot.engine import Order, Refusal, check_may_move, queue_action
from ircbot_plugins.pilz.rules import attacks, rounds
from ircbot_plugins.pilz.rules.rounds import Did
from ircbot_plugins.pilz.rules.state import Battle, Play, Unit
from ircbot_plugins.pilz.sheets.tables import HOUSE, TABLES

#: What can be done only once a turn.
TUNING, ELECTRONICS = "tune the shield", "lock or jam"


class Move(Order[Battle, Unit], frozen=True, tag="move"):
    zone: str

    def apply(self, play: Play, unit: Unit) -> None:
        check_not_crossing(play.fight, "move")
        check_may_move(unit)
        if play.fight.engage_of(unit):
            raise Refusal(f"{unit.name} is in an Engage. First: !disengage")
        if self.zone not in (open_zones := rounds.destinations(play.fight, unit)):
            reach = ", ".join(open_zones) or "nowhere"
            raise Refusal(f"From {unit.zone}, {unit.name} can reach: {reach}.")
        unit.zone, unit.engage, unit.moved = self.zone, 0, True
        unit.done = unit.has_lost_legs
        play.emit(Did(unit, "crawl" if unit.done else "move", self.zone))


class Engage(Order[Battle, Unit], frozen=True, tag="engage"):
    #: One who is in the Engage.
    member: int

    def apply(self, play: Play, unit: Unit) -> None:
        member = play.fight.units[self.member]
        check_may_move(unit)
        if play.fight.engage_of(unit):
            raise Refusal(f"{unit.name} is already in an Engage.")
        if member.zone != unit.zone or not play.fight.engage_of(member):
            raise Refusal(f"{member.name} is in no Engage in {unit.zone}. An !attack starts one.")
        unit.moved = True
        queue_action(play, rounds.Cross(unit.id, member.engage))


class Disengage(Order[Battle, Unit], frozen=True, tag="disengage"):
    def apply(self, play: Play, unit: Unit) -> None:
        check_may_move(unit)
        if not play.fight.engage_of(unit):
            raise Refusal(f"{unit.name} is in no Engage.")
        unit.moved = True
        queue_action(play, rounds.Cross(unit.id, 0))


class Attack(Order[Battle, Unit], frozen=True, tag="attack"):
    """Its options are those of a `Salvo`."""

    target: int
    weapon: int
    area: str = ""
    extra: int = 0
    boost: int = 0
    push: int = 0

    def apply(self, play: Play, unit: Unit) -> None:
        salvo = self._checked(play.fight, unit)
        unit.pay(attacks.energy_cost(unit, salvo))
        weapon, gear = salvo.weapon, salvo.weapon.gear
        queue_action(play, fire := attacks.firing(unit, salvo))
        weapon.charges = 0
        unit.braced &= not attacks.recoils(unit, gear)
        for gun in unit.guns:
            gun.modded &= gun.gear.mod != gear.mod
        if gear.kind.magazine:
            weapon.fired += len(fire.volleys)
        if weapon.shots_left == 0 and gear.kind.reload:
            weapon.reloading = gear.kind.reload + 1
        unit.done, unit.last_target, unit.last_weapon = True, salvo.target.name, gear.name

    def _checked(self, battle: Battle, unit: Unit) -> attacks.Salvo:
        check_not_crossing(battle)
        target = battle.foe(unit, self.target)
        if not (weapon := unit.arsenal.get(self.weapon)):
            raise Refusal(f"{unit.name} can punch only when no weapon can fire.")
        if reason := attacks.obstacle(battle, unit, target, weapon):
            raise Refusal(reason)
        attacks.check_options(
            salvo := attacks.Salvo(target, weapon, self.area, self.extra, self.boost, self.push)
        )
        if self.area == "zone" and battle.engage_of(unit):
            raise Refusal("Nobody fires out of an Engage, so area is the widest that you can fire.")
        return salvo


class Charge(Order[Battle, Unit], frozen=True, tag="charge"):
    weapon: int

    def apply(self, play: Play, unit: Unit) -> None:
        weapon = unit.systems[self.weapon]
        most = weapon.gear.limit("beam cannon")
        if weapon.charges >= most or not unit.works(weapon):
            raise Refusal(f"The {weapon.name} can take no {'more charge' if most else 'charge'}.")
        _once_a_turn(unit, f"charge the {weapon.name}", TABLES.subtypes["beam cannon"].energy)
        weapon.charges += 1
        play.emit(Did(unit, "charge", f"{unit.public_name(weapon)} to {weapon.charges}"))


class Shield(Order[Battle, Unit], frozen=True, tag="shield"):
    family: str

    def apply(self, play: Play, unit: Unit) -> None:
        if not unit.has("shield"):
            raise Refusal(f"{unit.name} has no working shield.")
        _once_a_turn(unit, TUNING, HOUSE["shield_energy"])
        queue_action(play, rounds.TuneShield(unit.id, self.family))


class Electronics(Order[Battle, Unit], frozen=True, tag="electronics"):
    target: int
    #: Otherwise it is radar.
    jams: bool

    def apply(self, play: Play, unit: Unit) -> None:
        foe = play.fight.foe(unit, self.target)
        if not rounds.is_in_signal_range(play.fight, unit, foe):
            raise Refusal(f"{foe.name} is in {foe.zone}. A signal reaches only the next zone.")
        _once_a_turn(unit, ELECTRONICS, HOUSE["electronics_energy"])
        queue_action(play, rounds.Signal(unit.id, foe.id, self.jams))


class PointDefence(Order[Battle, Unit], frozen=True, tag="point defence"):
    on: bool

    def apply(self, play: Play, unit: Unit) -> None:
        if self.on and not unit.has("point defence"):
            raise Refusal(f"{unit.name} has no working point defence.")
        if self.on and not unit.point_defence:
            unit.pay(unit.price(HOUSE["point_defence_energy"]))
        unit.point_defence = self.on
        play.emit(Did(unit, "point defence", "on" if self.on else "off"))


class Fix(Order[Battle, Unit], frozen=True, tag="fix"):
    system: int

    def apply(self, play: Play, unit: Unit) -> None:
        if (system := unit.systems[self.system]) not in rounds.fixable(unit):
            raise Refusal(f"The {system.name} is not offline, or is past fixing.")
        unit.done = True
        queue_action(play, rounds.TryToFix(unit.id, self.system))


ORDERS = (Move, Engage, Disengage, Attack, Charge, Shield, Electronics, PointDefence, Fix)


def check_not_crossing(battle: Battle, deed: str = "attack") -> None:
    if any(isinstance(step, rounds.Cross) for step in battle.agenda):
        raise Refusal(f"Entering or leaving an Engage takes a roll, so {deed} on the next line.")


def _once_a_turn(unit: Unit, deed: str, energy: int) -> None:
    if deed in unit.spent_this_turn:
        raise Refusal(f"{unit.name} can {deed} only once a turn.")
    unit.pay(unit.price(energy))
    unit.spent_this_turn.append(deed)
