"""How each kind of job turns out in its trials, for whoever writes a game's seasons."""

from collections.abc import Iterator
from itertools import cycle
from time import process_time

from ircbot.campaign.seasons import dealing
from ircbot.campaign.seasons.jobs import JobWriter
from ircbot.campaign.seasons.loading import library_of
from ircbot.campaign.seasons.state import Saga
from ircbot.engine import Shelf, by_name
from ircbot.simulation.appraising import FIRST_LOOK, Appraiser
from ircbot.simulation.sizing import matchup_of
from ircbot.simulation.workers import Sampler
from ircbot.table.seasons.party import Party
from tests.support.table import GAMES, samples_of


def tried_goals(game_id: str, size: int, seed: int, only: tuple[str, ...]) -> Iterator[str]:
    """A line for each. The seed chooses the enemy, and the grounds take turns."""
    game = GAMES[game_id]
    content, shelf = library_of(game).content, Shelf(samples_of(game), game.rules({}))
    season = dealing.begin(content, Saga(), seed)
    pilots = [shelf.get(game.fighter.type, name) for name in game.starters[:size]]
    writer, sampler = JobWriter(game, season, pilots, shelf, ()), Sampler(lambda: game, 0, 0)
    party = Party(game, pilots, writer.shelf, [], {}, {})
    grounds = [one for one in content.ground if not one.is_for_set_pieces]
    stories = {one.goal: one for one in (*content.story, *dealing.finales(season))}
    yield f"{game_id}, {size} against {season.arc.faction}"
    for story, ground in zip(stories.values(), cycle(grounds[seed % len(grounds) :] + grounds)):
        if only and story.goal not in only:
            continue
        ground = by_name(content.ground).get(story.ground, ground)
        is_finale, started = story.purpose == "finale", process_time()
        holdings = season.standing[: 2 if is_finale else 1]
        aces = season.aces[: is_finale or story.purpose == "hunt"]
        plan = dealing.Plan(story, ground, season.arc.faction, None, holdings, aces, None)
        job = writer.write(plan, beside_a_hunt=False)
        bout = party.bout(job.offer, job.mission)._replace(wanted=0.65)
        found, is_sound = Appraiser(game, sampler, 0).first_look(bout)
        matchup, seconds = matchup_of(game, bout.now, found.size), process_time() - started
        tally = sampler.play(matchup, 1, range(FIRST_LOOK // 2))
        endings = "; ".join(f"{n} {ending[-32:]}" for ending, n in tally.commonest_endings()[:3])
        yield (
            f"{'  ' if is_sound else '! '}{story.goal:12.12} {ground.name:14.14} {found.chance:>4} "
            f"edge {found.size.edge:3} {found.size.counts}, {min(tally.lengths)} to "
            f"{max(tally.lengths)} rounds, {seconds:.1f} s: {endings}"
        )
