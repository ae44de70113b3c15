"""Applies a fight's outcome to the table, and takes it back if the fight is amended."""

from collections import Counter
from copy import deepcopy

from msgspec import structs

from ircbot.campaign.outcome import Consequences, Outcome, Progress, consequences_of, keep_place
from ircbot.campaign.seasons.decks import filled, names_in
from ircbot.campaign.seasons.results import Change
from ircbot.campaign.seasons.state import Season
from ircbot.engine import OverBudget, Refusal, Sheet
from ircbot.engine.kernel.fight import ALLIES, Unit
from ircbot.engine.kernel.mission_sheet import Mission
from ircbot.sheets.library import unpack
from ircbot.table.awarding import give_award
from ircbot.table.contents.things import Awarded, Fought, Settlement
from ircbot.table.facts import Fact, Facts
from ircbot.table.seasons import news
from ircbot.table.sheets import TableSheets
from ircbot.table.transaction import Transaction
from ircbot.text import plural, series


def settle(outcome: Outcome, number: int, transaction: Transaction, sheets: TableSheets) -> Facts:
    before, earlier = _progress(transaction), set(transaction.things)
    has_gm = not transaction.state.runs_itself
    is_friendly = not (has_gm or outcome.fight.mission_state)  # A duel costs and pays nothing.
    after = consequences_of(
        outcome._replace(party=[]) if is_friendly else outcome,
        before,
        sheets.game,
        sheets.unfiltered,
    )
    if not has_gm:
        keep_place(after, before)
    _restore(transaction, after.progress)
    for unit in () if is_friendly else outcome.regulars:
        sheets.keep_wear(outcome.fight, unit)
    _add_to_histories(outcome, number, transaction, sheets)
    yield from _spoils(after, sheets, has_gm)
    if state := outcome.fight.mission_state:
        yield Fact("ending", why=state.outcome)
    rewarded = list(filter(None, map(sheets.of, after.rewarded)))
    unrewarded = list(map(sheets.packed, rewarded))
    if mission := after.mission:
        story = mission.won if outcome.fight.winner == ALLIES else mission.lost
        yield Fact("story", logged_as="speech", words=story)
        if reward := mission.reward:
            reward = structs.replace(reward, reason=reward.reason or mission.name)
            yield from give_award(transaction, sheets, rewarded, reward, "Reward")
        if after.is_replay:
            yield Fact("paid_before")
        if after.changes is not None:
            yield from _what_a_job_changed(after.changes, after.progress.season)
        elif has_gm and (following := sheets.unfiltered.get(Mission, after.progress.next_mission)):
            yield (
                Fact("more_to_come") if following.secret else Fact("comes_next", mission=following)
            )
    yield from _records(outcome, sheets)
    if after.progress != before:
        grown = map(sheets.packed, filter(None, map(sheets.of, after.rewarded)))
        written = (key for key in transaction.things if key not in earlier)
        settlement = Settlement(
            fight=number,
            before=before,
            after=after.progress,
            sheets=list(zip(unrewarded, grown, strict=True)),
            records=[key for key in written if key.kind == Awarded.kind],
        )
        transaction.put(settlement)


def unsettle(
    regulars: list[Unit], number: int, transaction: Transaction, sheets: TableSheets
) -> None:
    """The fight will end again, and its damage will then replace what is kept now."""
    for sheet in filter(None, map(sheets.of, regulars)):
        transaction.remove(Fought(id=f"{sheets.fighter_id(sheet)}{number}", result="drawn"))
    settlement = transaction.get(Settlement, "")
    if not settlement or settlement.fight != number:
        return
    if _progress(transaction) != settlement.after:
        what = "The season or the stash" if settlement.after.season else "The stash"
        raise Refusal(f"{what} has been changed since that fight ended. First !undo that.")
    _restore(transaction, settlement.before)
    for before, after in settlement.sheets:
        _take_back(unpack(sheets.game, before), unpack(sheets.game, after), sheets)
    for key in settlement.records:  # They name the old channel, if the campaign has been moved.
        transaction.write(key._replace(channel=transaction.channel), None)
    transaction.remove(settlement)


def _add_to_histories(
    outcome: Outcome, number: int, transaction: Transaction, sheets: TableSheets
) -> None:
    for unit in outcome.regulars:
        if sheet := sheets.of(unit):
            fighter, kills = sheets.fighter_id(sheet), unit.foes_knocked_out
            result = outcome.result_for(unit)
            fought = Fought(id=f"{fighter}{number}", fighter=fighter, result=result, kills=kills)
            transaction.put(fought)


def _records(outcome: Outcome, sheets: TableSheets) -> Facts:
    """Those who have the same are named together."""
    names: dict[str, list[str]] = {}
    for unit in (one for one in outcome.party if not one.is_secret):
        if sheet := sheets.of(unit):
            results = Counter(one.result for one in sheets.history(sheet)[0])
            names.setdefault(f"{results['won']}-{results['lost']}", []).append(unit.name)
    if names and outcome.fight.winner is not None:
        yield Fact("records", records=[f"{series(who)} {tally}" for tally, who in names.items()])


def _what_a_job_changed(changes: list[Change], season: Season | None) -> Facts:
    """The recap keeps the one fact `changed`, so scrap and hints have their own."""
    facts = news.as_facts(changes)
    yield from (one for one in facts if one.kind == "scrap_changes")
    told = [one for one in facts if one.kind != "scrap_changes"]
    if season and season.result:
        if not season.stake:
            yield Fact("story", logged_as="speech", words=filled(season.arc.ruin, names_in(season)))
        told += news.ending(season)
    yield Fact("changed", changes=told)
    yield from news.hints(changes)


def _take_back(before: Sheet, after: Sheet, sheets: TableSheets) -> None:
    """Whatever else has been done to the sheet stays, unless it has spent the reward."""
    from ircbot.sheets.merging import merged  # It brings all the code for files with it.

    if before == after or not (now := sheets.unfiltered.get(type(after), after.name)):
        return
    without, clashes = merged(after, before, now)
    refusal = Refusal(f"The reward has been spent, on {now.name}. First !undo that.")
    if clashes:
        raise refusal
    try:
        sheets.game.check_budgets(without, sheets.unfiltered, sheets.unfiltered)
    except OverBudget:
        raise refusal from None
    sheets.write(without)


def _progress(transaction: Transaction) -> Progress:
    return Progress(
        *(deepcopy(getattr(transaction.campaign, one)) for one in Progress.__struct_fields__)
    )


def _restore(transaction: Transaction, progress: Progress) -> None:
    for field, value in structs.asdict(deepcopy(progress)).items():
        setattr(transaction.campaign, field, value)


def _spoils(after: Consequences, sheets: TableSheets, has_gm: bool) -> Facts:
    if not (stash := after.progress.stash):
        return
    if after.is_relieved:
        yield Fact("relief", scrap=stash.scrap)
    if after.scrap:
        yield Fact("scrap_won", scrap=after.scrap, total=stash.scrap)
    if not has_gm:
        return
    if after.wrecks == 0:
        yield Fact("no_wrecks")
    elif after.wrecks and sheets.unfiltered.rules["salvage"] == "on":
        kind = "intact" if stash.on_the_field else "nothing_intact"
        yield Fact(kind, pieces=plural(len(stash.on_the_field), "piece"))
