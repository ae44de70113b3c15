"""Sheets into and out of their stored form."""

from collections.abc import Callable, Iterable
from operator import itemgetter
from typing import Any

import msgspec

from ircbot.engine import Kind, Refusal, Rules, Sheet, Shelf, read_fields
from ircbot.engine.kernel.game import AnyGame
from ircbot.store import StoredThing, StoreError, ThingKey, versions
from ircbot.text import fold

MAX_SHEET_BYTES = 16_000


def read_sheet(fields: object, kind: Kind[Any]) -> Sheet:
    """From what a person wrote."""
    sheet: Sheet = read_fields(fields, kind.form, kind.aliases)
    if len(msgspec.json.encode(sheet)) > MAX_SHEET_BYTES:
        raise Refusal(f"A sheet holds at most {MAX_SHEET_BYTES:,} bytes.")
    return sheet


def pack(game: AnyGame, sheet: Sheet, channel: str, sheet_id: str = "") -> StoredThing:
    kind = game.kind_of(sheet)
    key = ThingKey(channel, game.id, kind.name, sheet_id or fold(sheet.name))
    return StoredThing(key, versions.current(kind.upgrades), msgspec.json.encode(sheet).decode())


def unpack(game: AnyGame, stored: StoredThing) -> Sheet:
    kind = next((kind for kind in game.kinds if kind.name == stored.key.kind), None)
    if kind is None:
        raise StoreError(f"A newer release stored a {stored.key.kind}. Upgrade mecha-ircbot.")
    sheet: Sheet = versions.decode(stored.body, kind.type, stored.version, kind.upgrades)
    return sheet


def shelve(
    game: AnyGame,
    stored: Iterable[StoredThing],
    channel: str,
    rules: Rules,
    checkpoint: Callable[[], None] = lambda: None,
) -> Shelf:
    """What a channel sees: the library, and over it the channel's own sheets.

    They are in order of kind and name, so a sheet's place does not tell what it covers.
    """
    seen = (one for one in stored if one.key.game == game.id and one.key.channel in ("", channel))
    by_id = {one.key[2:]: one for one in sorted(seen, key=lambda one: one.key.channel)}
    shelf, in_order = Shelf((), game.rules(rules)), []
    for one in by_id.values():
        checkpoint()
        sheet = unpack(game, one)
        in_order.append(((one.key.kind, fold(sheet.name), one.key.channel), sheet, one.key.id))
    for _, sheet, sheet_id in sorted(in_order, key=itemgetter(0)):
        shelf.put(sheet, sheet_id)
    return shelf
