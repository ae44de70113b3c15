"""Lines that are meant as commands, though they are not the prefix and a command's name."""

import re
from functools import lru_cache

from ircbot.chat.router import Router
from ircbot.text import keyboard

_DICE = r"[0-9]*d(?:[0-9]+|%|f\b)"
_STARTS_WITH_DICE = re.compile(rf"(?:[0-9]+#)?[({{]?{_DICE}", re.IGNORECASE)
_ASKS_TO_ROLL = re.compile(rf"roll\s+(?=\S*{_DICE}|[0-9]+ [0-9]*d[0-9 ])", re.IGNORECASE)
#: Without dice it may be a link to a wiki.
_INLINE = re.compile(rf"\[\[((?=[^][;]*\b{_DICE})[^][;]{{1,200}})\]\]", re.IGNORECASE)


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


def roll_in_talk(talk: str) -> str:
    """The command for the rolls in a line of talk, or "". Talk can never chain another."""
    text = keyboard(talk)
    if "[[" in text and (inline := _INLINE.findall(text)):
        return "; ".join(f"roll {expression.strip()}" for expression in inline)
    if asks := _ASKS_TO_ROLL.match(text):
        return f"roll {text[asks.end() :].replace(';', ',')}"
    return bare_roll(text.replace(";", ","))


def after_nick(text: str, nick: str) -> str | None:
    """What follows `MechaBot:`, `MechaBot,` or `@MechaBot`. None for any other line."""
    called = _calling(nick).match(text)
    return text[called.end() :].strip() if called else None


@lru_cache(maxsize=1)
def _calling(nick: str) -> re.Pattern[str]:
    return re.compile(rf"@?{re.escape(nick)}[:,]|@{re.escape(nick)} ", re.IGNORECASE)
