"""Maps: zones, and the ways between them."""

import re
from itertools import pairwise

from ircbot.engine import (
    Refusal,
    fold,
    series,
    valid_name,
)

MAX_ZONES = 20
_TERRAINS = {f"{name})": name for name in ("cover", "high", "rough")}


def zones(links: list[str]) -> dict[str, list[str]]:
    """Each zone with its neighbours. The first chain's ends come first and last, as the starts."""
    spelled: dict[str, str] = {}
    chains = [
        [spelled.setdefault(fold(name), valid_name(name)) for name in re.split(r"\s*[-–]\s*", link)]
        for link in links
    ]
    if not 1 <= len(spelled) <= MAX_ZONES:
        raise Refusal(f"A map has 1 to {MAX_ZONES} zones.")
    order = sorted(spelled.values(), key=lambda name: name == chains[0][-1] != chains[0][0])
    pairs = {frozenset(pair) for chain in chains for pair in pairwise(chain)}
    graph = {name: [n for n in order if n != name and {name, n} in pairs] for name in order}
    if apart := graph.keys() - steps_from(graph, order[0]).keys():
        raise Refusal(f"Nothing links {series(sorted(apart))} to {order[0]}.")
    return graph


def terrain(zone: str) -> str:
    """It ends the zone's name, in brackets, where every prompt shows it."""
    return _TERRAINS.get(zone.rpartition("(")[2].lower(), "")


def steps_from(graph: dict[str, list[str]], start: str) -> dict[str, int]:
    steps, queue = {start: 0}, [start]
    for zone in queue:
        fresh = [neighbour for neighbour in graph[zone] if neighbour not in steps]
        steps |= dict.fromkeys(fresh, steps[zone] + 1)
        queue += fresh
    return steps
