"""What kind of build each is. Outside SRW, it goes by the weapon that ends most of its fights."""

from collections.abc import Callable

from ircbot.engine import Bench
from ircbot_plugins.mechastellar.sheets.tables import guns
from ircbot_plugins.mjmecha.rules.state import field_unit


def _mjmecha(bench: Bench, weapon: str) -> str:
    mounts = field_unit(bench.fighter, bench.shelf).machine.condition.mounts.values()
    return next((one.weapon.style for one in mounts if one.weapon.name == weapon), "")


def _mechastellar(bench: Bench, weapon: str) -> str:
    reach = next((gun.range for gun in guns(bench.fighter) if gun.name == weapon), 0)
    lengths = {"long gun": 10, "middle gun": 6, "short gun": 1, "blade": 0}
    return next(kind for kind, least in lengths.items() if reach >= least)


def _pilz(bench: Bench, weapon: str) -> str:
    return next((gear.type for gear in bench.fighter.gear if gear.name == weapon), "")


KINDS: dict[str, Callable[[Bench, str], str]] = {
    "mjmecha": _mjmecha,
    "mechastellar": _mechastellar,
    "pilz": _pilz,
    "srw": lambda bench, weapon: bench.fighter.type,
}
