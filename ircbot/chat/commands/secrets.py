"""Hiding and revealing sheets, and the GM's notes on them."""

from msgspec.structs import replace

from ircbot.chat.call import Call
from ircbot.chat.command import command
from ircbot.engine import Arguments, Misuse, Refusal, Sheet, Unit, by_name, keyboard, series
from ircbot.engine.kernel.mission_rules import waiting_units
from ircbot.engine.sheets.fields import MAX_TEXT


@command("hide NAME", group="Story", example="Swift", sets_up=True)
def hide(call: Call, args: Arguments) -> None:
    """Makes a sheet secret: to players it does not exist, and in a fight they get none of its
    figures. What a GM makes in private is secret from the start."""
    call.require_gm("hide a sheet")
    sheet, sheets = _read_sheet(call, args), call.table.sheets
    if sheet.secret:
        raise Refusal(f"{sheet.name} is secret already.")
    before = sheets.secrets
    sheets.write(replace(sheet, secret=True))
    hidden = (
        one for one in sheets.shelf.all(Sheet) if sheets.secrets.has(one) and not before.has(one)
    )
    call.reply_privately(f"Now secret: {series(dict.fromkeys([sheet.name, *by_name(hidden)]))}.")
    if units := _units_that_change(call):
        call.announce(f"{call.speaker.nick} hides the figures of {sheet.name}.", about=units)


@command("reveal NAME", group="Story", example="Swift", sets_up=True)
def reveal(call: Call, args: Arguments) -> None:
    """Lets players see a secret sheet, with its machine. Your notes on it stay yours."""
    call.require_gm("reveal a sheet")
    sheet, sheets = _read_sheet(call, args), call.table.sheets
    if not sheets.secrets.has(sheet):
        raise Refusal(f"{sheet.name} is no secret.")
    sheets.reveal(sheet)
    if sheets.secrets.has(sheet):
        raise Refusal(f"{sheet.name} is secret because its pilot is. Reveal the pilot.")
    told = f"{call.speaker.nick} reveals {sheet.name}: see !sheet {sheet.name}."
    call.table.announce(told, about=_units_that_change(call))


@command("gmnotes NAME[: TEXT | clear]", group="Story", example="Swift: owes Wren her life")
def gmnotes(call: Call, args: Arguments) -> None:
    """Shows or replaces the notes on a sheet that only a GM ever sees. Send it in private."""
    call.require_gm("keep notes on a sheet")
    name, colon, _ = keyboard(args.text).partition(":")
    sheet = _read_sheet(call, Arguments(args.text[: len(name)]))
    args.text = args.text[len(name) + 1 :].strip()
    if not colon:
        call.aside(f"{sheet.name}: {sheet.gm_notes or 'no notes.'}")
        return
    text = args.comment()
    if not text:
        raise Misuse('Give the notes, or "clear".')
    if len(text) > MAX_TEXT:
        raise Refusal(f"Notes on a sheet have at most {MAX_TEXT} characters.")
    call.table.sheets.write(replace(sheet, gm_notes="" if text.lower() == "clear" else text))
    call.reply_privately(f"Your notes on {sheet.name} are stored.")


def _read_sheet(call: Call, args: Arguments) -> Sheet:
    """A GM's slip is refused in private, so every secret can be suggested."""
    call.discretion.handled_secret = True
    sheets = call.sheets
    named: dict[str, Sheet] = {**by_name(sheets.shelf.all(Sheet)), **sheets.fighters()}
    return args.name(named, "sheet")


def _units_that_change(call: Call) -> list[Unit]:
    """Brings the units in the fight in line with their sheets."""
    units: list[Unit] = call.table.fight.state.units if call.fighting else []
    before = [unit.is_secret for unit in units]
    waiting = waiting_units(call.table.fight.state) if call.fighting else []
    call.table.sheets.mark_secret([*units, *waiting])
    return [unit for unit, was in zip(units, before, strict=True) if unit.is_secret != was]
