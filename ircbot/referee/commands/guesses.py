"""Words that players guess for an order. Silence would tell them that it had been accepted."""

from ircbot.engine.parsing.names import by_name
from ircbot.engine.refusal import Refusal
from ircbot.referee.commands.call import Call
from ircbot.referee.commands.router import Router, first_word

_GUESSES = {
    "attack": ("shoot", "fire", "hit", "strike", "atk", "swing", "stab", "slash"),
    "pass": ("skip", "wait", "done"),
    "defend": ("dodge", "block", "parry", "guard"),
    "open": ("retreat", "flee", "run", "away"),
    "close": ("approach", "advance", "toward"),
    "cast": ("use", "spirit", "seishin"),
    "yield": ("forfeit",),
    "pick": ("yes", "no"),
}
_MEANT = {guess: order for order, guesses in _GUESSES.items() for guess in guesses}


def correct_guess(router: Router, call: Call, text: str) -> None:
    """Only for someone in the fight, since other bots may have these commands."""
    if router.knows(text):
        return
    # A phone puts a space after the prefix.
    word = first_word(text.strip())[0]
    meant = word if router.knows(word) else _MEANT.get(word)
    if not meant or not call.fighting or not call.acting.own():
        return
    if meant in by_name(router.commands(call.table.transaction.game_id)):
        raise Refusal(f"Did you mean !{meant}?")
