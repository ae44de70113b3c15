"""Who plays what."""

from ircbot.engine import FighterSheet, Refusal, by_name
from ircbot.table import lending
from ircbot.table.actor import Actor, Who
from ircbot.table.facts import Fact, Facts, Subject
from ircbot.table.names import standing
from ircbot.table.operation import operation


@operation()
def join(actor: Actor, pilot: FighterSheet | None = None) -> Facts:
    """Takes a seat, in a pilot that I lend you or one from the !roster."""
    sheets, fighting = actor.sheets, by_name(standing(actor))
    if not pilot and (held := sheets.held()):
        yield Fact("has_a_seat", "asker", unit=held[-1])
        return
    pilot = pilot or lending.pilot_for(actor)
    if actor.campaign.seat(pilot.name).person != actor.me and not actor.is_gm:
        _check_free(actor, pilot)
    if pilot.player and not sheets.owner(pilot) and not actor.is_gm:
        sheets.give(pilot, actor.me)
    left = [held for held in sheets.held() if held.name not in (pilot.name, *fighting)]
    is_flying = not fighting.keys().isdisjoint(by_name(sheets.held()))
    if actor.table.state.runs_itself and is_flying and pilot not in sheets.held():
        raise Refusal("You have a unit in this fight. Change pilots when it is over.")
    _sit(actor, pilot.name, actor.me)
    yield Fact("plays", unit=fighting.get(pilot.name, pilot))
    for sheet in left:
        _stand_up(actor, sheet)
        yield Fact("leaves", unit=sheet)


@operation()
def rename(actor: Actor, name: str) -> Facts:
    """With "as", your pilot becomes your own under that name, with all that they have earned."""
    if not actor.sheets.held():
        _sit(actor, lending.pilot_for(actor).name, actor.me)
    lent = actor.sheets.fighter("")
    yield Fact("makes_own", was=lent.name, pilot=lending.make_own(actor, lent, name.rstrip(".")))


@operation()
def leave(actor: Actor) -> Facts:
    """Gives up your seat. In a fight, the autopilot takes over."""
    units = (one for one in standing(actor) if actor.campaign.seat(one.name).person == actor.me)
    if not (held := {**by_name(actor.sheets.held()), **by_name(units)}):
        raise Refusal("You have no seat here.")
    for sheet in actor.sheets.held():
        _stand_up(actor, sheet)
    for name, unit in held.items():
        actor.campaign.vacate(name)
        yield Fact("leaves", unit=unit)
    _hold_for_the_gm(actor)


@operation(Who.GM, "hand over a seat")
def seat(actor: Actor, unit: Subject, player: str) -> Facts:
    """Hands a unit to someone in the channel, even in mid-fight."""
    sheets = actor.sheets
    if unit.sheet and (unit.sheet.player or sheets.owner(unit.sheet)):
        needs = actor.require_game().fighter.needs(unit.sheet, sheets.shelf)
        for owned in (unit.sheet, *filter(sheets.owner, needs)):
            sheets.give(owned, player)
    _sit(actor, unit.name, player)
    yield Fact("seated", unit=unit, nick=actor.nick_of(player))
    if unit.sheet and not unit.units and sheets.is_secret(unit.sheet) and player != actor.me:
        actor.table.whisper(player, f"You play {unit.name}, in secret. See it with: !sheet")


@operation(Who.GM, "hand over a seat")
def unseat(actor: Actor, unit: Subject) -> Facts:
    actor.campaign.vacate(unit.name)
    yield Fact("unseated", unit=unit)


@operation()
def auto(actor: Actor, unit: Subject, off: bool = False) -> Facts:
    """Hands your unit to the autopilot for one fight, or takes it back. The GM can do so for any
    unit, and gives the orders for one that is off autopilot and has no player."""
    campaign = actor.campaign
    holder = campaign.seat(unit.name).person
    if holder != actor.me:
        actor.require_gm(f"do that for {unit.name}")
        campaign.change_seat(unit.name, gm_runs_copies=off)
        for copy in (one for one in standing(actor) if one.copy and one.sheet == unit.name):
            campaign.change_seat(copy.name, autopilot=None)
    campaign.change_seat(unit.name, autopilot=None if holder and off else not off)
    _hold_for_the_gm(actor)
    if off:
        yield Fact("run_by", unit=unit, nick=actor.nick_of(holder or actor.table.state.gms[0]))
    elif holder:
        yield Fact("lends_to_autopilot", unit=unit, fight="this" if unit.units else "its next")
    else:
        yield Fact("on_autopilot", unit=unit)


@operation(Who.GM, "have the fight played out")
def play_out(actor: Actor) -> None:
    """Lets the autopilot finish a fight that its last player has left."""
    if not actor.table.fight.seating.is_held:
        raise Refusal("Someone still plays. To hand a unit to the autopilot: !auto NAME")
    actor.table.fight.stored.held = False


def _sit(actor: Actor, name: str, person: str) -> None:
    actor.campaign.sit(name, person)
    if name in by_name(standing(actor)):
        actor.table.fight.ask_again = True


def _hold_for_the_gm(actor: Actor) -> None:
    """Where there is a GM, only they can leave a fight to the autopilot."""
    table = actor.table
    needs_no_word = table.setting_up or actor.is_gm or table.state.runs_itself
    if table.fighting and not table.fight.seating.players() and not needs_no_word:
        table.fight.stored.held = table.fight.ask_again = True


def _stand_up(actor: Actor, pilot: FighterSheet) -> None:
    if actor.table.state.runs_itself:
        lending.keep_if_changed(actor, pilot)
    actor.campaign.vacate(pilot.name)


def _check_free(actor: Actor, sheet: FighterSheet) -> None:
    if reason := lending.why_not_free(actor, sheet):
        if actor.table.state.runs_itself:
            raise Refusal(f"{reason}. See who is free with !roster.")
        raise Refusal(f"{reason}. The GM can hand it over: !seat {sheet.name} {actor.speaker.nick}")
