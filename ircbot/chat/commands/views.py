"""Commands that only look at the table."""

from ircbot.chat.call import Call
from ircbot.chat.command import declare, look
from ircbot.engine import (
    FighterSheet,
    Refusal,
    Roll,
    Sheet,
    by_name,
    exact,
    find,
    fold,
    matching,
    whole_number,
)
from ircbot.engine.workshop.ledger import sheet_in_words
from ircbot.table.fights import sightings
from ircbot.table.fights.goal_status import goal_status
from ircbot.table.log.reading import as_amended, rounds_of
from ircbot.table.operations import lobby
from ircbot.table.operations.counters import counters_of
from ircbot.table.visibility import Viewer
from ircbot.text import in_pages, paragraphs, plural

_MOST_ROLLS = 16
_MOST_LISTED = 60
_PAGE_LINES = 5
_AWARDS_SHOWN = 4


def _status(call: Call) -> None:
    """Shows where the fight stands and who is awaited, or one unit's damage."""
    game = call.require_game()
    if not call.fighting:
        call.reply(_between_fights(call))
        if call.table.state.runs_itself:
            call.tell(lobby.standing(call.table))
    elif question := (live := call.table.fight).question:
        paused = "The clock is paused." if call.table.state.clock_paused else ""
        overview = sightings.overview(game, live.state, call.viewer) + goal_status(game, live.state)
        call.reply(*overview, paused, live.prompt(question, call.viewer))


def _condition(call: Call, who: str) -> None:
    game = call.require_game()
    if call.fighting:
        fight, own = call.table.fight.state, call.acting.own() if fold(who) == "me" else []
        unit = own[0] if own else find(who, by_name(fight.units), "unit")
        lines = sightings.condition(game, fight, unit, call.viewer)
    else:
        fight, unit = call.table.sheets.at_rest(call.sheets.fighter(who))
        lines = game.narrator.condition(fight, unit)
    counted = ", ".join(one.reading for one in counters_of(call) if one.unit == unit.name)
    call.reply(*lines, counted and f"Counters: {counted}.")


def _sheet(call: Call, who: str = "") -> None:
    """Shows a stored sheet, or your own. For damage, see !status NAME."""
    game, shelf, fighters = call.require_game(), call.sheets.shelf, call.sheets.fighters()
    if call.fighting and (unit := exact(who, by_name(call.table.fight.state.units))):
        who = unit.sheet
        if unit.is_secret and who not in fighters:
            call.reply(*sightings.condition(game, call.table.fight.state, unit, call.viewer))
            return
    everything: dict[str, Sheet] = {**by_name(shelf.all(Sheet)), **fighters}
    if exact(who, everything) or not (fold(who) in ("", "me") or matching(who, fighters)):
        found = find(who, everything, "sheet")
    else:
        found = call.sheets.fighter(who)
    lines = [*sheet_in_words(game, found, shelf), game.over_budget(found, shelf)]
    if isinstance(found, FighterSheet):
        lines += _history(call, found)
    call.reply(*lines)
    if call.is_gm:
        secret = "It is secret." if call.sheets.is_secret(found) else ""
        manner = getattr(found, "manner", "")
        call.aside(
            secret,
            manner and f"Manner: {manner}.",
            found.gm_notes and f"GM's notes: {found.gm_notes}",
        )


def _history(call: Call, sheet: FighterSheet) -> list[str]:
    fights, awards = call.table.sheets.history(sheet)
    won, kills = sum(one.result == "won" for one in fights), sum(one.kills for one in fights)
    which = f"The latest of {len(awards)} awards" if awards[_AWARDS_SHOWN:] else "Awards"
    latest = "; ".join(award.text for award in awards[-_AWARDS_SHOWN:])
    record = f"History: {plural(len(fights), 'fight')}, {won} won, {plural(kills, 'kill')}."
    return [record if fights else "", latest and f"{which}: {latest}."]


def _roster(call: Call) -> None:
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
    call.reply(f"Roster: {', '.join(shown)}.", "See one with !sheet NAME; take it with !join NAME.")


def _why(call: Call, action: int = 0) -> str | None:
    """Shows every face and modifier behind the latest rolls, or behind action #N."""
    call.require_game()
    transaction, viewer = call.table.transaction, call.viewer
    if action:
        revisions = as_amended([*transaction.history(), transaction.revision])
        rolls = [roll for one in revisions for roll in one.rolls if roll.action == action]
    else:
        rolls = transaction.revision.rolls + transaction.revision.secret_rolls * viewer.is_gm
        rolls = rolls or transaction.store.last_rolls(call.channel, even_secret=viewer.is_gm)
    if not rolls:
        return f"This fight has no action #{action}." if action else "Nothing has been rolled yet."
    call.reply(*(_explained(roll, viewer) for roll in rolls[-_MOST_ROLLS:]))
    return None


def _log(call: Call, round: int = 0, page: int = 1) -> None:
    """Tells you in private, and in full, what happened in a round of the latest fight."""
    call.require_game()
    transaction = call.table.transaction
    if not (rounds := rounds_of([*transaction.history(), *transaction.change.revisions])):
        raise Refusal("No fight has been played here yet.")
    # The latest round may hold no more than its opening.
    acted = [number for number, entries in rounds.items() if any(one.action for one in entries)]
    number = whole_number(str(round or max(acted or rounds)), "the round", min(rounds), max(rounds))
    lines = paragraphs(entry.text for entry in rounds.get(number, ())) or ["Nothing happened."]
    pages = in_pages(lines, _PAGE_LINES)
    if whole_number(str(page), "the page", 1, len(pages)) < len(pages):
        more = f"(More: !log {number} {page + 1})"
    else:
        more = f"(Next: !log {number + 1})" if number < max(rounds) else ""
    call.table.speech.public_aside(call.speaker.nick, *pages[page - 1], more)


def _explained(roll: Roll, viewer: Viewer) -> str:
    action = f"#{roll.action} " if roll.action else ""
    return f"{action}{roll.who}, {roll.what}: {viewer.explained(roll)}."


def _between_fights(call: Call) -> str:
    campaign, gms = call.campaign, call.table.state.gms
    seated = [
        f"{call.nick_of(campaign.seat(name).person)} plays {name}"
        + (" (damaged)" if call.table.sheets.wear(sheet) else "")
        for name, sheet in call.sheets.fighters().items()
        if campaign.seat(name).person
    ]
    seats = "; ".join(seated) or "Nobody has a seat yet: take one with !join"
    gm = f"{call.nick_of(gms[0])} as GM" if gms else "no GM"
    return f"{call.require_game().title}, with {gm}. No fight is on. {seats}."


COMMANDS = (
    declare(
        "status",
        "Playing",
        {"": look(_status), "WHO": look(_condition)},
        aliases=("st",),
        plays_on_first=True,
    ),
    declare("sheet", "Pilots", {"[WHO]": look(_sheet)}, "Wren"),
    declare("roster", "Pilots", {"": look(_roster)}, aliases=("pilots", "list")),
    declare("why", "Playing", {"[ACTION]": look(_why)}, "1", plays_on_first=True),
    declare("log", "Playing", {"[ROUND [PAGE]]": look(_log)}, "1", plays_on_first=True),
)
