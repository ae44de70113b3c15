"""A walk through the lifepaths. One line, private menus and chance all answer the same menus."""

import re
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ircbot.engine import (
    Arguments,
    Dice,
    Refusal,
    Rules,
    Sheet,
    Shelf,
    exact,
    excerpt,
    find_word,
    fold,
    matching,
    series,
    unknown,
)
from ircbot_plugins.mjmecha.sheets import growth
from ircbot_plugins.mjmecha.sheets.lifepath_tables import LIFEPATHS, PATHS, Gain, Lifepath
from ircbot_plugins.mjmecha.sheets.tables import TABLES
from ircbot_plugins.mjmecha.sheets.types import STATS, Growth, Pilot

TAKE, DECLINE, SPECIAL, DONE, RANDOM = "event", "no event", "Special", "nothing more", "random"
NO_SLOT = "no slot for its event"
_FREE_EVENT = "event "
_ALIASES = {alias: name for name, choice in LIFEPATHS.items() for alias in choice.aliases}
_ALIASES |= {"yes": TAKE, "take it": TAKE}
_BRACKETED = re.compile(r"(.+?)\s*\(([^()]+)\)\.?")


class Menu(NamedTuple):
    title: str
    #: Each answer, with what it gives.
    options: dict[str, str]
    #: What a one-line path that passes over this menu has chosen. None if it may not.
    default: str | None = None

    def spellings(self) -> dict[str, str]:
        spellings = {name: name for name in self.options}
        spellings |= {alias: name for alias, name in _ALIASES.items() if name in self.options}
        return spellings | {name.replace("-", " "): name for name in self.options}

    def read(self, text: str) -> str | None:
        spellings = self.spellings()
        meant = dict.fromkeys(spellings[name] for name in matching(text, spellings))
        if len(meant) > 1:
            raise Refusal(f"Which one: {series(meant, 'or')}?")
        return next(iter(meant), None)


@dataclass
class Walk:
    destiny: str
    #: The GM has allowed Special, and Epic's free event.
    cleared: bool
    stage: int = 0
    passed: list[str] = field(default_factory=list)
    #: Whether each optional event is wanted, once that has been asked.
    wanted: dict[str, bool] = field(default_factory=dict)
    special: bool = False
    free_event: str = ""
    extras_done: bool = False
    #: None until it has been asked for, and "" if it was put off.
    prototype: str | None = None

    def menu(self) -> Menu | None:
        if name := self._undecided():
            effect = (LIFEPATHS[name].defining or Gain()).summary()
            return Menu(f"{name} is a Defining Event", {TAKE: effect, DECLINE: ""}, TAKE)
        if self.stage < len(PATHS.stage):
            stage = PATHS.stage[self.stage]
            options = {name: offer(name) for name in stage.choices}
            return Menu(stage.name, options, "" if stage.optional else None)
        if self.cleared and not self.extras_done and (extras := self.extras()):
            return Menu("By the GM's word", extras | {DONE: ""}, DONE)
        if self.prototype is None and any(gain.prototype for _, gain in self.gains()):
            options = {name: gain.summary() for name, gain in PATHS.prototypes.items()}
            return Menu("Super Prototypes", options, "")
        return None

    def answer(self, choice: str) -> None:
        """Takes an option of the present menu, or its default."""
        if name := self._undecided():
            self.wanted[name] = choice == TAKE
        elif self.stage < len(PATHS.stage):
            self.passed += filter(None, [choice])
            self.stage = len(PATHS.stage) if choice and LIFEPATHS[choice].exits else self.stage + 1
        elif choice == SPECIAL:
            self.special = True
        elif choice.startswith(_FREE_EVENT):
            self.free_event = choice.removeprefix(_FREE_EVENT)
        elif choice == DONE:
            self.extras_done = True
        else:
            self.prototype = choice

    def extras(self) -> dict[str, str]:
        """What the GM could allow now."""
        spare = self._slots() - len(self._candidates())
        extras = {SPECIAL: PATHS.special.summary()} if spare < 0 and not self.special else {}
        if spare > 0 and self.destiny == "epic" and not self.free_event:
            extras |= {
                _FREE_EVENT + name: choice.as_free_event().summary()
                for name, choice in LIFEPATHS.items()
                if choice.defining and name not in self.passed
            }
        return extras

    def events(self) -> list[str]:
        """The Defining Events that are taken."""
        return self._candidates()[: self._slots()] + ([self.free_event] if self.free_event else [])

    def gains(self) -> list[tuple[str, Gain]]:
        gains: list[tuple[str, Gain]] = [(self.destiny, PATHS.destiny[self.destiny])]
        gains += ((name, LIFEPATHS[name]) for name in self.passed)
        taken = (name for name in self.events() if name != self.free_event)
        gains += ((name, LIFEPATHS[name].defining or Gain()) for name in taken)
        if self.free_event:
            gains.append((self.free_event, LIFEPATHS[self.free_event].as_free_event()))
        return [*gains, (SPECIAL, PATHS.special)] if self.special else gains

    def pilot(self, name: str, rules: Rules) -> Pilot:
        events = self.events()
        steps = (step + self._event_note(step, events) for step in self.passed)
        extras = [SPECIAL] if self.special else []
        if self.free_event:
            extras.append(f"{self.free_event} (free event)")
        eventful = events or any(LIFEPATHS[step].undivided for step in self.passed)
        base: dict[str, Any] = dict.fromkeys(STATS, rules["base_stat"])
        pilot = Pilot(
            name=name,
            lifepath=[f"{self.destiny.title()} destiny", *steps, *extras],
            mbp=rules["mbp"] + (0 if eventful else PATHS.mbp_for_no_event),
            growth=Growth(free_points=PATHS.free_points),
            **base,
        )
        for source, gain in self.gains():
            growth.receive(pilot, gain, source)
        growth.open_spending(pilot)
        if self.prototype:
            growth.choose_prototype(pilot, self.prototype)
        return pilot

    def _event_note(self, name: str, taken: list[str]) -> str:
        if name in taken:
            return f" ({TAKE})"
        if name in self._candidates():
            return f" ({NO_SLOT})"
        return f" ({DECLINE})" if LIFEPATHS[name].event else ""

    def _undecided(self) -> str | None:
        optional = (name for name in self.passed if LIFEPATHS[name].event == "optional")
        return next((name for name in optional if name not in self.wanted), None)

    def _candidates(self) -> list[str]:
        mandatory = [name for name in self.passed if LIFEPATHS[name].event == "mandatory"]
        return mandatory + [name for name, wanted in self.wanted.items() if wanted]

    def _slots(self) -> int:
        slots = 1 + PATHS.destiny[self.destiny].slots + (PATHS.special.slots if self.special else 0)
        return slots + sum(LIFEPATHS[name].slots for name in self.passed)


def create(name: str, line: str, shelf: Shelf, dice: Dice) -> list[Sheet]:
    """For the admin, whose word counts as the GM's."""
    return [from_line(name, line, shelf.rules, dice, cleared=True, gm=True)]


def from_line(name: str, line: str, rules: Rules, dice: Dice, *, cleared: bool, gm: bool) -> Pilot:
    choices = [piece for item in Arguments(line).items() for piece in _pieces(item)]
    walk = Walk(_destiny(choices, rules, gm), cleared)
    by_chance = bool(choices) and fold(choices[-1]) == RANDOM
    # A prototype is picked last, once it is known which events are taken, but may be typed earlier.
    choices.sort(key=lambda c: not matching(c, LIFEPATHS) and bool(matching(c, PATHS.prototypes)))
    for choice in choices:
        _follow(walk, choice, dice)
    while menu := walk.menu():
        if by_chance:
            walk.answer(at_random(menu, dice))
        elif menu.default is None:
            raise Refusal(f"The path stops before {menu.title}. {_open(menu)}")
        else:
            walk.answer(menu.default)
    return walk.pilot(name, rules)


def at_random(menu: Menu, dice: Dice) -> str:
    return menu.default or list(menu.options)[dice.die(len(menu.options)) - 1]


def _follow(walk: Walk, text: str, dice: Dice) -> None:
    """Answers the first menu that offers the choice, passing over those that may be passed."""
    if fold(text) == TAKE and walk.passed and LIFEPATHS[walk.passed[-1]].event == "mandatory":
        return None
    reason = _misplaced(walk, text)
    while menu := walk.menu():
        if fold(text) == RANDOM and not menu.default:
            return walk.answer(at_random(menu, dice))
        if choice := menu.read(text):
            return walk.answer(choice)
        if menu.default is None:
            wrong = reason or unknown(text, menu.options, f"choice in {menu.title} called")
            raise Refusal(wrong if "Choose from" in wrong else f"{wrong} {_open(menu)}")
        walk.answer(menu.default)
    if fold(text) != RANDOM:
        raise Refusal(reason or f"The path is complete before {excerpt(text)}.")
    return None


def _misplaced(walk: Walk, text: str) -> str:
    """Why the choice would be illegal, if it is one that exists."""
    last = walk.passed[-1] if walk.passed else ""
    if fold(text) == DECLINE:
        mandatory = last and LIFEPATHS[last].event
        return f"{last}'s event is mandatory." if mandatory else f"{last} has no event to decline."
    if fold(text) == fold(SPECIAL) or fold(text).startswith(_FREE_EVENT):
        if not walk.cleared:
            return f"{excerpt(text)} needs the GM's word: !allow NICK."
        return (
            "Special comes last, on a path with more events than it may take. A free event comes "
            "last, for an Epic destiny with a slot to spare, and is one that is not on the path."
        )
    if last and LIFEPATHS[last].exits and matching(text, LIFEPATHS):
        return f"{last} ends the lifepaths, so {excerpt(text)} cannot follow it."
    if stage := next((stage for stage in PATHS.stage if exact(text, stage.choices)), None):
        return f"{excerpt(text)} belongs to {stage.name}."
    if matching(text, PATHS.prototypes):
        return f"{excerpt(text)} needs a Defining Event that gives one prototype, and is taken."
    return ""


def _destiny(choices: list[str], rules: Rules, gm: bool) -> str:
    """Takes a leading `destiny NAME` out of the choices."""
    if not choices or not fold(choices[0]).startswith("destiny "):
        return str(rules["destiny"])
    if not gm:
        raise Refusal("Destiny is the GM's to set: !rules destiny NAME.")
    return find_word(fold(choices.pop(0)).removeprefix("destiny "), PATHS.destiny, "destiny")


def _pieces(item: str) -> list[str]:
    """`Gundamjacker (no event)` is two choices, and `Atavism (loser)` is one."""
    match = _BRACKETED.fullmatch(item)
    return [*_pieces(match[1]), match[2]] if match and not exact(item, _ALIASES) else [item]


def gains_of(choice: Lifepath) -> str:
    if choice.habitat:
        return f"+1 to open-ended rolls on {TABLES.home_terrain[choice.habitat]} terrain"
    return choice.summary()


def offer(name: str) -> str:
    choice = LIFEPATHS[name]
    effect = choice.defining.summary() if choice.defining else ""
    event = {"": "", "optional": "event", "mandatory": "mandatory event"}[choice.event]
    facts = (
        gains_of(choice),
        f"{event}: {effect}" if effect else event,
        "ends here" if choice.exits else "",
    )
    return "; ".join(filter(None, facts))


def _open(menu: Menu) -> str:
    return f"Open in {menu.title}: {series(menu.options, 'or')}."
