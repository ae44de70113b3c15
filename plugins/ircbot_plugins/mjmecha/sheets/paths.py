"""A finished walk through the lifepaths, read back from a pilot so that one step can be changed."""

from dataclasses import dataclass

from ircbot.engine import find_word, fold
from ircbot_plugins.mjmecha.sheets.lifepath_tables import LIFEPATHS, PATHS
from ircbot_plugins.mjmecha.sheets.lifepaths import DECLINE, TAKE, Walk
from ircbot_plugins.mjmecha.sheets.types import Pilot

_STAGES = {name: stage.name for stage in PATHS.stage for name in stage.choices}


@dataclass
class Path:
    destiny: str
    #: By the stage's name.
    steps: dict[str, str]
    #: The steps whose Defining Event is declined.
    declined: set[str]
    prototype: str = ""

    def choose(self, text: str) -> None:
        """A step, which may have `(no event)` after it; or a prototype."""
        typed, _, note = fold(text).partition(" (")
        name = find_word(typed, (*LIFEPATHS, *PATHS.prototypes), "lifepath")
        if name in PATHS.prototypes:
            self.prototype = name
            return
        self.steps[_STAGES[name]] = name
        self.declined = self.declined - {name} | ({name} if note.startswith(DECLINE) else set())

    def walk(self) -> Walk:
        """A stage that an early exit had passed over takes its first choice."""
        walk = Walk(self.destiny, cleared=False)
        while menu := walk.menu():
            if TAKE in menu.options:
                walk.answer(DECLINE if walk.passed[-1] in self.declined else TAKE)
            elif menu.title in _STAGES.values():
                first = next(iter(menu.options)) if menu.default is None else menu.default
                walk.answer(self.steps.get(menu.title, first))
            else:
                walk.answer(self.prototype)
        return walk

    def choices(self) -> list[str]:
        """As `!new` takes them."""
        steps = (one + f" ({DECLINE})" * (one in self.declined) for one in self.steps.values())
        return [*steps, *filter(None, [self.prototype])]


def path_of(pilot: Pilot) -> Path | None:
    """None if the pilot has none, or one that took the GM's word or was written by hand."""
    destiny, *steps = pilot.lifepath or [""]
    path = Path(fold(destiny).removesuffix(" destiny"), {}, set())
    for step in steps:
        name, _, note = step.partition(" (")
        if name not in (*LIFEPATHS, *PATHS.prototypes) or note.startswith("free"):
            return None
        path.choose(step)
    return path if path.destiny in PATHS.destiny else None
