"""Taking samples in turns, so that other load on the machine falls on all bots alike."""

import random
from collections.abc import Callable, Mapping
from statistics import median

Samples = dict[str, list[float]]


def interleave(takers: Mapping[str, Callable[[], float]], turns: int) -> Samples:
    # The order is shuffled because a bot may still be busy just after it has replied.
    order, shuffler = list(takers), random.Random(0)
    samples: Samples = {name: [] for name in takers}
    for _ in range(turns):
        shuffler.shuffle(order)
        for name in order:
            samples[name].append(takers[name]())
    return samples


def median_ms(samples: Samples) -> dict[str, float]:
    return {name: median(seconds) * 1000 for name, seconds in samples.items()}
