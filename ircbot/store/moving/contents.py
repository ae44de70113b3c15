"""All that a campaign's file holds, as the records that the layers above know."""

from collections.abc import Iterator

import msgspec

from ircbot.store.database import Store, revision_in
from ircbot.store.moving import rows
from ircbot.store.records import Revision, StoredThing, Talk, ThingKey


def revisions_in(given: Store) -> Iterator[Revision]:
    """With their states and their rounds, one at a time."""
    for row, _, state, ends, _ in rows.revisions(given.database):
        revision = revision_in(row)
        revision.state = state or None
        revision.round_ends = msgspec.json.decode(ends or b"[]", type=list[msgspec.Raw])
        yield revision


def things_in(given: Store) -> Iterator[StoredThing]:
    """Every version of each."""
    for row in rows.rows(given.database, "thing"):
        key = ThingKey(*(row[column] for column in ThingKey._fields))
        yield StoredThing(key, row["version"], row["body"])


def talk_in(given: Store) -> Iterator[Talk]:
    return (msgspec.convert(row, Talk, strict=False) for row in rows.rows(given.database, "talk"))
