"""Making a pilot in chat, and finishing one."""

import msgspec

from ircbot.engine import (
    Arguments,
    Misuse,
    Refusal,
    fold,
    series,
    unknown,
    valid_name,
    whole_number,
)
from ircbot.referee import Call, command, edit_command, first_steps, rebuild
from ircbot_plugins.mjmecha.game import GAME
from ircbot_plugins.mjmecha.sheets import growth, lifepaths
from ircbot_plugins.mjmecha.sheets.kinds import pilot_summary
from ircbot_plugins.mjmecha.sheets.lifepath_tables import PATHS
from ircbot_plugins.mjmecha.sheets.lifepaths import RANDOM, Menu, Walk
from ircbot_plugins.mjmecha.sheets.types import Pilot

_BACK, _CANCEL = "back", "cancel"


class _Draft(msgspec.Struct):
    """A walk in progress, kept as its answers so that going back is dropping the last."""

    name: str
    destiny: str
    answers: list[str] = []

    def walk(self) -> Walk:
        walk = Walk(self.destiny, cleared=False)
        for answer in self.answers:
            walk.answer(answer)
        return walk


@command(
    "new NAME[: CHOICE, CHOICE, ... | random]",
    group="Pilots",
    example="Ash: Classic, Belter, Nuclear, Otaku, Hard Knocks, Duelist, Noble",
)
def new(call: Call, args: Arguments) -> None:
    """Makes a pilot through the lifepaths, from lineage on. "(no event)" after a choice declines
    its Defining Event. With no choices, it takes you through menus."""
    line = args.split_off(":") or args.accept_last(RANDOM)
    if not args:
        raise Misuse("Give the pilot a name.")
    name, rules = valid_name(args.rest()), call.rules(GAME)
    call.sheets.check_may_create(Pilot, name)
    if line:
        cleared = _cleared(call)
        _store(
            call, lifepaths.from_line(name, line, rules, call.dice, cleared=cleared, gm=call.is_gm)
        )
    else:
        _go_on(call, _Draft(name, rules["destiny"]))


@command("choose [N | NAME | random | back | cancel]", group="Pilots", example="cancel")
def choose(call: Call, args: Arguments) -> None:
    """Answers your lifepath menu, or shows it again. In private, the answer alone is enough. Until
    your pilot's first fight, it also changes one step of a finished lifepath."""
    if not call.draft and args and call.sheets.held():
        rebuild(call, call.sheets.fighter(""), f"choose {args.rest()}")
        return
    if not call.draft:
        raise Refusal("You have no pilot in the making. Start one with !new NAME.")
    draft, text = msgspec.json.decode(call.draft, type=_Draft), args.rest()
    if fold(text) == _CANCEL:
        call.draft = ""
        _tell(call, f"{draft.name} is dropped.")
        return
    if fold(text) == _BACK:
        del draft.answers[-1:]
    elif fold(text) and (menu := _menu(call, draft)):
        draft.answers.append(_answer(call, menu, text))
    _go_on(call, draft)


def menu_answer(call: Call, text: str) -> str | None:
    """In private, whatever is no command answers the menu. Over a bridge, a number does."""
    may_answer = call.private or (call.speaker.is_relayed and fold(text).isdecimal())
    if not may_answer or call.is_command(text) or not call.draft:
        return None
    return f"choose {text}"


spend = edit_command(
    "spend STAT N, STAT N, mbp N | random | undo",
    "body 1, mbp 1",
    "Spends your pilot's free points, then any from the pool or from awards. A free point can buy "
    '10 MBP instead. Until your first fight, "body -1" takes one back, and undo takes back all.',
)
train = edit_command(
    "train SPECIALTY, SPECIALTY | random | undo",
    "sniper",
    "Places the specialties that your lifepaths or awards gave, in the order that !sheet lists "
    'them. Until your first fight, "-sniper" takes one back, and undo takes back all.',
)
prototype = edit_command(
    "prototype NAME",
    "Super Robot",
    "Picks the Super Prototype that your lifepaths gave, if you left it for later.",
)


@command("release [PILOT]", group="GM", gm_only="release points")
def release(call: Call, *, pilot: Pilot | None = None) -> None:
    """Releases one game night's 2 points of the pool of 18, to one pilot or to all who have it."""
    named = [pilot] if pilot else call.sheets.shelf.all(Pilot)
    pilots = list(filter(growth.release, named))
    if not pilots:
        raise Refusal("There are no pool points to release.")
    for one in pilots:
        call.sheets.edit(one)
    call.announce(f"Tonight's pool points are open to !spend for {series(p.name for p in pilots)}.")


@command("allow PLAYER", group="GM", example="Ann", gm_only="allow that")
def allow(call: Call, *, player: str) -> None:
    """Lets a player's next pilot take Special, or an Epic destiny's free event."""
    call.campaign.notes[f"cleared {player}"] = "yes"
    call.announce(f"{call.nick_of(player)}'s next pilot may take Special, or Epic's free event.")


def _cleared(call: Call) -> bool:
    return call.is_gm or f"cleared {call.me}" in call.campaign.notes


def _menu(call: Call, draft: _Draft) -> Menu | None:
    walk = draft.walk()
    walk.cleared = _cleared(call)
    return walk.menu()


def _answer(call: Call, menu: Menu, text: str) -> str:
    if fold(text) == RANDOM:
        return lifepaths.at_random(menu, call.dice)
    if fold(text).isdecimal():
        return list(menu.options)[whole_number(fold(text), "the choice", 1, len(menu.options)) - 1]
    if choice := menu.read(text):
        return choice
    raise Refusal(unknown(text, menu.options, f"choice in {menu.title} called"))


def _go_on(call: Call, draft: _Draft) -> None:
    if not (menu := _menu(call, draft)):
        _store(call, draft.walk().pilot(draft.name, call.rules(GAME)))
        return
    call.draft = msgspec.json.encode(draft).decode()
    options = (
        f"{number} {name}" + (f" ({gives})," if gives else ",")
        for number, (name, gives) in enumerate(menu.options.items(), 1)
    )
    how = "Type its number, or !choose NAME." if call.speaker.is_relayed else "Answer here."
    _tell(call, f"{draft.name}, {menu.title}:", *options, f"or random, back, cancel. {how}")


def _tell(call: Call, *texts: str) -> None:
    """The menus are private only to spare the channel, and a bridge has nowhere else."""
    (call.reply if call.speaker.is_relayed else call.reply_privately)(*texts)


def _store(call: Call, pilot: Pilot) -> None:
    call.sheets.create(pilot)
    call.draft = ""
    call.campaign.notes.pop(f"cleared {call.me}", None)
    cashed = (pilot.growth.cashed if pilot.growth else 0) * PATHS.mbp_for_a_point
    from_path = (pilot.mbp or 0) - call.rules(GAME)["mbp"] - cashed
    surplus = f", and free points that did not fit {cashed}" if cashed else ""
    call.announce(f"{call.speaker.nick} makes {pilot_summary(pilot)}")
    call.reply(
        f"The path gave {from_path} MBP{surplus}.",
        *(f"{step}." for step in pilot.lifepath if lifepaths.NO_SLOT in step),
        growth.still_to_spend(pilot),
        *first_steps(call, pilot),
    )
