"""What each fighter has done at this table: fights, kills and awards."""

from itertools import takewhile
from typing import Any, NamedTuple

from ircbot.store import Deed
from ircbot.table.contents.transaction import Transaction
from ircbot.text import fold, plural

_AWARDS_SHOWN = 4


class History(NamedTuple):
    fights: list[Deed]
    awards: list[Deed]

    def sentences(self) -> list[str]:
        won = sum(fight.kind == "won" for fight in self.fights)
        kills = plural(sum(fight.kills for fight in self.fights), "kill")
        latest = [award.text for award in self.awards[-_AWARDS_SHOWN:]]
        which = (
            f"The latest of {len(self.awards)} awards" if self.awards[_AWARDS_SHOWN:] else "Awards"
        )
        return [
            f"History: {plural(len(self.fights), 'fight')}, {won} won, {kills}."
            if self.fights
            else "",
            f"{which}: {'; '.join(latest)}." if latest else "",
        ]


def history_of(transaction: Transaction, name: str) -> History:
    """A fight that was amended counts as it ended last."""
    game, folded = transaction.require_game().id, fold(name)
    deeds = transaction.store.memory.deeds(transaction.channel, game, folded)
    deeds += (
        one for one in transaction.change.deeds if (one.game, one.folded_name) == (game, folded)
    )
    own = list(takewhile(lambda deed: deed.kind != "deleted", reversed(deeds)))[::-1]
    fights = {deed.fight: deed for deed in own if deed.fight}
    return History(list(fights.values()), [deed for deed in own if deed.kind == "award"])


def add_deed(transaction: Transaction, name: str, **facts: Any) -> None:
    """`facts` are fields of the `Deed`."""
    game, serial = transaction.require_game().id, transaction.serial + 1
    transaction.change.deeds.append(
        Deed(channel=transaction.channel, game=game, folded_name=fold(name), serial=serial, **facts)
    )
    transaction.is_a_step = True
