"""Entries that are stored, and that no server is yet known to have taken."""

from collections.abc import Callable, Container

from ircbot.store import LogEntry, Receipt, Revision
from ircbot.table.people.network import Reply

MISSED = "You may have missed this:"
#: For how many seconds something private is kept for a reader who is not there.
_PRIVATE_WAIT = 3600


def with_receipts(replies: list[Reply], stored: list[Revision]) -> list[Reply]:
    receipts = {
        id(revision.entries[place]): Receipt(revision.id, place)
        for revision in stored
        for place in revision.untold
    }
    return [r._replace(receipts=[receipts.get(id(entry)) for entry in r.entries]) for r in replies]


def missed(
    revisions: list[Revision],
    on_their_way: Container[Receipt],
    reach: Callable[[str], str | None],
    now: float,
    heading: str,
) -> tuple[list[Reply], list[Receipt]]:
    """What to tell late, and what is no longer worth telling. `reach` finds a person's nick."""
    by_target: dict[str, list[tuple[LogEntry, Receipt | None]]] = {}
    stale = []
    for revision in revisions:
        for place in revision.untold:
            entry, receipt = revision.entries[place], Receipt(revision.id, place)
            if receipt in on_their_way:
                continue
            # The question that is open now is put afresh.
            if revision.undone or entry.kind == "question":
                stale.append(receipt)
            elif target := reach(entry.reader.person) if entry.reader else revision.channel:
                first = [(LogEntry("notice", heading), None)] if heading else []
                by_target.setdefault(target, [*first]).append((entry, receipt))
            elif now - revision.time > _PRIVATE_WAIT:
                stale.append(receipt)
    replies = [
        Reply(target, [entry for entry, _ in told], receipts=[one for _, one in told], late=True)
        for target, told in by_target.items()
    ]
    return replies, stale
