"""Sheets that come from a file, by the prep page or the command line."""

import re
import zlib
from collections.abc import Callable, Collection

from msgspec.structs import replace

from ircbot.engine import FighterSheet, Sheet, plural, series
from ircbot.sheets import merging
from ircbot.sheets.files import BadSheets, Placed
from ircbot.table.actor import ADMIN, Actor, Who
from ircbot.table.facts import Fact, Facts
from ircbot.table.operation import operation
from ircbot.table.operations.secrets import units_that_change
from ircbot.table.sheets import TableSheets


class WouldLose(BadSheets):
    """A question. The same files with its `agreement` are loaded, unless there is more to lose."""

    def __init__(self, losses: list[str]) -> None:
        super().__init__(losses)
        self.agreement = str(zlib.crc32(str(self).encode()))


@operation(Who.GM, "load sheets", private=True)
def load(actor: Actor, given: list[Placed], agreed: Collection[str] | None) -> Facts:
    """They are all of one game, which need not be the one that is being played.

    `agreed` has the agreement of each question that has been answered, or is None to ask none.
    """
    sheets = actor.table.sheets_of(given[0].game)
    game, shelf = sheets.game, sheets.unfiltered
    edited = [one for one in given if merging.digest(one.sheet) != one.downloaded]
    rebased = [merging.rebased(one, shelf, sheets.versions(one.sheet)) for one in edited]
    changes, losses = [], list[str]()
    for new, (_, clashes) in zip(
        merging.checked(game, [one for one, _ in rebased], shelf), rebased, strict=True
    ):
        old = merging.stored_one(new, shelf)
        # The admin may give a channel its own copy of the library's sheet.
        if new.sheet != old or (actor.me == ADMIN and not sheets.is_the_channels(new.sheet)):
            changes.append((old, new))
            losses += (
                _losses(actor, sheets, old, new.sheet, clashes) if old and new.sheet != old else ()
            )
    if losses and agreed is not None and WouldLose(losses).agreement not in agreed:
        raise WouldLose(losses)
    was_secret = sheets.secrets.has
    for _, new in changes:
        sheets.drop_original(new.sheet)
    sheets.write(*(new.sheet for _, new in changes))
    if actor.me != ADMIN and any(old is None for old, _ in changes):
        sheets.check_room()
    for old, new in changes:
        yield Fact(
            "replaced" if old else "stored",
            "aside",
            label=new._replace(channel=actor.channel).label,
        )
    marks = [game.over_budget(new.sheet, shelf) for _, new in changes]
    yield Fact("described" if changes else "loaded_nothing", "aside", lines=marks)
    if actor.table.state.game == game.id:
        yield from _news(actor, [(old, new.sheet) for old, new in changes], was_secret)


def as_if(told: str) -> str:
    """What `load` tells its actor, for a trial."""
    return re.sub("^Stored", "Would store", re.sub("^Replaced", "Would replace", told))


@operation(Who.GM, "remove sheets", private=True)
def remove(actor: Actor, doomed: list[Placed]) -> Facts:
    for game, sheet, *_ in doomed:
        if actor.table.state.game == game.id:
            yield Fact("deletes", sheet=sheet)
        actor.table.sheets_of(game).delete(sheet)


def _losses(
    actor: Actor, sheets: TableSheets, old: Sheet, new: Sheet, clashes: list[str] | None
) -> list[str]:
    """With no clashes to go by, the file's author may never have seen the stored sheet."""
    if clashes is not None:
        fields = series(name.replace("_", " ") for name in clashes)
        return [f"{old.name}'s {fields} changed here after the file was downloaded."] * bool(
            clashes
        )
    if replace(new, secret=old.secret, gm_notes=old.gm_notes) == old:
        return []
    built, awards = (
        sheets.game.kind_of(old).built,
        len(sheets.history(old)[1]) if isinstance(old, FighterSheet) else 0,
    )
    players = sorted(map(actor.table.members.last_nick, sheets.players_of(old)))
    is_rebuilt = sheets.is_the_channels(old) and built(old) != built(new)
    stakes = (
        players and f"is played by {series(players)}",
        awards and f"has {plural(awards, 'award')}",
        is_rebuilt and built(old) and f"would lose {built(old)}",
    )
    stake = series(one for one in stakes if isinstance(one, str) and one)
    return [f"This would replace {old.name}, who {stake}."] * bool(stake)


def _news(
    actor: Actor, changes: list[tuple[Sheet | None, Sheet]], was_secret: Callable[[Sheet], bool]
) -> Facts:
    """As chat would tell it: nothing of a secret, and nothing of the GM's notes."""
    is_secret, news = actor.table.sheets.secrets.has, dict[str, list[Sheet]]()
    for old, new in changes:
        if not is_secret(new) and (
            not old or was_secret(old) or replace(new, gm_notes=old.gm_notes) != old
        ):
            news.setdefault(
                "makes" if not old else "reveals" if was_secret(old) else "changes", []
            ).append(new)
    yield from (Fact(kind, sheets=told) for kind, told in news.items())
    if any(old and was_secret(old) != is_secret(new) for old, new in changes):
        hidden = [unit for unit in units_that_change(actor) if unit.is_secret]
        yield from [Fact("figures_hidden", units=hidden)] if hidden else ()
