"""A round's steps, but for attacks: upkeep, Engages and Engineering checks."""

from ircbot.engine import (
    Choice,
    Event,
    InitiativeRolled,
    Modifiers,
    Option,
    Question,
    Roll,
    Step,
    join_order,
    open_turn,
    with_extra_turns,
)
from ircbot_plugins.pilz.rules.state import Battle, Play, System, Unit, beats, passes, roll
from ircbot_plugins.pilz.sheets.tables import HOUSE
from ircbot_plugins.pilz.sheets.zones import terrain


class Did(Event):
    """A deed that one key of the narration's table describes."""

    unit: Unit
    deed: str
    #: The zone, gear or family that it concerns.
    what: str = ""
    rolls: tuple[Roll, ...] = ()

    def in_common(self) -> tuple[str, str] | None:
        deed = {"move": "move to", "jam True": "jam"}.get(self.deed)
        return (self.unit.name, f"{deed} {self.what}") if deed else None


def begin_round(play: Play) -> None:
    battle = play.fight
    rolls = join_order(
        battle.order,
        battle.standing(),
        lambda u: roll(play, u, "reaction"),
        lambda u: u.stats["reaction"],
    )
    play.emit(InitiativeRolled(rolls))
    order = [battle.units[unit_id] for unit_id, _ in battle.order]
    turns = with_extra_turns(order, lambda unit: unit.actions)
    play.then(*(Upkeep(unit.id) for unit in turns), ContestEngages())


def destinations(battle: Battle, unit: Unit) -> list[str]:
    slowed = unit.has_lost_legs or terrain(unit.zone) == "rough"
    speed = 1 if slowed else max(1, unit.stats["max speed"])
    return [zone for zone, steps in battle.steps(unit).items() if 0 < steps <= speed]


def dash(unit: Unit) -> Modifiers:
    """What is added to Piloting to enter or leave an Engage."""
    return {"max speed": unit.stats["max speed"]}


def is_in_signal_range(battle: Battle, unit: Unit, foe: Unit) -> bool:
    return foe.zone == unit.zone or foe.zone in battle.zones[unit.zone]


def fixable(unit: Unit) -> list[System]:
    return [s for s in unit.systems if s.offline and unit.locations[s.location].left]


class Upkeep(Step[Battle], tag="upkeep"):
    unit: int

    def run(self, play: Play) -> None:
        unit = play.fight.units[self.unit]
        unit.energy = min(unit.stats["storage"], unit.energy + unit.stats["power"])
        unit.shield, unit.spent_this_turn, unit.caught = "", [], False
        unit.shaken, unit.pressed = unit.pressed, False
        price = unit.price(HOUSE["point_defence_energy"])
        unit.point_defence = unit.defending and unit.energy >= price
        if unit.point_defence:
            unit.energy -= price
        for system in unit.systems:
            if system.reloading:
                system.reloading -= 1
                if not system.reloading:
                    system.fired = 0
        play.then(CloseTurn(unit.id))
        open_turn(play, unit)
        unit.moved = unit.got_up = unit.down
        unit.down = False
        if unit.got_up and not unit.out:
            play.emit(Did(unit, "get up"))


class CloseTurn(Step[Battle], tag="close turn"):
    unit: int

    def run(self, play: Play) -> None:
        unit = play.fight.units[self.unit]
        unit.jammed, unit.got_up, unit.locked_on = False, False, None
        unit.broke_away = False


class Cross(Step[Battle], tag="cross"):
    """Into the Engage with that number, or with 0 out of one."""

    unit: int
    engage: int

    def rivals(self, battle: Battle) -> list[Unit]:
        """The unit, and if it is leaving, the foe who tries to stop it."""
        unit = battle.units[self.unit]
        foes = [other for other in battle.engage_of(unit) if other.side != unit.side]
        return [unit, *sorted(foes, key=lambda foe: -foe.stats["piloting"])[:1]]

    def run(self, play: Play) -> None:
        unit = play.fight.units[self.unit]
        rolls = tuple(roll(play, who, "piloting", dash(who)) for who in self.rivals(play.fight))
        totals = [one.total for one in rolls]
        success = beats(*totals) if len(totals) > 1 else passes(*totals)
        unit.engage = self.engage if success else unit.engage
        if not self.engage:
            unit.broke_away, unit.caught = success, not success
        # Or the foe's next attack would only engage it again.
        unit.moved = not success or bool(self.engage)
        play.emit(Did(unit, f"{'enter' if self.engage else 'leave'} {success}", rolls=rolls))


class TuneShield(Step[Battle], tag="tune shield"):
    unit: int
    family: str

    def run(self, play: Play) -> None:
        unit = play.fight.units[self.unit]
        check = roll(play, unit, "engineering")
        unit.shield = self.family if passes(check.total) else ""
        play.emit(Did(unit, f"shield {passes(check.total)}", self.family, (check,)))


class Signal(Step[Battle], tag="signal"):
    """Radar or jamming, against the foe's countermeasures."""

    unit: int
    target: int
    jams: bool

    def run(self, play: Play) -> None:
        unit, foe = play.fight.units[self.unit], play.fight.units[self.target]
        ours = roll(play, unit, "operating", against=foe)
        theirs = roll(play, foe, "operating", against=unit)
        success = beats(ours.total, theirs.total)
        if success and self.jams:
            foe.jammed = True
        elif success:
            unit.locked_on = foe.id
        deed = f"{'jam' if self.jams else 'lock'} {success}"
        play.emit(Did(unit, deed, foe.name, (ours, theirs)))


class TryToFix(Step[Battle], tag="fix"):
    unit: int
    system: int

    def run(self, play: Play) -> None:
        unit = play.fight.units[self.unit]
        check, system = roll(play, unit, "engineering"), unit.systems[self.system]
        system.offline = not passes(check.total)
        play.emit(Did(unit, f"fix {passes(check.total)}", unit.public_name(system), (check,)))


class ContestEngages(Step[Battle], tag="contest engages"):
    def run(self, play: Play) -> None:
        battle, winners = play.fight, []
        for members in {unit.engage: battle.engage_of(unit) for unit in battle.standing()}.values():
            if members and battle.zones[members[0].zone]:
                rolled = [(roll(play, unit, "tactics"), unit) for unit in members]
                (best, leader), *rest = sorted(rolled, key=lambda pair: -pair[0].total)
                rival = next(other for other, unit in rest if unit.side != leader.side)
                if beats(best.total, rival.total):
                    winners.append(MoveEngage(leader.id, (best.total, rival.total)))
        play.then(*winners)


class MoveEngage(Choice[Battle], tag="move engage"):
    leader: int
    totals: tuple[int, int]

    def question(self, fight: Battle) -> Question | None:
        leader = fight.units[self.leader]
        if self.picks or leader.out or not fight.engage_of(leader):
            return None
        names = enumerate(["stay", *fight.zones[leader.zone]])
        return Question(leader.id, "engage", tuple(Option(*name) for name in names), topic="engage")

    def run(self, play: Play) -> None:
        leader = play.fight.units[self.leader]
        if any(self.picks):
            zone = play.fight.zones[leader.zone][self.picks[0] - 1]
            for member in play.fight.engage_of(leader):
                member.zone = zone
            play.emit(Did(leader, "drag", zone))
