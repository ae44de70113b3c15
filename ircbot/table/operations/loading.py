"""Sheets that come from a file, by the prep page or the command line."""

import re
import zlib
from collections.abc import Callable, Collection

from msgspec.structs import replace

from ircbot.engine import FighterSheet, Sheet, plural, series
from ircbot.engine.kernel.mission_sheet import as_written
from ircbot.engine.workshop.ledger import remarks_on
from ircbot.sheets import merging
from ircbot.sheets.differences import differences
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
    newer = [one.sheet.name for one in given if merging.has_changed_since(one, shelf)]
    rebased = [merging.rebased(one, shelf, sheets.versions(one.sheet)) for one in edited]
    checked = merging.checked(game, [one for one, _ in rebased], shelf)
    changes, losses = [], list[str]()
    for new, (_, clashes) in zip(checked, rebased, strict=True):
        old = merging.stored_one(new, shelf)
        if old and new.sheet != old:
            losses += filter(None, [_loss(actor, sheets, old, new.sheet, clashes)])
        # The admin may give a channel its own copy of the library's sheet.
        if new.sheet != old or (actor.me == ADMIN and not sheets.is_the_channels(new.sheet)):
            changes.append((old, new._replace(channel=actor.channel)))
    if losses and agreed is not None and WouldLose(losses).agreement not in agreed:
        raise WouldLose(losses)
    was_secret = sheets.secrets.has
    for _, new in changes:
        sheets.drop_original(new.sheet)
    sheets.write(*(new.sheet for _, new in changes))
    if actor.me != ADMIN and any(old is None for old, _ in changes):
        sheets.check_room()
    for old, new in changes:
        yield _stored(sheets, old, new, was_secret)
    marks = [line for _, new in changes for line in remarks_on(game, new.sheet, shelf)]
    yield Fact(
        "described" if changes else "loaded_nothing", "aside", lines=marks, channel=actor.channel
    )
    if newer:
        yield Fact("changed_since", "aside", names=newer)
    if actor.table.state.game == game.id:
        yield from _news(actor, [(old, new.sheet) for old, new in changes], was_secret)


def as_if(told: str) -> str:
    """What `load` tells its actor, for a trial."""
    return re.sub("^Stored", "Would store", re.sub("^Replaced", "Would replace", told))


@operation(Who.GM, "remove sheets", private=True)
def remove(actor: Actor, doomed: list[Placed]) -> Facts:
    for game, sheet, *_ in sorted(doomed, key=merging.check_order, reverse=True):
        if actor.table.state.game == game.id:
            yield Fact("deletes", sheet=sheet)
        actor.table.sheets_of(game).delete(sheet)


def _stored(
    sheets: TableSheets, old: Sheet | None, new: Placed, was_secret: Callable[[Sheet], bool]
) -> Fact:
    is_secret = sheets.secrets.has(new.sheet)
    seen = "is_secret" if is_secret else "is_revealed" if old and was_secret(old) else "is_public"
    shelf = sheets.unfiltered
    changes = differences(as_written(old, shelf), as_written(new.sheet, shelf)) if old else []
    kind = "replaced" if changes else "stored"
    return Fact(kind, "aside", label=new.label, seen=Fact(seen), changes=changes)


def _loss(
    actor: Actor, sheets: TableSheets, old: Sheet, new: Sheet, clashes: list[str] | None
) -> str:
    """With no clashes to go by, the file's author may never have seen the stored sheet."""
    if clashes is not None:
        fields = series(name.replace("_", " ") for name in clashes)
        return fields and f"{old.name}'s {fields} changed here after the file was downloaded."
    if replace(new, secret=old.secret, gm_notes=old.gm_notes) == old:
        return ""
    stakes, built = [], sheets.game.kind_of(old).built
    if players := sorted(map(actor.table.members.last_nick, sheets.players_of(old) - {actor.me})):
        stakes.append(f"is played by {series(players)}")
    if isinstance(old, FighterSheet) and (awards := sheets.history(old)[1]):
        stakes.append(f"has {plural(len(awards), 'award')}")
    if sheets.is_the_channels(old) and built(old) not in ("", built(new)):
        stakes.append(f"would lose {built(old)}")
    return f"This would replace {old.name}, who {series(stakes)}." if stakes else ""


def _news(
    actor: Actor, changes: list[tuple[Sheet | None, Sheet]], was_secret: Callable[[Sheet], bool]
) -> Facts:
    """As chat would tell it: nothing of a secret, and nothing of the GM's notes."""
    is_secret, news = actor.table.sheets.secrets.has, dict[str, list[Sheet]]()
    for old, new in changes:
        kind = "makes" if not old else "reveals" if was_secret(old) else "changes"
        only_notes = old and kind == "changes" and replace(new, gm_notes=old.gm_notes) == old
        if not is_secret(new) and not only_notes:
            news.setdefault(kind, []).append(new)
    yield from (Fact(kind, sheets=told) for kind, told in news.items())
    if any(old and was_secret(old) != is_secret(new) for old, new in changes):
        hidden = [unit for unit in units_that_change(actor) if unit.is_secret]
        if hidden:
            yield Fact("figures_hidden", units=hidden)
