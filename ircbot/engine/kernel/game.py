"""The one record through which the core knows a game."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from importlib.resources.abc import Traversable
from typing import Any, Generic

from msgspec import structs

from ircbot.engine.kernel import defaults
from ircbot.engine.kernel.awards import Award
from ircbot.engine.kernel.checks import Checks
from ircbot.engine.kernel.dice import Dice
from ircbot.engine.kernel.edge import Edge, usual_edge
from ircbot.engine.kernel.fight import U
from ircbot.engine.kernel.flourishes import Flourishes
from ircbot.engine.kernel.mission_sheet import mission_kind
from ircbot.engine.kernel.orders import Order
from ircbot.engine.kernel.play import Event, F, Option, Play, Question, Step
from ircbot.engine.kernel.salvage import SWITCHES, Salvage
from ircbot.engine.kernel.seasons import Seasons
from ircbot.engine.kernel.settings import EditableFigure, Setup, Switch, Topic
from ircbot.engine.kernel.workshop import Workshop
from ircbot.engine.picture import Picture, Reach
from ircbot.engine.refusal import GameFault, Refusal
from ircbot.engine.sheets.budgets import check_budgets
from ircbot.engine.sheets.prizes import PRIZE_KIND
from ircbot.engine.sheets.shelf import FighterSheet, Kind, Rules, Sheet, Shelf, Upgrade
from ircbot.engine.terms import Terms
from ircbot.text import series

#: Stands for a default that needs other fields, and is filled in once they are known.
_DERIVED: Any = None


@dataclass(frozen=True, kw_only=True)
class Autopilot(Generic[F, U]):
    """Plays a unit."""

    legal_orders: Callable[[F, U], Sequence[Any]] = lambda fight, unit: ()
    #: An order, or a list of those that make a turn. Left out, it is the first that is legal.
    best_order: Callable[[F, U], Any] | None = None
    #: The keys of one or more options.
    best_picks: Callable[[F, Question], list[int]] = lambda fight, asked: [asked.options[0].key]
    #: Every field of the fight that `best_order` reads and that play can change, goals aside.
    #: With these, a simulation repeats its orders wherever the same position comes again.
    position: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Narrator(Generic[F, U]):
    #: A sentence, or "" for an event that goes without saying.
    narrate: Callable[[Event], str] = lambda event: event.sentence()
    #: The same in few words, or "" for a detail. Left out, events are always told in full.
    brief: Callable[[Event], str] | None = None
    flourishes: Flourishes = field(default_factory=Flourishes)
    #: What follows `Round N` as a round opens, such as `Medium range`.
    setting: Callable[[F], str] = lambda fight: ""
    #: The words of a question. The core adds who is asked and the options.
    ask: Callable[[F, Question], str] = defaults.ask
    #: The options in the order that a person is shown them. Many just take the first.
    menu: Callable[[F, Question], Sequence[Option]] = lambda fight, asked: asked.options
    #: What to type when orders are awaited, for a newcomer.
    hint: Callable[[F, U], str] = lambda fight, unit: "!help orders lists them."
    #: The whole fight in brief. Its first passage is its headline.
    overview: Callable[[F], list[str]] = _DERIVED
    condition: Callable[[F, U], list[str]] = _DERIVED
    #: One unit in a sentence, as the overview has it.
    glance: Callable[[F, U], str] = _DERIVED
    #: Where a unit stands, such as `on C4`. It is said of secret units too.
    place: Callable[[F, U], str] = lambda fight, unit: ""
    #: What `!scan` finds out about a secret unit: a passage for each success, in order.
    scans: Callable[[F, U], list[str]] = _DERIVED


@dataclass(frozen=True, kw_only=True)
class Forecaster(Generic[F, U]):
    """Answers `!odds` in a fight. It works on a copy, on which the orders are really given."""

    #: Lets the unit give orders, whatever it has done and whoever is awaited.
    reset: Callable[[F, U], None]
    #: Sentences on the orders that it has then given, or if there are none on its best attacks.
    #: Those that fit in one line are said.
    forecast: Callable[[F, U], list[str]]


@dataclass(frozen=True, kw_only=True)
class Ground(Generic[F, U]):
    """A game's places, for goals such as `Mule reaches C4`."""

    #: A place as the game writes it, from what someone typed. It refuses any other text.
    read: Callable[[F, str], str]
    is_at: Callable[[F, U, str], bool]
    #: Whether a foe keeps the players from holding the place. Left out, it does by being there.
    contests: Callable[[F, U, str], bool] | None = None
    #: Whether any way leads there.
    can_reach: Callable[[F, U, str], bool] = lambda fight, unit, place: True
    #: How far the unit has to go, such as `9 away`.
    how_far: Callable[[F, U, str], str] = lambda fight, unit, place: ""
    #: Where a unit that is to escape leaves the field; or "" if the game's own rules see to that.
    exit: Callable[[F, U], str] = lambda fight, unit: ""
    #: For a prize: moves the second unit so many steps toward the first, or below 0 away from
    #: it. It says whether that changed anything.
    pull: Callable[[F, U, U, int], bool] = lambda fight, unit, foe, steps: False
    #: Its places mean nothing, and its rounds cannot be played, while one side is alone.
    needs_foes: bool = False


@dataclass(frozen=True, kw_only=True)
class Game(Generic[F, U]):
    """It needs `id`, `kinds`, `fight`, `unit` and `begin_round`. All else has a default."""

    id: str
    title: str = _DERIVED

    #: In the order in which they are checked, so a kind comes after those that it needs.
    kinds: tuple[Kind[Any], ...]
    #: A file of sheets.
    samples: Traversable | str | None = None
    #: Another, of missions and their foes. It is stored along with the samples.
    missions: Traversable | str | None = None
    #: The samples that `!join` lends, first to last. Left out, it lends any that is free.
    starters: tuple[str, ...] = ()
    #: New sheets from a name and one line of choices, as `ircbot new` takes them.
    create: Callable[[str, str, Shelf, Dice], list[Sheet]] = _DERIVED
    workshop: Workshop = field(default_factory=Workshop)
    awards: tuple[Award, ...] = ()
    salvage: Salvage[U] | None = None
    seasons: Seasons | None = None
    switches: tuple[Switch, ...] = ()
    topics: tuple[Topic, ...] = ()
    #: The kinds of roll to which a GM can tie a modifier.
    rolls: tuple[str, ...] = ()
    #: The sides of the dice in its rolls, by which a report measures luck. 0 is none.
    die: int = 0

    fight: type[F]
    #: Every kind of step and of order that the game defines, so that stored ones can be read.
    steps: tuple[type[Step[F]], ...] = ()
    orders: tuple[type[Order[F, U]], ...] = ()
    #: One for each version of the stored fight after the first.
    upgrades: tuple[Upgrade, ...] = ()

    #: A fresh unit from a fighter's sheet. Refuses one that is not ready.
    unit: Callable[[Any, Shelf], U]
    #: A fight with nobody in it yet.
    stage: Callable[[Setup], F] = _DERIVED
    #: Places a unit that has just been added. The text is what followed its own `at`, or "".
    enter: Callable[[Play[F], U, str], None] = lambda play, unit, place: None
    ground: Ground[F, U] | None = None
    #: How sizing makes foes tougher. Left out, it is on the rolls `attack` and `evasion`.
    edge: Edge = _DERIVED
    #: Fills the agenda. `round` has already moved on.
    begin_round: Callable[[Play[F]], None]
    figures: Callable[[F, U], list[EditableFigure]] = lambda fight, unit: []
    #: Why the unit's damage keeps it from fighting, or "".
    wrecked: Callable[[U], str] = lambda unit: ""
    #: How much it has left before it is out, from 1 to 0.
    health: Callable[[F, U], float] = _DERIVED

    autopilot: Autopilot[F, U] = field(default_factory=Autopilot)
    narrator: Narrator[F, U] = field(default_factory=Narrator)
    forecaster: Forecaster[F, U] | None = None
    checks: Checks[F, U] | None = None
    #: For `!what`. The shelf holds only the sheets that the asker may see.
    terms: Callable[[Shelf], Terms] = lambda shelf: {}
    picture: Callable[[F], Picture] = _DERIVED
    #: For a unit whose orders are awaited. Of a secret unit's, only `idle` is shown.
    reach: Callable[[F, U], Reach] | None = None

    def __post_init__(self) -> None:
        for name in (
            "kinds",
            "steps",
            "orders",
            "switches",
            "topics",
            "rolls",
            "upgrades",
            "starters",
        ):
            if not isinstance(listed := getattr(self, name), Collection) or isinstance(listed, str):
                raise TypeError(f"`{name}` is a tuple, and a tuple of one needs a comma")
            object.__setattr__(self, name, tuple(listed))
        if not any(issubclass(kind.type, FighterSheet) for kind in self.kinds):
            raise TypeError(f"The game {self.id} has no kind of sheet that extends FighterSheet")
        if self.checks and not any(kind.name == "npc" for kind in self.kinds):
            object.__setattr__(self, "kinds", (self.checks.npc_kind(), *self.kinds))
        if not any(kind.name == "prize" for kind in self.kinds):
            object.__setattr__(self, "kinds", (*self.kinds, PRIZE_KIND))
        if not any(kind.name == "mission" for kind in self.kinds):
            object.__setattr__(self, "kinds", (*self.kinds, mission_kind(self.kinds, self.awards)))
        if self.salvage:
            object.__setattr__(self, "switches", tuple(dict.fromkeys(self.switches + SWITCHES)))
        object.__setattr__(self, "narrator", replace(self.narrator))
        for owner, name, default in (
            (self, "title", self.id.title()),
            (self, "create", partial(defaults.create, self.fighter)),
            (self, "stage", partial(defaults.stage, self.id, self.fight)),
            (self, "edge", usual_edge(self.rolls, self.die)),
            (self, "picture", partial(defaults.picture, self.figures)),
            (self, "health", partial(defaults.health, self.figures)),
            (self.narrator, "scans", partial(defaults.condition, self.figures)),
            (self.narrator, "glance", partial(defaults.glance, self.figures)),
            (self.narrator, "overview", partial(defaults.overview, self.figures)),
            (self.narrator, "condition", partial(defaults.condition, self.figures)),
        ):
            if getattr(owner, name) is _DERIVED:
                object.__setattr__(owner, name, default)

    def legal_orders(self, fight: F, unit: U) -> Sequence[Any]:
        if legal := self.autopilot.legal_orders(fight, unit):
            return legal
        raise GameFault(self.id, f"Its autopilot's legal_orders has none for {unit.name}.")

    def obey(self, play: Play[F], unit: U, order: Any, *, secret: bool = False) -> None:
        """The one way in for an order. It is checked, applied and recorded."""
        if not isinstance(order, Order):
            raise GameFault(self.id, f"Its autopilot gives {order!r}, which is no Order.")
        if not order.at_any_time:
            unit.check_may_order(play.fight)
        if not play.is_recorded:
            order.apply(play, unit)
            return
        if secret:
            order = structs.replace(order, secret=True)
        order.apply(play, unit)
        play.record(unit.id, order=order)

    def rules(self, chosen: Rules) -> Rules:
        return {switch.name: chosen.get(switch.name, switch.default) for switch in self.switches}

    def is_ready(self, sheet: Sheet, shelf: Shelf) -> bool:
        """Whether the sheet can enter a fight."""
        try:
            return isinstance(sheet, FighterSheet) and self.unit(sheet, shelf) is not None
        except Refusal:
            return False

    def over_budget(self, sheet: Sheet, shelf: Shelf) -> str:
        """The mark of a sheet that is, or ""."""
        budgets = self.kind_of(sheet).binding_budgets(sheet, shelf)
        excess = series(one.amount(one.excess) for one in budgets if one.excess)
        return excess and f"{sheet.name} is over budget by {excess}."

    def check_budgets(self, fighter: Sheet, shelf: Shelf, before: Shelf) -> None:
        """Refuses if the fighter is over a budget, and by more than on the shelf as it was."""
        kind, old = self.fighter, before.get(self.fighter.type, fighter.name)
        earlier = kind.budgets(old, before) if old else ()
        check_budgets(fighter.name, kind.binding_budgets(fighter, shelf), earlier)

    def kind_of(self, sheet: Sheet) -> Kind[Any]:
        return next(kind for kind in self.kinds if isinstance(sheet, (kind.type, kind.form)))

    @property
    def fighter(self) -> Kind[Any]:
        return next(kind for kind in self.kinds if issubclass(kind.type, FighterSheet))


AnyGame = Game[Any, Any]
