"""Growth for some fighters, and its place in their histories."""

from collections.abc import Iterable
from copy import deepcopy
from itertools import groupby

from ircbot.engine import FighterSheet
from ircbot.engine.kernel.awards import Reward, give
from ircbot.table.contents.things import Awarded
from ircbot.table.facts import Fact, Facts
from ircbot.table.sheets import TableSheets
from ircbot.table.transaction import Transaction
from ircbot.text import quoted


def give_award(
    transaction: Transaction,
    sheets: TableSheets,
    fighters: Iterable[FighterSheet],
    reward: Reward,
    heading: str,
) -> Facts:
    """Those who are secret have a fact of their own."""
    is_secret, reason = sheets.secrets.has, reward.reason and f", {quoted(reward.reason)}"
    text, session = reward.with_reason(), transaction.session_number
    for _, run in groupby(sorted(fighters, key=is_secret), is_secret):
        grown, remarks = deepcopy(list(run)), list[str]()
        for sheet in grown:
            remarks += give(reward, sheets.game.awards, sheet, sheets.unfiltered, transaction.dice)
            fighter = sheets.fighter_id(sheet)
            award_id = f"{fighter}{transaction.serial + 1}.{len(transaction.things)}"
            transaction.put(Awarded(id=award_id, fighter=fighter, text=text, session=session))
        sheets.write(*grown)
        kind = "awards" if grown[1:] else "award"
        yield Fact(kind, heading=heading, sheets=grown, reward=reward, reason=reason)
        yield Fact("advice", sheets=grown, lines=list(dict.fromkeys(remarks)))
