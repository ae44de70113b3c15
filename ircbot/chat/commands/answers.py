"""Answering questions, now or in advance, and speaking for other units."""

import re

from ircbot.chat.call import Call
from ircbot.chat.command import declare, look, replying
from ircbot.engine import Arguments, Misuse, by_name, exact, find, fold, keyboard, matching
from ircbot.table import characters
from ircbot.table.names import find_units, groups, standing
from ircbot.table.operation import perform
from ircbot.table.operations import answers

_CHECK = re.compile(r"[:\s]+!?(?=check\b)", re.IGNORECASE)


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


def _topics(call: Call) -> None:
    """Alone, it lists the topics."""
    call.tell(answers.standing_answers(call))
    topics = call.require_game().topics
    call.reply(" ".join(f"!prefer {topic.name} NAME, NAME: {topic.meaning}." for topic in topics))


def _prefer(call: Call, choices: list[str]) -> None:
    first, *others = choices or [""]
    topic = (words := Arguments(first)).accept(*by_name(call.require_game().topics)) or ""
    if not words:
        raise Misuse("Give some names, best first.")
    perform(call, answers.prefer([words.text, *others], topic))


def _as(call: Call, orders: str) -> None:
    """Gives the rest of the line's orders for those units. A name that copies share means all of
    them, and "all" means all of yours. The GM can speak for anyone, and make a check for any
    character, in a fight or out of one."""
    if _speak_for_character(call, orders):
        return
    args, present, own = Arguments(orders), call.table.fight.state.standing(), call.acting.own()
    if order := args.split_off(":"):
        named = [own if fold(name) == "all" else find_units(name, present) for name in args.items()]
    else:
        names = groups(present)
        names = {f"{name}s": units for name, units in names.items() if units[1:]} | names
        named = [own if args.accept("all") else args.leading_name(names, "unit")]
        order = args.rest()
    if not (units := by_name(unit for group in named for unit in group)) or not fold(order):
        raise Misuse("Name the units, then give the order.")
    perform(call, answers.speak_for(list(units.values())))
    call.speaking_for, call.go_on_with = None, order


def _speak_for_character(call: Call, text: str) -> bool:
    """For a check by someone who is no unit in the fight."""
    if not (check := _CHECK.search(keyboard(text))) or not call.require_game().checks:
        return False
    name, units, people = text[: check.start()], groups(standing(call)), characters.everyone(call)
    is_unit = exact(name, units) is not None
    if call.fighting and (is_unit or not matching(name, people.keys() - units.keys())):
        return False
    who = find(name, people, "character")
    if call.campaign.seat(who.name).person != call.me:
        call.require_gm(f"speak for {who.name}")
    call.speaking_for, call.go_on_with = who, text[check.end() :]
    return True


COMMANDS = (
    declare(
        "pick", "Orders", {"CHOICES": answers.pick}, "1", guesses=("yes", "no"), gives_orders=True
    ),
    declare(
        "prefer",
        "Orders",
        {
            "auto|ask/none/off/clear": answers.prefer,
            "": look(_topics),
            "CHOICES": replying(_prefer),
        },
        "auto",
        sets_up=True,
    ),
    declare(
        "as",
        "Orders",
        {"ORDERS": replying(_as)},
        "Grunt: prefer auto",
        gives_orders=True,
        chooses_units=True,
    ),
    declare(
        "yield",
        "Orders",
        {"": answers.give_up},
        aliases=("surrender",),
        guesses=("forfeit",),
        gives_orders=True,
    ),
)
