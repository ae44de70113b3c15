"""What seasons are made of, as TOML spells it. Text has names in braces, filled in as it is dealt.

A running season keeps copies of its `Arc` and its `Factor`s, so their fields are stored.
"""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from ircbot.engine.kernel.mission_sheet import Story as Prose
from ircbot.engine.kernel.mission_sheet import WrittenForce
from ircbot.engine.sheets.effects import Effect
from ircbot.engine.sheets.shelf import Name
from ircbot.text import series

#: It bounds the work of building foes, for a party that a GM has given a fortune.
HIGHEST_RANK = 80
Purpose = Literal["raid", "hunt", "defence", "errand", "finale"]


class Named(Struct, kw_only=True, omit_defaults=True):
    """One of a game's own takes the place of a shared one that has its name."""

    name: Name


class Goal(Named, kw_only=True):
    """A kind of job: a mission with its names left out."""

    #: As an offer puts it.
    aim: str
    win: list[str] = []
    lose: list[str] = []
    force: list[WrittenForce]


class Story(Named, kw_only=True):
    """The words of one job, whose name it gives."""

    purpose: Purpose
    goal: str
    briefing: Prose
    won: Prose
    lost: Prose
    #: A set piece names its ground. It then has no twist, and no holding bears on it.
    ground: str = ""


class Factor(Named, kw_only=True):
    """What is added to a job: a twist, one of the enemy's holdings, or a boon or a bane."""

    #: Its forces and goals in words. Its effects speak for themselves.
    does: str = ""
    effect: list[Effect] = []
    force: list[WrittenForce] = []
    lose: list[str] = []

    @property
    def in_words(self) -> str:
        return series(filter(None, (self.does, *map(str, self.effect))))

    def effects(self, *, unsized: bool) -> list[Effect]:
        """As a mission has them."""
        return [replace(one, name=self.name, unsized=unsized) for one in self.effect]

    def __str__(self) -> str:
        return f"{self.name} ({self.in_words})"


class Twist(Factor, kw_only=True):
    #: The goals that it would spoil.
    not_for: list[str] = []


class Ground(Named, kw_only=True):
    """Its name is the place as a sentence has it."""

    at: str
    terrain: str = ""
    #: The past of those who are at home there.
    home_to: str = ""
    #: Where forces come in, as seen from the party, and the place to hold.
    near: str
    far: str
    flank: str
    middle: str
    is_for_set_pieces: bool = False


class Ace(Named, kw_only=True):
    #: One is said each time that they arrive.
    lines: list[Prose]


class Faction(Named, kw_only=True):
    """Its name is a plural, such as `the Bailiffs`."""

    #: How they fight, in a few words.
    way: str
    #: The name of the sheet for each of `FACTION_ROLES`.
    cast: dict[str, str]
    ace: list[Ace]


FACTION_ROLES = ("line", "gunner", "officer", "ace", "leader")
#: Those of `Content.cast`, which are the same whoever the enemy is.
COMMON_ROLES = ("ally", "hauler", "courier", "post", "works", "stray")


class Arc(Named, kw_only=True):
    """One season's beginning and its ends."""

    faction: str
    leader: Name
    home: str
    #: What failure wears down, such as `Tessaly's air`.
    stake: str
    opening: Prose
    #: The names of the two ways into the finale, and its briefing.
    finale: Name
    other_way: Name
    briefing: Prose
    won: Prose
    lost: Prose
    #: For when the stake is gone.
    ruin: Prose


class Result(Struct, kw_only=True, omit_defaults=True):
    """What comes of a choice."""

    say: Prose
    #: For each pilot.
    scrap: int = 0
    stake: int = 0
    #: The name of a boon or a bane, for the next two jobs.
    brings: str = ""
    grows: Literal["", "refit", "pilot"] = ""
    prize: bool = False
    mends: bool = False
    #: A word that the world remembers, for a later event's `after`.
    mark: str = ""

    def __str__(self) -> str:
        """What is at stake, for one who is choosing."""
        gains = {
            f"{self.scrap:+} scrap each": self.scrap,
            f"{self.stake:+} stake": self.stake,
            self.brings: self.brings,
            "a free refit" if self.grows == "refit" else "growth for each pilot": self.grows,
            "a prize": self.prize,
            "it will be remembered": self.mark,
            "free repairs": self.mends,
        }
        return ", ".join(gain for gain, applies in gains.items() if applies) or "nothing"


class Choice(Struct, kw_only=True, omit_defaults=True):
    label: str
    #: It is offered only if a pilot has one of these in their past. `{who}` is then that pilot.
    past: list[str] = []
    #: One of the `skills`. `{who}` is then the event's own pilot, or else the party's best.
    check: str = ""
    hard: bool = False
    then: Result
    #: If the check fails.
    otherwise: Result | None = None


class Event(Named, kw_only=True):
    text: Prose
    #: It needs a pilot who has one of these in their past, and `{pilot}` is then that one.
    past: list[str] = []
    #: It follows only a job that was so, or only a choice that left this mark.
    when: Literal["", "won", "lost"] = ""
    after: str = ""
    choice: list[Choice]


class Skill(Struct):
    """How a game rolls what an event calls for."""

    stat: str
    against: int
    hard: int


class Growth(Struct, kw_only=True):
    """Each text is a reward, as a mission has it."""

    machine: str
    pilot: str
    refit: str
    finale: str
    #: A party's rank is the steps by which this budget has grown from its start.
    budget: str
    start: int
    step: int
    #: From this rank on, only a season that is won gives growth.
    veteran: int
    #: From this one on nothing does, since foes can grow no further.
    last: int = HIGHEST_RANK
    #: What a foe is given for each rank, and by its sheet's name the wares that it buys, in turn.
    rank: str
    buys: dict[str, list[str]]


class Content(Struct, kw_only=True):
    #: By how much the shared effects' amounts are multiplied, to suit the game's dice.
    scale: int
    cast: dict[str, str]
    growth: Growth
    skills: dict[str, Skill]
    goal: list[Goal]
    story: list[Story]
    twist: list[Twist]
    holding: list[Factor]
    boon: list[Factor]
    bane: list[Factor]
    ground: list[Ground]
    faction: list[Faction]
    arc: list[Arc]
    event: list[Event]
