"""Begins a season, and chooses what each job will be about."""

import math
from copy import deepcopy
from typing import NamedTuple

from ircbot.campaign.seasons.content import Content, Factor, Ground, Purpose, Story, Twist
from ircbot.campaign.seasons.decks import T, dice_for, shuffled, stalest_first
from ircbot.campaign.seasons.state import FIRST_FINALE, LAST_JOB, Holding, Rival, Saga, Season
from ircbot.engine import Dice, by_name
from ircbot.engine.kernel.dice import RandomDice

HOLDINGS, ACES = 4, 2
#: The goals of the two ways into a finale.
FINALE_GOALS = ("finale", "finale by stealth")
#: In log-odds, for the pilots as they began: the first job's chance against a beaten enemy, and
#: what each point of the enemy's strength takes off that.
_ODDS: dict[Purpose, tuple[float, float]] = {
    "raid": (1.05, 0.06),
    "hunt": (0.6, 0.06),
    "defence": (1.75, 0.06),
    "errand": (2.1, 0.03),
    "finale": (1.8, 0.6),
}
#: And what each job that has gone by takes off, which growth has to make up for.
_PRESSURE = 0.04
#: And what each point of renown does, so that seasons come to suit better and worse players.
_FAME = 0.1
#: How many ways to make one job are ready, in case the first fails its trials.
_TRIES = 3


class Plan(NamedTuple):
    """All that one job is made from."""

    story: Story
    ground: Ground
    faction: str
    twist: Factor | None
    #: The enemy's holdings that bear on it, and its aces who fly. A target comes first.
    holdings: list[Factor]
    aces: list[Rival]
    boon: Factor | None

    @property
    def target(self) -> str:
        if self.story.purpose == "hunt":
            return self.aces[0].name
        return self.holdings[0].name if self.story.purpose == "raid" else ""


def begin(content: Content, saga: Saga, seed: int) -> Season:
    """It notes in the saga what it has used."""
    dice, last = RandomDice(seed), [one for one in content.arc if one.name in saga.told]
    last_enemy = max(last, key=lambda one: saga.told.index(one.name)).faction if last else ""
    arcs = stalest_first(content.arc, saga, dice)
    arc = next((one for one in arcs if one.faction != last_enemy), arcs[0])
    holdings = stalest_first(content.holding, saga, dice)[:HOLDINGS]
    aces = [saga.survivor] if saga.survivor else []
    for ace in stalest_first(by_name(content.faction)[arc.faction].ace, saga, dice):
        if len(aces) < ACES and ace.name not in by_name(aces):
            aces.append(Rival(ace.name, list(ace.lines)))
    saga.begun, saga.survivor = saga.begun + 1, None
    saga.note_told(arc.name, *by_name(holdings), *by_name(aces))
    return Season(
        seed=seed,
        number=saga.begun,
        arc=arc,
        renown=saga.renown,
        holdings=list(map(Holding, holdings)),
        aces=aces,
    )


def one_job(content: Content, saga: Saga, seed: int) -> Season:
    """It takes nothing from the saga."""
    season = begin(content, Saga(told=deepcopy(saga.told)), seed)
    season.is_one_job, season.number = True, 0
    return season


def wanted_chance(season: Season, purpose: Purpose) -> float:
    level, slope = _ODDS[purpose]
    log_odds = (
        level - slope * season.strength - _PRESSURE * (season.job - 1) - _FAME * season.renown
    )
    return round(1 / (1 + math.exp(-log_odds)), 3)


def plans(content: Content, season: Season, saga: Saga) -> list[list[Plan]]:
    """For each offer, the ways to make it. No two offers can come to have one goal."""
    dice, goals = dice_for(season, "offers"), set[str]()
    purposes = _purposes(season, dice)
    decks = [_stories(content, season, saga, one, dice) for one in purposes]
    chosen: list[list[Story]] = [[] for _ in decks]
    for _ in range(_TRIES):
        for deck, stories in zip(decks, chosen, strict=True):
            own = {one.goal for one in stories}
            free = (one for one in deck if one not in stories and one.goal not in goals - own)
            if story := next(free, stories[0] if stories else None):
                stories.append(story)
                goals.add(story.goal)
    twists = stalest_first(content.twist, saga, dice)
    grounds = [
        one for one in stalest_first(content.ground, saga, dice) if not one.is_for_set_pieces
    ]
    dealer = _Dealer(content, season, dice, twists, grounds)
    offers: list[list[Plan]] = [[] for _ in chosen]
    for turn in range(_TRIES):
        for ways, stories in zip(offers, chosen, strict=True):
            ways += map(dealer.plan, stories[turn : turn + 1])
    return [ways for ways in offers if ways]


def _purposes(season: Season, dice: Dice) -> list[Purpose]:
    """The enemy strikes at home before two jobs in every three."""
    if season.job == LAST_JOB:
        return ["finale", "finale"]
    strikes: list[Purpose] = ["raid"] if season.standing else []
    if season.at_large:
        strikes.insert(0 if dice.die(3) == 1 else 1, "hunt")
    is_quiet = (season.job + season.seed) % 3 == 0 and strikes
    first: list[Purpose] = strikes if is_quiet else [*strikes[:1], "defence"]
    return [*first, "errand" if season.job < FIRST_FINALE else "finale"]


def _stories(
    content: Content, season: Season, saga: Saga, purpose: Purpose, dice: Dice
) -> list[Story]:
    if purpose != "finale":
        untold = (one for one in content.story if one.name not in season.told)
        return stalest_first((one for one in untold if one.purpose == purpose), saga, dice)
    return finales(season)


def finales(season: Season) -> list[Story]:
    arc = season.arc
    return [
        Story(
            name=name,
            purpose="finale",
            goal=goal,
            briefing=arc.briefing,
            won=arc.won,
            lost=arc.lost,
        )
        for name, goal in zip((arc.finale, arc.other_way), FINALE_GOALS, strict=True)
    ]


def new_boon(boons: list[Factor], season: Season, dice: Dice) -> Factor:
    """One that the party has not got, if there is any."""
    held = by_name(one.factor for one in season.fortunes)
    return min(shuffled(boons, dice), key=lambda one: one.name in held)


class _Dealer(NamedTuple):
    content: Content
    season: Season
    dice: Dice
    twists: list[Twist]
    grounds: list[Ground]

    def plan(self, story: Story) -> Plan:
        season, dice, faction = self.season, self.dice, self.season.arc.faction
        holdings = shuffled(season.standing, dice)
        aces = shuffled(season.at_large, dice)
        boon = None
        if story.purpose == "errand":
            others = [one.name for one in self.content.faction if one.name != faction]
            faction, holdings = shuffled(others or [faction], dice)[0], []
            boon = new_boon(self.content.boon, season, dice)
        if story.purpose != "finale":
            meets_an_ace = story.purpose == "hunt" or (story.purpose == "raid" and dice.die(3) == 1)
            holdings, aces = holdings[:1], aces[:1] if meets_an_ace else []
        if story.ground:
            return Plan(
                story, by_name(self.content.ground)[story.ground], faction, None, [], aces, boon
            )
        twist = _draw(self.twists, [one for one in self.twists if story.goal not in one.not_for])
        return Plan(story, _draw(self.grounds, self.grounds), faction, twist, holdings, aces, boon)


def _draw(deck: list[T], fitting: list[T]) -> T:
    """The first that fits, which then goes to the bottom."""
    deck.append(deck.pop(deck.index(card := fitting[0])))
    return card
