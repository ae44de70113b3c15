"""From a command's words to the rolls that they ask for, with the speaker's macros and stats."""

import re
from collections.abc import Callable
from typing import NamedTuple

from ircbot.engine import Arguments, Refusal, excerpt, keyboard
from ircbot.referee import Call
from ircbot_plugins.rolls.notation import MAX_DICE, MAX_REPEATS, UnknownName, parse
from ircbot_plugins.rolls.scanner import DICE
from ircbot_plugins.rolls.tree import Expression

#: In one roll, counting those inside macros. That is what stops a macro that names itself.
MAX_NAMES = 12
_STARTS = rf"(?=(?:[0-9]+#)?{DICE})"
#: What parts one roll from the next.
_NEXT = re.compile(rf"[,;]\s*{_STARTS}|;\s*\W?r(?:oll)?\s+(?=[0-9({{]|{DICE})", re.IGNORECASE)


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
        comment, following = _comment_and_next(args)
        rolls.append(Asked(expression, comment))
        if not following:
            return rolls
        args.go_on_with(following)


def read_expression(call: Call, text: str, read: Callable[[str], Expression] = parse) -> Expression:
    for _ in range(MAX_NAMES + 1):
        try:
            return read(text)
        except UnknownName as unknown:
            before, after = text[: unknown.start], text[unknown.end :]
            name = keyboard(text[unknown.start : unknown.end]).lower()
            meaning = _macro(call, name, before, after) or _stat(call, name, unknown)
            text = before + meaning + after
    raise Refusal(f"A roll holds at most {MAX_NAMES} macros and stats. Does a macro name itself?")


def _comment_and_next(args: Arguments) -> tuple[str, str]:
    if not args:  # Though it may have marks that are no words, such as `!!!`.
        more = args.chained and re.match(rf"\s*{_STARTS}", keyboard(args.chained), re.IGNORECASE)
        return args.rest().strip(), args.chained if more else ""
    if re.match(rf",\s*{_STARTS}", keyboard(args.text), re.IGNORECASE):
        return "", f"{args.text[1:]};{args.chained}".removesuffix(";")
    words = args.comment()
    if found := _NEXT.search(keyboard(words)):
        return words[: found.start()].strip(), words[found.end() :]
    return words, ""


def _macro(call: Call, name: str, before: str, after: str) -> str:
    if not (body := call.macro(name)):
        return ""
    if call.is_command(body):
        word, _, body = body.partition(" ")
        if word.lower() not in ("r", "roll"):
            raise Refusal(f"Your macro {name} is no roll.")
    if not before.strip() and not after.strip():
        return body
    dice, comment = _without_comment(body)
    is_first = not before.strip() and not re.match(r"\s*[*/%x]", keyboard(after))
    label = f"[{comment}]" if re.fullmatch(r"[^][0-9]{1,40}", comment) else ""
    if comment and not label:
        raise Refusal(f"Your macro {name} ends in {excerpt(comment)}, so it cannot be added to.")
    return (dice if is_first else f"({dice})") + label


def _without_comment(body: str) -> tuple[str, str]:
    """Names are read as numbers here, since only the place where the notation ends is wanted."""
    text = body
    for _ in range(MAX_NAMES):
        try:
            rest = parse(text).rest
        except UnknownName as unknown:
            text = f"{text[: unknown.start]}1{text[unknown.end :]}"
        else:
            return body[: len(body) - len(rest)].rstrip(" ,.:?"), rest
    return body, ""


def _stat(call: Call, name: str, unknown: UnknownName) -> str:
    """As a number with a label."""
    try:
        found = call.stat(name)
    except Refusal as refusal:
        raise Refusal(f"{unknown} {refusal}") from None
    if not found:
        raise unknown
    return f"{found[1]}[{found[0]}]"
