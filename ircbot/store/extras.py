"""The queries for luck and seals."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import msgspec
from peewee import EXCLUDED, SqliteDatabase, fn

from ircbot.store.models import LuckRow, SealedDiceRow, SealRow
from ircbot.store.records import Change, Seal, SealedDice
from ircbot.store.sql import rows_of, unsynced_transaction


class Extras:
    def __init__(self, database: SqliteDatabase) -> None:
        self._db = database

    def luck(self, channel: str, speakers: Sequence[str]) -> dict[int, tuple[int, int]]:
        """For each size of die: how many they have thrown between them, and the total."""
        query = LuckRow.select(LuckRow.sides, fn.SUM(LuckRow.dice), fn.SUM(LuckRow.total))
        query = query.where(LuckRow.channel == channel, LuckRow.speaker.in_(speakers))
        rows = rows_of(self._db, query.group_by(LuckRow.sides))
        return {sides: (dice, total) for sides, dice, total in rows}

    def add_luck(self, counts: Mapping[tuple[str, str, int], Sequence[int]]) -> None:
        """From a channel, a speaker and a size of die, to the dice and the total to add."""
        key = [LuckRow.channel, LuckRow.speaker, LuckRow.sides]
        sums = {"dice": LuckRow.dice + EXCLUDED.dice, "total": LuckRow.total + EXCLUDED.total}
        with unsynced_transaction(self._db):
            for (channel, speaker, sides), (dice, total) in counts.items():
                row = {"channel": channel, "speaker": speaker, "sides": sides}
                insert = LuckRow.insert(dice=dice, total=total, **row)
                insert.on_conflict(conflict_target=key, update=sums).execute(self._db)

    def seals(self, channel: str) -> list[Seal]:
        """Oldest first."""
        query = SealRow.select().where(SealRow.channel == channel).order_by(SealRow.number)
        return [Seal(*row) for row in rows_of(self._db, query)]

    def sealed_dice(self, seal: Seal) -> list[SealedDice]:
        query = SealedDiceRow.select().where(
            SealedDiceRow.channel == seal.channel, SealedDiceRow.number == seal.number
        )
        return [
            msgspec.convert((*row, msgspec.json.decode(faces)), SealedDice)
            for *row, faces in rows_of(self._db, query.order_by(SealedDiceRow.first))
        ]


def writes(change: Change) -> Iterator[Any]:
    if change.seal:
        yield SealRow.replace(**change.seal._asdict())
    if dice := change.sealed_dice:
        faces = msgspec.json.encode(dice.faces).decode()
        yield SealedDiceRow.insert(**dice._asdict() | {"faces": faces})
