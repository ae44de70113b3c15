"""From a hit to lost slots: shield, bonuses, point defence, location, armour and gear."""

from typing import Literal

from msgspec import Struct, field

from ircbot.engine import Choice, Event, Option, Question, Roll, Rules
from ircbot_plugins.pilz.rules.state import SLOT, Battle, Location, Play, Unit, passes, roll
from ircbot_plugins.pilz.sheets.tables import HOUSE, TABLES
from ircbot_plugins.pilz.sheets.types import Gear

REROLL = -1
_FREE_CHOICE = _EVERY_PART = 3


class Shot(Struct, omit_defaults=True):
    attacker: int
    gear: Gear
    damage: int
    #: Added to the first hit alone.
    charge: int
    #: Added to every location that is hit.
    boost: int
    action: int = field(default=0, name="mark")
    #: What an edge or a big attack makes of its damage, once point defence has had its share.
    percent: int = 100

    def scale(self, damage: int) -> int:
        return (damage * self.percent + 50) // 100


class Tally(Struct, omit_defaults=True):
    """What one attack has done to one target, so that it can be told in one sentence."""

    dealt: dict[str, int] = {}
    intercepted: int = 0
    destroyed: list[str] = []
    offline: list[str] = []
    saved: list[str] = []
    knocked_down: bool = False


class Damaged(Event):
    target: Unit
    tally: Tally
    grazed: bool = False

    def units_hit(self) -> list[Unit]:
        return [self.target]


class Shielded(Event):
    target: Unit


def damage_table(unit: Unit) -> list[int]:
    return [index for index, at in enumerate(unit.locations) for _ in range(at.slots)]


def is_shielded(target: Unit, gear: Gear) -> bool:
    return target.shielded_against == gear.kind.family


def can_intercept(target: Unit, gear: Gear) -> bool:
    return target.defending and gear.type != "melee"


def stopping_power(gear: Gear, operating: int) -> int:
    """The most that point defence takes off a hit."""
    each = HOUSE["point_defence_on_missiles"] if gear.kind.family == "missile" else 1
    return each * max(0, operating - gear.amount("swarm"))


def blows(shot: Shot, target: Unit, struck: int, damage: int, rules: Rules) -> dict[int, int]:
    """The damage to each location, before point defence and splash."""
    gear = shot.gear
    stripped = gear.type == "railgun" and not target.locations[struck].armour
    dealt = {struck: damage + SLOT * stripped}
    if per_slot := gear.at_level(gear.kind.per_slot):
        for index, location in enumerate(target.locations):
            if rules["swarm"] != "struck" or index == struck:
                dealt[index] = dealt.get(index, 0) + per_slot * location.slots
    if gear.subtype == "payload" and gear.subtype_level == _EVERY_PART:
        for index in range(len(target.locations)):
            dealt[index] = dealt.get(index, 0) + gear.amount("payload")
    return {index: blow + shot.boost for index, blow in dealt.items()}


def locate(play: Play, shot: Shot, unit: Unit) -> int:
    """A d10 on the unit's table, rolled again on a part that is gone."""
    table = damage_table(unit)
    attacker = play.fight.units[shot.attacker]
    dice, faces = play.dice_for(attacker, "location", unit), list[int]()
    while not faces or not unit.locations[table[faces[-1] - 1]].left:
        faces.append(dice.die(TABLES.table_slots))
    index = table[faces[-1] - 1]
    what = f"location ({unit.locations[index].name})"
    play.rolls.append(Roll(attacker.name, what, tuple(faces), {}, faces[-1], shot.action))
    return index


def intercept(play: Play, shot: Shot, target: Unit) -> int:
    """What point defence can take off one hit, or off one miss that would graze."""
    if not can_intercept(target, shot.gear):
        return 0
    attacker = play.fight.units[shot.attacker]
    operating = roll(play, target, "operating", action=shot.action, against=attacker)
    return stopping_power(shot.gear, operating.total)


def knocks_down(target: Unit, damage: int) -> bool:
    return damage >= HOUSE["knockdown"] + HOUSE["knockdown_for_stability"] * target.stability


def graze(play: Play, shot: Shot, target: Unit, misses: int) -> None:
    """The Pulsed subtype wears armour even on a miss."""
    tally = Tally()
    shielded = is_shielded(target, shot.gear)
    for _ in range(0 if shielded else misses * shot.gear.limit("pulsed")):
        location = target.locations[locate(play, shot, target)]
        stopped = min(shot.damage // 2, intercept(play, shot, target)) if location.armour else 0
        tally.intercepted += stopped
        if worn := min(location.armour, shot.scale(shot.damage // 2 - stopped)):
            location.armour -= worn
            tally.dealt[location.name] = tally.dealt.get(location.name, 0) + worn
    if tally.dealt:
        play.note_damage()
    if tally.dealt or tally.intercepted:
        play.emit(Damaged(target, tally, grazed=True))


class Land(Choice[Battle], tag="land"):
    """Takes each hit on one target through its three stages."""

    shot: Shot
    target: int
    hits: int
    charged: bool
    stage: Literal["roll", "place", "splash"] = "roll"
    location: int = 0
    rerolls: int = 0
    damage: int = 0
    #: What point defence can take off this hit.
    stopping: int = 0
    splashed: list[int] = []
    #: Where the splash from each location went, so that a volley asks only once.
    splashed_before: dict[int, list[int]] = {}
    tally: Tally = field(default_factory=Tally)

    def question(self, fight: Battle) -> Question | None:
        target, gear = fight.units[self.target], self.shot.gear
        if self.picks or self.stage == "roll" or target.out or target.wrecked:
            return None
        if self.stage == "splash":
            options, count = _options(target, self._neighbours(target)), len(self._splashes())
            picks = min(count, len(options))
            return Question(target.id, "splash", options, picks, "take") if picks else None
        if fight.units[self.shot.attacker].out:
            return None
        if chooses(gear):
            standing = [index for index, at in enumerate(target.locations) if at.left]
            options = _options(target, standing, blind=target.is_secret)
            return Question(self.shot.attacker, "location", options, topic="hit")
        options = _options(target, [self.location], blind=target.is_secret)
        options += (Option(REROLL, "reroll"),)
        return (
            Question(self.shot.attacker, "homing", options, topic="hit") if self.rerolls else None
        )

    def run(self, play: Play) -> None:
        target, gear = play.fight.units[self.target], self.shot.gear
        picks, self.picks = self.picks, []
        if target.out:
            return
        if is_shielded(target, gear):
            play.emit(Shielded(target))
            return
        if self.stage == "roll":
            self._meet_point_defence(play, target)
            self.location = 0 if chooses(gear) else locate(play, self.shot, target)
            self.stage, self.rerolls = "place", gear.limit("homing")
        elif picks == [REROLL]:
            self.location, self.rerolls = locate(play, self.shot, target), self.rerolls - 1
        elif self.stage == "place":
            self.location = picks[0] if picks else self.location
            self._strike(play, target)
        else:
            self._splash(play, target, picks)
        if self.hits and not target.wrecked:
            play.then(self)
            return
        play.emit(Damaged(target, self.tally))
        if target.wrecked:
            play.knock_out(target, target.wrecked)

    def _defend(self, play: Play, what: str) -> Roll:
        target, attacker = (play.fight.units[i] for i in (self.target, self.shot.attacker))
        return roll(play, target, what, action=self.shot.action, against=attacker)

    def _meet_point_defence(self, play: Play, target: Unit) -> None:
        shot = self.shot
        self.damage = shot.damage + shot.charge if self.charged else shot.damage
        self.charged, self.stopping = False, intercept(play, shot, target)

    def _strike(self, play: Play, target: Unit) -> None:
        if not target.locations[self.location].left:  # The GM has destroyed it meanwhile.
            self.location = locate(play, self.shot, target)
        dealt = blows(self.shot, target, self.location, self.damage, play.fight.rules)
        stopped = min(self.stopping, dealt[self.location])
        dealt[self.location] -= stopped
        self.tally.intercepted += stopped
        if knocks_down(target, self.shot.scale(dealt[self.location])) and not target.down:
            self.tally.knocked_down = target.down = not target.braced
            target.braced = False
        for index, damage in dealt.items():
            self._harm(play, target, index, damage)
        self.stage, self.splashed, self.damage = "splash", [], max(0, self.damage - stopped)
        before = self.splashed_before.get(self.location, [])
        self.picks = [index for index in before if target.locations[index].left]

    def _splashes(self) -> list[int]:
        """The damage of each splash that is still to land, heaviest first."""
        gear = self.shot.gear
        splashes = [gear.at_level(gear.kind.splash)] if gear.kind.splash else []
        splashes += [self.damage // 2] * gear.limit("flak")
        if gear.subtype_level < _EVERY_PART:
            splashes += [gear.amount("payload")] * gear.limit("payload")
        return sorted(splashes, reverse=True)[len(self.splashed) :]

    def _neighbours(self, target: Unit) -> list[int]:
        adjacent = target.locations[self.location].adjacent
        return [i for i in adjacent if target.locations[i].left and i not in self.splashed]

    def _splash(self, play: Play, target: Unit, picks: list[int]) -> None:
        for index, damage in zip(picks, self._splashes(), strict=False):
            self._harm(play, target, index, damage + self.shot.boost)
        self.splashed += picks
        self.splashed_before[self.location] = list(self.splashed)
        if not picks:
            self.stage, self.hits = "roll", self.hits - 1

    def _harm(self, play: Play, target: Unit, index: int, damage: int) -> None:
        location, tally, damage = target.locations[index], self.tally, self.shot.scale(damage)
        if not location.left or not damage:
            return
        play.note_damage()
        tally.dealt[location.name] = tally.dealt.get(location.name, 0) + damage
        lost_before = location.damage // SLOT
        absorb(location, damage, self.shot.gear.amount("shaped"))
        if not location.left:
            tally.destroyed.append(location.name)
            return
        for slot in range(lost_before + 1, location.damage // SLOT + 1):
            inside = [
                s for s in target.systems if (s.location, s.slot) == (index, slot) and not s.offline
            ]
            if inside:
                saved = passes(self._defend(play, "engineering").total)
                for system in inside:
                    system.offline = not saved
                    (tally.saved if saved else tally.offline).append(target.public_name(system))


def absorb(location: Location, damage: int, ignored_armour: int) -> None:
    """Armour first, then slots. What is left over is lost."""
    stopped = min(damage, max(0, location.armour - ignored_armour))
    location.armour -= stopped
    location.damage += min(location.left, damage - stopped)


def chooses(gear: Gear) -> bool:
    return gear.subtype == "homing" and gear.subtype_level == _FREE_CHOICE


def _options(unit: Unit, indexes: list[int], *, blind: bool = False) -> tuple[Option, ...]:
    locations = ((index, unit.locations[index]) for index in indexes)
    return tuple(
        Option(index, at.name, "" if blind else f"{at.armour} armour, {at.left} HP")
        for index, at in locations
    )
