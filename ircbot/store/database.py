"""The store, and its queries for tables, sheets and people."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, Self

import msgspec
from msgspec.structs import replace
from peewee import SQL, SqliteDatabase, Tuple, chunked, fn

from ircbot.engine.kernel.rolls import Roll
from ircbot.store import extras, migrations, talk, things
from ircbot.store.errors import StoreError, explained
from ircbot.store.files import check_not_open_elsewhere, keep_store_private
from ircbot.store.models import (
    AddressRow,
    ChannelRow,
    DraftRow,
    PersonRow,
    RevisionRow,
    ThingRow,
)
from ircbot.store.packing import pack, unpack
from ircbot.store.records import (
    Address,
    Change,
    Person,
    Receipt,
    Revision,
    StoredThing,
    ThingKey,
)
from ircbot.store.sql import empty_wal, records_of, rows_of, unsynced_transaction
from ircbot.store.upkeep import PatientDatabase, upkeep

IN_MEMORY = Path(":memory:")
_COLUMNS = ("channel", "serial", "fight", "undoable", "undone", "time")
_IN_RECORD = (
    "actor", "input", "private", "start", "decisions", "dice",
    "entries", "rolls", "secret_rolls", "from_outside", "is_sequel",
)  # fmt: skip
#: Talk that someone has taken out must not stay on in the file's free pages.
#: A WAL that an import has made large is cut back once it has been emptied.
_PRAGMAS = {"synchronous": "full", "secure_delete": 1, "journal_size_limit": 4_000_000}
_IDS_AT_ONCE = 500
_PATIENCE = 5.0

# Every command in a fight runs these two, and building them anew took a fifth of its time.
_LATEST_STATE = """SELECT serial, state FROM revision
    WHERE channel = ? AND serial IS NOT NULL ORDER BY serial DESC LIMIT 1"""
_INSERTED = (*_COLUMNS, "record", "untold", "rolled", "rolled_in_secret", "state", "round_ends")
_INSERT = f"INSERT INTO revision ({', '.join(_INSERTED)}) VALUES (:{', :'.join(_INSERTED)})"


class _Recorded(Revision, kw_only=True):
    """What the `record` column holds. Other columns have the rest."""

    channel: str = ""


class Store:
    def __init__(self, path: Path, patience: float | None = None) -> None:
        """Opens or makes the file. `patience` is how many seconds to wait for another writer.

        With none, that is five, or as long as another of our programs needs.
        """
        self.path = path
        #: Called often in the course of long reading or packing, and never in a transaction.
        self.checkpoint: Callable[[], None] = lambda: None
        kind = PatientDatabase if patience is None else SqliteDatabase
        self._db = kind(str(path), timeout=_PATIENCE, pragmas=_PRAGMAS)
        self.talk = talk.StoredTalk(self._db)
        self.extras = extras.Extras(self._db)
        #: At first too, since a crash may have left it so.
        self._wal_may_hold_forgotten = True
        try:
            if path != IN_MEMORY:
                check_not_open_elsewhere(path)
                keep_store_private(path)
            with explained():
                migrations.migrate(self._db, path)
                self._db.journal_mode = "wal"
                # A short WAL costs a checkpoint every few dozen commands, and saves 3 MB of disk.
                self._db.pragma("wal_autocheckpoint", 64, permanent=True)
                # In KiB. A command reads only its table's last few pages.
                self._db.pragma("cache_size", -256, permanent=True)
                self._db.timeout = _PATIENCE if patience is None else patience
        except StoreError as error:
            self.close()
            raise type(error)(f"{path}: {error}") from error

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    @property
    def database(self) -> SqliteDatabase:
        """For the rest of this package."""
        return self._db

    def close(self) -> None:
        """Each thread has a connection of its own, and this closes the caller's."""
        self._db.close()

    def forbid_writes(self) -> None:
        """On this thread's connection, and on any that another thread opens later."""
        self._db.pragma("query_only", 1, permanent=True)

    def commit(self, change: Change) -> None:
        rows = [_row_of(one, self.checkpoint) for one in change.revisions]
        with explained(), self._db.atomic("IMMEDIATE"):
            for revision, row in zip(change.revisions, rows, strict=True):
                revision.id = self._db.execute_sql(_INSERT, row).lastrowid
            for query in (*_writes(change), *talk.writes(change), *extras.writes(change)):
                query.execute(self._db)
            things.write(self._db, change)
        if change.forgetting:
            self._wal_may_hold_forgotten = True
            self.wipe_forgotten()

    def wipe_forgotten(self) -> None:
        """Talk that was taken out is still in the WAL. A reader can put this off: call it often."""
        if self._wal_may_hold_forgotten:
            with suppress(StoreError):
                self._wal_may_hold_forgotten = not empty_wal(self._db)

    @contextmanager
    def together(self, *, is_a_trial: bool = False) -> Iterator[None]:
        """Every commit inside it happens, or none. Of a trial's, none does.

        It may take long, so other writers wait for it.
        """
        with upkeep(self.path), explained(), self._db.atomic("IMMEDIATE") as transaction:
            yield
            if is_a_trial:
                transaction.rollback()

    def size(self) -> int:
        """In bytes, with what is still in the WAL."""
        with explained():
            return int(self._db.pragma("page_count") * self._db.pragma("page_size"))

    def version(self) -> int:
        """A number that changes whenever another connection commits."""
        with explained():
            return int(self._db.connection().execute("PRAGMA data_version").fetchone()[0])

    def channels_changed_since(self, revision: int) -> dict[str, int]:
        """Each with the id of its last revision."""
        query = RevisionRow.select(RevisionRow.channel, RevisionRow.id).order_by(RevisionRow.id)
        return dict(rows_of(self._db, query.where(RevisionRow.id > revision)))

    def untold(self, channel: str, after: int = 0) -> list[Revision]:
        """The revisions with entries that the channel may not have heard, oldest first."""
        query = _revisions(channel).select_extend(RevisionRow.untold).where(RevisionRow.id > after)
        rows = rows_of(self._db, query.where(RevisionRow.untold.is_null(False)))
        revisions = [
            replace(_revision(row), untold=msgspec.json.decode(told)) for *row, told in rows
        ]
        return sorted(revisions, key=lambda revision: revision.id)

    def mark_told(self, receipts: Iterable[Receipt]) -> None:
        """It waits for no sync to disk. If it is lost, something is said twice."""
        told: dict[int, set[int]] = {}
        for revision, entry in receipts:
            told.setdefault(revision, set()).add(entry)
        with unsynced_transaction(self._db):
            for batch in chunked(told, _IDS_AT_ONCE):
                self._mark_told({revision: told[revision] for revision in batch})

    def _mark_told(self, told: dict[int, set[int]]) -> None:
        query = RevisionRow.select(RevisionRow.id, RevisionRow.untold)
        by_rest: dict[str | None, list[int]] = {}
        for revision, untold in rows_of(self._db, query.where(RevisionRow.id.in_(list(told)))):
            rest = sorted(set(msgspec.json.decode(untold or "[]")) - told[revision])
            by_rest.setdefault(_untold_column(rest), []).append(revision)
        for column, revisions in by_rest.items():
            RevisionRow.update(untold=column).where(RevisionRow.id.in_(revisions)).execute(self._db)

    def channels_by_activity(self) -> list[str]:
        """Those that have a table, the one that was used last first."""
        query = RevisionRow.select(RevisionRow.channel).group_by(RevisionRow.channel)
        rows = rows_of(self._db, query.order_by(fn.MAX(RevisionRow.id).desc()))
        return [name for (name,) in rows]

    def sheets(self, game: str | None = None, channel: str | None = None) -> list[StoredThing]:
        """Those of the library and of one channel, or of all."""
        of_game = ThingRow.game != "" if game is None else ThingRow.game == game
        seen = () if channel is None else (ThingRow.channel.in_(["", channel]),)
        return list(things.newest_first(self._db, ThingRow.until == 0, of_game, *seen))[::-1]

    def things(
        self, channel: str | None, kind: str | None, prefix: str = ""
    ) -> Iterator[StoredThing]:
        """Those that are no sheets, newest first. None is any channel, or any kind."""
        given = {"channel": channel, "until": 0, "game": "", "kind": kind}
        wanted = [getattr(ThingRow, name) == one for name, one in given.items() if one is not None]
        wanted += [ThingRow.id.between(prefix, f"{prefix}\U0010ffff")] if prefix else []
        return things.newest_first(self._db, *wanted)

    def has_written(self, revision: Revision, kind: str) -> bool:
        """Whether the latest version of any thing of that kind is that revision's."""
        latest = ThingRow.channel == revision.channel, ThingRow.until == 0, ThingRow.game == ""
        its = ThingRow.kind == kind, ThingRow.serial == revision.serial
        return any(things.newest_first(self._db, *latest, *its))

    def versions(self, key: ThingKey) -> Iterator[StoredThing]:
        """All that are kept of one thing, with the library's."""
        same = ThingRow.game == key.game, ThingRow.kind == key.kind, ThingRow.id == key.id
        return things.newest_first(self._db, ThingRow.channel.in_(["", key.channel]), *same)

    def people(self) -> list[Person]:
        return records_of(self._db, PersonRow.select(), Person)

    def nicks(self, people: Iterable[str]) -> dict[str, str]:
        query = PersonRow.select(PersonRow.id, PersonRow.nick).where(PersonRow.id.in_(list(people)))
        return dict(rows_of(self._db, query))

    def draft(self, channel: str, person: str) -> str:
        query = DraftRow.select(DraftRow.body).where(_draft_is(channel, person))
        return "".join(body for (body,) in rows_of(self._db, query))

    def channels(self) -> dict[str, str | None]:
        """Oldest first. One channel may be there in several spellings."""
        return dict(rows_of(self._db, ChannelRow.select().order_by(SQL("rowid"))))

    def token(self, channel: str, page: str, subject: str = "") -> str:
        query = AddressRow.select(AddressRow.token).where(_address_is(channel, page, subject))
        return "".join(token for (token,) in rows_of(self._db, query))

    def address(self, page: str, token: str) -> Address | None:
        query = AddressRow.select().where(AddressRow.token == token, AddressRow.page == page)
        return next((Address(*row) for row in rows_of(self._db, query)), None)

    def state(self, channel: str, serial: int | None = None) -> tuple[int, bytes | None]:
        """A table's serial and state: the latest, or else the one asked for, unless pruned."""
        if serial is None:
            with explained():
                rows = self._db.execute_sql(_LATEST_STATE, [channel]).fetchall()
        else:
            query = RevisionRow.select(RevisionRow.serial, RevisionRow.state)
            query = query.where(RevisionRow.channel == channel, RevisionRow.serial == serial)
            rows = rows_of(self._db, query)
        if not rows or (serial is not None and rows[0][1] is None):
            return 0, None
        return rows[0][0], unpack(rows[0][1])

    def is_pruned(self, revision: Revision) -> bool:
        query = RevisionRow.select(RevisionRow.pruned).where(RevisionRow.id == revision.id)
        return any(pruned for (pruned,) in rows_of(self._db, query))

    def last_undoable(self, channel: str, before: int | None = None) -> Revision | None:
        query = _revisions(channel).where(RevisionRow.undoable, ~RevisionRow.undone)
        if before:
            query = query.where(RevisionRow.serial < before)
        rows = rows_of(self._db, query.order_by(RevisionRow.serial.desc()).limit(1))
        return _revision(rows[0]) if rows else None

    def last_rolls(self, channel: str, *, even_secret: bool = False) -> list[Roll]:
        """Those of the latest revision that has any and still stands."""
        wanted = [RevisionRow.rolled == 1]
        if even_secret:
            wanted.append(RevisionRow.rolled_in_secret.is_null(False))
        standing = _revisions(channel).where(~RevisionRow.undone).order_by(RevisionRow.id.desc())
        found = (
            _revision(row)
            for kind in wanted
            for row in rows_of(self._db, standing.where(kind).limit(1))
        )
        latest = max(found, key=lambda revision: revision.id, default=Revision(channel=channel))
        return latest.rolls + (latest.secret_rolls if even_secret else [])

    def last_fight(self, channel: str, *, even_undone: bool = False) -> int:
        query = RevisionRow.select(fn.MAX(RevisionRow.fight)).where(RevisionRow.channel == channel)
        if not even_undone:
            query = query.where(RevisionRow.undoable, ~RevisionRow.undone)
        return int(rows_of(self._db, query)[0][0] or 0)

    def history(self, channel: str, fight: int, latest: int | None = None) -> list[Revision]:
        """A fight's revisions, or its latest few, oldest first and without their states."""
        query = _revisions(channel).where(RevisionRow.fight == fight)
        rows = rows_of(self._db, query.order_by(RevisionRow.id.desc()).limit(latest))
        revisions = []
        for row in reversed(rows):
            self.checkpoint()
            revisions.append(_revision(row, self.checkpoint))
        return revisions

    def last_revision_id(self) -> int:
        return int(rows_of(self._db, RevisionRow.select(fn.MAX(RevisionRow.id)))[0][0] or 0)

    def revisions_between(self, channel: str, after: int, last: int | None) -> list[Revision]:
        """Those that still stand, oldest first."""
        query = _revisions(channel).where(RevisionRow.id > after, ~RevisionRow.undone)
        if last is not None:
            query = query.where(RevisionRow.id <= last)
        return [_revision(row) for row in rows_of(self._db, query.order_by(RevisionRow.id))]

    def last_state_in_fight(self, channel: str, fight: int) -> bytes | None:
        """None if the fight was taken back."""
        query = RevisionRow.select(RevisionRow.state).where(
            RevisionRow.channel == channel,
            RevisionRow.fight == fight,
            RevisionRow.undoable,
            ~RevisionRow.undone,
        )
        rows = rows_of(self._db, query.order_by(RevisionRow.id.desc()).limit(1))
        return unpack(rows[0][0]) if rows else None

    def last_change(self, channel: str) -> tuple[int, int]:
        """Two numbers, of which one moves whenever the table or its latest fight's log does."""
        here = RevisionRow.channel == channel
        latest = RevisionRow.select(RevisionRow.serial, RevisionRow.fight).where(here)
        rows = rows_of(self._db, latest.order_by(RevisionRow.serial.desc()).limit(1))
        serial, fight = rows[0] if rows else (0, 0)
        line = RevisionRow.select(fn.MAX(RevisionRow.id)).where(here, RevisionRow.fight == fight)
        return serial or 0, rows_of(self._db, line)[0][0] or 0

    def round_ends(self, channel: str, serial: int) -> list[msgspec.Raw]:
        query = RevisionRow.select(RevisionRow.state, RevisionRow.round_ends, RevisionRow.fight)
        query = query.where(RevisionRow.channel == channel, RevisionRow.serial == serial)
        ((state, packed, fight),) = rows_of(self._db, query)
        if not packed:
            return []
        like = unpack(state) if state else self.last_state_in_fight(channel, fight) or b""
        with explained():
            return msgspec.json.decode(unpack(packed, like), type=list[msgspec.Raw])


def _address_is(*key: str) -> Any:
    return Tuple(AddressRow.channel, AddressRow.page, AddressRow.subject) == key


def _draft_is(*key: str) -> Any:
    return Tuple(DraftRow.channel, DraftRow.person) == key


def _revisions(channel: str) -> Any:
    columns = [getattr(RevisionRow, name) for name in _COLUMNS]
    return RevisionRow.select(RevisionRow.record, RevisionRow.id, *columns).where(
        RevisionRow.channel == channel
    )


def revision_in(row: Mapping[str, Any]) -> Revision:
    """From every column of a row, and without its state."""
    return _revision([row[name] for name in ("record", "id", *_COLUMNS)])


def _revision(row: Sequence[Any], checkpoint: Callable[[], None] = lambda: None) -> Revision:
    with explained():
        record = unpack(row[0])
        checkpoint()
        recorded = msgspec.json.decode(record, type=_Recorded, strict=False)
        checkpoint()
        columns = dict(zip(("id", *_COLUMNS), row[1:], strict=True))
        revision = msgspec.convert(columns, Revision, strict=False)
        return replace(revision, **{name: getattr(recorded, name) for name in _IN_RECORD})


def _untold_column(places: list[int]) -> str | None:
    return msgspec.json.encode(places).decode() if places else None


def _row_of(revision: Revision, checkpoint: Callable[[], None]) -> dict[str, object]:
    checkpoint()
    record = {name: value for name in _IN_RECORD if (value := getattr(revision, name))}
    state, ends = revision.state, revision.round_ends
    return dict(
        record=pack(msgspec.json.encode(record), checkpoint),
        untold=_untold_column(revision.untold),
        rolled=bool(revision.rolls),
        rolled_in_secret=bool(revision.secret_rolls) or None,
        state=state and pack(state),
        round_ends=pack(msgspec.json.encode(ends), checkpoint, state) if ends and state else None,
        **{name: getattr(revision, name) for name in _COLUMNS},
    )


def _writes(change: Change) -> Iterator[Any]:
    """All but its revisions and things."""
    for serial in change.undoes:
        yield RevisionRow.update(undone=True).where(
            RevisionRow.channel == change.revisions[-1].channel, RevisionRow.serial == serial
        )
    for person in change.people:
        yield PersonRow.replace(**msgspec.structs.asdict(person))
    for (channel, author), body in change.drafts.items():
        if body:
            yield DraftRow.replace(channel=channel, person=author, body=body)
        else:
            yield DraftRow.delete().where(_draft_is(channel, author))
    for name, channel_key in change.channels.items():
        yield ChannelRow.replace(name=name, key=channel_key)
    for address in change.addresses:
        revoking = AddressRow.delete().where(_address_is(*address[:3]))
        yield AddressRow.replace(**address._asdict()) if address.token else revoking
