"""All that `!refit` can change, a step at a time."""

from collections.abc import Iterator

from msgspec.structs import asdict, replace

from ircbot.engine import Bench, Ware, by_name, either, one_of
from ircbot_plugins.mechastellar.sheets.changes import gun_item
from ircbot_plugins.mechastellar.sheets.kinds import gun_figures
from ircbot_plugins.mechastellar.sheets.tables import STOCK, TABLES, figures, grown, guns
from ircbot_plugins.mechastellar.sheets.types import Suit, Weapon

_FRAME = "{hp} HP, and from Move {move} and {melee} melee dice"
_FIGURES = {
    "hp": "100 more hit points",
    "shooting": "foes need 1 more to evade your shots",
    "evade": "you need 1 less to evade",
    "move": "1 more square a move",
    "melee": "1 more die in melee",
    "melee_target": "your melee dice need 1 less",
    "melee_damage": "100 more for each melee hit",
    "sensors": "pick any target 1 square further off",
    "rerolls": "reroll 1 more defending die a fight",
}
#: The step in which each figure of a gun is sold.
_GUN_STEPS = {"shots": 1, "damage": 50, "accuracy": 1, "range": 1}
_OWN_GUNS = (
    Weapon(name="pistol", shots=2, damage=150, range=4),
    Weapon(name="mortar", shots=2, damage=250, accuracy=-1, range=12),
)


def wares(bench: Bench) -> Iterator[Ware]:
    suit: Suit = bench.fighter
    frames = {name: _FRAME.format(**frame) for name, frame in TABLES.frames.items()}
    yield from one_of("Frame", frames, suit.frame, "refit")
    yield from _weapons(suit)
    for gun in guns(suit):
        yield from _steps_of(gun)
    yield from _figures(suit)
    for name, does in (
        ("ace", f"{TABLES.ace_rerolls} rerolls a fight"),
        ("sniper", "shoot any foe in range, and not only the nearest"),
    ):
        yield either("Pilot", name, does, getattr(suit, name), f"refit {name}", f"refit -{name}")


def _weapons(suit: Suit) -> Iterator[Ware]:
    fitted = by_name(guns(suit))
    for name, gun in (STOCK | by_name(_OWN_GUNS) | fitted).items():
        buy = f"refit +{name}" if name in STOCK else f"refit {gun_item(gun)}"
        yield either("Weapons", name, gun_figures(gun), name in fitted, buy, f"refit -{name}")
    does = f"melee, {suit.melee_damage or TABLES.melee_damage} a hit"
    blade, is_armed = suit.melee_weapon, suit.melee_damage != 0
    yield either("Weapons", blade, does, is_armed, f"refit blade {blade}", "refit unarmed")


def _steps_of(gun: Weapon) -> Iterator[Ware]:
    for name, step in _GUN_STEPS.items():
        value = getattr(gun, name)
        buy, sell = (f"refit {gun_item(replace(gun, **{name: value + n}))}" for n in (step, -step))
        is_least = name != "accuracy" and value <= step
        held = f"{value:+}" if name == "accuracy" else value
        label = f"{gun.name} {name}"
        yield Ware(f"Your {gun.name}", label, f"{step} more", buy, "" if is_least else sell, held)


def _figures(suit: Suit) -> Iterator[Ware]:
    usual = grown(suit)
    for name, value in asdict(figures(suit)).items():
        label, step = name.replace("_", " "), TABLES.prices.figures[name][1]
        if name == "melee_damage" and not value:
            continue
        sell = f"refit {label} {-step:+}" if (value - usual[name]) * step > 0 else ""
        yield Ware("Figures", label, _FIGURES[name], f"refit {label} {step:+}", sell, value)
