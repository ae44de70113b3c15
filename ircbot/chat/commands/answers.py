"""Answering questions, now or in advance, and speaking for other units."""

import re

from ircbot.chat import characters
from ircbot.chat.call import Call, viewer_of
from ircbot.chat.command import command
from ircbot.chat.commands.groups import find_units, groups
from ircbot.engine import (
    Arguments,
    Misuse,
    Option,
    Question,
    Refusal,
    Topic,
    Unit,
    by_name,
    exact,
    find,
    fold,
    keyboard,
    plural,
    series,
    unknown,
)
from ircbot.engine.kernel import agenda
from ircbot.engine.parsing.names import matching
from ircbot.table.contents.state import Preferences

MAX_WISHES = 10
_CHECK = re.compile(r"[:\s]+!?(check\b)", re.IGNORECASE)


@command(
    "pick CHOICE[, CHOICE]", group="Orders", example="1", guesses=("yes", "no"), gives_orders=True
)
def pick(call: Call, args: Arguments) -> None:
    """Answers the open question by name or number. A bare number does too. The GM can answer
    for anyone."""
    live = call.table.fight
    question = live.question
    if not question or not question.options:
        waiting = live.prompt(question) if question else "Give one answer to a line."
        raise Refusal(f"There is nothing to pick. {waiting}")
    unit = live.state.units[question.unit]
    if unit not in call.acting.own():
        if not call.is_gm:
            raise Refusal(f"That question is for {unit.name}.")
        call.announce(f"{call.speaker.nick} answers for {unit.name}.", about=[unit])
    call.discretion.handled_secret |= unit.is_secret
    agenda.pick(live.play, question, _keys(args, question))


def bare_answer(call: Call, text: str) -> str | None:
    """A number or an option's name is an answer only from the one who was asked."""
    if call.is_command(text) or not call.fighting:
        return None
    question = call.table.fight.question
    if question and question.options:
        asked = call.table.state.player_of(call.table.fight.state.units[question.unit])
        named = len(fold(text)) > 2 and matching(text, by_name(question.options))
        if asked == call.me and (text[:1].isdigit() or named):
            return f"pick {text}"
    return None


@command("prefer [auto | ask | [TOPIC] NAME, NAME]", group="Orders", example="auto", sets_up=True)
def prefer(call: Call, args: Arguments) -> str:
    """Leaves standing answers, so that you are not asked. With auto the autopilot answers every
    question but your orders, and ask clears them all. Alone, it lists the topics."""
    topics = call.require_game().topics
    fighting = call.fighting and (call.table.fight.acting or call.acting.own())
    names = [unit.name for unit in fighting] if fighting else [call.sheets.fighter("").name]
    preferences = call.campaign.seat(names[0]).preferences or Preferences()
    if not args:
        offered = (f"!prefer {topic.name} NAME, NAME: {topic.meaning}." for topic in topics)
        return " ".join([_described(names, preferences), *offered])
    if args.accept("ask", "none", "off", "clear"):
        preferences = Preferences()
    elif args.accept("auto"):
        preferences.auto = True
    elif topics:
        topic = by_name(topics)[args.accept(*by_name(topics)) or topics[0].name]
        preferences.answers[topic.name] = _wishes(call, topic, args.items())
    for name in names:
        call.campaign.change_seat(name, preferences=preferences)
    return _described(names, preferences)


@command(
    "as NAME[, NAME]: ORDER",
    group="Orders",
    example="Grunt: prefer auto",
    gives_orders=True,
    chooses_units=True,
)
def as_(call: Call, args: Arguments) -> None:
    """Gives the rest of the line's orders for those units. A name that copies share means all of
    them, and "all" means all of yours. The GM can speak for anyone, and make a check for any
    character, in a fight or out of one."""
    if _speak_for_character(call, args):
        return
    live = call.table.fight
    standing, own = live.state.standing(), call.acting.own()
    if order := args.split_off(":"):
        named = [
            own if fold(name) == "all" else find_units(name, standing) for name in args.items()
        ]
    else:
        names = groups(standing)
        names = {f"{name}s": units for name, units in names.items() if units[1:]} | names
        named = [own if args.accept("all") else args.leading_name(names, "unit")]
        order = args.rest()
    units: list[Unit] = list({unit.id: unit for group in named for unit in group}.values())
    if not units or not fold(order):
        raise Misuse("Name the units, then give the order.")
    if others := [unit for unit in units if unit not in own]:
        call.require_gm(f"speak for {others[0].name}")
        if played := [unit.name for unit in others if call.table.state.player_of(unit)]:
            call.announce(f"{call.speaker.nick} speaks for {series(played)}.", about=others)
    live.acting, call.speaking_for = units, None
    args.chained = f"{order}; {args.chained}"


def _speak_for_character(call: Call, args: Arguments) -> bool:
    """For a check by someone who is no unit in the fight."""
    check = _CHECK.search(keyboard(args.text))
    if not check or not call.require_game().checks:
        return False
    name = args.text[: check.start()]
    units = groups(call.table.fight.state.standing()) if call.fighting else {}
    people = characters.everyone(call)
    is_unit = exact(name, units) is not None
    if call.fighting and (is_unit or not matching(name, people.keys() - units.keys())):
        return False
    who = find(name, people, "character")
    if call.campaign.seat(who.name).person != call.me:
        call.require_gm(f"speak for {who.name}")
    call.speaking_for = who
    args.chained = f"{args.rest()[check.start(1) :]}; {args.chained}"
    return True


def _keys(args: Arguments, question: Question) -> list[int]:
    if re.fullmatch(r"[0-9 ]+[.!]?", keyboard(args.text)):
        args.text = ",".join(args.text.split())
    picked = [_option(item, question.options) for item in args.items()]
    if not picked:
        raise Misuse("Say which.")
    if len(picked) > question.picks:
        raise Refusal(f"This question takes {plural(question.picks, 'choice')}.")
    for option in picked:
        if picked.count(option) > option.times:
            raise Refusal(f"You can pick {option.name} only {plural(option.times, 'time')}.")
    return [option.key for option in picked]


def _option(text: str, options: tuple[Option, ...]) -> Option:
    if not fold(text).isdecimal():
        return find(text, by_name(options), "choice")
    if not 1 <= int(fold(text)) <= len(options):
        raise Refusal(f"The choices run from 1 to {len(options)}.")
    return options[int(fold(text)) - 1]


def _wishes(call: Call, topic: Topic, names: list[str]) -> list[str]:
    if not 1 <= len(names) <= MAX_WISHES:
        raise Misuse(f"Give 1 to {MAX_WISHES} names, best first.")
    # A refusal would tell which parts a secret unit has.
    if call.fighting and all(map(viewer_of(call).sees_figures_of, call.table.fight.state.units)):
        known = dict.fromkeys(topic.answers(call.table.fight.state))
        for name in names:
            if not matching(name, known):
                raise Refusal(unknown(name, known, "part"))
    return [fold(name)[:40] for name in names]


def _described(names: list[str], preferences: Preferences) -> str:
    wishes = [f"{topic} {', '.join(picks)}" for topic, picks in preferences.answers.items()]
    if preferences.auto:
        wishes.append("the autopilot answers " + ("the rest" if wishes else "all but orders"))
    return f"For {series(names)}: {'; '.join(wishes) or 'every question is asked'}."
