"""One channel's source of dice, which knows which of them the channel sees."""

from collections.abc import Callable
from typing import NamedTuple

from ircbot.engine.kernel.dice import Dice
from ircbot.engine.kernel.sealing import sealed_face
from ircbot.store import Change, Seal, SealedDice


class PublicDie(NamedTuple):
    #: 0 for a command's own die.
    round: int
    #: The unit of the fight that threw it, if one did.
    unit: int | None
    sides: int
    face: int


class ChannelDice(Dice):
    """Public dice come from the seal while there is one. The rest come from `fair`."""

    def __init__(self, fair: Dice, seal: Seal | None) -> None:
        super().__init__()
        self._fair = fair
        self.seal = seal
        #: Since `keep` or `take_back`.
        self.public: list[PublicDie] = []
        #: Whether the command that is running rolls in private. The fight's dice never do.
        self.is_private: Callable[[], bool] = bool
        self._purpose: tuple[int, int | None] = 0, None

    def for_purpose(self, round_: int, unit: int | None, what: str, against: int | None) -> Dice:
        self._purpose = round_, unit
        return self

    def _face(self, sides: int) -> int:
        round_, unit = self._purpose
        if not round_ and unit is None and self.is_private():
            return self._fair.die(sides)
        if seal := self.seal:
            face = sealed_face(seal.seed, seal.stirs, seal.thrown + len(self.public), sides)
        else:
            face = self._fair.die(sides)
        self.public.append(PublicDie(round_, unit, sides, face))
        return face

    def add_to(self, change: Change, nick: str) -> None:
        """Sealed dice are stored with the line that threw them, or a crash could rewind them."""
        if (seal := self.seal) and self.public:
            faces = [(die.sides, die.face) for die in self.public]
            change.sealed_dice = SealedDice(seal.channel, seal.number, seal.thrown, nick, faces)
            change.seal = seal._replace(thrown=seal.thrown + len(faces))

    def keep(self) -> None:
        self._fair.keep()
        self._forget()

    def take_back(self) -> None:
        self._fair.take_back()
        self._forget()

    def _forget(self) -> None:
        self.thrown, self.public, self.is_private = [], [], bool
