"""Tallies as text and as JSON."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from ircbot.engine.kernel.chance import percent
from ircbot.simulation.tally import Tally, interval
from ircbot.simulation.trials import Matchup

_BAR = 40
_ROWS = 16
_ENDINGS = 5


class Single:
    """One match-up's tally."""

    def __init__(self, matchups: Sequence[Matchup], tallies: Sequence[Tally]) -> None:
        (self._matchup,), (self._tally,) = matchups, tallies

    def as_json(self) -> dict[str, Any]:
        return _as_json(self._matchup, self._tally)

    def as_text(self) -> list[str]:
        matchup, tally = self._matchup, self._tally

        def rate(name: str, count: int) -> list[str]:
            low, high = interval(count, tally.fights)
            return [name, str(count), percent(count / tally.fights), f"{low:.1%} to {high:.1%}"]

        sides = [
            rate(name + (" (at random)" if side in matchup.at_random else ""), tally.winners[side])
            for side, name in enumerate(matchup.sides)
        ]
        endings = tally.commonest_endings()[:_ENDINGS]
        return [
            *_table([["Side", "Wins", "Rate", "95% interval"], *sides, rate("Draws", tally.draws)]),
            "",
            f"Rounds (median {tally.median_length})",
            *_histogram(tally),
            "",
            "What decided it",
            *(f"{percent(count / tally.fights):>7}  {ending}" for ending, count in endings),
        ]


class Matrix:
    """Every pair's tally, seen from each entrant's side."""

    def __init__(self, matchups: Sequence[Matchup], tallies: Sequence[Tally]) -> None:
        self._played = list(zip(matchups, tallies, strict=True))
        self._names = list(dict.fromkeys(name for one in matchups for name in one.sides))
        self._each = tallies[0].fights
        self._whole = Tally()
        self._wins: dict[str, dict[str, int]] = {name: {} for name in self._names}
        for matchup, tally in self._played:
            self._whole.add(tally)
            first, second = matchup.sides
            self._wins[first][second], self._wins[second][first] = (
                tally.winners[i] for i in (0, 1)
            )

    def as_json(self) -> dict[str, Any]:
        return {
            "sides": self._names,
            "fights": self._whole.fights,
            "draws": self._whole.draws,
            "wins": [sum(self._wins[name].values()) for name in self._names],
            "median_rounds": self._whole.median_length,
            "matchups": [_as_json(*pair) for pair in self._played],
        }

    def as_text(self) -> list[str]:
        draws = percent(self._whole.draws / self._whole.fights)
        return [
            *_table([["Row beats", *self._names, "Overall"], *map(self._row, self._names)]),
            "",
            f"Draws: {draws}. Median length: {self._whole.median_length} rounds.",
        ]

    def _row(self, name: str) -> list[str]:
        wins = self._wins[name]
        cells = [f"{wins[foe] / self._each:.0%}" if foe in wins else "-" for foe in self._names]
        won, fights = sum(wins.values()), self._each * len(wins)
        low, high = interval(won, fights)
        return [name, *cells, f"{percent(won / fights)} ± {100 * (high - low) / 2:.1f}"]


def _as_json(matchup: Matchup, tally: Tally) -> dict[str, Any]:
    wins = [tally.winners[side] for side in range(len(matchup.sides))]
    return {
        "sides": matchup.sides,
        "fights": tally.fights,
        "draws": tally.draws,
        "wins": wins,
        "intervals": [[round(end, 4) for end in interval(won, tally.fights)] for won in wins],
        "median_rounds": tally.median_length,
        "rounds": dict(sorted(tally.lengths.items())),
        "decided_by": dict(tally.commonest_endings()),
    }


def _histogram(tally: Tally) -> list[str]:
    """The longest fights share the last row."""
    first = min(tally.lengths)
    last = min(max(tally.lengths), max(first, tally.median_length - _ROWS // 2) + _ROWS - 1)
    counts: Counter[int] = Counter()
    for length, fights in tally.lengths.items():
        counts[min(length, last)] += fights
    return [
        f"{length:>5}{'+' if length == last < max(tally.lengths) else ' '}"
        f"{percent(counts[length] / tally.fights):>7}  "
        f"{'#' * round(_BAR * counts[length] / max(counts.values()))}".rstrip()
        for length in range(first, last + 1)
    ]


def _table(rows: list[list[str]]) -> list[str]:
    first, *rest = (max(map(len, column)) for column in zip(*rows, strict=True))
    return ["  ".join([name.ljust(first), *map(str.rjust, cells, rest)]) for name, *cells in rows]
