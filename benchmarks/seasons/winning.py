"""Who wins seasons, whether any sticks, and how much of their story repeats."""

import re
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from itertools import product
from statistics import mean

from benchmarks.bots import OURS
from benchmarks.lab import Setup
from benchmarks.report import Row
from benchmarks.seasons.party import Party, Played
from benchmarks.seasons.policies import POLICIES
from ircbot.campaign.seasons.loading import library_of
from tests.support.table import GAMES

PARTIES = (1, 2, 4)
#: How many seasons in a row each party plays: with sensible choices, and with each other policy.
_SENSIBLE, _OTHERS = 30, 10
_SEED = 1

#: By game and size of party.
Runs = dict[tuple[str, int], list[Played]]


def who_wins(setup: Setup) -> list[Row]:
    cases = list(product(GAMES, PARTIES[1:2] if setup.quick else PARTIES))
    sensible, others = (3, 1) if setup.quick else (_SENSIBLE, _OTHERS)
    with ProcessPoolExecutor() as pool:
        playing = {
            (policy, case): pool.submit(
                _in_a_row, *case, policy, sensible if policy == "sensible" else others
            )
            for policy, case in product(POLICIES, cases)
        }
    runs = {policy: {case: playing[policy, case].result() for case in cases} for policy in POLICIES}
    print(_table(runs), file=sys.stderr)
    return [*_soundness(runs), *_balance(runs), *_repeats(runs["sensible"])]


def _in_a_row(game: str, size: int, policy: str, seasons: int) -> list[Played]:
    with tempfile.TemporaryDirectory() as folder:
        party = Party(folder, game, size, POLICIES[policy], _SEED)
        return [party.play_season() for _ in range(seasons)]


def _won(seasons: list[Played]) -> int:
    return sum(one.result == "won" for one in seasons)


def _row(what: str, unit: str, figure: float, limit: float | None, *, least: bool = False) -> Row:
    return Row(f"Seasons: {what}", unit, {OURS: figure}, limit, at_least=least)


def _table(runs: dict[str, Runs]) -> str:
    lines = [["Game", "Party", *map(str.capitalize, runs)], ["---"] * (2 + len(runs))]
    for game, size in runs["sensible"]:
        wins = (f"{_won(run[game, size])} of {len(run[game, size])}" for run in runs.values())
        lines.append([GAMES[game].title, str(size), *wins])
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def _soundness(runs: dict[str, Runs]) -> list[Row]:
    seasons = [one for run in runs.values() for played in run.values() for one in played]
    sorties = [one for season in seasons for one in season.sorties]
    stuck = sum(one.result == "stuck" for one in seasons)
    brief = [one for one in sorties if one.rounds <= 1]
    return [
        _row(f"those of {len(seasons):,} that stick", "results", stuck, 0),
        _row(
            f"jobs of {len(sorties):,} that end as they begin",
            "results",
            sum(not one.actions for one in brief),
            0,
        ),
        _row("jobs that are fought out in one round", "results", len(brief), None),
    ]


def _balance(runs: dict[str, Runs]) -> list[Row]:
    def shares(policy: str) -> list[float]:
        return [100 * _won(one) / len(one) for one in runs[policy].values()]

    def not_worse(policy: str) -> int:
        return sum(a >= b for a, b in zip(shares(policy), shares("sensible"), strict=True))

    sensible = shares("sensible")
    return [
        _row("won by sensible play, in all", "%", mean(sensible), None),
        _row("by its worst party", "%", min(sensible), 55, least=True),
        _row("by its best party", "%", max(sensible), 80),
        _row("by the best lazy party", "%", max(shares("lazy")), 20),
        *(
            _row(f"parties that do no worse on the {policy} jobs", "results", not_worse(policy), 0)
            for policy in ("safest", "riskiest")
        ),
        _row(
            "won after two defeats, by the worst party",
            "results",
            min(map(_won, runs["after two defeats"].values())),
            1,
            least=True,
        ),
    ]


def _repeats(runs: Runs) -> list[Row]:
    in_one, in_three = 0, [0.0]
    for (game, _), seasons in runs.items():
        names = _names_pattern(game)
        told = [[names.sub("", line) for line in one.lines] for one in seasons]
        in_one += sum(len(lines) - len(set(lines)) for lines in told)
        for first in range(len(told) - 2):
            lines = [line for season in told[first : first + 3] for line in season]
            in_three.append(100 * (1 - len(set(lines)) / len(lines)))
    return [
        _row("lines of story that repeat within one", "results", in_one, 0),
        _row("within three, at worst", "%", max(in_three), 25),
    ]


def _names_pattern(game: str) -> re.Pattern[str]:
    """A line is no new one for having other names in it."""
    content = library_of(GAMES[game]).content
    aces = (ace for one in content.faction for ace in one.ace)
    names = [one.name for one in (*content.faction, *content.ground, *content.holding, *aces)]
    names += (name for arc in content.arc for name in (arc.leader, arc.home, arc.stake))
    names += GAMES[game].starters
    return re.compile("|".join(map(re.escape, sorted(names, key=len, reverse=True))), re.I)
