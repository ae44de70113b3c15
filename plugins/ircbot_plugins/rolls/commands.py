"""`!roll` and `!gmroll`."""

import re
from collections.abc import Callable

from ircbot.engine import Arguments, Dice, Misuse, Refusal, excerpt, fold, remark_on, series
from ircbot.referee import Call, command
from ircbot_plugins.rolls.evaluation import NoTotal, Roller, check_divisors
from ircbot_plugins.rolls.notation import parse
from ircbot_plugins.rolls.reading import Asked, read_rolls
from ircbot_plugins.rolls.tree import Expression, Test

#: The characters of faces that one reply shows, which leaves room in the line for the total.
_ROOM_FOR_FACES, _ROOM_IN_A_TEXT = 240, 40


@command(
    "roll EXPR [comment]",
    group="Dice",
    example="2d6+3 to dodge",
    aliases=("r", "dice"),
    dice_change_nothing=True,
    reads_macros=True,
)
def roll(call: Call, args: Arguments) -> str:
    """Rolls NdM, d% or dF, with + - * / and brackets. After dice: kh3 or kl3 keeps, dh1 or dl1
    drops, ! explodes, o is open-ended, r<3 rerolls once, >=7 counts successes. 3#2d6 repeats, vs 15
    tests the total, and +reactions adds your pilot's stat. !2d6 rolls too, and !roll again
    repeats your last. For macros and more: !help extras."""
    return _rolled(call, args, "rolls")


@command(
    "gmroll EXPR [comment]",
    group="Dice",
    example="d20 to spot the ambush",
    private=True,
    dice_change_nothing=True,
    reads_macros=True,
)
def gmroll(call: Call, args: Arguments) -> None:
    """Rolls as !roll does, and tells only you and the GM."""
    result = _rolled(call, args, "secretly rolls")
    gms = [gm for gm in call.gms if gm != call.me]
    told = [gm for gm in gms if call.whisper(gm, result)]
    unheard = "The GM is not here to see this. " if gms and not told else ""
    call.reply_privately(unheard + result)


def read_dice(text: str) -> Callable[[Dice], tuple[int, str]]:
    """For dice that stand for a number in some other text."""
    expression = parse(text)
    if expression.rest or expression.goal or expression.repeats > 1:
        raise Refusal(f"Give just one sum of dice in [[ ]], and not {excerpt(text)}.")
    check_divisors(expression.tree)

    def rolled(dice: Dice) -> tuple[int, str]:
        try:
            total, shown = Roller(dice).roll(expression.tree)
        except NoTotal as cause:
            raise Refusal(f"{expression.text} has no total, since it {cause}.") from None
        return total, f"{expression.text}: {_shortened(shown, _ROOM_IN_A_TEXT)} = {total}"

    return rolled


def _rolled(call: Call, args: Arguments, verb: str) -> str:
    if not args:
        raise Misuse("Say what to roll.")
    rolls = _asked_for(call, args)
    roller = Roller(call.dice)
    room = _ROOM_FOR_FACES // sum(one.expression.repeats for one in rolls)
    return f"{call.speaker.nick} {verb} {'; '.join([_told(one, roller, room) for one in rolls])}"


def _asked_for(call: Call, args: Arguments) -> list[Asked]:
    if args.text[:1] in "aA" and fold(args.text).rstrip(".!") == "again":
        if not call.last_roll:
            raise Refusal("I remember no roll of yours to make again.")
        args.rest()
        args.commented = True
        return read_rolls(call, Arguments(call.last_roll))
    typed = args.line
    rolls = read_rolls(call, args)
    for expression, comment in rolls:
        _check(expression, comment)
    call.last_roll = typed
    return rolls


def _check(expression: Expression, comment: str) -> None:
    check_divisors(expression.tree)
    if expression.goal:
        check_divisors(expression.goal.tree)
    if not expression.dice and (sides := re.match(r"([0-9]+)\b", comment)):
        count = expression.text if expression.text.isdigit() else ""
        raise Refusal(f"No dice were rolled. The form is !roll {count}d{sides[1]}.")


def _told(asked: Asked, roller: Roller, room: int) -> str:
    expression, comment = asked
    try:
        results = ", ".join([_result(expression, roller, room) for _ in range(expression.repeats)])
    except NoTotal as cause:
        results = f"no total, since it {cause}"
    times = f"{expression.repeats}#" if expression.repeats > 1 else ""
    diceless = "" if expression.dice else ", with no dice"
    notes = f", where {series(dict.fromkeys(expression.notes))}" if expression.notes else ""
    return f"{times}{expression.text}{remark_on(comment)}{diceless}{notes}: {results}"


def _result(expression: Expression, roller: Roller, room: int) -> str:
    total, shown = roller.roll(expression.tree)
    if not (goal := expression.goal):
        return f"{_shortened(shown, room)} = {total}"
    other, theirs = roller.roll(goal.tree)
    is_versus = goal.comparison == "vs"
    verdict = "a success" if Test(goal.to_succeed, other).passes(total) else "a failure"
    if goal.has_dice:
        verdict = "a tie" if is_versus and total == other else verdict
        both = f"{_shortened(shown, room // 2)} v {_shortened(theirs, room // 2)}"
        return f"{both} = {total} v {other}, {verdict}"
    return f"{'' if is_versus else 'the total of '}{_shortened(shown, room)} = {total}, {verdict}"


def _shortened(shown: str, room: int) -> str:
    if len(shown) <= room:
        return shown
    return f"{shown[:room].rpartition(',')[0] or shown[:room]},…]"
