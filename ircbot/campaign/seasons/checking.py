"""Finds the faults in a game's content for seasons, for `check-plugin`. It plays nothing."""

import re
from collections.abc import Collection, Iterator
from itertools import product

from ircbot.campaign.seasons import dealing
from ircbot.campaign.seasons.content import (
    COMMON_ROLES,
    FACTION_ROLES,
    Content,
    Event,
    Factor,
    Ground,
    Story,
)
from ircbot.campaign.seasons.dealing import Plan
from ircbot.campaign.seasons.decks import filled, names_in
from ircbot.campaign.seasons.foes import awarded
from ircbot.campaign.seasons.jobs import JobWriter
from ircbot.campaign.seasons.loading import Library, library_of
from ircbot.campaign.seasons.state import LAST_JOB, Rival, Saga, Season
from ircbot.engine import FighterSheet, Refusal, Shelf, by_name, exact, fold, unknown
from ircbot.engine.kernel.awards import read_reward
from ircbot.engine.kernel.game import AnyGame
from ircbot.engine.missions.building import check_sheet
from ircbot.engine.sheets.shelf import Prize

#: Scripts read a fight's last line by these, and a season's end.
_RESERVED = re.compile(r"\b(wins|draw|Round [0-9]+|season is (?:won|lost))\b")
#: Where it is, the name that it gives, the names that there are, and what those are of.
_Reference = tuple[str, str, Collection[str], str]
_ERRORS = (Refusal, KeyError, ValueError, IndexError)


def faults_in(game: AnyGame) -> list[str]:
    """Jobs are written only once all that they are made from is sound."""
    library = library_of(game)
    faults = [*_references(library), *_sheets(game, library), *_counts(library.content)]
    if faults:
        return faults
    season = dealing.begin(library.content, Saga(), 0)
    events = (_event(game, library.content, season, one) for one in library.content.event)
    faults = [*(fault for found in events for fault in found), *_prose(library.content, season)]
    return list(dict.fromkeys(faults or _jobs(game, library.content, season)))


def _references(library: Library) -> Iterator[str]:
    content, fighters = library.content, by_name(library.shelf.all(FighterSheet))
    goals = by_name(content.goal)
    casts: list[tuple[str, dict[str, str], tuple[str, ...]]] = [
        ("cast", content.cast, COMMON_ROLES),
        *((f"faction {one.name}", one.cast, FACTION_ROLES) for one in content.faction),
    ]
    for where, cast, roles in casts:
        yield from (f"{where}: It has no {role}." for role in roles if role not in cast)
    references: list[_Reference] = [
        *((where, name, fighters, "sheet") for where, cast, _ in casts for name in cast.values()),
        *(("growth, buys", name, fighters, "sheet") for name in content.growth.buys),
        *((f"story {one.name}", one.goal, goals, "goal") for one in content.story),
        *((f"twist {one.name}", g, goals, "goal") for one in content.twist for g in one.not_for),
        *(
            (f"arc {one.name}", one.faction, by_name(content.faction), "faction")
            for one in content.arc
        ),
        *(
            (f"story {one.name}", one.ground, by_name(content.ground), "ground")
            for one in content.story
            if one.ground
        ),
    ]
    for where, name, known, what in references:
        if name not in known:
            yield f"{where}: {unknown(name, known, what)}"


def _sheets(game: AnyGame, library: Library) -> Iterator[str]:
    shelf, growth = library.shelf, library.content.growth
    for field in ("machine", "pilot", "refit", "finale", "rank"):
        try:
            read_reward(getattr(growth, field), game.awards)
        except Refusal as refusal:
            yield f"growth, {field}: {refusal}"
            return
    for sheet in (*shelf.all(Prize), *shelf.all(FighterSheet)):
        try:
            check_sheet(game, sheet, shelf, is_the_gms_own=False)
            if isinstance(sheet, FighterSheet):
                _check_fighter(game, library, sheet)
        except Refusal as refusal:
            yield f"{sheet.name}: {refusal}"


def _check_fighter(game: AnyGame, library: Library, sheet: FighterSheet) -> None:
    shelf, growth = library.shelf, library.content.growth
    game.unit(sheet, shelf)
    if over := game.over_budget(sheet, shelf):
        raise Refusal(over)
    if growth.budget not in by_name(game.fighter.binding_budgets(sheet, shelf)):
        raise Refusal(f"The budget {growth.budget} does not bind it, so it could buy without end.")
    wares = by_name(game.workshop.wares(awarded(game, library, sheet.name, 1)))
    for wish in (one for one in growth.buys.get(sheet.name, ()) if not exact(one, wares)):
        raise Refusal(unknown(wish, wares, "ware"))


def _counts(content: Content) -> Iterator[str]:
    """Enough for the longest season."""
    needs = {
        "arcs": (len(content.arc), 2),
        "holdings": (len(content.holding), dealing.HOLDINGS),
        "grounds": (sum(not one.is_for_set_pieces for one in content.ground), 1),
        "events": (sum(not (one.past or one.when or one.after) for one in content.event), LAST_JOB),
        **{f"aces in {one.name}": (len(one.ace), dealing.ACES) for one in content.faction},
    }
    for what, (count, least) in needs.items():
        if count < least:
            yield f"It needs {least} {what}, and has {count}."


def _event(game: AnyGame, content: Content, season: Season, event: Event) -> Iterator[str]:
    results = [r for one in event.choice for r in (one.then, one.otherwise) if r]
    marks = {
        result.mark
        for other in content.event
        for one in other.choice
        for result in (one.then, one.otherwise)
        if result
    }
    pasts = list(map(fold, game.seasons.pasts if game.seasons else ()))
    wanted = [*event.past, *(word for one in event.choice for word in one.past)]
    stats = game.checks.average if game.checks else {}
    checks = [one.check for one in event.choice if one.check]
    references = [
        *((one, content.skills, "skill") for one in checks),
        *((content.skills[one].stat, stats, "stat") for one in checks if one in content.skills),
        *((fold(word), pasts, "past") for word in wanted),
        *((one.brings, by_name([*content.boon, *content.bane]), "boon or bane") for one in results),
        (event.after, marks, "mark"),
    ]
    faults = [
        unknown(name, known, what) for name, known, what in references if name and name not in known
    ]
    if any(bool(one.check) != bool(one.otherwise) for one in event.choice):
        faults.append("A choice has `otherwise` if, and only if, it has a check.")
    if sum(not one.past for one in event.choice) < 2:
        faults.append("It needs two choices that are open to anyone.")
    names = (
        names_in(season) | {"pilot": "A"} | ({"ace": "B"} if "{ace}" in event.text.lower() else {})
    )
    faults += _text_faults([event.text], names)
    faults += _text_faults(
        [*(one.label for one in event.choice), *(one.say for one in results)], names | {"who": "C"}
    )
    return (f"event {event.name}: {fault}" for fault in faults)


def _prose(content: Content, season: Season) -> Iterator[str]:
    names = names_in(season)
    for arc in content.arc:
        texts = [arc.opening, arc.briefing, arc.won, arc.lost, arc.ruin]
        yield from (f"arc {arc.name}: {fault}" for fault in _text_faults(texts, names))
    for story in content.story:
        own = {"place": "A"} | ({"target": "B"} if story.purpose in ("raid", "hunt") else {})
        faults = _text_faults([story.briefing, story.won, story.lost], names | own)
        yield from (f"story {story.name}: {fault}" for fault in faults)
    for ace in (ace for faction in content.faction for ace in faction.ace):
        yield from (f"ace {ace.name}: {fault}" for fault in _text_faults(ace.lines, names))


def _text_faults(texts: list[str], names: dict[str, str]) -> Iterator[str]:
    for text in texts:
        if reserved := _RESERVED.search(text):
            yield f'"{reserved[0]}" is kept for results.'
        try:
            filled(text, names)
        except (KeyError, ValueError, IndexError) as error:
            yield f"Its braces hold {error}, and can hold only {', '.join(names)}."


def _jobs(game: AnyGame, content: Content, season: Season) -> Iterator[str]:
    """Every goal on every ground and for every faction, and each factor with some goal."""
    writer = JobWriter(game, season, [], Shelf((), game.rules({})), ())
    stories = {one.goal: one for one in content.story}
    stories |= {one.goal: one for one in dealing.finales(season)}
    grounds = [one for one in content.ground if not one.is_for_set_pieces]

    def fault(where: str, story: Story, ground: Ground, faction: str, twist: Factor | None) -> str:
        aces = [Rival(by_name(content.faction)[faction].ace[0].name)] * (story.purpose == "hunt")
        holdings = [Factor(name="Holding")]
        try:
            writer.write(
                Plan(story, ground, faction, twist, holdings, aces, None), beside_a_hunt=False
            )
        except _ERRORS as error:
            return f"{where}: {error}"
        return ""

    for story, ground in product(stories.values(), grounds):
        ground = by_name(content.ground).get(story.ground, ground)
        where = f"goal {story.goal}, at {ground.name}"
        yield from filter(None, [fault(where, story, ground, season.arc.faction, None)])
    for story, faction in product(stories.values(), content.faction):
        where = f"goal {story.goal}, with {faction.name}"
        ground = by_name(content.ground).get(story.ground, grounds[0])
        yield from filter(None, [fault(where, story, ground, faction.name, None)])
    spoilt = {(twist.name, goal) for twist in content.twist for goal in twist.not_for}
    factors = (*content.twist, *content.holding, *content.boon, *content.bane)
    for factor, story in product(factors, stories.values()):
        if not story.ground and (factor.name, story.goal) not in spoilt:
            where = f"{factor.name}, with the goal {story.goal}"
            yield from filter(None, [fault(where, story, grounds[0], season.arc.faction, factor)])
