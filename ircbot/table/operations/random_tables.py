"""Writing random tables, and rolling on them."""

from contextlib import suppress
from itertools import zip_longest

from ircbot.engine import Refusal, by_name, exact, excerpt, find, fold, show_faces
from ircbot.engine.parsing.dice_text import has_dice, inlines
from ircbot.table.actor import Actor, Who
from ircbot.table.contents.things import RandomTable
from ircbot.table.facts import Fact, Facts
from ircbot.table.operation import operation
from ircbot.table.random_tables import numbering, pastes
from ircbot.table.random_tables.reading import Entry, Written, hides_a_column, read_table

MAX_TABLES, MAX_ENTRIES, MAX_ENTRY = 30, 100, 200


def _table_named(actor: Actor, name: str) -> RandomTable:
    actor.see(table := find(name, by_name(actor.things(RandomTable)), "table"))
    return table


@operation(looks=True)
def list_tables(actor: Actor) -> Facts:
    """Rolls on a random table, or lists them."""
    tables = sorted(actor.things(RandomTable), key=lambda one: one.id)
    yield Fact("tables" if tables else "no_tables", "asker", tables=tables)


@operation()
def roll_on(actor: Actor, table: str) -> Facts:
    found = _table_named(actor, table)
    if actor.private:  # Or a player could read the whole of it unseen.
        actor.require(Who.KEEPERS, "roll on a table in private")
    dice, entries = numbering.numbered(found.text, found.spans, found.dice)
    if missing := numbering.missing(found.spans, found.dice):
        raise Refusal(f"The table {found.name} has nothing for {missing} yet. See !help table.")
    faces, total = dice.roll(actor.dice)
    result = next(text for span, text in entries if numbering.covers(span, total))
    shown = show_faces(faces) + ("" if faces == [total] else f" = {total}")
    actor.table.speech.quotes_user = True
    yield Fact(
        "rolls_on", "asker", table=found, dice=str(dice), faces=shown, result=_rolled(actor, result)
    )


@operation(Who.KEEPERS, "show or delete a table")
def show_table(actor: Actor, table: str, delete: bool = False) -> Facts:
    found = _table_named(actor, table)
    numbers = (f"{numbering.in_words(span)}: " for span in found.spans)
    entries = map("".join, zip_longest(numbers, found.text.splitlines(), fillvalue=""))
    held = " | ".join(filter(None, (found.dice, *entries)))
    yield Fact("table_holds", "aside", table=found, entries=held)
    if delete:
        actor.table.transaction.remove(found)
        yield Fact("table_deleted", "asker", table=found)


@operation(Who.KEEPERS, "write a table")
def write_table(
    actor: Actor, name: str, text: str = "", add: bool = False, addrow: bool = False
) -> Facts:
    """A GM or an operator writes one, with commas or | between its entries. Number them as a book
    does (1-3 clear), or put 3x before a likelier one. [[d4]] in an entry is rolled. After a bare
    colon you can paste its rows. One that you write in private is secret until you !reveal it."""
    tables = actor.things(RandomTable)
    old = exact(name, by_name(tables))
    if old and not (add or addrow):
        raise Refusal(
            f"There is a table {old.name}. Add to it with !table {name} add: or delete it."
        )
    if not old and len(tables) >= MAX_TABLES:
        raise Refusal(f"A channel has at most {MAX_TABLES} tables.")
    table = old or RandomTable(id=fold(name), name=fold(name), text="")
    is_numbered = bool(table.spans or table.dice) or (addrow and text.split()[:1] == ["1"])
    written = read_table(text, is_numbered=is_numbered, is_one_row=addrow)
    _expect_rows(actor, name, written, is_a_row=addrow, is_empty=not (old or written.entries))
    if not (written.entries or written.dice):
        if not addrow:
            yield Fact("paste_rows", "asker")
        return
    if addrow and table.spans and written.entries and not written.entries[0].span:
        yield Fact("row_goes_on", "asker", numbers=numbering.in_words(table.spans[-1]))
        written = _with_last_entry(table, written.entries[0].text)
    # The rows of two columns leave a gap until the last is pasted.
    may_have_gaps = addrow and bool(written.entries[1:] or numbering.gaps(table.spans, table.dice))
    _extend(actor, table, written)
    dice, entries = numbering.numbered(table.text, table.spans, table.dice)
    numbering.check(table.spans, dice)
    if not may_have_gaps and (gaps := numbering.gaps(table.spans, table.dice)):
        raise Refusal(f"There is a gap: no entry has {gaps}, on {dice}.")
    missing = numbering.missing(table.spans, table.dice)
    (actor.table.transaction.put if old else actor.create)(table)
    kind = "table_unfinished" if missing else "table_grows" if addrow and old else "table_stored"
    yield Fact(kind, "asker", table=table, dice=str(dice), missing=missing, size=len(entries))
    if table.spans and hides_a_column([Entry(text, span) for span, text in entries]):
        yield Fact("two_columns", "asker", table=table)
    if table.secret and not old:
        yield Fact("secret_until_revealed", "actor", name=table.name)


def _expect_rows(
    actor: Actor, name: str, written: Written, *, is_a_row: bool, is_empty: bool
) -> None:
    """After one plain entry, what is no row is more likely talk."""
    if is_a_row or len(written.entries) <= 1:
        is_a_paste = is_a_row or any(entry.span for entry in written.entries)
        any_text_for = pastes.PATIENCE if is_empty else pastes.BURST * is_a_paste
        actor.table.services.pastes.expect(
            actor.channel, actor.speaker, actor.private, name, any_text_for
        )


def _with_last_entry(table: RandomTable, more: str) -> Written:
    """A book's row can run over a line. The entry is taken off, to be added again whole."""
    table.text, _, last = table.text.rpartition("\n")
    return Written([Entry(f"{last} {more}", table.spans.pop())])


def _extend(actor: Actor, table: RandomTable, written: Written) -> None:
    old, new = table.text.splitlines(), [entry.text for entry in written.entries]
    spans = [entry.span for entry in written.entries if entry.span]
    if old and (spans or written.dice) and not table.spans:
        raise Refusal(
            f"{table.name} starts with {excerpt(old[0])}, which has no number. To number the "
            "entries, delete it and write it anew."
        )
    if new[1:] and not any(one.endswith(".") for one in new[:-1]):
        new[-1] = new[-1].removesuffix(".") or "."  # A phone adds it.
    if len(old + new) > MAX_ENTRIES or any(len(one) > MAX_ENTRY for one in new):
        raise Refusal(f"A table has at most {MAX_ENTRIES} entries, of {MAX_ENTRY} characters each.")
    for inline in (one for entry in new for one in inlines(entry) if has_dice(one.text)):
        if read_dice := actor.table.services.read_dice:
            read_dice(inline.text)
    table.dice = written.dice or table.dice
    if (table.spans or table.dice) and not spans:  # They take the next numbers.
        last = max((max(span) for span in table.spans), default=0)
        spans, new = numbering.by_weight(new, last + 1)
    table.text, table.spans = "\n".join(old + new), table.spans + spans
    if table.spans[1:] and table.spans[-1] == (0, 0):  # A last `00` is 100, and a last `0` is 10.
        table.spans[-1] = (highest := 10 ** len(str(table.spans[-2][1])), highest)


def _rolled(actor: Actor, entry: str) -> str:
    """With a total in place of each `[[d4]]`, and how it fell after the entry."""
    told, rolls, at = "", [], 0
    for inline in (one for one in inlines(entry) if has_dice(one.text)):
        if read_dice := actor.table.services.read_dice:
            with suppress(Refusal):  # An earlier release stored any text.
                total, how = read_dice(inline.text)(actor.dice)
                told, at = f"{told}{entry[at : inline.start]}{total}", inline.end
                rolls.append(how)
    return told + entry[at:] + (f" ({'; '.join(rolls)})" if rolls else "")
