"""The round: initiative, movement, attacks, and its end."""

from itertools import groupby

from ircbot.engine import Choice, Option, Question, Roll, Step, begin_spotting
from ircbot_plugins.mjmecha.rules import events, modifiers, ranges, rearming, targeting, viral
from ircbot_plugins.mjmecha.rules.attacks import Fire
from ircbot_plugins.mjmecha.rules.state import Battle, DeclaredAttack, Play, Unit

#: The key of the option not to attack.
PASS = -1
_KEYS_PER_TARGET = 10_000
_MOST_OPTIONS = 8


def begin_round(play: Play) -> None:
    battle = play.fight
    units = battle.standing()
    rolls = {unit.id: _roll_initiative(play, unit) for unit in units}
    order = _ranked(play, units, rolls)
    for place, unit in enumerate(order):
        unit.place, unit.move, unit.attack, unit.intercepted = place, None, None, []
        unit.spots_unit = None
        if unit.next_stance:
            (unit.parry, unit.turn), unit.next_stance = unit.next_stance, None
    battle.initiative = [unit.id for unit in order]
    battle.phase, battle.declarations = "movement", 0
    play.emit(events.InitiativeRolled([rolls[unit.id] for unit in order]))
    play.then(DeclareMoves(), DeclareAttacks(), EndRound())


def shot_key(shot: targeting.Shot) -> int:
    return shot.target.id * _KEYS_PER_TARGET + shot.mount.id


class DeclareMoves(Step[Battle], tag="declare moves"):
    def question(self, fight: Battle) -> Question | None:
        waiting = [unit.id for unit in reversed(fight.in_order()) if unit.move is None]
        return Question(waiting[0], "orders", queue=tuple(waiting[1:])) if waiting else None

    def before_asking(self, play: Play, question: Question) -> None:
        _reveal(play, play.fight.units[question.unit])

    def run(self, play: Play) -> None:
        ranges.resolve_moves(play)
        play.fight.phase = "declaring"


class DeclareAttacks(Choice[Battle], tag="declare attacks"):
    """Asks for orders; or, where movement has spoilt an order, for a pick of what now reaches."""

    def question(self, fight: Battle) -> Question | None:
        if self.picks or not (waiting := _owing(fight)):
            return None
        unit, *later = waiting
        if unit.attack is None:
            return Question(unit.id, "attack", queue=tuple(other.id for other in later))
        return Question(unit.id, "weapon", _alternatives(fight, unit, unit.attack))

    def before_asking(self, play: Play, question: Question) -> None:
        _reveal(play, play.fight.units[question.unit])

    def run(self, play: Play) -> None:
        battle = play.fight
        if self.picks:
            _amend(battle, self.picks[0])
            play.then(DeclareAttacks())
            return
        battle.phase = "firing"
        firing: list[Step[Battle]] = []
        extras: list[Step[Battle]] = []
        for unit in battle.in_order():
            if (attack := unit.attack) and attack.or_passes:
                attack.passes |= not targeting.meant(battle, unit, attack)
            if attack and not attack.passes:
                for target, mount in targeting.meant(battle, unit, attack):
                    attack.target, attack.weapon = target.id, mount.id
                firing.append(Fire(unit.id))
            elif attack and attack.picks_up is not None:
                firing.append(rearming.PickUp(unit.id, attack.picks_up))
            elif attack and attack.spots is not None and not battle.units[attack.spots].out:
                begin_spotting(play, unit, attack.spots)
            if unit.pilot.actions > 1:
                extras += (ExtraAttack(unit.id) for _ in range(unit.pilot.actions - 1))
        play.then(*firing, *extras)


class ExtraAttack(Choice[Battle], tag="extra attack"):
    """A boss chooses it once everyone has fired. Its aim and its called shot carry over."""

    unit: int

    def question(self, fight: Battle) -> Question | None:
        unit = fight.units[self.unit]
        if self.picks or unit.out or not (shots := targeting.shots(fight, unit)):
            return None
        shots.sort(
            key=lambda shot: (
                shot.target.id not in (unit.last_target, unit.winds_up_on),
                fight.range(unit, shot.target),
            )
        )
        return Question(unit.id, "extra attack", _options(fight, unit, shots))

    def run(self, play: Play) -> None:
        unit = play.fight.units[self.unit]
        if self.picks and self.picks != [PASS]:
            unit.attack = attack = unit.attack or DeclaredAttack()
            attack.target, attack.weapon = divmod(self.picks[0], _KEYS_PER_TARGET)
            play.then(Fire(unit.id))


class EndRound(Step[Battle], tag="end round"):
    def run(self, play: Play) -> None:
        for unit in play.fight.standing():
            viral.end_round(play, unit)


def _roll_initiative(play: Play, unit: Unit) -> Roll:
    return modifiers.roll_open(
        play, unit, "initiative", None, modifiers.initiative(play.fight, unit)
    )


def _ranked(
    play: Play, units: list[Unit], rolls: dict[int, Roll], again: bool = False
) -> list[Unit]:
    """Highest first. A tie goes to the higher modifier, and then those still tied roll again.

    In a reroll even critical failures are told apart, or it might never end.
    """

    if len({max(roll.total, -1) for roll in rolls.values()}) == len(units):
        return sorted(units, key=lambda unit: -rolls[unit.id].total)

    def rank(unit: Unit) -> tuple[int, int]:
        roll = rolls[unit.id]
        total = roll.total if again else modifiers.standing_of(roll.total)
        return -total, -sum(roll.modifiers.values())

    order = []
    for _, run in groupby(sorted(units, key=rank), key=rank):
        tied = list(run)
        if len(tied) > 1:
            rerolls = {unit.id: _roll_initiative(play, unit) for unit in tied}
            tied = _ranked(play, tied, rerolls, again=True)
        order += tied
    return order


def _owing(battle: Battle) -> list[Unit]:
    return [unit for unit in reversed(battle.in_order()) if targeting.owes_attack(battle, unit)]


def _alternatives(battle: Battle, unit: Unit, attack: DeclaredAttack) -> tuple[Option, ...]:
    shots = targeting.meant(battle, unit, attack) or targeting.shots(battle, unit)
    shots.sort(key=lambda shot: shot.target.id != attack.target)
    return _options(battle, unit, shots)


def _options(battle: Battle, unit: Unit, shots: list[targeting.Shot]) -> tuple[Option, ...]:
    several = len(battle.foes(unit)) > 1
    options = (
        Option(
            shot_key(shot), shot.mount.weapon.name + (f" on {shot.target.name}" if several else "")
        )
        for shot in shots[:_MOST_OPTIONS]
    )
    return (*options, Option(PASS, "pass"))


def _amend(battle: Battle, key: int) -> None:
    """The aim and the called shot carry over to the new weapon."""
    for unit in _owing(battle)[:1]:
        if attack := unit.attack:
            attack.passes = key == PASS
            if not attack.passes:
                attack.target, attack.weapon = divmod(key, _KEYS_PER_TARGET)


def _reveal(play: Play, awaited: Unit) -> None:
    """Shows the secret orders of foes with lower initiative, which is what initiative buys."""
    battle, shown = play.fight, []
    for unit in reversed(battle.in_order()):
        if unit.place > awaited.place and unit.side != awaited.side:
            move = (
                unit.move if unit.move and unit.move.secret and battle.phase == "movement" else None
            )
            # The channel hears it too, so it waits until the unit's slower foes have declared.
            early = any(foe.place > unit.place and not foe.attack for foe in battle.foes(unit))
            hidden = early and battle.phase == "movement"
            attack = unit.attack if unit.attack and unit.attack.secret and not hidden else None
            for order in filter(None, (move, attack)):
                order.secret = False
            if move or attack:
                shown.append((unit, move, attack))
                _commit_slower_foes(battle, unit, bool(move), bool(attack))
    if shown:
        play.emit(events.Revealed(battle, shown))


def _commit_slower_foes(battle: Battle, shown: Unit, moves: bool, attacks: bool) -> None:
    """They hear what is shown too, and must not be able to act on it."""
    for foe in (foe for foe in battle.foes(shown) if foe.place > shown.place):
        if moves and foe.move:
            foe.move.final = True
        if attacks and foe.attack:
            foe.attack.final = True
