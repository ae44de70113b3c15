"""One attack: the roll to hit, and the contest over where it lands."""

from functools import partial
from typing import NamedTuple

from ircbot.engine import Modifiers, Rules, Step, target_or_guard
from ircbot_plugins.mjmecha.rules import events, modifiers, targeting
from ircbot_plugins.mjmecha.rules.damage import Blow, PlaceHits
from ircbot_plugins.mjmecha.rules.state import Battle, DeclaredAttack, Play, Unit
from ircbot_plugins.mjmecha.rules.targeting import Shot
from ircbot_plugins.mjmecha.rules.viral import Infect, Used
from ircbot_plugins.mjmecha.sheets.machine import Mount


class Exchange(NamedTuple):
    """The modifiers of an attack's four rolls, and what the manoeuvres gain."""

    attack: Modifiers
    evasion: Modifiers
    placing: Modifiers
    deflecting: Modifiers
    aim: int
    turn: int


def exchange(battle: Battle, unit: Unit, shot: Shot, aim: int, call: int) -> Exchange:
    target, mount = shot
    attack, evasion = modifiers.attack(battle, unit, mount), modifiers.evasion(battle, target)
    aiming, bracing = partial(modifiers.aiming, unit), partial(modifiers.bracing, target)
    aim, call = (aim, call) if mount.weapon.physical else (0, 0)
    aim, call = targeting.affordable(aiming, sum(attack.values()), aim, call)
    turn, parry = targeting.affordable(bracing, sum(evasion.values()), target.turn, target.parry)
    return Exchange(
        attack | aiming(aim, call),
        evasion | modifiers.countermeasures(target, unit, mount) | bracing(turn, parry),
        modifiers.placing(battle, unit, mount, call),
        modifiers.deflecting(battle, target, parry),
        aim,
        turn,
    )


def hits(attack: int, evasion: int, rules: Rules) -> bool:
    return beats(attack, evasion) or (attack == evasion >= 0 and rules["ties"] == "attacker")


def beats(total: int, other: int) -> bool:
    return modifiers.standing_of(total) > modifiers.standing_of(other)


class Fire(Step[Battle], tag="fire"):
    unit: int

    def run(self, play: Play) -> None:
        battle = play.fight
        unit = battle.units[self.unit]
        if unit.out or not (order := unit.attack):
            return
        if order.weapon is not None and order.weapon not in unit.machine.condition.mounts:
            play.emit(events.Unfired(unit, unit.public_name(unit.machine.locate(order.weapon)[1])))
        elif shot := _aimed_at(battle, unit, order):
            unit.last_target, unit.last_weapon = shot.target.id, shot.mount.id
            away = battle.range(unit, shot.target)
            target = target_or_guard(play, shot.target, lambda one: battle.range(unit, one) <= away)
            _fire(play, unit, Shot(target, shot.mount), order)
        else:
            play.emit(events.Unfired(unit, ""))


def _aimed_at(battle: Battle, unit: Unit, order: DeclaredAttack) -> Shot | None:
    """A shot at a foe who has since left the fight goes to the nearest one in reach."""
    reach = [shot for shot in targeting.shots(battle, unit) if shot.mount.id == order.weapon]
    if order.target is not None and not battle.units[order.target].out:
        reach = [shot for shot in reach if shot.target.id == order.target]
    return min(reach, key=lambda shot: battle.range(unit, shot.target), default=None)


def _fire(play: Play, unit: Unit, shot: Shot, order: DeclaredAttack) -> None:
    battle, (target, mount) = play.fight, shot
    terms = exchange(battle, unit, shot, order.aim, order.call)
    action = play.next_action(unit, mount.weapon.name)
    _spend(play, unit, mount)
    if guard := modifiers.interceptor(target, mount):
        target.intercepted.append(guard.id)
        _spend(play, target, guard)
    attack = modifiers.roll_open(play, unit, "attack", target, terms.attack, action)
    evasion = modifiers.roll_open(play, target, "evasion", unit, terms.evasion, action)
    hit = hits(attack.total, evasion.total, battle.rules)
    play.emit(event := events.Attacked(mount.weapon.name, attack, evasion, target, hit))
    if not hit:
        return
    blow = Blow(
        action, unit.id, target.id, mount.id, chooser=unit.id, aim=terms.aim, turn=terms.turn
    )
    if mount.weapon.viral:
        play.then(Infect(blow, mount.weapon.hits))
    if mount.weapon.physical:
        # Both rolls are called allocation, but each role's dice are filed apart.
        ours = play.dice_for(unit, "placing", target).open_ended(10)
        placing = play.roll(unit, "allocation", ours, terms.placing, action)
        theirs = play.dice_for(target, "deflecting", unit).open_ended(10)
        deflecting = play.roll(target, "allocation", theirs, terms.deflecting, action)
        event.allocation = placing, deflecting
        event.placed_by = unit if beats(placing.total, deflecting.total) else target
        blow.chooser = event.placed_by.id
        play.then(PlaceHits(blow, mount.weapon.hits))


def _spend(play: Play, unit: Unit, mount: Mount) -> None:
    """A virus's delayed damage lands once this attack is done."""
    if rigged := [part.id for part in mount.uses if part.sabotage]:
        play.then(Used(unit.id, rigged))
