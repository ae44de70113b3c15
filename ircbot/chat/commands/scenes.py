"""Group checks, NPCs, and speech for them and for the scene."""

import re

from ircbot.chat import characters
from ircbot.chat.call import Call
from ircbot.chat.characters import Character
from ircbot.chat.command import command
from ircbot.chat.kits import check_reading
from ircbot.chat.kits.check_reading import Opponent
from ircbot.chat.kits.checks import named, named_foe, verdict
from ircbot.engine import (
    Arguments,
    Misuse,
    Refusal,
    Roll,
    by_name,
    fold,
    keyboard,
    read_fields,
    series,
    valid_name,
)
from ircbot.engine.kernel.checks import Npc
from ircbot.engine.parsing.names import find
from ircbot.table.log.speech import in_character

MAX_ASKED = 20
_FIGURE = re.compile(r"(.*?)[\s=]*([+-]?[0-9]+)")


@command(
    "ask all|NAME, NAME STAT [vs N | vs NAME STAT] [secret]",
    group="Story",
    example="all 2 vs 10",
    dice_change_nothing=True,
)
def ask(call: Call, args: Arguments) -> None:
    """Rolls a check for every seated player, or for those whom you name. With "secret", only you
    are told."""
    call.require_gm("ask for checks")
    checks, secret = characters.checks_of(call), bool(args.flag("secret", "secretly"))
    call.discretion.handled_secret |= secret
    group = _read_group(call, args)
    args.accept("for")
    stats = check_reading.read_number(args, checks) or check_reading.read_stats(args, group)
    against = check_reading.read_opposition(call, args, stats)
    if check_reading.names_opposition(args):
        raise Refusal(f"Nobody here has the name after {args.word()}. See !npc and !roster.")
    args.finish()
    call.discretion.handled_secret |= secret
    rolls = [one.roll(call, stats, uses_up_modifiers=not secret) for one in group]
    heading = f"{call.speaker.nick} has them check {named(stats)}"
    if isinstance(against, Opponent):
        foe = against.character.roll(call, against.stats, uses_up_modifiers=not secret)
        heading += f" against {named_foe(against)}"
        results = [
            f"{r.who} {r.total} v {foe.total}, {verdict(checks.beats(r.total, foe.total))}"
            for r in rolls
        ]
        rolls.append(foe)
    elif against is not None:
        heading += f" vs {against}"
        results = [f"{_total(roll)}, {verdict(roll.total >= against)}" for roll in rolls]
    else:
        results = [f"{_total(roll)}{checks.remark(roll.total)}" for roll in rolls]
    transaction = call.table.transaction
    transaction.is_a_step = True
    if secret:
        transaction.revision.secret_rolls += rolls
        call.reply_privately(f"In secret, {heading}: {'; '.join(results)}.")
    else:
        transaction.revision.rolls += rolls
        call.table.announce(f"{heading}: {'; '.join(results)}.")


@command("npc [NAME: STAT N, STAT N]", group="Story", example="Ueda")
def npc(call: Call, args: Arguments) -> None:
    """Makes or changes a character who has only figures, for checks. Those that you leave out are
    average. One that you make in private is secret. Alone, it lists them."""
    characters.checks_of(call)
    sheets = call.sheets
    if not args:
        names = sorted(by_name(sheets.shelf.all(Npc)), key=fold)
        call.reply(f"NPCs: {series(names, most=60)}." if names else "There is no NPC yet.")
        return
    call.require_gm("make an NPC")
    items = Arguments(args.split_off(":")).items()
    name = valid_name(args.rest())
    if fold(name) in map(fold, sheets.fighters()):
        raise Refusal(f"{name} is on the !roster, and can make checks already.")
    figures, average = {}, characters.checks_of(call).average
    for item in items:
        if not (figure := _FIGURE.fullmatch(keyboard(item))):
            raise Misuse(f"Give each stat with a number. The stats are {series(average)}.")
        figures[find(figure[1], {stat: stat for stat in average}, "stat")] = figure[2]
    old = sheets.shelf.get(Npc, name) or Npc(name=name)
    made = read_fields({"name": name, "figures": old.figures | figures, "notes": old.notes}, Npc)
    sheets.create(made)
    call.reply(*call.require_game().kind_of(made).describe(made, sheets.shelf))
    if sheets.is_secret(made):
        call.reply(f"Players can check against {name} once you !reveal {name}.")


@command("say NAME: TEXT", group="Story", example="Ueda: You are late.")
def say(call: Call, args: Arguments) -> None:
    """Speaks in the channel as a character, who needs no sheet. Send it in private."""
    call.require_gm("speak for an NPC")
    name, colon, _ = keyboard(args.text).partition(":")
    if not colon:
        raise Misuse("Give a name, a colon and the words.")
    speaker = valid_name(args.text[: len(name)])
    args.text = args.text[len(name) + 1 :].strip()
    _speak(call, speaker, args)


@command("scene TEXT", group="Story", example="Rain drums on the hangar roof.")
def scene(call: Call, args: Arguments) -> None:
    """Describes the scene in the channel. Send it in private."""
    call.require_gm("set the scene")
    _speak(call, "", args)


def _speak(call: Call, speaker: str, args: Arguments) -> None:
    if not (words := args.comment()):
        raise Misuse("Give the words.")
    for entry in in_character(speaker, words):
        call.table.speech.say(entry)
    call.table.transaction.is_a_step = True


def _read_group(call: Call, args: Arguments) -> list[Character]:
    if args.accept("all", "everyone"):
        if not (group := characters.seated_players(call)):
            raise Refusal("Nobody has a seat yet. Name those who roll.")
        return group
    people = characters.everyone(call)
    *names, args.text = args.items() or [""]
    chosen = [
        *(find(name, people, "character") for name in names),
        args.leading_name(people, "character"),
    ]
    if len(chosen) > MAX_ASKED:
        raise Refusal(f"At most {MAX_ASKED} can be named at once.")
    return [characters.character(call, who) for who in {one.name: one for one in chosen}.values()]


def _total(roll: Roll) -> str:
    return f"{roll.who} = {roll.total}"
