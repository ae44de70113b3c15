"""A test flight: one build against each of a game's samples."""

import time
from collections.abc import Sequence

from ircbot.engine import FighterSheet, Shelf
from ircbot.engine.kernel.game import AnyGame
from ircbot.engine.missions.sizes import FEWEST_TO_TELL
from ircbot.simulation.tally import Tally
from ircbot.simulation.trials import arrange_duel, play_out

Build = tuple[FighterSheet, Shelf]
_FIGHTS, _SECONDS = 100, 5


def fly(game: AnyGame, build: Build, rivals: Sequence[Build]) -> list[Tally]:
    """Each has as many fights as the time allows. The dice are always the same, so that two
    flights differ by the build and not by luck alone."""
    duels = [arrange_duel(game, [build, rival]) for rival in rivals]
    tallies, deadline = [Tally() for _ in rivals], time.monotonic() + _SECONDS
    for number in range(_FIGHTS):
        if number >= FEWEST_TO_TELL and time.monotonic() > deadline:
            break
        for duel, tally in zip(duels, tallies, strict=True):
            tally.add(play_out(game, duel, 0, range(number, number + 1)))
    return tallies
