"""From a command's words to the rolls that they ask for, with the speaker's macros and stats."""

import re
from collections.abc import Callable
from typing import NamedTuple

from ircbot.engine import DICE_START, Arguments, Refusal, excerpt, keyboard, with_values
from ircbot.referee import Call
from ircbot_plugins.rolls.notation import (
    MAX_DICE,
    MAX_REPEATS,
    VERSUS_WORD,
    UnknownName,
    parse,
    parse_for_odds,
)
from ircbot_plugins.rolls.tree import Expression

#: In one roll, counting those inside macros. That is what stops a macro that names itself.
MAX_NAMES = 12
_STARTS = rf"(?=(?:[0-9]+#)?{DICE_START})"
#: What parts one roll from the next. A name does so only if it is a macro's.
_NEXT = re.compile(
    rf"[,;]\s*{_STARTS}|;\s*\W?r(?:oll)?\s+(?=[0-9({{]|{DICE_START}|(?P<name>[a-z]+))",
    re.IGNORECASE,
)
_VERSUS_A_NAME = re.compile(rf"{VERSUS_WORD}\s+([a-z]+)\b(?!')", re.IGNORECASE)
_IN_DOUBLE_BRACKETS = re.compile(r"(?<!roll )\(\(.*?(?:\)\)|$)")


class Asked(NamedTuple):
    expression: Expression
    comment: str


def read_rolls(call: Call, args: Arguments) -> list[Asked]:
    """A comment runs over a `;`, and ends only where more dice are set off from it."""
    rolls: list[Asked] = []
    made = dice = 0
    while True:
        expression = read_expression(call, args.text)
        made, dice = made + expression.repeats, dice + expression.dice * expression.repeats
        if made > MAX_REPEATS:
            raise Refusal(f"One command makes at most {MAX_REPEATS} rolls.")
        if dice > MAX_DICE:
            raise Refusal(f"A roll has at most {MAX_DICE} dice.")
        args.text = expression.rest
        comment, following = _comment_and_next(call, args)
        rolls.append(Asked(expression, comment))
        if not following:
            return rolls
        args.go_on_with(following)


def read_expression(call: Call, text: str, read: Callable[[str], Expression] = parse) -> Expression:
    """A macro's `vs 15` tests the whole total, unless another goal is typed."""
    goal = ""
    for _ in range(MAX_NAMES + 1):
        try:
            expression = read(text)
        except UnknownName as unknown:
            before, after = text[: unknown.start], text[unknown.end :]
            name = keyboard(text[unknown.start : unknown.end]).lower()
            if body := _macro(call, name):
                text, its_goal = _with_macro(
                    name, before, *with_values(name, body, after, as_terms=True)
                )
                goal = goal or its_goal
            else:
                text = before + _stat(call, name, unknown) + after
        else:
            if opposed := _against_a_macro(call, text, expression):
                text = opposed
                continue
            return (
                _with_goal(call, expression, goal) if goal and not expression.goal else expression
            )
    raise Refusal(f"A roll holds at most {MAX_NAMES} macros and stats. Does a macro name itself?")


def _against_a_macro(call: Call, text: str, expression: Expression) -> str:
    """The text with a macro's dice after its `vs`, or "". Any other name there starts a comment."""
    found = expression.rest and _VERSUS_A_NAME.match(keyboard(expression.rest))
    if not found or expression.goal or not (body := _macro(call, name := found[1].lower())):
        return ""
    before = text[: len(text) - len(expression.rest) + found.start(1)]
    after = expression.rest[found.end() :]
    return _with_macro(name, before, *with_values(name, body, after, as_terms=True))[0]


def _with_goal(call: Call, expression: Expression, goal: str) -> Expression:
    tested = read_expression(call, f"0{goal}")
    text, dice = expression.text + tested.text.removeprefix("0"), expression.dice + tested.dice
    return expression._replace(goal=tested.goal, text=text, dice=dice)


def _comment_and_next(call: Call, args: Arguments) -> tuple[str, str]:
    if not args:  # Though it may have marks that are no words, such as `!!!`.
        more = args.chained and re.match(rf"\s*{_STARTS}", keyboard(args.chained), re.IGNORECASE)
        return args.rest().strip(), args.chained if more else ""
    if re.match(rf",\s*{_STARTS}", keyboard(args.text), re.IGNORECASE):
        return "", f"{args.text[1:]};{args.chained}".removesuffix(";")
    words = args.comment()
    spoken = _IN_DOUBLE_BRACKETS.sub(lambda aside: " " * len(aside[0]), keyboard(words))
    for found in _NEXT.finditer(spoken):
        if not found["name"] or call.macro(found["name"].lower()):
            return words[: found.start()].strip(), words[found.end() :]
    return words, ""


def _macro(call: Call, name: str) -> str:
    """Its dice, or "" if the speaker has none of that name."""
    if not call.is_command(body := call.macro(name)):
        return body
    word, _, dice = body.partition(" ")
    if word.lower() not in ("r", "roll", "dice", "gmroll"):
        raise Refusal(f"Your macro {name} is no roll.")
    return dice


def _with_macro(name: str, before: str, body: str, after: str) -> tuple[str, str]:
    """The text with the macro in its place; and its goal, if that had to be taken off."""
    if not before.strip() and not after.strip():
        return before + body + after, ""
    dice, goal, comment = _parts(body)
    is_first = not before.strip() and not re.match(r"\s*[*/%x]", keyboard(after))
    label = f"[{comment}]" if re.fullmatch(r"[^][0-9]{1,40}", comment) else ""
    if comment and not label:
        raise Refusal(f"Your macro {name} ends in {excerpt(comment)}, so it cannot be added to.")
    return before + (dice if is_first else f"({dice})") + label + after, goal


def _parts(body: str) -> tuple[str, str, str]:
    """Its sum, its goal and its comment. Names count as numbers, since only places matter."""
    text = body
    for _ in range(MAX_NAMES):
        try:
            found = parse(text)
        except UnknownName as unknown:
            number = "1".zfill(unknown.end - unknown.start)
            text = text[: unknown.start] + number + text[unknown.end :]
        else:
            # To count the successes of one die, as `d20>=15` does, is to test its total.
            found = parse_for_odds(text) if found.dice == 1 else found
            end = len(body) - len(found.rest)
            return body[: found.goal_at], body[found.goal_at : end].rstrip(" ,.:?"), body[end:]
    return body, "", ""


def _stat(call: Call, name: str, unknown: UnknownName) -> str:
    """As a number with a label."""
    try:
        found = call.stat(name)
    except Refusal as refusal:
        raise Refusal(f"{unknown} {refusal}") from None
    if not found:
        raise unknown
    return f"{found[1]}[{found[0]}]"
