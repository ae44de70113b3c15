"""Opens a campaign's file, which is someone else's input, if its form and its size are in order."""

import re
import shutil
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from peewee import SqliteDatabase

from ircbot.engine.refusal import Refusal
from ircbot.store.database import Store
from ircbot.store.errors import StoreFull, StoreTooNew, explained
from ircbot.store.migrations import MIGRATIONS
from ircbot.store.moving.rows import SEAL_TABLES, TABLES, is_campaign, revisions

MAX_FILE_BYTES = 2_000_000_000
#: Of any one value, unpacked. A fight of forty units, played out in one line, has about 3 MB.
MAX_VALUE_BYTES = 32_000_000
#: Unpacked, a campaign is 10 to 30 times as large.
MAX_GROWTH = 100
#: Of a count or a time. Far below what would overflow SQLite's integers, or a date.
_LARGEST_NUMBER = {"INTEGER": 2**53, "REAL": 10**11}
_OLDEST_FORMAT = 3


class BadCampaign(Refusal):
    """Its words follow the name of the file."""


@contextmanager
def reading(part: str) -> Iterator[None]:
    """Whatever goes wrong inside it is the fault of that part of the file."""
    try:
        with explained():
            yield
    except BadCampaign:
        raise
    except StoreTooNew as error:
        raise BadCampaign("is from a newer release. Upgrade mecha-ircbot.") from error
    except StoreFull as error:
        raise BadCampaign(f"needs more free disk in {tempfile.gettempdir()}.") from error
    except Exception as error:
        raise BadCampaign(f"is damaged: {part} cannot be read.") from error


@contextmanager
def screened(file: Path) -> Iterator[Store]:
    """A copy of it, in today's format. Nothing is migrated until the form has been checked."""
    if not is_campaign(file):
        raise BadCampaign("is no campaign. Make one with: ircbot campaign export.")
    if (size := file.stat().st_size) > MAX_FILE_BYTES:
        raise BadCampaign(f"is over {MAX_FILE_BYTES:,} bytes, the limit. Prune the old store.")
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(shutil.copyfile(file, Path(folder, "campaign")))
        with reading("its database"):
            with closing(SqliteDatabase(str(copy), pragmas={"cell_size_check": 1})) as database:
                _check_tables(database)
                _check_values(database)
                with reading("its history"):
                    _check_unpacked_size(database, MAX_VALUE_BYTES + MAX_GROWTH * size)
            given = Store(copy)
        with given:
            yield given


def _check_tables(database: SqliteDatabase) -> None:
    """A view or a trigger would be a program of the file's, which any query could run."""
    if (version := database.user_version) > len(MIGRATIONS):
        raise StoreTooNew
    with closing(SqliteDatabase(":memory:")) as model:
        for step in MIGRATIONS[: max(version, _OLDEST_FORMAT)]:
            step(model)
        if version < _OLDEST_FORMAT or _schema(database) != _schema(model):
            raise BadCampaign("is damaged: its tables are not those of a campaign.")
    if database.execute_sql("PRAGMA integrity_check(1)").fetchall() != [("ok",)]:
        raise BadCampaign("is damaged: its database fails SQLite's check.")


def _schema(database: SqliteDatabase) -> list[str]:
    listed = database.execute_sql("SELECT type, name, tbl_name, sql FROM sqlite_master")
    return sorted(re.sub(r"\s+", " ", " ".join(map(str, entry))) for entry in listed)


def _check_values(database: SqliteDatabase) -> None:
    """SQLite lets any column hold any type."""
    for table in database.get_tables():
        faults = []
        for _, name, kind, *_ in database.execute_sql(f"PRAGMA table_info({table})").fetchall():
            stored = "blob" if name == "record" else kind.lower()  # It was once plain text.
            faults.append(f"typeof({name}) NOT IN ('{stored}', 'null')")
            if largest := _LARGEST_NUMBER.get(kind):
                faults.append(f"{name} NOT BETWEEN 0 AND {largest}")
            else:
                faults.append(f"length({name}) > {MAX_VALUE_BYTES}")
        if database.execute_sql(f"SELECT 1 FROM {table} WHERE {' OR '.join(faults)}").fetchone():
            raise BadCampaign(f"is damaged: a {table} row has a value that cannot be there.")
    # Sheets may be the library's, so they are checked later.
    owned = {"revision", *TABLES, *SEAL_TABLES}.intersection(database.get_tables()) - {"thing"}
    channels = " UNION ".join(f"SELECT channel FROM {table}" for table in owned)
    whole = f"SELECT MIN(id) = 1 AND MAX(id) = COUNT(*), (SELECT COUNT(*) FROM ({channels}))"
    if database.execute_sql(f"{whole} FROM revision").fetchone() != (1, 1):
        raise BadCampaign("is damaged: it does not hold one whole table.")


def _check_unpacked_size(database: SqliteDatabase, most: int) -> None:
    total = 0

    def unpack(data: bytes, like: bytes = b"") -> bytes:
        nonlocal total
        unpacker = zlib.decompressobj(zdict=like)
        unpacked = unpacker.decompress(data, MAX_VALUE_BYTES + 1)
        total += len(unpacked)
        if len(unpacked) > MAX_VALUE_BYTES:
            raise BadCampaign(f"has a line that unpacks past {MAX_VALUE_BYTES:,} bytes, the limit.")
        if total > most:
            raise BadCampaign(f"unpacks to more than {MAX_GROWTH} times its size, the limit.")
        if not unpacker.eof:
            raise EOFError
        return unpacked

    for _ in revisions(database, unpack):
        pass
