"""From a hit to broken parts: the component, the damage roll, and the subsystems."""

from functools import lru_cache

from msgspec import Struct, field

from ircbot.engine import Choice, Dice, Modifiers, Option, Question, Rules, Step, Throw
from ircbot_plugins.mjmecha.rules import events, modifiers
from ircbot_plugins.mjmecha.rules.health import health
from ircbot_plugins.mjmecha.rules.state import GOES_DOWN, Battle, Play, Unit
from ircbot_plugins.mjmecha.sheets.machine import Part, Section
from ircbot_plugins.mjmecha.sheets.tables import TABLES, Damage, damage_band, subsystem_points
from ircbot_plugins.mjmecha.sheets.types import Weapon


class Blow(Struct, omit_defaults=True):
    """An attack that has hit."""

    action: int = field(name="mark")
    attacker: int
    target: int
    weapon: int
    #: The winner of the allocation contest.
    chooser: int
    aim: int = 0
    turn: int = 0
    #: It is a boss's big attack.
    is_big: bool = False

    def called_off(self, battle: Battle) -> bool:
        return bool(battle.units[self.attacker].out or battle.units[self.target].out)

    def weapon_in(self, battle: Battle) -> Weapon:
        weapon = battle.units[self.attacker].machine.locate(self.weapon)[1].weapon
        assert weapon is not None
        return weapon

    def is_blind(self, battle: Battle) -> bool:
        """Whether the one who picks must do so without the target's figures."""
        return battle.units[self.target].is_secret and self.chooser != self.target

    def ask(self, kind: str, options: tuple[Option, ...], picks: int) -> Question | None:
        topic = "take" if self.chooser == self.target else "hit"
        return Question(self.chooser, kind, options, picks, topic) if options else None


def damage_terms(weapon: Weapon, section: Section, aim: int, turn: int) -> Modifiers:
    return {
        "penetration": weapon.penetration,
        "aim": aim,
        "durability": -section.armour,
        "turn": -turn,
    }


def damage_die(dice: Dice, rules: Rules) -> Throw:
    return dice.plain(10) if rules["damage_die"] == "plain" else dice.open_ended(10)


class PlaceHits(Choice[Battle], tag="place hits"):
    blow: Blow
    hits: int
    #: The components that this attack's earlier hits went to.
    struck: list[int] = []

    def question(self, fight: Battle) -> Question | None:
        if self.picks or self.blow.called_off(fight):
            return None
        sections = self._open(fight)
        times = 1 if self.blow.weapon_in(fight).scatter else self.hits
        blind = self.blow.is_blind(fight)
        options = tuple(
            [_component(s.id, s.name, None if blind else s.armour, times) for s in sections]
        )
        return self.blow.ask("component", options, min(self.hits, times * len(options)))

    def run(self, play: Play) -> None:
        if not self.picks or self.blow.called_off(play.fight):
            return
        section, *later = self.picks
        if section not in [open_section.id for open_section in self._open(play.fight)]:
            play.then(PlaceHits(self.blow, self.hits, self.struck))
            return
        if self.hits > 1:
            play.then(PlaceHits(self.blow, self.hits - 1, [*self.struck, section], picks=later))
        play.then(RollDamage(self.blow, section))

    def _open(self, battle: Battle) -> list[Section]:
        standing = battle.units[self.blow.target].machine.condition.standing
        if not self.struck or not self.blow.weapon_in(battle).scatter:
            return standing
        fewest = min(self.struck.count(section.id) for section in standing)
        return [section for section in standing if self.struck.count(section.id) == fewest]


@lru_cache(maxsize=256)
def _component(key: int, name: str, armour: int | None, times: int) -> Option:
    return Option(key, name, "" if armour is None else str(armour), times)


class RollDamage(Step[Battle], tag="roll damage"):
    blow: Blow
    section: int

    def run(self, play: Play) -> None:
        battle, blow = play.fight, self.blow
        target, weapon = battle.units[blow.target], blow.weapon_in(battle)
        section = target.machine.sections[self.section]
        if blow.called_off(battle) or section.destroyed:
            return
        terms = damage_terms(weapon, section, blow.aim, blow.turn)
        attacker = battle.units[blow.attacker]
        terms |= modifiers.breaching(attacker, target)
        terms["big attack"] = TABLES.house.big_attack if blow.is_big else 0
        die = damage_die(play.dice_for(attacker, "damage", target), battle.rules)
        roll = play.roll(attacker, "damage", die, terms, blow.action, draws_on=target)
        band, times = damage_band(roll.total), weapon.devastating
        play.emit(events.DamageRolled(target, section, roll, band, times))
        if band is Damage.MINOR:
            harm(play, target, section, armour=times)
        elif band is not Damage.NO_EFFECT:
            self._breach(play, target, section, roll.total, times)

    def _breach(self, play: Play, target: Unit, section: Section, result: int, times: int) -> None:
        band, rules = damage_band(result), play.fight.rules
        if band is Damage.DESTRUCTION:
            harm(play, target, section, blast=True)
        if play.fight.goes_down_at_once(target):
            play.note_damage()
            if not target.out:
                play.knock_out(target, GOES_DOWN)
        elif band is not Damage.DESTRUCTION:
            if band is Damage.SEVERE:
                play.then(self)
            armour = TABLES.house.critical_armour_loss if band is Damage.CRITICAL else 1
            points = subsystem_points(result, rules) * times
            play.then(BreakSubsystems(self.blow, self.section, points, armour * times))


class BreakSubsystems(Choice[Battle], tag="break subsystems"):
    """Takes the picks, which may come a few at a time, and then deals them all at once."""

    blow: Blow
    section: int
    points: int
    armour: int
    chosen: list[int] = []

    def question(self, fight: Battle) -> Question | None:
        if self.picks or self.blow.called_off(fight):
            return None
        target = fight.units[self.blow.target]
        section = target.machine.sections[self.section]
        if self.chosen and self._is_fatal(section):
            return None
        left = ((part, part.left - self.chosen.count(part.id)) for part in section.intact())
        options = tuple(
            Option(part.id, part.name, str(points) if part.points > 1 else "", points)
            for part, points in left
            if points > 0 and not section.destroyed
        )
        if self.blow.is_blind(fight):
            options = tuple(
                Option(one.key, target.public_name(section.part(one.key)), "", one.times)
                for one in options
            )
        return self.blow.ask("subsystem", options, self.points - len(self.chosen))

    def run(self, play: Play) -> None:
        if self.blow.called_off(play.fight):
            return
        chosen = self.chosen + self.picks
        if self.picks and len(chosen) < self.points:
            play.then(BreakSubsystems(self.blow, self.section, self.points, self.armour, chosen))
            return
        target = play.fight.units[self.blow.target]
        section = target.machine.sections[self.section]
        losses = [(section.part(part), chosen.count(part)) for part in dict.fromkeys(chosen)]
        harm(play, target, section, losses, self.armour)

    def _is_fatal(self, section: Section) -> bool:
        """Once the cockpit is gone, no further pick could matter."""
        picked = map(section.part, self.chosen)
        return any(p.kind == "cockpit" and self.chosen.count(p.id) >= p.left for p in picked)


def harm(
    play: Play,
    unit: Unit,
    section: Section,
    losses: list[tuple[Part, int]] | None = None,
    armour: int = 0,
    *,
    blast: bool = False,
    sabotage: bool = False,
) -> None:
    """Deals damage to one component, with all that follows from it."""
    is_watched = play.is_recorded and unit.is_secret
    before = health(unit.machine) if is_watched else 1
    held = [part for part in section.intact() if part.holder is not None]
    was_disabled = bool(losses) and section.disabled
    for part, points in losses or ():
        part.lost = min(part.points, part.lost + points)
    armour = min(armour, section.armour)
    section.armour -= armour
    section.blasted |= blast
    unit.machine.damaged(section, [part for part, _ in losses or ()])
    if losses or blast or armour:
        play.note_damage()
    reason = unit.machine.condition.wrecked
    play.emit(
        events.Harmed(
            unit,
            section,
            parts=[(part, part.left) for part, _ in losses or ()],
            dropped=[part for part in held if part.left and section.dropped(part)],
            armour=section.armour if armour else None,
            destroyed=section.destroyed,
            disabled=bool(losses) and section.disabled and not was_disabled,
            sabotage=sabotage,
            health=(before, health(unit.machine)) if is_watched and not reason else None,
        )
    )
    if reason:
        play.knock_out(unit, reason)
