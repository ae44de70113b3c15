"""One channel's source of dice, which knows which of them the channel sees."""

from collections.abc import Callable

from ircbot.engine.kernel.dice import Dice
from ircbot.engine.kernel.sealing import sealed_face
from ircbot.store import Change, Seal, SealedDice

#: In place of a unit's id: the one whose command it is, and a fight's die that is no unit's.
SPEAKER, NOBODY = -1, -2


class ChannelDice(Dice):
    """Public dice come from the seal while there is one. The rest come from `fair`."""

    def __init__(self, fair: Dice) -> None:
        super().__init__()
        self._fair = fair
        self.seal: Seal | None = None
        #: Since `keep` or `take_back`: for a roller and a size of die, how many and their total.
        self.public: dict[tuple[int, int], list[int]] = {}
        self._sealed: list[tuple[int, int]] = []
        #: Whether the command that is running rolls in private. The fight's dice never do.
        self.is_private: Callable[[], bool] = bool
        self._roller = SPEAKER

    def for_purpose(self, round_: int, unit: int | None, what: str, against: int | None) -> Dice:
        self._roller = unit if unit is not None else NOBODY if round_ else SPEAKER
        return self

    def die(self, sides: int) -> int:
        """It keeps no list of them, since one line can throw half a million."""
        return self._face(sides)

    def _face(self, sides: int) -> int:
        if self._roller == SPEAKER and self.is_private():
            return self._fair.die(sides)
        if seal := self.seal:
            face = sealed_face(seal.seed, seal.stirs, seal.thrown + len(self._sealed), sides)
            self._sealed.append((sides, face))
        else:
            face = self._fair.die(sides)
        counts = self.public.setdefault((self._roller, sides), [0, 0])
        counts[0] += 1
        counts[1] += face
        return face

    def add_to(self, change: Change, nick: str) -> None:
        """Sealed dice are stored with the line that threw them, or a crash could rewind them."""
        if (seal := self.seal) and (faces := self._sealed):
            change.sealed_dice = SealedDice(seal.channel, seal.number, seal.thrown, nick, faces)
            change.seal = seal._replace(thrown=seal.thrown + len(faces))

    def keep(self) -> None:
        self._fair.keep()
        self._forget()

    def take_back(self) -> None:
        self._fair.take_back()
        self._forget()

    def _forget(self) -> None:
        self.public, self._sealed, self.is_private = {}, [], bool
