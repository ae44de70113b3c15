"""The game's numbers, from `data/tables.toml`, and the rulings that a GM can switch."""

from enum import Enum, IntEnum

from msgspec import Struct

from ircbot.engine import Rules, Switch, data_file
from ircbot_plugins.mjmecha.sheets.types import Weapon


class Range(IntEnum):
    MELEE, SHORT, MEDIUM, LONG, EXTREME, DISENGAGING = range(6)

    @property
    def label(self) -> str:
        return self.name.title()


class Damage(Enum):
    NO_EFFECT = "No Effect"
    MINOR = "Minor"
    MAJOR = "Major"
    SEVERE = "Severe"
    CRITICAL = "Critical"
    DESTRUCTION = "Destruction"


class Viral(Enum):
    NO_EFFECT = "No effect"
    INTERFERENCE = "Interference"
    SHUTDOWN = "Shutdown"
    DAMAGE = "Damage"
    PERMANENT_SHUTDOWN = "Permanent Shutdown"
    DESTRUCTION = "Destruction"


class _Penalties(Struct):
    aim: int
    turn: int
    arm_musculature: int
    leg_musculature: int


class _House(Struct):
    starting_range: str
    critical_armour_loss: int
    steady_turn: int
    riposte: dict[str, int]
    spotted: int
    big_attack: int
    ram: Weapon
    destiny: dict[str, int]
    clout: int
    heirloom: int
    glowing_lines: int
    super_robot: int
    demolitions_for_a_point: int
    ordinary_penetration: int
    average_stat: int
    scan: int


class _Tables(Struct):
    damage: dict[Damage, int]
    viral: dict[Viral, int]
    home_terrain: dict[str, str]
    penalty: _Penalties
    house: _House


TABLES = data_file("ircbot_plugins.mjmecha", "tables", _Tables)
RANGES = {bracket.name.lower(): bracket for bracket in Range}
TERRAINS = ("none", *TABLES.home_terrain.values())
DESTINIES = ("none", "minor", "significant", "major", "epic")

SWITCHES = (
    Switch("damage_die", "plain", ("plain", "open-ended"), "the die for damage and viral rolls"),
    Switch("ties", "defender", ("defender", "attacker"), "who takes a tied attack roll"),
    Switch(
        "critical",
        "standard",
        ("standard", "gentle"),
        "a Critical deals 2 points, and 1 more for each 2 over 10 (standard) or over 13 (gentle)",
    ),
    Switch(
        "mooks",
        "missions",
        ("off", "on", "missions"),
        "a mook is out on its first Major or worse: never, always, or in missions",
        house=True,
    ),
    Switch("base_stat", 1, range(11), "where each stat starts before the lifepaths"),
    Switch("destiny", "significant", DESTINIES, "the Destiny of new pilots"),
    Switch("mbp", 100, range(1001), "the build points that every new pilot has", house=True),
)


def damage_band(result: int) -> Damage:
    return _DAMAGE_BANDS[min(max(result, 0), len(_DAMAGE_BANDS) - 1)]


def viral_band(result: int) -> Viral:
    return [band for band, lowest in TABLES.viral.items() if max(result, 0) >= lowest][-1]


def subsystem_points(result: int, rules: Rules) -> int:
    """How many points of subsystems a damage result takes."""
    band = damage_band(result)
    if band is Damage.CRITICAL:
        return 2 + (result - (13 if rules["critical"] == "gentle" else 10)) // 2
    return int(band in (Damage.MAJOR, Damage.SEVERE))


_DAMAGE_BANDS = [
    [band for band, lowest in TABLES.damage.items() if result >= lowest][-1]
    for result in range(max(TABLES.damage.values()) + 1)
]
