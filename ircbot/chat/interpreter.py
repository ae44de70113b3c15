"""From what someone typed to the commands that they meant."""

import re
from typing import Literal

from ircbot.chat.call import Call
from ircbot.chat.chain import Chain
from ircbot.chat.loose_lines import MACRO_NAME
from ircbot.chat.router import Router, first_word
from ircbot.engine.refusal import Refusal
from ircbot.text import excerpt, keyboard

MAX_INPUT = 1000
_BARE_NUMBERS = re.compile(r"[0-9]{1,3}(?:[ ,]+[0-9]{1,3})*[.!]?")


#: What a line seems to be. Talk needs no reply, and "unknown" may get none. Orders count as such
#: only from someone in a fight, and "mixed" is a line that has other commands too.
Weight = Literal["talk", "unknown", "command", "mixed", "orders"]


def weigh(router: Router, text: str, fight_of: str | None) -> Weight:
    """For a line that is no talk. `fight_of` is the game, if the speaker is in a fight."""
    line = router.bare(text)
    if not router.knows(line):
        # It may be the number or the name of an option.
        return "unknown" if fight_of is None else "orders" if is_numbers(line) else "mixed"
    if fight_of is None:
        return "command"
    parts = filter(None, (part.strip() for part in keyboard(line).split(";")))
    orders = [router.is_order(router.bare(part), fight_of) for part in parts]
    return "orders" if all(orders) else "mixed" if any(orders) else "command"


def obey(router: Router, text: str, after_prefix: str | None, call: Call) -> None:
    known = after_prefix is not None and router.knows(after_prefix)
    line = after_prefix if known else _line_meant(router, call, text, after_prefix)
    if not line:
        return
    if len(line) > MAX_INPUT:
        raise Refusal(f"A line holds at most {MAX_INPUT} characters.")
    Chain(router, call, line).run()
    if call.private and call.table.opened_fight:
        call.table.play_on()
        call.reply("" if call.table.speech.has_told(call.speaker.nick) else "Noted.")


def obey_by_name(router: Router, text: str, after_prefix: str | None, call: Call) -> None:
    """For a line that called us by our nick. A notice gets no answer from another bot."""
    obey(router, text, after_prefix, call)
    live = call.table.opened_fight
    if not call.table.speech.replies and not (live and live.acting):
        call.table.speech.notify(call.speaker.nick, "I take commands. Try !roll 2d6, or !help.")


def is_numbers(text: str) -> bool:
    return text[:1].isdigit() and bool(_BARE_NUMBERS.fullmatch(keyboard(text)))


def _line_meant(router: Router, call: Call, text: str, after_prefix: str | None) -> str | None:
    """For text that is not the prefix and a command."""
    typed = text if after_prefix is None else after_prefix
    if (line := _shorthand(router, call, typed)) and router.knows(line):
        return line
    if after_prefix is None and not call.private:
        return None
    if router.knows(typed):
        return typed
    if (macro := MACRO_NAME.match(keyboard(typed))) and call.macro(macro[0].lower()):
        return f"{macro[0]} {typed[macro.end() :]}"
    _correct_guess(router, call, typed)
    if after_prefix is None:
        return None
    if hint := router.suggestion(typed, call.table.transaction.game_id):
        raise Refusal(hint)
    if (word := first_word(typed)[0]) and _has_seat(call):
        raise Refusal(f"There is no command {excerpt(word)}. !help commands lists them.")
    return None


def _has_seat(call: Call) -> bool:
    """Others may be talking to another bot, but a player would take silence for acceptance."""
    return bool(call.table.transaction.game_id) and call.me in call.campaign.players()


def _shorthand(router: Router, call: Call, text: str) -> str | None:
    if not (game := call.table.transaction.game_id):
        return None
    plugins = (p for p in (router.own, *router.plugins) if p.game_id in ("", game))
    lines = (plugin.shorthand(call, text) for plugin in plugins if plugin.shorthand)
    return next(filter(None, lines), None)


def _correct_guess(router: Router, call: Call, text: str) -> None:
    """Silence would tell a player that it was accepted. Others may be talking to another bot."""
    game = call.table.transaction.game_id
    if game and (meant := router.guessed(text, game)) and call.fighting and call.acting.own():
        raise Refusal(f"Did you mean !{meant}?")
