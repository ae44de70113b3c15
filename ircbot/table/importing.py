"""Takes in a campaign's file. All of it is read as a table would, before the store is touched."""

import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from ircbot.engine import Fight, Refusal, Sheet
from ircbot.engine.kernel.agenda import open_question
from ircbot.engine.kernel.game import AnyGame
from ircbot.engine.kernel.sealing import digest_of
from ircbot.sheets.library import shelve, unpack
from ircbot.sheets.secrets import SecretSheets
from ircbot.store import Person, Revision, Store, StoredThing
from ircbot.store.moving import contents
from ircbot.store.moving.importing import add_campaign, check_vacant
from ircbot.store.moving.rows import PERSON_ID
from ircbot.store.moving.screening import BadCampaign, reading, screened
from ircbot.table.contents.state import Table, decode_table
from ircbot.table.contents.things import (
    Baseline,
    Original,
    RandomTable,
    Session,
    Settlement,
    Thing,
    unpacked,
)
from ircbot.table.fights import sightings
from ircbot.table.random_tables import numbering
from ircbot.table.visibility import PUBLIC
from ircbot.text import channel_name, excerpt

Games = Mapping[str, AnyGame]


def import_campaign(
    store: Store, games: Games, file: Path, channel: str = "", *, as_strangers: bool = False
) -> str:
    """Returns its channel, which with "" is the one that it had. It adds all or nothing."""
    try:
        with screened(file) as given:
            with reading("its channel's name"):
                (own,) = given.channels_by_activity()
                channel = channel or channel_name(own)
            check_vacant(store, channel)
            _Checker(given, games, own).check()
            add_campaign(store, given, channel, as_strangers=as_strangers)
    except BadCampaign as fault:
        raise Refusal(f"{file} {fault} Nothing was imported.") from fault
    return channel


class _Checker:
    """Each method raises whatever reading a bad part does."""

    def __init__(self, given: Store, games: Games, channel: str) -> None:
        self._given, self._games, self._channel = given, games, channel

    def check(self) -> None:
        given = self._given
        with reading("its list of people"):
            for person in given.people():
                _check_person(person)
        with reading("its sheets and notes"):
            for stored in contents.things_in(given):
                with reading(f"its {excerpt(stored.key.kind)} {excerpt(stored.key.id)}"):
                    self._thing(stored)
        with reading("its table"):
            self._latest(decode_table(given.state(self._channel)[1]))
        with reading("its history"):
            for revision in contents.revisions_in(given):
                with reading(f"line {revision.id} of its history"):
                    self._revision(revision)
        with reading("its talk"):
            for _ in contents.talk_in(given):
                pass
        with reading("its sealed dice"):
            for seal in given.extras.seals(self._channel):
                digest_of(seal.seed)
                given.extras.sealed_dice(seal)

    def _game(self, game_id: str) -> AnyGame:
        if game_id not in self._games:
            raise BadCampaign(f"has played {excerpt(game_id)}. Install that game's plugin first.")
        return self._games[game_id]

    def _thing(self, stored: StoredThing) -> None:
        if stored.key.channel not in ("", self._channel):
            raise ValueError("It is another channel's")
        if stored.key.game:
            unpack(self._game(stored.key.game), stored)
            return
        (kind,) = (one for one in Thing.__subclasses__() if one.kind == stored.key.kind)
        match unpacked(kind, stored):
            case thing if thing.id != stored.key.id:
                raise ValueError("It is filed under another id")
            case Session() as session:
                msgspec.to_builtins([session.number, session.date])
            case RandomTable() as table:
                numbering.numbered(table.text, table.spans, table.dice)
            case Original(sheet=sheet):
                self._sheets([sheet])
            case Baseline(sheets=sheets):
                self._sheets(sheets)
            case Settlement(sheets=pairs):
                self._sheets([sheet for pair in pairs for sheet in pair])

    def _sheets(self, sheets: list[StoredThing]) -> None:
        for sheet in sheets:
            unpack(self._game(sheet.key.game), sheet)

    def _revision(self, revision: Revision) -> None:
        if not revision.state:
            return
        table = decode_table(revision.state)
        if table.game and table.game not in table.campaigns:
            raise ValueError("It has a game, and no campaign")
        if stored := table.fight:
            for body in (stored.body, *revision.round_ends):
                replace(stored, body=body).open(self._game(table.game))

    def _latest(self, table: Table) -> None:
        """What is in play must be fit to show, and not only of the right form."""
        sheets = self._given.sheets()
        for game_id in {sheet.key.game for sheet in sheets}:
            campaign, game = table.campaigns.get(game_id), self._game(game_id)
            shelf = shelve(game, sheets, self._channel, campaign.rules if campaign else {})
            secrets = SecretSheets(game, shelf)
            for sheet in shelf.all(Sheet):
                # A sheet may be unfinished, or name one that is gone.
                with reading(f"its sheet {excerpt(sheet.name)}"), suppress(Refusal):
                    secrets.has(sheet)
                    game.is_ready(sheet, shelf)
                    game.over_budget(sheet, shelf)
                    list(game.kind_of(sheet).describe(sheet, shelf))
        if table.fight:
            game = self._game(table.game)
            with reading("its latest fight"):
                _show(game, table.fight.open(game))


def _show(game: AnyGame, fight: Fight[Any]) -> None:
    sightings.overview(game, fight, PUBLIC)
    sightings.picture(game, fight)
    if question := open_question(fight):
        sightings.question(game, fight, question, PUBLIC)


def _check_person(person: Person) -> None:
    """Another id could be the admin's. An address and an account must not pass for each other."""
    is_address, is_account = (
        re.search("[@ ]", person.userhost),
        not re.search("[@ ]", person.account),
    )
    if not (PERSON_ID.fullmatch(person.id.encode()) and is_address and is_account):
        raise ValueError("No such person can have been stored")
