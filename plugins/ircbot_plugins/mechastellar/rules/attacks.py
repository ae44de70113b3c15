"""Targeting, shooting and melee."""

from functools import partial
from itertools import product

from msgspec import field

from ircbot.engine import (
    Choice,
    Dice,
    Event,
    Modifiers,
    Option,
    Question,
    Rules,
    Step,
    Throw,
    distance,
    edge_factor,
    guard_of,
    is_spotted,
    series,
    target_or_guard,
    use_big_attack,
)
from ircbot_plugins.mechastellar.rules.state import Battle, Play, Unit
from ircbot_plugins.mechastellar.sheets.tables import TABLES
from ircbot_plugins.mechastellar.sheets.types import MAX_DICE, Weapon

_KEEP = 0


class Outcome(Event):
    action: int
    attacker: Unit
    target: Unit
    weapon: Weapon
    #: What each of the defender's dice had to show.
    needs: int
    #: Shots or melee hits, how many the defender stopped, and how many dice it rerolled.
    threats: int
    stopped: int
    rerolls: int
    #: Whoever is hurt; None for no hits, or locked swords.
    victim: Unit | None
    damage: int
    hp: int

    def units_hit(self) -> list[Unit]:
        return [self.victim] if self.victim else []

    def in_common(self) -> tuple[str, str] | None:
        return None if self.victim else (self.attacker.name, f"miss {self.target.name}")


def evade_number(shooting: int, accuracy: int, evade: int) -> int:
    """What each die must show. A 10 always evades, and a 1 never does."""
    return min(10, max(2, shooting + accuracy - evade))


def attack_pool(dice: Dice, count: int, target: int) -> Throw:
    """The attacker rerolls every failed die once. The rerolls come last in the faces."""
    first = dice.pool(count, 10, target)
    again = dice.pool(count - first.value, 10, target)
    return Throw(first.faces + again.faces, first.value + again.value)


def clash(hits: int, blocks: int, damage: tuple[int, int], rules: Rules) -> int:
    """The damage to the defender, or below 0 that to an overpowered attacker."""
    if hits >= blocks:
        return (hits - blocks) * damage[0]
    return (hits - blocks) * damage[1] if rules["overpower"] == "on" else 0


def obstacle(battle: Battle, unit: Unit, target: Unit, weapon: Weapon) -> str:
    """The rule that forbids this attack, or ""."""
    away = distance(unit.at, target.at)
    if away > weapon.range:
        reach = "needs the next square" if weapon.melee else f"has range {weapon.range}"
        return f"{target.name} is {away} away, and the {weapon.name} {reach}."
    if not battle.sees(unit.at, target.at):
        return f"{target.name} is behind a wall."
    if unit.sniper or unit.aiming or away <= unit.figures.sensors:
        return ""
    closer = (foe for foe in battle.foes(unit) if distance(unit.at, foe.at) < away)
    if nearer := [foe.name for foe in closer if battle.sees(unit.at, foe.at)]:
        return (
            f"Only the nearest foe can be shot: {series(nearer[:3])} stands nearer than "
            f"{target.name}, who is beyond Sensors {unit.figures.sensors}. An !aim lifts that."
        )
    return ""


def legal_attacks(battle: Battle, unit: Unit) -> list[tuple[Unit, Weapon]]:
    pairs = product(battle.nearest_foes(unit), unit.weapons)
    return [pair for pair in pairs if not obstacle(battle, unit, *pair)]


def cover(battle: Battle, unit: Unit, target: Unit) -> int:
    return TABLES.cover if battle.is_covered_from(target, unit) else 0


def accuracy_terms(battle: Battle, unit: Unit, target: Unit) -> Modifiers:
    """All but the weapon's own, and the GM's."""
    return {
        "aim": TABLES.aim * unit.aiming,
        "spotted": TABLES.spotted["accuracy"] * is_spotted(battle, unit, target),
        "cover": -cover(battle, unit, target),
    }


def shot_number(battle: Battle, unit: Unit, target: Unit, weapon: Weapon) -> int:
    """The GM's modifiers move the number, since no die here has a total."""
    accuracy = weapon.accuracy + sum(accuracy_terms(battle, unit, target).values())
    evade = target.figures.evade + target.boost("evasion")
    return evade_number(unit.figures.shooting, accuracy + unit.boost("attack"), evade)


def spotted_dice(battle: Battle, unit: Unit, target: Unit) -> int:
    return TABLES.spotted["dice"] * is_spotted(battle, unit, target)


def melee_dice(unit: Unit, more: int = 0) -> int:
    return min(MAX_DICE, max(0, unit.figures.melee + unit.boost("melee") + more))


def damage_of_a_hit(unit: Unit, target: Unit, weapon: Weapon, is_big: bool) -> tuple[int, int]:
    """To the defender, and to an attacker who is overpowered."""
    dealt = weapon.damage * (TABLES.big_attack if is_big else 1) * edge_factor(unit, target)
    return round(dealt), round(target.figures.melee_damage * edge_factor(target, unit))


def struck(battle: Battle, target: Unit) -> Unit:
    """Whom an attack on the target would find now."""
    return guard_of(battle, target, partial(battle.can_guard, ally=target)) or target


class Fire(Step[Battle], tag="attack"):
    attacker: int
    target: int
    weapon: Weapon
    #: It is a boss's big attack.
    is_big: bool = False

    def run(self, play: Play) -> None:
        unit, target = play.fight.units[self.attacker], play.fight.units[self.target]
        if unit.out or target.out:
            return
        self.is_big = use_big_attack(play, unit, target)
        target = target_or_guard(play, target, partial(play.fight.can_guard, ally=target))
        self.target = target.id
        action, weapon, attack = play.next_action(unit, self.weapon.name), self.weapon, None
        dice = melee_dice(unit, spotted := spotted_dice(play.fight, unit, target))
        if weapon.melee:
            number = unit.figures.melee_target
            attack = attack_pool(play.dice_for(unit, "attack", target), dice, number)
            terms = {"melee dice": unit.figures.melee, "spotted": spotted} | unit.use_boosts(
                "melee"
            )
            play.count(unit, "melee", attack, number, terms, action)
            count, needs, kind = melee_dice(target), target.figures.melee_target, "melee"
            terms = {"melee dice": target.figures.melee} | target.use_boosts(kind)
        else:
            needs = shot_number(play.fight, unit, target, weapon)
            count, kind = weapon.shots, "evasion"
            terms = {"shooting": unit.figures.shooting, "accuracy": weapon.accuracy}
            terms |= unit.use_boosts("attack") | {"evade": -target.figures.evade}
            terms |= accuracy_terms(play.fight, unit, target)
            terms |= {name: -amount for name, amount in target.use_boosts(kind).items()}
        defence = play.dice_for(target, kind, unit).pool(count, 10, needs)
        play.count(target, kind, defence, needs, terms, action, draws_on=None if attack else unit)
        threats = attack.value if attack else weapon.shots
        play.then(Settle(self, action, needs, threats, defence.value, count - defence.value))


class Settle(Choice[Battle], tag="settle"):
    """Offers a defender who is losing any rerolls that they have, and then deals the damage."""

    attack: Fire
    action: int = field(name="mark")
    needs: int
    #: Shots or melee hits, and the defender's dice that stopped one or failed to.
    threats: int
    stopped: int
    failed: int

    def damage_each(self, battle: Battle) -> tuple[int, int]:
        attack, units = self.attack, battle.units
        return damage_of_a_hit(
            units[attack.attacker], units[attack.target], attack.weapon, attack.is_big
        )

    def question(self, fight: Battle) -> Question | None:
        unit, target = fight.units[self.attack.attacker], fight.units[self.attack.target]
        most = min(self.failed, target.figures.rerolls)
        if self.picks or unit.out or target.out or not most or self.threats <= self.stopped:
            return None
        rerolls = (
            Option(n, f"reroll {n} {'die' if n == 1 else 'dice'}") for n in range(1, most + 1)
        )
        return Question(target.id, "reroll", (*rerolls, Option(_KEEP, "keep")), topic="luck")

    def run(self, play: Play) -> None:
        unit, target = (play.fight.units[i] for i in (self.attack.attacker, self.attack.target))
        if unit.out or target.out:
            return
        weapon, stopped = self.attack.weapon, self.stopped
        if count := sum(self.picks):
            target.figures.rerolls -= count
            again = play.dice_for(target, "reroll", unit).pool(count, 10, self.needs)
            play.count(target, "reroll", again, self.needs, {}, self.action)
            stopped += again.value
        damage = clash(self.threats, stopped, self.damage_each(play.fight), play.fight.rules)
        victim = target if damage > 0 else unit
        victim.hp = max(0, victim.hp - abs(damage))
        dice = self.needs, self.threats, stopped, count
        hurt = victim if damage else None
        play.emit(Outcome(self.action, unit, target, weapon, *dice, hurt, abs(damage), victim.hp))
        if damage > 0:
            play.note_hit(unit, target)
        if damage:
            play.note_damage()
        if not victim.hp:
            play.knock_out(victim, "is destroyed")
