"""`!award`, by which pilots grow."""

import re

from ircbot.chat.call import Call
from ircbot.chat.command import command
from ircbot.engine import Arguments, Misuse, Refusal, fold, keyboard, series
from ircbot.engine.kernel.awards import read_prize
from ircbot.table.contents.awarding import award_all

MAX_REASON = 100
_AMOUNT = re.compile(r"(?<=\s)[+-]?[0-9]+\s+[^\W\d]")


@command("award NAME, NAME|all N WHAT[, REASON]", group="Story", example="Wren 10 mbp, for the dam")
def award(call: Call, args: Arguments) -> None:
    """Gives growth, in the game's own terms, to some pilots or to all who have a seat. Alone, it
    lists what this game has to give."""
    awards = call.require_game().awards
    if not args:
        call.reply(
            f"A GM can award {series(one.many for one in awards) or 'nothing in this game'}."
        )
        return
    call.require_gm("give awards")
    if not (amount := _AMOUNT.search(keyboard(args.text))):
        raise Misuse("Give a name, a number and what it is of.")
    names, args.text = Arguments(args.text[: amount.start()]).items(), args.text[amount.start() :]
    prize = read_prize(args.rest(), awards)
    if len(prize.reason) > MAX_REASON:
        raise Refusal(f"A reason has at most {MAX_REASON} characters.")
    if list(map(fold, names)) in (["all"], ["everyone"]):
        fighters = call.table.sheets.party()
    else:
        fighters = list({one.name: one for one in map(call.sheets.fighter, names)}.values())
    sheets = call.table.sheets
    known = [one for one in fighters if not sheets.secrets.has(one)]
    if secret := [one for one in fighters if one not in known]:
        call.reply_privately(f"An award {award_all(sheets, secret, prize)}")
    if known:
        call.table.announce(f"An award {award_all(sheets, known, prize)}")
