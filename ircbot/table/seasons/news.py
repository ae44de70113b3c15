"""A season as anyone may see it, in chat or on the board. It tells nothing unplayed."""

from collections.abc import Iterable

from ircbot.campaign.seasons.events import has_past
from ircbot.campaign.seasons.results import Change
from ircbot.campaign.seasons.state import (
    DEFENDED,
    FULL_STAKE,
    LASTS,
    UNDEFENDED,
    Dilemma,
    Offer,
    Rival,
    Season,
)
from ircbot.engine import FighterSheet, Shelf, by_name
from ircbot.engine.kernel.game import AnyGame
from ircbot.engine.kernel.mission_sheet import Mission
from ircbot.engine.missions.sizes import digest
from ircbot.engine.sheets.prizes import with_its_effect
from ircbot.table.facts import Fact
from ircbot.table.seasons.props import mission_of
from ircbot.text import plural, series


def as_facts(changes: Iterable[Change]) -> list[Fact]:
    return [Fact(kind, "table", "notice", **details) for kind, details in changes]


def hints(changes: Iterable[Change]) -> list[Fact]:
    won = (details["name"] for kind, details in changes if kind == "prize_won")
    return [Fact("how_to_fit", name=name) for name in won]


def ending(season: Season) -> list[Fact]:
    return (
        [Fact("season_won" if season.result == "won" else "season_lost")] if season.result else []
    )


def in_brief(season: Season) -> list[Fact]:
    if season.is_one_job:
        return [Fact("one_job")]
    arc = season.arc
    return [
        Fact("season_heading", number=season.number, name=arc.name, job=season.job),
        *ending(season),
        Fact("stake", stake=arc.stake, left=season.stake, full=FULL_STAKE),
        Fact("strength", enemy=arc.faction, left=season.strength, full=season.full_strength),
    ]


def in_full(season: Season) -> list[Fact]:
    leaders = [] if season.result == "won" else [season.arc.leader]
    taken = [one.factor.name for one in season.holdings if one.is_taken]
    fortunes = [] if season.result else season.fortunes
    lists = {
        "holdings": list(map(str, season.standing)),
        "out_there": [*leaders, *map(_ace, season.at_large)],
        "dealt_with": [*taken, *(one.name for one in season.aces if one.is_out)],
        "fortunes": [f"{one.factor}, for {plural(one.jobs_left, 'job')}" for one in fortunes],
    }
    more = (Fact(kind, items=items) for kind, items in lists.items() if items)
    return [*in_brief(season), *(() if season.is_one_job else more)]


def offers(game: AnyGame, season: Season, shelf: Shelf, pilots: list[FighterSheet]) -> list[Fact]:
    """`pilots` holds none who is secret."""
    heading = Fact(
        "one_job_offers" if season.is_one_job else "offers",
        job=season.job,
        cost=season.cost_of_defeat,
        stake=season.arc.stake,
        left=season.stake,
        full=FULL_STAKE,
    )
    facts = [heading]
    for number, offer in enumerate(season.offers, 1):
        if not (mission := mission_of(offer, shelf)):
            facts.append(Fact("offer_withdrawn", number=number))
            continue
        at_home = [one.name for one in pilots if has_past(game, one, [offer.home_to])]
        facts.append(
            Fact(
                "offer",
                number=number,
                name=mission.name,
                chance=offer.appraisal.chance if offer.appraisal else "",
                fight=_fight(game, offer, mission, shelf, at_home),
                pay=_pay(offer, mission),
                changes="" if season.is_one_job else _changes(season, offer),
            )
        )
    return facts


def choices(dilemma: Dilemma) -> list[Fact]:
    return [
        Fact("check_choice" if one.otherwise else "choice", number=number, option=one)
        for number, one in enumerate(dilemma.options, 1)
    ]


def next_step(season: Season, shelf: Shelf, *, has_gm: bool) -> Fact:
    """For one that is on."""
    if dilemma := season.dilemma:
        return Fact("dilemma_again", text=dilemma.text, choices=choices(dilemma))
    if season.chosen is not None and (job := mission_of(season.offers[season.chosen], shelf)):
        return Fact("gm_starts" if has_gm else "ready_for", name=job.name)
    return Fact("choose_a_job" if season.offers else "see_the_jobs")


def _ace(ace: Rival) -> str:
    escapes = ace.escapes and f"has outlasted {plural(ace.escapes, 'fight')} with you"
    past = series(one for one in (escapes, ace.victim and f"put {ace.victim} out") if one)
    return f"{ace.name} ({past})" if past else ace.name


def _fight(game: AnyGame, offer: Offer, mission: Mission, shelf: Shelf, at_home: list[str]) -> Fact:
    if digest(mission) != offer.as_dealt:
        _, *goals = game.kind_of(mission).describe(mission, shelf)
        return Fact("changed_offer", foe=offer.foe, goals=goals)
    return Fact(
        "offered_fight",
        aim=offer.aim,
        foe=offer.foe,
        place=offer.place,
        at_home=f" (home ground to {series(at_home)})" if at_home else "",
        twist=offer.twist and f"Twist: {offer.twist}.",
    )


def _pay(offer: Offer, mission: Mission) -> list[str]:
    return [
        f"{mission.reward} each" if mission.reward else "",
        f"{offer.scrap} scrap each" if offer.scrap else "",
        f"the {with_its_effect(offer.prize)}" if offer.prize else "",
    ]


def _changes(season: Season, offer: Offer) -> Fact:
    if offer.purpose == "raid":
        return Fact("raid_changes", holding=str(by_name(season.standing)[offer.target]))
    if offer.purpose == "hunt":
        return Fact("hunt_changes", ace=offer.target)
    if offer.purpose == "defence":
        gain = min(DEFENDED, FULL_STAKE - season.stake)
        return Fact("defence_changes" if gain else "defence_keeps", gain=gain, loss=UNDEFENDED)
    if offer.purpose == "errand":
        return Fact("errand_changes", boon=str(offer.boon), jobs=LASTS)
    standing = [*by_name(season.standing), *by_name(season.at_large)] or ["nothing"]
    return Fact("finale_changes", leader=season.arc.leader, standing=standing)
