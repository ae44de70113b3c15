"""From a plan to an ordinary mission, with its foes, and the offer that goes with it."""

from collections.abc import Iterable
from string import Formatter
from typing import NamedTuple

from msgspec.structs import replace

from ircbot.campaign.seasons.content import Faction, Factor
from ircbot.campaign.seasons.dealing import Plan, wanted_chance
from ircbot.campaign.seasons.decks import dice_for, filled, names_in, shuffled
from ircbot.campaign.seasons.foes import Props, rank_of
from ircbot.campaign.seasons.loading import library_of
from ircbot.campaign.seasons.state import ERRAND_SCRAP, FULL_STAKE, VETERAN_SCRAP, Offer, Season
from ircbot.engine import FighterSheet, Sheet, Shelf, by_name
from ircbot.engine.kernel.conditions import read_condition
from ircbot.engine.kernel.game import AnyGame
from ircbot.engine.kernel.mission_sheet import Mission, WrittenForce, WrittenMission
from ircbot.engine.missions.building import as_stored, check_sheet
from ircbot.engine.missions.sizes import digest
from ircbot.engine.sheets.shelf import Prize

#: A job with no clock of its own is lost once this round is done, so that none stalls.
LAST_ROUND_OF_A_JOB = 20
#: It joins the finale if at least half of the stake is left.
HOME_GUARD = Factor(
    name="Home Guard",
    force=[
        WrittenForce(
            side="allies", units="1 {ally}", scales=True, say="{Home} sends what help it can."
        )
    ],
)


class Job(NamedTuple):
    offer: Offer
    mission: Mission


class JobWriter:
    """Writes the jobs of one deal. It touches nothing of the table's, so any thread can use it."""

    def __init__(
        self,
        game: AnyGame,
        season: Season,
        pilots: list[FighterSheet],
        shelf: Shelf,
        owned: Iterable[str],
    ) -> None:
        """`shelf` is without the last deal's sheets. `owned` names the party's prizes."""
        self._game, self._season, library = game, season, library_of(game)
        self._content, self._table = library.content, shelf
        self._rank = rank_of(game, self._content.growth, pilots, shelf)
        self._props = Props(game, library, shelf, self._rank)
        self._prize = next(iter(unowned_prizes(library.shelf, owned, season)), None)

    @property
    def shelf(self) -> Shelf:
        return self._props.shelf

    def write(self, plan: Plan, *, beside_a_hunt: bool) -> Job:
        """It refuses a mission that could not be played."""
        story, ground, season = plan.story, plan.ground, self._season
        faction = by_name(self._content.faction)[plan.faction]
        aces = {one.name: self._props.fighter(faction.cast["ace"], one.name) for one in plan.aces}
        target = plan.target
        names = names_in(season) | {"enemy": plan.faction, "place": ground.name, "target": target}
        reward, prize, scrap = self._pay(plan, beside_a_hunt)
        written = replace(
            self._fight(plan, faction, aces, names),
            name=self._props.free_name(story.name),
            reward=reward,
            **{key: filled(getattr(story, key), names) for key in ("briefing", "won", "lost")},
        )
        mission = as_stored(self._game, written, self.shelf)
        assert isinstance(mission, Mission)
        check_sheet(self._game, mission, self.shelf, is_the_gms_own=True)
        offer = Offer(
            mission_id=self.shelf.id_of(mission),
            as_dealt=digest(mission),
            purpose=story.purpose,
            story=story.name,
            aim=filled(by_name(self._content.goal)[story.goal].aim, names),
            foe=f"{faction.name} ({faction.way})",
            place=ground.name,
            twist=str(plan.twist or ""),
            home_to=ground.home_to,
            target=target,
            aces={ace: self._props.id_of(name) for ace, name in aces.items()},
            boon=plan.boon,
            scrap=scrap,
            prize=prize,
            wanted=wanted_chance(season, story.purpose),
            uses=[ground.name, *by_name(filter(None, [plan.twist]))],
        )
        return Job(offer, mission)

    def sheets_of(self, jobs: Iterable[Job]) -> list[Sheet]:
        """All that the table must store for them."""
        game, needed = self._game, list[Sheet](job.mission for job in jobs)
        for sheet in needed:
            more = game.kind_of(sheet).needs(sheet, self.shelf)
            needed += (one for one in more if one not in needed)
        return [one for one in reversed(needed) if not self._table.get(type(one), one.name)]

    def _pay(self, plan: Plan, beside_a_hunt: bool) -> tuple[str, Prize | None, int]:
        """Growth, a prize or scrap. No two offers pay in one kind, while there are enough."""
        growth, purpose = self._content.growth, plan.story.purpose
        if purpose == "finale" and self._rank < growth.last:
            return growth.finale, None, 0
        is_a_find = purpose == "errand" and not beside_a_hunt and self._season.job % 2 == 0
        if self._prize and (purpose == "hunt" or is_a_find):
            return "", self._prize, 0
        if self._rank < growth.veteran and purpose != "errand":
            return growth.pilot if purpose == "defence" else growth.machine, None, 0
        if self._season.is_one_job:
            return growth.refit, None, 0
        return "", None, ERRAND_SCRAP if purpose == "errand" else VETERAN_SCRAP

    def _fight(
        self, plan: Plan, faction: Faction, aces: dict[str, str], names: dict[str, str]
    ) -> WrittenMission:
        goal = by_name(self._content.goal)[plan.story.goal]
        ground = plan.ground
        season = self._season
        holdings = [] if season.is_one_job else plan.holdings  # Only `!season` would tell of them.
        sized = [*filter(None, [plan.twist]), *holdings]
        if plan.story.purpose == "finale" and 2 * season.stake >= FULL_STAKE:
            sized.append(HOME_GUARD)
        factors = [(one, False) for one in sized] + [(one.factor, True) for one in season.fortunes]
        forces = [
            *goal.force,
            *self._aces_arriving(plan, aces),
            *(replace(f, unsized=unsized) for one, unsized in factors for f in one.force),
        ]
        lose = [*goal.lose, *(text for one, _ in factors for text in one.lose)]
        texts = [*goal.win, *lose, *(f"{one.units} {one.when}" for one in forces)]
        cast = self._cast(faction, texts, aces)
        spots = {spot: getattr(ground, spot) for spot in ("near", "far", "flank", "middle")}
        win, lose = ([filled(text, cast | spots) for text in ways] for ways in (goal.win, lose))
        if not any(read_condition(text).kind == "round" for text in (*win, *lose)):
            lose.append(f"round {LAST_ROUND_OF_A_JOB + 1}")
        return WrittenMission(
            name=goal.name,
            secret=True,
            at=self._props.place(ground.at),
            terrain=ground.terrain,
            win=win,
            lose=lose,
            force=[
                replace(
                    one,
                    units=filled(one.units, cast),
                    at=filled(one.at, spots),
                    when=filled(one.when, cast | spots),
                    say=filled(one.say, names),
                )
                for one in forces
            ],
            effect=[each for one, unsized in factors for each in one.effects(unsized=unsized)],
        )

    def _aces_arriving(self, plan: Plan, aces: dict[str, str]) -> list[WrittenForce]:
        """They come one a round, from the second. A hunt's goal brings its own ace in."""
        forces = []
        for number, ace in enumerate(plan.aces, 2):
            say, when = "".join(ace.lines[:1]), f"round {number}"
            if plan.story.purpose == "hunt":
                forces += [WrittenForce(when=when, say=say)] if say else []
            else:
                forces.append(WrittenForce(side="foes", units=aces[ace.name], when=when, say=say))
        return forces

    def _cast(self, faction: Faction, texts: list[str], aces: dict[str, str]) -> dict[str, str]:
        """Only those who are needed are built."""
        roles = {role for text in texts for _, role, _, _ in Formatter().parse(text) if role}
        sheets, called = self._content.cast | faction.cast, {"leader": self._season.arc.leader}
        cast = {
            role: self._props.fighter(sheet, called.get(role, ""))
            for role, sheet in sheets.items()
            if role in roles and role != "ace"
        }
        return cast | {"ace": next(iter(aces.values()), "")}


def unowned_prizes(stock: Shelf, owned: Iterable[str], season: Season) -> list[Prize]:
    prizes, had = stock.all(Prize), set(owned)
    return [one for one in shuffled(prizes, dice_for(season, "prizes")) if one.name not in had]
