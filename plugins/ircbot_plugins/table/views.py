"""Commands that only look."""

from ircbot.engine import Arguments, Refusal, Roll, Sheet, by_name, exact, find, fold
from ircbot.engine.parsing.names import matching
from ircbot.referee import Call, command

_MOST_ROLLS = 16
_MOST_LISTED = 60


@command("status [NAME]", group="Table", aliases=("st",), plays_on_first=True)
def status(call: Call, args: Arguments) -> None:
    """Shows where the fight stands and who is awaited, or one unit's damage."""
    narrator = call.require_game().narrator
    if not call.fighting:
        if args:
            call.reply(
                *narrator.condition(*call.table.sheets.at_rest(call.sheets.fighter(args.rest())))
            )
        else:
            call.reply(_between_fights(call))
        return
    live = call.table.fight
    if args:
        own = call.acting.own() if args.accept("me") else []
        unit = own[0] if own else args.name(by_name(live.state.units), "unit")
        call.reply(*narrator.condition(live.state, unit))
    elif question := live.question:
        paused = "The clock is paused." if call.table.state.clock_paused else ""
        call.reply(*narrator.overview(live.state), paused, live.prompt(question))


@command("sheet [NAME]", group="Table", example="Wren")
def sheet(call: Call, args: Arguments) -> None:
    """Shows a stored sheet, or your own. For damage, see !status NAME."""
    game, shelf, name = call.require_game(), call.sheets.shelf, args.rest()
    fighters = call.sheets.fighters()
    if call.fighting and (unit := exact(name, by_name(call.table.fight.state.units))):
        name = unit.sheet
    everything: dict[str, Sheet] = {**by_name(shelf.all(Sheet)), **fighters}
    own = fold(name) in ("", "me")
    if exact(name, everything) is not None or not (own or matching(name, fighters)):
        found = find(name, everything, "sheet")
    else:
        found = call.sheets.fighter(name)
    call.reply(*game.kind_of(found).describe(found, shelf), game.over_budget(found, shelf))


@command("roster", group="Table", aliases=("pilots", "list"))
def roster(call: Call, args: Arguments) -> None:
    """Lists who can be played or fielded here."""
    names = sorted(call.sheets.fighters(), key=fold)
    if not names:
        raise Refusal("The roster is empty. An admin can run: ircbot samples")
    holders = {name: call.campaign.seat(name).person for name in names[:_MOST_LISTED]}
    shown = [f"{name} ({call.nick_of(who)})" if who else name for name, who in holders.items()]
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
        batches = [
            *(revision.rolls for revision in call.table.transaction.history()),
            call.table.transaction.revision.rolls,
        ]
        rolls = [roll for batch in batches for roll in batch if roll.action == action]
    else:
        rolls = call.table.transaction.revision.rolls or call.table.services.store.last_rolls(
            call.channel
        )
    if not rolls:
        return f"This fight has no action #{action}." if action else "Nothing has been rolled yet."
    call.reply(*map(_explained, rolls[-_MOST_ROLLS:]))
    return None


def _explained(roll: Roll) -> str:
    action = f"#{roll.action} " if roll.action else ""
    return f"{action}{roll.who}, {roll.what}: {roll.explain()}."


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
