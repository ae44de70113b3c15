"""The work beside the loop: writing a season's next jobs, and trying each before it is offered."""

from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple

from ircbot.campaign.seasons.dealing import Plan, plans
from ircbot.campaign.seasons.jobs import Job, JobWriter
from ircbot.campaign.seasons.loading import library_of
from ircbot.campaign.seasons.state import Offer, Saga, Season
from ircbot.engine import Refusal, Sheet
from ircbot.engine.missions.sizes import Appraisal
from ircbot.simulation.appraising import Appraiser, Bout
from ircbot.table.seasons.party import Party

if TYPE_CHECKING:
    from ircbot.simulation.workers import Sampler

_FEWEST_OFFERS = 2


class Deal(NamedTuple):
    offers: list[Offer]
    sheets: list[Sheet]


class Tried(NamedTuple):
    job: Job
    bout: Bout
    appraisal: Appraisal
    is_sound: bool


def deal(party: Party, season: Season, saga: Saga, prizes: list[str], sampler: "Sampler") -> Deal:
    """A job that fails its trials is offered only if there would otherwise be no choice."""
    writer = JobWriter(party.game, season, party.pilots, party.shelf, prizes)
    party = party._replace(shelf=writer.shelf)
    appraiser = Appraiser(party.game, sampler, season.edge)
    ways = plans(library_of(party.game).content, season, saga)
    has_a_hunt = any(one[0].story.purpose == "hunt" for one in ways)
    attempts = [_attempts(party, writer, appraiser, one, has_a_hunt) for one in ways]
    tried = [next(one, None) for one in attempts]
    for place, others in enumerate(attempts):
        while (last := tried[place]) and not last.is_sound and appraiser.has_time:
            if not (another := next(others, None)):
                break
            tried[place] = another
    if not (kept := list(filter(None, tried))):
        raise Refusal("No job can be made for this party. Is it too large?")
    for unsound in [one for one in kept if not one.is_sound and one.appraisal.fights]:
        if len(kept) > _FEWEST_OFFERS:
            kept.remove(unsound)
    appraiser.refine([(one.bout, one.appraisal) for one in kept])
    for one in kept:
        one.job.offer.appraisal = one.appraisal
    return Deal([one.job.offer for one in kept], writer.sheets_of(one.job for one in kept))


def appraise(
    party: Party, edge: int, bouts: list[tuple[Bout, Appraisal | None]], sampler: "Sampler"
) -> list[Appraisal]:
    """Offers that have been made already, for a party that has changed since."""
    appraiser = Appraiser(party.game, sampler, edge)
    appraised = [(bout, appraiser.first_look(bout, earlier)[0]) for bout, earlier in bouts]
    appraiser.refine(appraised)
    return [appraisal for _, appraisal in appraised]


def _attempts(
    party: Party, writer: JobWriter, appraiser: Appraiser, ways: list[Plan], has_a_hunt: bool
) -> Iterator[Tried]:
    for plan in ways:
        with suppress(Refusal):  # Its parts do not go together, or the party does not fit.
            job = writer.write(plan, beside_a_hunt=has_a_hunt)
            bout = party.bout(job.offer, job.mission)
            yield Tried(job, bout, *appraiser.first_look(bout))
