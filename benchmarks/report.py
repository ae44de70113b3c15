"""Figures and their targets, as Markdown."""

import math
import os
import platform
import re
from dataclasses import dataclass
from pathlib import Path

from benchmarks.bots import ALL, OURS, SOPEL

_DECIMALS = {
    "ms": 3,
    "s": 3,
    "MiB": 1,
    "MB": 2,
    "/s": 0,
    "results": 0,
    "points": 1,
    "%": 1,
    "rounds": 0,
}


@dataclass(frozen=True)
class Row:
    what: str
    unit: str
    #: By kind of bot. Infinity means that it never finished.
    figures: dict[str, float]
    #: The most that the ratio may be or, where there is no ratio, our figure.
    limit: float | None = None
    #: What our figure is divided by.
    baseline: float | None = None
    #: The limit is the least that it may be.
    at_least: bool = False

    def cells(self) -> list[str]:
        ours, baseline = self.figures[OURS], self.baseline
        judged = ours if baseline is None else ours / baseline
        figures = [self._shown(self.figures.get(kind)) for kind in ALL]
        ratio = "" if baseline is None else f"{judged:.2f}"
        if self.limit is None:
            return [self.what, *figures, ratio, "", ""]
        sign, met = ("≥", judged >= self.limit) if self.at_least else ("≤", judged <= self.limit)
        target = f"{sign} {self.limit:g}" + (f" {self.unit}" if baseline is None else "")
        return [self.what, *figures, ratio, target, "met" if met else "**missed**"]

    def _shown(self, figure: float | None) -> str:
        if figure is None:
            return ""
        if math.isinf(figure):
            return "unfinished"
        return f"{figure:.{_DECIMALS[self.unit]}f} {self.unit}"


def against_sopel(what: str, unit: str, figures: dict[str, float], limit: float | None) -> Row:
    if math.isinf(figures[SOPEL]):
        raise RuntimeError(f"Sopel did not finish, so there is no ratio for: {what}")
    return Row(what, unit, figures, limit, figures[SOPEL])


def table(rows: list[Row]) -> str:
    head = ["Measure", *ALL, "Ratio", "Target", "Result"]
    lines = [head, ["---"] * len(head), *(row.cells() for row in rows)]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def machine() -> str:
    models = re.findall(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    gib = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 2**30
    return (
        f"{os.cpu_count()} cores of {models[0] if models else platform.machine()}, {gib:.0f} GiB,"
        f" Linux {platform.release()}, load {os.getloadavg()[1]:.1f}."
    )
