"""Commands that only look."""

from ircbot.chat.call import Call, viewer_of
from ircbot.chat.command import command
from ircbot.engine import Arguments, FighterSheet, Refusal, Roll, Sheet, by_name, exact, find, fold
from ircbot.engine.parsing.names import matching
from ircbot.table.contents.histories import history_of
from ircbot.table.fights import sightings
from ircbot.table.fights.goal_status import goal_status
from ircbot.table.log.reading import as_amended
from ircbot.table.visibility import Viewer

_MOST_ROLLS = 16
_MOST_LISTED = 60


@command("status [NAME]", group="Table", aliases=("st",), plays_on_first=True)
def status(call: Call, args: Arguments) -> None:
    """Shows where the fight stands and who is awaited, or one unit's damage."""
    game = call.require_game()
    if not call.fighting:
        if args:
            fight, unit = call.table.sheets.at_rest(call.sheets.fighter(args.rest()))
            call.reply(*game.narrator.condition(fight, unit))
        else:
            call.reply(_between_fights(call))
        return
    live = call.table.fight
    if args:
        own = call.acting.own() if args.accept("me") else []
        unit = own[0] if own else args.name(by_name(live.state.units), "unit")
        call.reply(*sightings.condition(game, live.state, unit, viewer_of(call)))
    elif question := live.question:
        paused = "The clock is paused." if call.table.state.clock_paused else ""
        overview = sightings.overview(game, live.state, viewer_of(call))
        overview += goal_status(game, live.state)
        call.reply(*overview, paused, live.prompt(question, viewer_of(call)))


@command("sheet [NAME]", group="Table", example="Wren")
def sheet(call: Call, args: Arguments) -> None:
    """Shows a stored sheet, or your own. For damage, see !status NAME."""
    game, shelf, name = call.require_game(), call.sheets.shelf, args.rest()
    fighters = call.sheets.fighters()
    if call.fighting and (unit := exact(name, by_name(call.table.fight.state.units))):
        name = unit.sheet
        if unit.is_secret and name not in fighters:
            call.reply(*sightings.condition(game, call.table.fight.state, unit, viewer_of(call)))
            return
    everything: dict[str, Sheet] = {**by_name(shelf.all(Sheet)), **fighters}
    own = fold(name) in ("", "me")
    if exact(name, everything) is not None or not (own or matching(name, fighters)):
        found = find(name, everything, "sheet")
    else:
        found = call.sheets.fighter(name)
    lines = [*game.kind_of(found).describe(found, shelf), game.over_budget(found, shelf)]
    if isinstance(found, FighterSheet):
        lines += history_of(call.table.transaction, found.name).sentences()
    call.reply(*lines)
    if call.is_gm:
        secret = "It is secret." if call.sheets.is_secret(found) else ""
        call.aside(secret, found.gm_notes and f"GM's notes: {found.gm_notes}")


@command("roster", group="Table", aliases=("pilots", "list"))
def roster(call: Call, args: Arguments) -> None:
    """Lists who can be played or fielded here."""
    sheets = call.sheets
    fighters = sheets.fighters()
    names = sorted(fighters, key=fold)
    if not names:
        raise Refusal("The roster is empty. An admin can run: ircbot samples")
    shown = []
    for name in names[:_MOST_LISTED]:
        holder = call.campaign.seat(name).person
        marks = (
            holder and call.nick_of(holder),
            "secret" if sheets.is_secret(fighters[name]) else "",
        )
        shown.append(f"{name} ({', '.join(filter(None, marks))})" if any(marks) else name)
    if len(names) > len(shown):
        shown.append(f"{len(names) - len(shown)} more")
    call.reply(f"Roster: {', '.join(shown)}.", "See one with !sheet NAME; take it with !play NAME.")


@command("why [N]", group="Table", example="1", plays_on_first=True)
def why(call: Call, args: Arguments) -> str | None:
    """Shows every face and modifier behind the latest rolls, or behind action #N."""
    call.require_game()
    args.text = args.text.lstrip("#")
    action = args.number("the action", 1, 1_000_000) if args else 0
    if action:
        transaction = call.table.transaction
        revisions = as_amended([*transaction.history(), transaction.revision])
        rolls = [roll for one in revisions for roll in one.rolls if roll.action == action]
    else:
        revision, is_gm = call.table.transaction.revision, viewer_of(call).is_gm
        rolls = revision.rolls + (revision.secret_rolls if is_gm else [])
        rolls = rolls or call.table.services.store.last_rolls(call.channel, even_secret=is_gm)
    if not rolls:
        return f"This fight has no action #{action}." if action else "Nothing has been rolled yet."
    call.reply(*(_explained(roll, viewer_of(call)) for roll in rolls[-_MOST_ROLLS:]))
    return None


def _explained(roll: Roll, viewer: Viewer) -> str:
    action = f"#{roll.action} " if roll.action else ""
    return f"{action}{roll.who}, {roll.what}: {viewer.explained(roll)}."


def _between_fights(call: Call) -> str:
    campaign, gm = call.campaign, call.nick_of(call.table.state.gms[0])
    seated = [
        f"{call.nick_of(campaign.seat(name).person)} plays {name}"
        + (" (damaged)" if call.table.sheets.wear(sheet) else "")
        for name, sheet in call.sheets.fighters().items()
        if campaign.seat(name).person
    ]
    seats = "; ".join(seated) or "Nobody has a seat yet: see !roster"
    return f"{call.require_game().title}, with {gm} as GM. No fight is on. {seats}."
