"""The lifepath tables, from `data/lifepaths.toml`."""

from typing import Literal

from msgspec import Struct, structs

from ircbot.engine import data_file, plural
from ircbot_plugins.mjmecha.sheets.types import Habitat, Perk, SpecialtyKind


class Training(Struct):
    count: int
    bonus: int
    kind: SpecialtyKind = "any"


class Gain(Struct, kw_only=True, forbid_unknown_fields=True):
    stats: dict[str, int] = {}
    aptitudes: dict[str, int] = {}
    specialties: Training | None = None
    perks: list[Perk] = []
    habitat: Habitat = ""
    mbp: int = 0
    pool: int = 0
    #: More Defining Events that the pilot may take.
    slots: int = 0
    prototype: bool = False

    def summary(self) -> str:
        training = self.specialties
        facts = [
            *(
                f"{name[:3].title() if name != 'all' else name} {n:+}"
                for name, n in self.stats.items()
            ),
            *(f"{name} {bonus:+}" for name, bonus in self.aptitudes.items()),
            training and f"+{training.bonus} to {plural(training.count, 'skill')}",
            *self.perks[:1],
            self.mbp and f"{self.mbp:+} MBP",
            self.pool and f"a pool of {self.pool}",
            self.slots and "one more event",
            self.prototype and "a prototype",
        ]
        return ", ".join(str(fact) for fact in facts if fact)


class Lifepath(Gain, kw_only=True):
    aliases: list[str] = []
    event: Literal["", "optional", "mandatory"] = ""
    defining: Gain | None = None
    #: The book does not part its bonuses from its event. Who keeps them has had an event's worth.
    undivided: bool = False
    #: It ends the lifepaths.
    exits: bool = False

    def as_free_event(self) -> Gain:
        """What an Epic pilot gets who takes the event and never walked the path."""
        return structs.replace(self.defining or Gain(), pool=self.pool, mbp=self.mbp)


class Stage(Struct):
    name: str
    choices: dict[str, Lifepath]
    #: A one-line path may leave it out.
    optional: bool = False


class _Tables(Struct):
    free_points: int
    mbp_for_a_point: int
    mbp_for_no_event: int
    pool_for_a_stat: int
    pool_for_a_night: int
    military: list[str]
    destiny: dict[str, Gain]
    special: Gain
    prototypes: dict[str, Gain]
    stage: list[Stage]


PATHS = data_file("ircbot_plugins.mjmecha", "lifepaths", _Tables)
LIFEPATHS = {name: choice for stage in PATHS.stage for name, choice in stage.choices.items()}
