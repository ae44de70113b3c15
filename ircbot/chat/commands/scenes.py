"""Group checks, NPCs, and speech for them and for the scene."""

import re
from collections.abc import Sequence

from ircbot.chat.call import Call
from ircbot.chat.command import declare, look, replying
from ircbot.chat.kits import check_reading
from ircbot.engine import (
    Arguments,
    Misuse,
    Refusal,
    by_name,
    find,
    find_word,
    fold,
    keyboard,
    series,
)
from ircbot.engine.kernel.checks import Npc
from ircbot.table import characters
from ircbot.table.operation import perform
from ircbot.table.operations import scenes

MAX_ASKED = 20
_FIGURE = re.compile(r"(.*?)[\s=]*([+-]?[0-9]+)")


def _ask(call: Call, check: str, secret: bool = False) -> None:
    """Rolls a check for every seated player, or for those whom you name. With "secret", only you
    are told."""
    asking = scenes.ask_in_secret if secret else scenes.ask
    asking.admit(call)
    checks, args = characters.checks_of(call), Arguments(check)
    group = _read_group(call, args)
    args.accept("for")
    stats = check_reading.read_number(args, checks) or check_reading.read_stats(args, group)
    against = check_reading.read_opposition(call, args, stats)
    if check_reading.names_opposition(args):
        raise Refusal(f"Nobody here has the name after {args.word()}. See !npc and !roster.")
    args.finish()
    perform(call, asking(group, stats, against))


def _read_group(call: Call, args: Arguments) -> list[characters.Character]:
    if args.accept("all", "everyone"):
        if not (group := characters.seated_players(call)):
            raise Refusal("Nobody has a seat yet. Name those who roll.")
        return group
    people = characters.everyone(call)
    *names, args.text = args.items() or [""]
    chosen = [find(name, people, "character") for name in names]
    chosen.append(args.leading_name(people, "character"))
    if len(chosen) > MAX_ASKED:
        raise Refusal(f"At most {MAX_ASKED} can be named at once.")
    return [characters.character(call, who) for who in by_name(chosen).values()]


def _npcs(call: Call) -> str:
    """Lists the NPCs."""
    characters.checks_of(call)
    names = sorted(by_name(call.sheets.shelf.all(Npc)), key=fold)
    return f"NPCs: {series(names, most=60)}." if names else "There is no NPC yet."


def _make_npc(call: Call, name: str, figures: Sequence[str] = ()) -> None:
    """With a name, it makes or changes a character who has only figures, for checks. Those that
    you leave out are average. One that you make in private is secret."""
    stats, given = characters.checks_of(call).average, {}
    for item in figures:
        if not (figure := _FIGURE.fullmatch(keyboard(item))):
            raise Misuse(f"Give each stat with a number. The stats are {series(stats)}.")
        given[find_word(figure[1], stats, "stat")] = figure[2]
    perform(call, scenes.make_npc(name, given))


_ASK = {"CHECK [secret/secretly]": replying(_ask, "ask for checks")}
COMMANDS = (
    declare("ask", "Story", _ASK, "all 2 vs 10", dice_change_nothing=True),
    declare(
        "npc",
        "Story",
        {"": look(_npcs), "NAME[: FIGURES]": replying(_make_npc, "make an NPC")},
        "Ueda",
    ),
    declare("say", "Story", {"NAME: TEXT": scenes.say}, "Ueda: You are late."),
    declare("scene", "Story", {"TEXT": scenes.set_scene}, "Rain drums on the hangar roof."),
)
