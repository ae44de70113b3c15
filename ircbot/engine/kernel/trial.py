"""A fight that nobody will read, as the simulator plays it: the same rules, and no record."""

import random
from functools import cache
from typing import Any

from ircbot.engine.kernel.dice import Dice, Throw
from ircbot.engine.kernel.fight import Unit
from ircbot.engine.kernel.play import Event, F, Play, WentOut
from ircbot.engine.kernel.rolls import Modifiers, Roll


class Trial(Play[F]):
    is_recorded = False

    def __init__(self, fight: F, seed: str) -> None:
        super().__init__(fight, _TrialDice(seed))
        self.last_out: WentOut | None = None

    def dice_for(self, unit: Unit, what: str, against: Unit | None = None) -> Dice:
        return self._dice

    def emit(self, event: Event) -> None:
        if type(event) is WentOut:
            self.last_out, self.has_news = event, True
        elif self.fight.mission_state:
            self.has_news = True

    def record(self, unit_id: int, **what: Any) -> None:
        pass

    def roll(
        self,
        unit: Unit,
        what: str,
        throw: Throw,
        modifiers: Modifiers,
        action: int = 0,
        *,
        draws_on: Unit | None = None,
    ) -> Roll:
        total = throw.value + sum(modifiers.values())
        if unit.boosts:
            modifiers = modifiers | {"boosts": (boost := unit.use_boost(what))}
            total += boost
        return Roll(unit.name, what, throw.faces, modifiers, total)

    def count(self, *roll: Any, **about: Any) -> None:
        pass


class _TrialDice(Dice):
    """They keep no list of what was thrown."""

    def __init__(self, seed: str) -> None:
        super().__init__()
        self._random = random.Random(seed).random

    def die(self, sides: int) -> int:
        return int(self._random() * sides) + 1

    _face = die

    def plain(self, sides: int) -> Throw:
        return _single(int(self._random() * sides) + 1)

    def open_ended(self, sides: int) -> Throw:
        face = int(self._random() * sides) + 1
        return _single(face) if 1 < face < sides else self._chained(face, sides)

    def pool(self, count: int, sides: int, target: int) -> Throw:
        draw = self._random
        faces = tuple([int(draw() * sides) + 1 for _ in range(count)])
        return Throw(faces, len([face for face in faces if face >= target]))


@cache
def _single(face: int) -> Throw:
    return Throw((face,), face)
