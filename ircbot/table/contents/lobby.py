"""What a table is waiting for: its players' votes, and with no GM their word to start."""

from msgspec import Struct


class _Motion(Struct, tag=True, omit_defaults=True):
    """What a vote decides. Its class's name is stored."""


class TakeSalvage(_Motion):
    """Its options are the pieces."""


class AnswerEvent(_Motion):
    pass


class ChooseJob(_Motion):
    pass


class GivePiece(_Motion):
    pilot: str
    piece: str


class DropPiece(_Motion):
    piece: str


class ChooseMission(_Motion):
    mission: str
    difficulty: str = ""


class ChangeGame(_Motion):
    game: str
    #: It goes straight to a season.
    season: bool = False


class SetClock(_Motion):
    seconds: int


class SetStyle(_Motion):
    brief: bool


class StartSeason(_Motion):
    pass


class CloseBoard(_Motion):
    pass


class Duel(_Motion):
    challenger: str
    rival: str
    place: str = ""


#: The bot asks these, and the players propose the rest.
Poll = TakeSalvage | AnswerEvent | ChooseJob
Proposal = (
    GivePiece
    | DropPiece
    | ChooseMission
    | ChangeGame
    | StartSeason
    | SetClock
    | SetStyle
    | CloseBoard
    | Duel
)
YES, NO = range(2)


class Vote(Struct, omit_defaults=True):
    motion: Poll | Proposal
    #: As the table hears it, so that it can be asked again.
    question: str
    options: list[str]
    #: Fixed as it opens, so that nobody can join to tip it.
    voters: list[str]
    proposer: str = ""
    #: The option that each voter has chosen, from 0.
    ballots: dict[str, int] = {}
    #: A wall time, or None while nobody is there to vote.
    closes: float | None = None

    @property
    def awaited(self) -> list[str]:
        return [one for one in self.voters if one not in self.ballots]

    @property
    def ayes(self) -> list[str]:
        return [one for one in self.voters if self.ballots.get(one) == YES]

    @property
    def counts(self) -> list[int]:
        cast = [self.ballots[one] for one in self.voters if one in self.ballots]
        return [cast.count(option) for option in range(len(self.options))]

    @property
    def leaders(self) -> list[int]:
        counts = self.counts
        return [option for option, count in enumerate(counts) if count == max(counts)]

    @property
    def is_decided(self) -> bool:
        """No ballot that is still to come could change the result."""
        first, second, *_ = sorted([*self.counts, 0], reverse=True)
        return not self.awaited or first > second + len(self.awaited)


class Lobby(Struct, omit_defaults=True):
    """People go by their lasting ids."""

    ready: list[str] = []
    #: Those who have asked the others to wait.
    not_ready: list[str] = []
    #: The wall time at which those who are ready start without the rest.
    starts: float | None = None
    #: In place of the campaign's next mission.
    chosen: ChooseMission | None = None
    vote: Vote | None = None
    #: Those of the last vote for a job. Each stands until its voter changes it.
    job_ballots: dict[str, int] = {}
    #: Who has lost which kind of vote since the last fight. Asking until the dice agree is barred.
    defeats: list[tuple[str, str]] = []

    @property
    def due(self) -> float | None:
        """When the clock next has something to do."""
        times = (self.starts, self.vote.closes if self.vote else None)
        return min((time for time in times if time is not None), default=None)

    def stand_down(self) -> None:
        self.ready, self.not_ready, self.starts = [], [], None
