"""Lines that are meant as commands, though they are not the prefix and a command's name."""

import re
from collections.abc import Callable
from functools import lru_cache

from ircbot.chat.router import Router
from ircbot.engine import DICE_START
from ircbot.engine.parsing.dice_text import has_dice, inlines
from ircbot.text import keyboard

_STARTS_WITH_DICE = re.compile(rf"(?:[0-9]+#)?[({{]?{DICE_START}", re.IGNORECASE)
_ASKS_TO_ROLL = re.compile(rf"roll\s+(?=\S*{DICE_START}|[0-9]+ [0-9]*d[0-9 ])", re.IGNORECASE)
#: As in `d20s are the best`.
_TALK_OF_DICE = re.compile(r"d[0-9]+'?s\b", re.IGNORECASE)
MACRO_NAME = re.compile("[a-z]+", re.IGNORECASE)


def in_usual_form(router: Router, text: str, own_nick: str, private: bool) -> str:
    """`!roll 2d6` for `!2d6` and for `MechaBot: roll 2d6`. "" for any other line."""
    by_name = after_nick(text, own_nick)
    if by_name is not None or private:
        line = router.bare(text if by_name is None else by_name)
    elif (prefixed := router.without_prefix(text)) is None:
        return ""
    else:
        line = prefixed
    if not router.knows(line) and router.knows(roll := bare_roll(line)):
        return router.prefix + roll
    return "" if by_name is None else router.prefix + line


def bare_roll(line: str) -> str:
    """The command for `2d6+3`, or "" if the line does not start with dice."""
    return f"roll {line}" if _STARTS_WITH_DICE.match(keyboard(line)) else ""


def roll_in_talk(talk: str, is_macro: Callable[[str], bool]) -> str:
    """The command for the rolls in a line of talk, or "". Talk can never chain another."""

    def is_a_roll(inline: str) -> bool:  # Anything else may be a link to a wiki.
        word, is_a_sum = MACRO_NAME.match(inline), re.search(r"\+\s*[0-9]", inline)
        is_roll = has_dice(inline) or is_a_sum or (word and is_macro(word[0].lower()))
        return bool(is_roll) and ";" not in inline

    if talk.startswith("> "):  # It quotes someone.
        return ""
    if rolls := [f"roll {one.text}" for one in inlines(talk) if is_a_roll(one.text)]:
        return "; ".join(rolls)
    text = keyboard(talk)
    if asks := _ASKS_TO_ROLL.match(text):
        return f"roll {text[asks.end() :].replace(';', ',')}"
    return "" if _TALK_OF_DICE.match(text) else bare_roll(text.replace(";", ","))


def after_nick(text: str, nick: str) -> str | None:
    """What follows `MechaBot:`, `MechaBot,` or `@MechaBot`. None for any other line."""
    called = _calling(nick).match(text)
    return text[called.end() :].strip() if called else None


@lru_cache(maxsize=1)
def _calling(nick: str) -> re.Pattern[str]:
    return re.compile(rf"@?{re.escape(nick)}[:,]|@{re.escape(nick)} ", re.IGNORECASE)
