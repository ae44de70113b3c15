"""A season as it is stored, and what the world remembers from one to the next."""

from typing import Literal

from msgspec import Struct

from ircbot.campaign.seasons.content import Arc, Factor, Purpose, Result
from ircbot.engine.missions.sizes import Appraisal
from ircbot.engine.sheets.shelf import Prize

#: The finale can be flown as the first of these jobs, and must be as the last.
FIRST_FINALE, LAST_JOB = 8, 12
FULL_STAKE = 8
#: What a defence adds to the stake if it is won, and takes if it is left or lost.
DEFENDED, UNDEFENDED = 4, 2
#: For how many jobs a boon or a bane lasts.
LASTS = 2
#: Scrap for each pilot: to begin with, for any job, won or lost, and on top for an errand.
FIRST_SCRAP, JOB_SCRAP, ERRAND_SCRAP = 8, 4, 10
#: For any job, to a pilot who flies alone and so takes every hit.
LONE_SCRAP = 6
#: On top, for a job that can no longer pay in growth. More, and scrap would never run short.
VETERAN_SCRAP = 3
REFIT_PRICE = 8
#: What a season's result adds to the party's renown, and how far from 0 that can go. It settles
#: where two seasons in three are won.
RENOWN, MOST_RENOWN = {"won": 1, "lost": -2}, 4


class Rival(Struct, omit_defaults=True):
    """One of the enemy's aces."""

    name: str
    #: What they have yet to say.
    lines: list[str] = []
    is_out: bool = False
    #: How many fights with the party they have come out of, and the last pilot who fell to them.
    escapes: int = 0
    victim: str = ""


class Holding(Struct, omit_defaults=True):
    factor: Factor
    is_taken: bool = False


class Fortune(Struct, omit_defaults=True):
    """A boon or a bane."""

    factor: Factor
    jobs_left: int = LASTS


class Offer(Struct, kw_only=True, omit_defaults=True):
    """A job's mission is a secret sheet of the table's. This is what the season adds to it."""

    mission_id: str
    #: The mission's digest, which shows whether a GM has changed it.
    as_dealt: str
    purpose: Purpose
    story: str
    aim: str
    #: The foe and the place, the twist, and the past of those who are at home there.
    foe: str
    place: str
    twist: str = ""
    home_to: str = ""
    #: The holding that a raid takes, or the ace whom a hunt is for.
    target: str = ""
    #: The aces who fly in it, each with the id of their sheet.
    aces: dict[str, str] = {}
    boon: Factor | None = None
    scrap: int = 0
    prize: Prize | None = None
    #: The chance that it is sized to, for the pilots as they were when the season began.
    wanted: float
    #: The names of its ground and its twist, which go to the bottom of their decks if it is flown.
    uses: list[str] = []
    appraisal: Appraisal | None = None


class Option(Struct, kw_only=True, omit_defaults=True):
    """An event's choice, with its pilot cast."""

    label: str
    #: Who checks which stat against what, if anyone does.
    pilot: str = ""
    stat: str = ""
    against: int = 0
    then: Result
    otherwise: Result | None = None
    #: What each boon or bane that it can bring would do.
    fortunes: list[str] = []


class Dilemma(Struct):
    text: str
    options: list[Option]


class Season(Struct, kw_only=True, omit_defaults=True):
    #: All that is dealt follows from it, so an undo or an amendment deals the same again.
    seed: int
    number: int
    arc: Arc
    #: The party's, as it began. The higher it is, the harder the jobs.
    renown: int = 0
    holdings: list[Holding] = []
    aces: list[Rival] = []
    stake: int = FULL_STAKE
    #: The one that is on offer or being flown.
    job: int = 1
    jobs_won: int = 0
    has_just_lost: bool = False
    fortunes: list[Fortune] = []
    #: The stories and events that it has told.
    told: list[str] = []
    #: Between jobs there is first an event, then offers, and then the place of the chosen one.
    dilemma: Dilemma | None = None
    offers: list[Offer] = []
    chosen: int | None = None
    #: The ids of the pilots who have had a repair or a refit since the last job. Each gets one.
    serviced: list[str] = []
    #: The last offers' edge, where the next search starts.
    edge: int = 0
    #: A GM has taken one job, and nothing is at stake.
    is_one_job: bool = False
    result: Literal["", "won", "lost"] = ""

    @property
    def standing(self) -> list[Factor]:
        return [one.factor for one in self.holdings if not one.is_taken]

    @property
    def at_large(self) -> list[Rival]:
        return [one for one in self.aces if not one.is_out]

    @property
    def strength(self) -> int:
        """The enemy's, not counting its leader."""
        return len(self.standing) + len(self.at_large)

    @property
    def full_strength(self) -> int:
        return len(self.holdings) + len(self.aces)

    @property
    def cost_of_defeat(self) -> int:
        return 2 if self.has_just_lost else 1

    def offer_of(self, mission_id: str) -> Offer | None:
        return next((one for one in self.offers if one.mission_id == mission_id), None)


class Saga(Struct, omit_defaults=True):
    """What outlasts a season."""

    begun: int = 0
    won: int = 0
    renown: int = 0
    #: Names of whatever has been told, the latest last. The stalest is dealt first.
    told: list[str] = []
    #: Those that choices have left, and no event has yet followed up.
    marks: list[str] = []
    #: The kind and id of each sheet that the last deal made, and the next will replace.
    sheets: list[tuple[str, str]] = []
    #: An ace who outlived the last season, and flies for the next enemy.
    survivor: Rival | None = None

    def note_result(self, season: Season) -> None:
        self.won += season.result == "won"
        self.renown = max(-MOST_RENOWN, min(MOST_RENOWN, self.renown + RENOWN[season.result]))
        self.survivor = max(season.at_large, key=lambda one: one.escapes, default=None)

    def note_told(self, *names: str) -> None:
        self.told = [*(one for one in self.told if one not in names), *names]
