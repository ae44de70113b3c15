"""Making and changing a fighter, for chat and the hangar page alike."""

from collections.abc import Sequence

from ircbot.engine import Bench, FighterSheet, Refusal, Sheet, Shelf, fold
from ircbot.engine.workshop import editing
from ircbot.engine.workshop.advice import line_that_works
from ircbot.engine.workshop.ledger import ledger_of, sheet_in_words
from ircbot.table.actor import Actor
from ircbot.table.facts import Fact, Facts
from ircbot.table.operation import operation

#: Stands in the log for what was typed, when a page has saved a build.
IN_THE_HANGAR = "(a build from the hangar)"


@operation()
def rebuild(
    actor: Actor, fighter: FighterSheet | None, lines: Sequence[str], in_the_hangar: bool = False
) -> Facts:
    """With no fighter, the first line is for `new`. Only what they all come to is checked."""
    game, before = actor.require_game(), bench_for(actor, fighter)
    before.is_draft = in_the_hangar
    after = editing.edited(game, before, lines, None if in_the_hangar else actor.dice)
    for sheet in filter(after.is_new, after.sheets):
        actor.sheets.check_may_create(type(sheet), sheet.name)
    try:
        editing.check(game, after, before)
    except Refusal as refusal:
        if in_the_hangar:
            raise
        raise Refusal(f"{refusal} {advice(actor, before, lines[-1])}".strip()) from None
    built = after.fighter
    if not fighter:
        actor.sheets.save(after.sheets, after.is_new)
        yield Fact("makes", sheets=[built])
        told = [*sheet_in_words(game, built, after.shelf), *first_steps(actor, built)]
        yield Fact("described", "aside" if in_the_hangar else "asker", sheet=built, lines=told)
        return
    ledger = ledger_of(game, built, after.shelf)
    next_step = game.workshop.next_step(built, after.shelf)
    if all(sheet == before.shelf.get(type(sheet), sheet.name) for sheet in after.sheets):
        yield Fact("unchanged", "asker", sheet=built, lines=[ledger.balance, next_step])
        return
    changes = ledger.changes_since(ledger_of(game, fighter, before.shelf))
    actor.sheets.save(after.sheets, after.is_new)
    when = "It counts from the next fight." if actor.sheets.is_fighting(built) else ""
    told = [changes, when, ledger.balance, *ledger.cautions]
    if in_the_hangar:
        yield Fact("rebuilt_in_the_hangar", sheet=built, lines=told)
    else:
        yield Fact("rebuilt", "asker", sheet=built, lines=[*told, next_step])


def bench_for(actor: Actor, fighter: FighterSheet | None) -> Bench:
    """It holds only what the actor sees."""
    sheets = actor.sheets
    bench = Bench(
        shelf=Shelf(sheets.shelf.all(Sheet), sheets.shelf.rules),
        fighter=fighter,
        is_gm=actor.is_gm,
        is_bound=not actor.is_gm,
    )
    if fighter:
        sheets.check_may_edit(fighter)
        needs = actor.require_game().fighter.needs(fighter, bench.shelf)
        bench.shared = frozenset(fold(one.name) for one in needs if not sheets.may_edit(one))
        bench.is_bound = sheets.is_bound_in(fighter)
        bench.has_fought = sheets.has_fought(fighter)
        bench.has_awards = bool(actor.table.sheets.history(fighter)[1])
    return bench


def advice(actor: Actor, bench: Bench, line: str) -> str:
    """A GM who builds for another would have to name them in it, and so is given none."""
    game = actor.require_game()
    if not game.workshop.edits or (bench.fighter and bench.fighter not in actor.sheets.held()[-1:]):
        return ""
    if better := line_that_works(game, bench, line, actor.table.transaction.checkpoint):
        return f"This would work: !{better}."
    return "See what would work with !shop." if bench.fighter else ""


def first_steps(actor: Actor, fighter: FighterSheet) -> list[str]:
    """Sentences for whoever has just made it."""
    game = actor.require_game()
    if not game.workshop.edits:
        return []
    steps = (
        "" if fighter in actor.sheets.held() else f"First take the seat: !join {fighter.name}.",
        game.workshop.next_step(fighter, actor.sheets.shelf),
        "See what to buy with !shop, or tap it together with !hangar.",
    )
    return list(filter(None, steps))
