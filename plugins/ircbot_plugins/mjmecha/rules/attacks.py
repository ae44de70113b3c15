"""One attack: the roll to hit, and the contest over where it lands."""

from msgspec import Struct

from ircbot.engine import Modifiers, Rules, Step, target_or_guard, use_big_attack
from ircbot_plugins.mjmecha.rules import events, modifiers, targeting
from ircbot_plugins.mjmecha.rules.damage import Blow, PlaceHits
from ircbot_plugins.mjmecha.rules.state import Battle, DeclaredAttack, Play, Unit
from ircbot_plugins.mjmecha.rules.targeting import Shot
from ircbot_plugins.mjmecha.rules.viral import Infect, Used
from ircbot_plugins.mjmecha.sheets.machine import Mount
from ircbot_plugins.mjmecha.sheets.tables import TABLES


class Exchange(Struct):
    """The modifiers of an attack and its evasion, and the manoeuvres that they could pay for."""

    attack: Modifiers
    evasion: Modifiers
    aim: int
    call: int
    turn: int
    parry: int


def exchange(battle: Battle, unit: Unit, shot: Shot, aim: int, call: int) -> Exchange:
    target, mount = shot
    attack, evasion = modifiers.attack(battle, unit, mount), modifiers.evasion(battle, target)
    aim, call = (aim, call) if mount.weapon.physical else (0, 0)
    turn, parry = target.turn, target.parry
    if aim or call:
        aim, call = targeting.affordable(modifiers.aim_price, unit, sum(attack.values()), aim, call)
        attack = attack | modifiers.aiming(unit, aim, call)
    if turn or parry:
        budget = sum(evasion.values())
        turn, parry = targeting.affordable(modifiers.stance_price, target, budget, turn, parry)
        evasion = evasion | modifiers.bracing(target, turn, parry)
    attack = attack | modifiers.circumstances(battle, unit, target)
    if mount.weapon.can_be_met:
        evasion = evasion | modifiers.countermeasures(target, unit, mount)
    return Exchange(attack, evasion, aim, call, turn, parry)


def allocation(battle: Battle, unit: Unit, shot: Shot, terms: Exchange) -> tuple[Modifiers, ...]:
    """The attacker's modifiers in the contest over where a hit lands, and the defender's."""
    return (
        modifiers.placing(battle, unit, shot.mount) | {"call": terms.call},
        modifiers.deflecting(battle, shot.target) | {"parry": terms.parry},
    )


def hits(attack: int, evasion: int, rules: Rules) -> bool:
    return beats(attack, evasion) or (attack == evasion >= 0 and rules["ties"] == "attacker")


def beats(total: int, other: int) -> bool:
    return total > other and total >= 0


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
            _fire(play, unit, shot, order)
        else:
            play.emit(events.Unfired(unit, ""))


def _aimed_at(battle: Battle, unit: Unit, order: DeclaredAttack) -> Shot | None:
    """A shot at a foe who has since left the fight goes to the nearest one in reach."""
    if order.target is not None and not battle.units[order.target].out:
        return targeting.named_shot(battle, unit, order)
    reach = [shot for shot in targeting.shots(battle, unit) if shot.mount.id == order.weapon]
    return min(reach, key=lambda shot: battle.range(unit, shot.target), default=None)


def _fire(play: Play, unit: Unit, shot: Shot, order: DeclaredAttack) -> None:
    battle, (meant, mount) = play.fight, shot
    is_big = use_big_attack(play, unit, meant)
    target = target_or_guard(play, meant, targeting.guard_is_placed(battle, unit, meant))
    shot = shot if target is meant else Shot(target, mount)
    terms = exchange(battle, unit, shot, order.aim, order.call)
    action = play.next_action(unit, mount.weapon.name)
    if unit.riposte_on == target.id:
        unit.riposte_on = None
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
    play.note_hit(unit, target)
    blow = Blow(action, unit.id, target.id, mount.id, unit.id, terms.aim, terms.turn, is_big)
    if mount.weapon.viral:
        play.then(Infect(blow, mount.weapon.hits))
    if mount.weapon.physical:
        # Both rolls are called allocation, but each role's dice are filed apart.
        ours, theirs = allocation(battle, unit, shot, terms)
        die = play.dice_for(unit, "placing", target).open_ended(10)
        placing = play.roll(unit, "allocation", die, ours, action)
        die = play.dice_for(target, "deflecting", unit).open_ended(10)
        deflecting = play.roll(target, "allocation", die, theirs, action)
        event.allocation = placing, deflecting
        event.placed_by = unit if beats(placing.total, deflecting.total) else target
        blow.chooser = event.placed_by.id
        if event.placed_by is target and terms.parry >= TABLES.house.riposte["parry"]:
            target.riposte_on, event.opens_riposte = unit.id, True
        play.then(PlaceHits(blow, mount.weapon.hits))


def _spend(play: Play, unit: Unit, mount: Mount) -> None:
    """A virus's delayed damage lands once this attack is done."""
    if rigged := [part.id for part in mount.uses if part.sabotage]:
        play.then(Used(unit.id, rigged))
