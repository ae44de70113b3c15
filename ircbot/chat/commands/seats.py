"""Who plays what, and who is the GM."""

from ircbot.chat.call import Call
from ircbot.chat.command import command
from ircbot.chat.commands.groups import read_seat, seat_names, standing
from ircbot.engine import Arguments, FighterSheet, Misuse, Refusal, find, fold, series
from ircbot.store import PrepPass
from ircbot.table.fights import absence


@command("play NAME", group="Table", example="Wren", sets_up=True)
def play(call: Call, args: Arguments) -> None:
    """Takes a pilot from the !roster, in place of any that you had."""
    if not args:
        raise Misuse("Name one from the !roster.")
    sheet = call.sheets.fighter(args.rest())
    if call.campaign.seat(sheet.name).person != call.me and not call.is_gm:
        _check_free(call, sheet)
    if sheet.player and not call.sheets.owner(sheet) and not call.is_gm:
        call.sheets.give(sheet, call.me)
    fighting = {unit.name for unit in standing(call)}
    left = [held.name for held in call.sheets.held() if held.name not in (sheet.name, *fighting)]
    for name in left:
        call.campaign.vacate(name)
    _sit(call, sheet.name, call.me)
    known = _known_to_all(call, left)
    leaving = f", and leaves {series(known)}" if known else ""
    units = [unit for unit in standing(call) if unit.name == sheet.name]
    call.announce(f"{call.speaker.nick} plays {sheet.name}{leaving}.", about=units)


@command("leave", group="Table")
def leave(call: Call, args: Arguments) -> None:
    """Gives up your seat. In a fight, the autopilot takes over."""
    held = (sheet.name for sheet in call.sheets.held())
    names = [
        name
        for name in dict.fromkeys([*seat_names(call), *held])
        if call.campaign.seat(name).person == call.me
    ]
    if not names:
        raise Refusal("You have no seat here.")
    for name in names:
        call.campaign.vacate(name)
    absence.hold_for_the_gm(call.table, call.me)
    if known := _known_to_all(call, names):
        call.table.announce(f"{call.speaker.nick} leaves {series(known)}.")
    if unknown := [name for name in names if name not in known]:
        call.reply_privately(f"You leave {series(unknown)}.")


@command("seat NAME NICK|nobody", group="GM", example="Wren Bo", sets_up=True)
def seat(call: Call, args: Arguments) -> None:
    """Hands a unit to someone in the channel, even in mid-fight."""
    call.require_gm("hand over a seat")
    nick = args.last_word()
    args.accept_last("to")
    if not args:
        raise Misuse("Name the unit, then the nick.")
    name, units = read_seat(call, args)
    if fold(nick) == "nobody":
        call.campaign.vacate(name)
        call.announce(f"Nobody plays {name} now.", about=units)
        return
    person = call.person_at(nick)
    if (sheet := call.sheets.fighters().get(name)) and (sheet.player or call.sheets.owner(sheet)):
        needs = call.require_game().fighter.needs(sheet, call.sheets.shelf)
        for owned in (sheet, *filter(call.sheets.owner, needs)):
            call.sheets.give(owned, person)
    _sit(call, name, person)
    call.announce(f"{call.nick_of(person)} plays {name}, by the GM's word.", about=units)
    if call.discretion.handled_secret and not units and person != call.me:
        call.whisper(person, f"You play {name}, in secret. See it with: !sheet")


@command("auto [NAME] [on|off]", group="Table", example="Grunt off", sets_up=True)
def auto(call: Call, args: Arguments) -> None:
    """Hands your unit to the autopilot, or takes it back. The GM can do so for any unit, and
    gives the orders for one that is off autopilot and has no player."""
    on = args.accept_last("on", "off") != "off"
    campaign = call.campaign
    name, units = read_seat(call, args if args else Arguments(call.sheets.fighter("").name))
    holder = campaign.seat(name).person
    if holder != call.me:
        call.require_gm(f"do that for {name}")
    copies = [unit for unit in units if unit.copy and unit.sheet == name]
    if call.is_gm and holder != call.me:
        campaign.change_seat(name, gm_runs_copies=not on)
        for unit in copies:
            campaign.change_seat(unit.name, autopilot=None)
    campaign.change_seat(name, autopilot=None if holder and not on else on)
    absence.hold_for_the_gm(call.table, call.me)
    runner = "The autopilot" if on else call.nick_of(holder or call.table.state.gms[0])
    call.announce(f"{runner} runs {name}.", about=units)


@command("gm [NICK | add NICK | remove NICK]", group="GM", example="add Bo")
def gm(call: Call, args: Arguments) -> str | None:
    """Names the GM, hands over the chair, or adds or removes a co-GM. A channel operator or an
    admin can replace a GM who is absent."""
    call.require_game()
    gms = call.table.state.gms
    if not args:
        return _gms(call)
    change, before = args.accept("add", "remove"), list(gms)
    if not args:
        raise Misuse("Give a nick.")
    if change:
        call.require_gm("choose co-GMs")
    nick = args.word()
    if change == "remove":
        helpers = {call.table.members.last_nick(person): person for person in gms[1:]}
        gms.remove(find(nick, helpers, "co-GM"))
    elif change == "add":
        gms[:] = dict.fromkeys([*gms, call.person_at(nick)])
    else:
        _check_may_replace(call)
        gms[:] = dict.fromkeys([call.person_at(nick), *gms[1:]])
    ended = (PrepPass(call.channel, person) for person in before if person not in gms)
    call.table.transaction.change.prep_passes += ended
    if call.fighting:
        call.table.fight.ask_again = True
    call.announce(_gms(call))
    return None


def _known_to_all(call: Call, names: list[str]) -> list[str]:
    sheets = call.table.sheets
    secret = {name for name, sheet in sheets.fighters().items() if sheets.secrets.has(sheet)}
    secret -= {unit.name for unit in standing(call)}
    return [name for name in names if name not in secret]


def _sit(call: Call, name: str, person: str) -> None:
    call.campaign.sit(name, person)
    if any(unit.name == name for unit in standing(call)):
        call.table.fight.ask_again = True


def _check_free(call: Call, sheet: FighterSheet) -> None:
    owner = call.sheets.owner(sheet)
    speaker, same = call.speaker, call.table.services.network.fold
    if holder := call.campaign.seat(sheet.name).person:
        reason = f"{call.nick_of(holder)} plays {sheet.name}"
    elif any(unit.name == sheet.name for unit in standing(call)):
        reason = f"{sheet.name} is in the fight"
    elif owner and owner not in (call.me, *call.table.state.gms):
        reason = f"{sheet.name} belongs to {call.nick_of(owner)}"
    elif not owner and same(sheet.player) not in ("", same(speaker.account or speaker.nick)):
        reason = f"{sheet.name} is kept for {sheet.player}"
    else:
        return
    raise Refusal(f"{reason}. The GM can hand it over: !seat {sheet.name} {speaker.nick}")


def _check_may_replace(call: Call) -> None:
    chair = call.table.state.gms[0]
    if call.me == chair or call.caller.is_one_of(call.table.services.admins):
        return
    if not call.caller.is_operator_in(call.channel) and not call.is_gm:
        raise Refusal("Only the GM, a channel operator or an admin can name a new GM.")
    if call.table.members.is_here(chair) and chair not in call.table.state.away:
        raise Refusal(f"The GM, {call.nick_of(chair)}, is here, and can hand over the chair.")


def _gms(call: Call) -> str:
    chair, *others = map(call.nick_of, call.table.state.gms)
    return f"{chair} is the GM" + (f", with {series(others)}." if others else ".")
