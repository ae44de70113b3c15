"""Dealing from content so that nothing comes again before it must."""

from collections.abc import Iterable, Mapping
from typing import TypeVar

from ircbot.campaign.seasons.content import Named
from ircbot.campaign.seasons.state import Saga, Season
from ircbot.engine import Dice
from ircbot.engine.kernel.dice import RandomDice

T = TypeVar("T")
N = TypeVar("N", bound=Named)


def dice_for(season: Season, what: str) -> Dice:
    return RandomDice(f"{season.seed} {season.job} {what}")


def shuffled(items: Iterable[T], dice: Dice) -> list[T]:
    return sorted(items, key=lambda _: dice.die(1_000_000))


def stalest_first(items: Iterable[N], saga: Saga, dice: Dice) -> list[N]:
    """Those that were never told come first, in any order."""
    places = {name: place for place, name in enumerate(saga.told)}
    return sorted(shuffled(items, dice), key=lambda one: places.get(one.name, -1))


def names_in(season: Season) -> dict[str, str]:
    """Those that any text may use."""
    arc = season.arc
    return {"enemy": arc.faction, "leader": arc.leader, "home": arc.home, "stake": arc.stake}


def filled(text: str, names: Mapping[str, str]) -> str:
    """`{Enemy}` is `{enemy}` at the start of a sentence."""
    capitals = {key.title(): name[:1].upper() + name[1:] for key, name in names.items()}
    return text.format_map({**capitals, **names})
