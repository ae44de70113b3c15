"""Sheets into and out of their stored form."""

import zlib
from collections.abc import Iterable
from typing import Any

import msgspec
from msgspec.structs import replace

from ircbot.engine.kernel.game import AnyGame
from ircbot.engine.refusal import Refusal
from ircbot.engine.sheets.fields import read_fields
from ircbot.engine.sheets.shelf import Kind, Rules, Sheet, Shelf
from ircbot.store import SheetKey, StoredSheet, StoreError, versions
from ircbot.text import fold

MAX_SHEET_BYTES = 16_000


def read_sheet(fields: object, kind: Kind[Any]) -> Sheet:
    """From what a person wrote."""
    sheet: Sheet = read_fields(fields, kind.type, kind.aliases)
    if len(msgspec.json.encode(sheet)) > MAX_SHEET_BYTES:
        raise Refusal(f"A sheet holds at most {MAX_SHEET_BYTES:,} bytes.")
    return sheet


def pack(game: AnyGame, sheet: Sheet, channel: str) -> StoredSheet:
    kind = game.kind_of(sheet)
    key = SheetKey(channel, game.id, kind.name, fold(sheet.name))
    return StoredSheet(key, versions.current(kind.upgrades), msgspec.json.encode(sheet).decode())


def unpack(game: AnyGame, stored: StoredSheet) -> Sheet:
    kind = next((kind for kind in game.kinds if kind.name == stored.key.kind), None)
    if kind is None:
        raise StoreError(f"A newer release stored a {stored.key.kind}. Upgrade mecha-ircbot.")
    sheet: Sheet = versions.decode(stored.body, kind.type, stored.version, kind.upgrades)
    return sheet


def shelve(game: AnyGame, stored: Iterable[StoredSheet], channel: str, rules: Rules) -> Shelf:
    """What a channel sees: the library, and over it the channel's own sheets.

    They are in order of kind and name, so a sheet's place does not tell what it covers.
    """
    seen = (one for one in stored if one.key.game == game.id and one.key.channel in ("", channel))
    in_order = sorted(seen, key=lambda one: (one.key.kind, one.key.folded_name, one.key.channel))
    return Shelf((unpack(game, one) for one in in_order), game.rules(rules))


def machine_digest(game: AnyGame, fighter: Sheet, shelf: Shelf) -> int:
    """What the first release stored with lasting damage, to tell if the machine had changed."""
    sheets = game.kind_of(fighter).needs(fighter, shelf) or [fighter]
    plain = (replace(sheet, secret=False, gm_notes="") for sheet in sheets)
    machine = [game.kind_of(sheet).machine(sheet) for sheet in plain]
    return zlib.crc32(msgspec.json.encode(machine, order="sorted"))
