"""Making, copying, changing and deleting sheets of any kind, with no file."""

from typing import Any

import msgspec

from ircbot.chat.call import Call
from ircbot.chat.command import command
from ircbot.engine import Arguments, Kind, Misuse, Refusal, Sheet, by_name, exact, find, read_fields
from ircbot.engine.parsing.names import valid_name
from ircbot.engine.sheets.changes import Fields, change_fields
from ircbot.sheets.library import MAX_SHEET_BYTES


@command(
    "make KIND NAME: FIELD VALUE, FIELD VALUE",
    group="Story",
    example="part Harpoon: type weapon, mbp 7, weapon kind ranged, weapon ranges short/medium",
)
def make(call: Call, args: Arguments) -> None:
    """Makes a sheet of any kind, from the fields that its file would have. See !help edit."""
    call.require_gm("make a sheet that way")
    changes = Arguments(args.split_off(":")).items()
    kind = find(args.word(), by_name(call.require_game().kinds), "kind of sheet")
    _store_new(call, kind, {"name": valid_name(args.rest())}, changes)


@command("copy [KIND] NAME as NAME[: FIELD VALUE, ...]", group="Story", example="Rifle as Carbine")
def copy(call: Call, args: Arguments) -> None:
    """Makes a new sheet from a stored one, or from a part of the catalogue."""
    call.require_gm("copy a sheet")
    changes, name = Arguments(args.split_off(":")).items(), args.split_off(" as ")
    if not name:
        raise Misuse('Give a sheet, "as" and the new name.')
    original = _read_sheet(call, args, with_stock=True)
    fields = _fields_of(original) | {"name": valid_name(name)}
    fields.pop("player", None)
    _store_new(call, call.require_game().kind_of(original), fields, changes)


@command("edit [KIND] NAME: FIELD VALUE, FIELD VALUE", group="Story", example="Grunt: body 7")
def edit(call: Call, args: Arguments) -> None:
    """Changes a sheet's fields. An entry goes by its name, as in: weapon gun damage 300. A list
    takes a/b, add a or drop a. The value "none" clears a field or removes an entry. With no colon,
    it lists the fields."""
    call.require_gm("change a sheet that way")
    changes = Arguments(args.split_off(":")).items()
    old = _read_sheet(call, args, with_stock=True)
    kind = call.require_game().kind_of(old)
    if not changes:
        names = (field.encode_name.replace("_", " ") for field in msgspec.structs.fields(old))
        call.aside(f"The fields of a {kind.name}: {', '.join(names)}.")
        return
    sheet = _changed(kind, _fields_of(old), changes)
    if (sheet.name, sheet.secret) != (old.name, old.secret):
        raise Refusal("For another name, use !copy. For a secret, use !hide or !reveal.")
    call.sheets.edit(sheet)
    _show(call, kind, sheet, "changes")


@command("delete [KIND] NAME", group="Story", example="Spare")
def delete(call: Call, args: Arguments) -> None:
    """Deletes one of this channel's sheets, by its full name: your own, or for the GM any. A pilot
    loses their awards and history, though not their damage. The GM can !undo it."""
    sheet = _read_sheet(call, args, in_full=True)
    is_known = not call.sheets.is_secret(sheet)
    call.sheets.delete(sheet)
    restored = " The library's takes its place." if call.table.sheets.in_library(sheet) else ""
    told = f"{call.speaker.nick} deletes {sheet.name}.{restored}"
    if is_known:
        call.table.announce(told)
    else:
        call.reply_privately(told)


def _read_sheet(
    call: Call, args: Arguments, *, with_stock: bool = False, in_full: bool = False
) -> Sheet:
    """Of two with one name it is the fighter, unless a kind is given."""
    game, sheets = call.require_game(), call.sheets
    if not args:
        raise Misuse("Name a sheet.")
    stock = [one for kind in game.kinds for one in kind.stock()] if with_stock else []
    known: list[Sheet] = [*stock, *sheets.shelf.all(Sheet), *sheets.fighters().values()]
    kinds = by_name(game.kinds)
    if exact(args.text, by_name(known)) is None and (kind := args.accept(*kinds)):
        known = [one for one in known if isinstance(one, kinds[kind].type)]
    named = by_name(known)
    sheet = find(text := args.rest(), named, "sheet")
    if in_full and exact(text, named) is None:
        raise Refusal(f"Give the name in full: {sheet.name}.")
    sheets.handle(sheet)
    return sheet


def _fields_of(sheet: Sheet) -> Fields:
    fields: Fields = msgspec.json.decode(msgspec.json.encode(sheet))
    return fields


def _changed(kind: Kind[Any], fields: Fields, changes: list[str]) -> Sheet:
    for change in changes:
        change_fields(fields, kind, change)
    sheet: Sheet = read_fields(fields, kind.type, kind.aliases)
    if len(msgspec.json.encode(sheet)) > MAX_SHEET_BYTES:
        raise Refusal(f"A sheet holds at most {MAX_SHEET_BYTES:,} bytes.")
    return sheet


def _store_new(call: Call, kind: Kind[Any], fields: Fields, changes: list[str]) -> None:
    sheet = _changed(kind, fields, changes)
    if old := call.table.sheets.shelf.get(kind.type, sheet.name):
        call.sheets.handle(old)
        raise Refusal(f"There is a {kind.name} {old.name} already. See !help edit.")
    call.sheets.create(sheet)
    _show(call, kind, sheet, "makes")


def _show(call: Call, kind: Kind[Any], sheet: Sheet, deed: str) -> None:
    call.announce(f"{call.speaker.nick} {deed} {sheet.name}.")
    call.reply(*kind.describe(sheet, call.sheets.shelf))
