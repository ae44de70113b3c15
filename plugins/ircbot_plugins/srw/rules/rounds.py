"""Turns, upkeep, movement and flight, Seishin and the other things that a pilot can do."""

from ircbot.engine import (
    Event,
    InitiativeRolled,
    Refusal,
    Roll,
    Square,
    Step,
    check_may_move,
    distance,
    join_order,
    move,
    open_turn,
)
from ircbot_plugins.srw.rules.state import Battle, Play, Unit
from ircbot_plugins.srw.sheets.tables import HOUSE, TABLES


class Did(Event):
    """A deed that one key of the narration's table describes."""

    unit: Unit
    deed: str
    details: tuple[object, ...] = ()


def begin_round(play: Play) -> None:
    def initiative(unit: Unit) -> Roll:
        terms = {"rt": unit.rt, "reflexes": unit.stats["reflexes"]}
        return play.roll(unit, "initiative", play.dice_for(unit, "initiative").plain(20), terms)

    battle = play.fight
    rolls = join_order(battle.order, battle.standing(), initiative, lambda unit: unit.rt)
    play.emit(InitiativeRolled(rolls))
    play.then(*(Upkeep(unit_id) for unit_id, _ in battle.order))


def travel(play: Play, unit: Unit, to: Square, steps: int) -> None:
    check_may_move(unit)
    if play.fight.terrain(unit) == "air":
        if steps > unit.en:
            fly(play, unit, False)
        else:
            unit.en -= steps
    if steps:
        unit.dispel("accelerate")
        play.emit(move(play.fight, unit, to, steps))


def fly(play: Play, unit: Unit, up: bool) -> None:
    check_may_move(unit)
    if up and not unit.can_fly:
        raise Refusal(f"{unit.name} cannot fly.")
    unit.flying = up
    play.emit(Did(unit, "fly" if up else "land"))


def transform(play: Play, unit: Unit) -> None:
    if not unit.vehicle:
        raise Refusal("Only a Transposer transforms.")
    if unit.moved or unit.has_transformed:
        raise Refusal("A Transposer transforms once a turn, before it moves.")
    unit.transformed, unit.has_transformed = not unit.transformed, True
    unit.flying = unit.vehicle == "plane" if unit.transformed else unit.flying
    play.emit(
        Did(unit, "transform", (f"{unit.vehicle} form" if unit.transformed else "mech form",))
    )


def transfer(play: Play, unit: Unit, ally: Unit) -> None:
    if "energy transfer" not in unit.traits:
        raise Refusal(f"{unit.name} has no Energy Transfer.")
    check_may_move(unit)
    if ally.side != unit.side or distance(unit.at, ally.at) != 1:
        raise Refusal("Energy Transfer needs an ally on the next square.")
    amount = max(0, min(HOUSE["transfer_en"], unit.en, ally.stats["en"] - ally.en))
    unit.en, ally.en, unit.moved = unit.en - amount, ally.en + amount, True
    play.emit(Did(unit, "transfer", (amount, ally.name)))


def castable(unit: Unit) -> list[str]:
    return [
        n
        for n, spirit in TABLES.seishin.items()
        if spirit["sp"] <= unit.sp and n not in unit.spirits
    ]


def cast(play: Play, unit: Unit, name: str) -> None:
    sp, gives = TABLES.seishin[name]["sp"], TABLES.seishin[name]["gives"]
    if name in unit.spirits:
        raise Refusal(f"{name.title()} is already in force.")
    if sp > unit.sp:
        raise Refusal(f"{name.title()} takes {sp} SP, and {unit.name} has {unit.sp}.")
    unit.sp -= sp
    if name == "vigor":
        _heal(unit, gives)
    elif name == "yell":
        unit.morale += gives
    else:
        unit.spirits.append(name)
    play.emit(Did(unit, "cast", (name.title(), unit.sp)))


class Upkeep(Step[Battle], tag="upkeep"):
    unit: int

    def run(self, play: Play) -> None:
        for other in play.fight.units:
            other.dispel("bullseye")
        unit = play.fight.units[self.unit]
        if unit.out:
            return
        unit.en = min(unit.stats["en"], unit.en + TABLES.en_a_turn)
        if "nano-sew" in unit.traits:
            _heal(unit, HOUSE["nano_sew_percent"])
        unit.dispel("focus", "wall")
        unit.has_transformed = False
        open_turn(play, unit)


def _heal(unit: Unit, percent: int) -> None:
    unit.hp = min(unit.stats["hp"], unit.hp + unit.stats["hp"] * percent // 100)
