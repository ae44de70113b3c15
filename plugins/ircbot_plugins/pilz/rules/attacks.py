"""What may be fired at whom, at what cost, and the rolls to hit."""

from functools import partial
from itertools import product
from typing import NamedTuple

from msgspec import structs

from ircbot.engine import (
    Dice,
    Event,
    Modifiers,
    Refusal,
    Roll,
    Step,
    edge_factor,
    guard_of,
    is_spotted,
    series,
    target_or_guard,
    use_big_attack,
)
from ircbot_plugins.pilz.rules.damage import Land, Shot, graze
from ircbot_plugins.pilz.rules.state import Battle, Play, System, Unit, beats, roll
from ircbot_plugins.pilz.sheets.tables import HOUSE, TABLES
from ircbot_plugins.pilz.sheets.types import Gear
from ircbot_plugins.pilz.sheets.zones import terrain


class Salvo(NamedTuple):
    """One way to fire one weapon."""

    target: Unit
    weapon: System
    #: "", "engage" or "zone".
    area: str = ""
    #: Further firings, by the machine gun subtype.
    extra: int = 0
    #: Steps of energy for the railgun or imbued subtype.
    boost: int = 0
    #: Steps of energy for +1 to hit each.
    push: int = 0


class Fired(Event):
    action: int
    unit: Unit
    weapon: str
    #: For each target, its pairs of attack and evasion.
    rolls: list[tuple[Unit, list[tuple[Roll, Roll]]]]
    engaged: bool

    def in_common(self) -> tuple[str, str] | None:
        hits = (beats(one.total, other.total) for _, rolls in self.rolls for one, other in rolls)
        if len(self.rolls) != 1 or self.engaged or any(hits):
            return None
        return self.unit.name, f"miss {self.rolls[0][0].name}"


def obstacle(battle: Battle, unit: Unit, target: Unit, weapon: System) -> str:
    """Why the weapon cannot be fired at the target, or ""."""
    gear = weapon.gear
    if not unit.works(weapon):
        return f"The {gear.name} is out of action."
    if weapon.shots_left == 0:
        return f"The {gear.name} is {'reloading' if gear.kind.reload else 'used up'}."
    if (price := unit.firing_price(weapon)) > unit.energy:
        return f"The {gear.name} takes {price} energy, and {unit.name} has {unit.energy}."
    return out_of_reach(battle, unit, target, gear)


def out_of_reach(battle: Battle, unit: Unit, target: Unit, gear: Gear) -> str:
    if battle.engage_of(unit):
        return "" if target.engage == unit.engage else "Nobody fires out of an Engage: !disengage."
    if target.zone != unit.zone:
        reaches = gear.kind.reach == "zone+1" and target.zone in battle.zones[unit.zone]
        return "" if reaches else f"{target.name} is in {target.zone}, beyond the {gear.name}."
    if battle.engage_of(target) and gear.kind.reach == "engage":
        return f"The {gear.name} cannot fire into an Engage: !engage {target.name}."
    return ""


def legal(battle: Battle, unit: Unit) -> list[Salvo]:
    """Each plain attack that it could make."""
    pairs = product(battle.foes(unit), unit.arsenal.values())
    return [Salvo(*pair) for pair in pairs if not obstacle(battle, unit, *pair)]


def energy_cost(unit: Unit, salvo: Salvo) -> int:
    gear = salvo.weapon.gear
    firing = unit.firing_price(salvo.weapon)
    step = TABLES.subtypes[gear.subtype].energy if gear.subtype else 0
    options = unit.price(salvo.boost * step) + unit.price(salvo.push * HOUSE["push_energy"])
    return firing + salvo.extra * (firing + unit.price(step)) + options


def most_boost(gear: Gear) -> int:
    return gear.limit("railgun") + gear.limit("imbued")


def check_options(salvo: Salvo) -> None:
    weapon, gear = salvo.weapon, salvo.weapon.gear
    if salvo.area not in ("", "engage" if gear.widest else "", gear.widest):
        raise Refusal(f"The {gear.name} cannot target a whole {salvo.area.title()}.")
    for option, asked, most in (
        ("boost", salvo.boost, most_boost(gear)),
        ("extra", salvo.extra, gear.limit("machine gun")),
    ):
        if asked > most:
            limit = f"takes at most {option} {most}" if most else f"has no subtype for {option}"
            raise Refusal(f"The {gear.name} {limit}.")
    if weapon.shots_left is not None and salvo.extra >= weapon.shots_left:
        raise Refusal(f"The {gear.name} has only {weapon.shots_left} left to fire.")


def shot_of(unit: Unit, salvo: Salvo) -> Shot:
    weapon, gear = salvo.weapon, salvo.weapon.gear
    charge = weapon.charges * gear.amount("beam cannon")
    damage = (
        gear.at_level(gear.kind.damage) + salvo.boost * gear.amount("imbued") + gear.amount("area")
    )
    return Shot(unit.id, gear, damage, charge, salvo.boost * gear.amount("railgun"))


def scaled(shot: Shot, unit: Unit, victim: Unit, is_big: bool) -> Shot:
    percent = edge_factor(unit, victim) * (HOUSE["big_attack_percent"] if is_big else 100)
    return structs.replace(shot, percent=round(percent))


def recoils(unit: Unit, gear: Gear) -> bool:
    return gear.kind.recoil and gear.level > unit.stability


def radar_terms(unit: Unit, target: Unit) -> Modifiers:
    """Apart from the rest, because a lock is rolled for after the attack has been ordered."""
    return {"radar": HOUSE["radar"] * (unit.locked_on == target.id)}


def spotted_terms(battle: Battle, unit: Unit, target: Unit) -> Modifiers:
    return {"spotted": HOUSE["spotted"] * is_spotted(battle, unit, target)}


def cover_terms(target: Unit, gear: Gear) -> Modifiers:
    return {"cover": HOUSE["cover"] * (terrain(target.zone) == "cover" and gear.type != "melee")}


def attack_terms(unit: Unit, weapon: System) -> Modifiers:
    gear = weapon.gear
    return {
        "homing": gear.at_level(gear.kind.successes),
        "recoil": -(recoils(unit, gear) and not unit.braced),
        "knocked down": HOUSE["knocked_down"] * unit.got_up,
        "broke away": HOUSE["broke_away"] * (unit.broke_away and gear.type != "melee"),
        "jammed": HOUSE["jamming"] * unit.jammed,
        "high ground": HOUSE["high_ground"]
        * (terrain(unit.zone) == "high" and gear.type != "melee"),
        "melee pressure": HOUSE["melee_pressure"] if unit.shaken and gear.type != "melee" else 0,
        gear.mod or "mod": int(weapon.modded),
    }


def firing(unit: Unit, salvo: Salvo) -> "Fire":
    gear = salvo.weapon.gear
    volleys = [max(1, gear.at_level(gear.kind.attacks))] * (1 + salvo.extra)
    area = salvo.area or ("engage" if gear.type == "swarm" else "")
    terms = attack_terms(unit, salvo.weapon) | {"push": salvo.push}
    return Fire(shot_of(unit, salvo), salvo.target.id, area, volleys, terms)


def is_blind(battle: Battle, unit: Unit, target: Unit, gear: Gear) -> bool:
    """A single shot into an Engage from outside finds a random member, unless it is Pulsed."""
    return bool(battle.engage_of(target)) and not battle.engage_of(unit) and gear.type != "pulsed"


def form_engage(battle: Battle, unit: Unit, target: Unit) -> bool:
    free = not battle.engage_of(unit) and not battle.engage_of(target)
    if formed := free and unit.zone == target.zone:
        battle.engages_formed += 1
        unit.engage = target.engage = battle.engages_formed
    return formed


def _blind_roll(battle: Battle, unit: Unit, victim: Unit, action: int) -> Roll:
    """Its die is no d10, so it is kept as a term, where a report counts no luck."""
    names = [member.name for member in battle.engage_of(victim)]
    face, what = names.index(victim.name) + 1, f"blind fire at {series(names, 'or')}"
    return Roll(unit.name, what, (), {f"d{len(names)}": face}, face, action)


class Fire(Step[Battle], tag="fire"):
    shot: Shot
    target: int
    area: str
    #: The attacks in each firing.
    volleys: list[int]
    terms: Modifiers

    def run(self, play: Play) -> None:
        battle, shot = play.fight, self.shot
        unit, target = battle.units[shot.attacker], battle.units[self.target]
        if unit.out or target.out:
            return
        is_big, meant = use_big_attack(play, unit, target), target
        if self.can_be_guarded(battle):
            target = target_or_guard(play, target, partial(battle.can_guard, ally=target))
            self.target = target.id
        engaged = form_engage(battle, unit, target)
        shot.action = play.next_action(unit, shot.gear.name)
        victims = self.victims(battle, play.dice_for(unit, "blind fire"))
        if not self.area and is_blind(battle, unit, target, shot.gear):
            play.rolls.append(_blind_roll(battle, unit, victims[0], shot.action))
        pairs: list[list[tuple[Roll, Roll]]] = [[] for _ in victims]
        terms = self.all_terms(battle)
        for _ in range(sum(self.volleys)):
            attack = roll(play, unit, "attack", terms, shot.action)
            for victim, rolls in zip(victims, pairs, strict=True):
                cover = cover_terms(victim, shot.gear)
                rolls.append((attack, roll(play, victim, "evasion", cover, shot.action, unit)))
        results = list(zip(victims, pairs, strict=True))
        play.emit(Fired(shot.action, unit, shot.gear.name, results, engaged))
        landings = []
        for victim, rolls in results:
            victim.pressed |= shot.gear.type == "melee"
            hits = [beats(attack.total, evasion.total) for attack, evasion in rolls]
            landed = scaled(shot, unit, victim, is_big and (victim is meant or not self.area))
            graze(play, landed, victim, hits.count(False))
            if any(hits):
                play.note_hit(unit, victim)
                charged = any(hits[: self.volleys[0]])
                landings.append(Land(landed, victim.id, hits.count(True), charged))
        play.then(*landings)

    def all_terms(self, battle: Battle) -> Modifiers:
        unit, target = battle.units[self.shot.attacker], battle.units[self.target]
        return self.terms | radar_terms(unit, target) | spotted_terms(battle, unit, target)

    def can_be_guarded(self, battle: Battle) -> bool:
        unit, target = battle.units[self.shot.attacker], battle.units[self.target]
        return not self.area and not is_blind(battle, unit, target, self.shot.gear)

    def struck(self, battle: Battle) -> Unit:
        """Its target, or the guard who would step in now."""
        target = battle.units[self.target]
        is_placed = partial(battle.can_guard, ally=target)
        return (self.can_be_guarded(battle) and guard_of(battle, target, is_placed)) or target

    def victims(self, battle: Battle, dice: Dice) -> list[Unit]:
        gear = self.shot.gear
        unit, target = battle.units[self.shot.attacker], battle.units[self.target]
        if self.area:
            return self.caught(battle)
        if is_blind(battle, unit, target, gear):
            members = battle.engage_of(target)
            return [members[dice.die(len(members)) - 1]]
        return [target]

    def caught(self, battle: Battle) -> list[Unit]:
        """By area fire."""
        unit, target = battle.units[self.shot.attacker], battle.units[self.target]
        members = battle.engage_of(target) or [target]
        if self.area == "zone":
            members = [other for other in battle.standing() if other.zone == target.zone]
        spared = self.shot.gear.type == "swarm"
        return [m for m in members if m is not unit and not (spared and m.side == unit.side)]
