"""The prep page: a GM loads files into one channel, and takes its campaign and logs out."""

import tempfile
from collections import Counter
from collections.abc import Callable, Mapping
from pathlib import Path, PurePath

from flask import Blueprint, Response, abort, request

from ircbot.engine.kernel.game import AnyGame
from ircbot.engine.refusal import Refusal
from ircbot.sheets.collection import Collection, in_file_order, key_of
from ircbot.sheets.files import MAX_FILE_BYTES, Placed, Upload, read_files, write_toml
from ircbot.store import Store, moving
from ircbot.story.formats import FORMATS
from ircbot.story.telling import story_of
from ircbot.table.contents.sheets import MAX_CHANNEL_SHEETS
from ircbot.table.contents.state import Table, decode_table
from ircbot.table.contents.things import sessions_of
from ircbot.text import printable
from ircbot.web.pages import render
from ircbot.web.report import render_report

#: Of one request. A file past its own limit gets the message that `ircbot load` gives.
MAX_REQUEST_BYTES = 2 * MAX_FILE_BYTES
_SUFFIXES = {"text": "txt", "markdown": "md", "bbcode": "bbcode.txt", "html": "html"}
_MOST_LISTED = 60


class PrepPages:
    """`store` cannot write. Only `_load` opens one that can, and only for a pass that holds."""

    def __init__(
        self, store: Store, games: Mapping[str, AnyGame], now: Callable[[], float]
    ) -> None:
        self._store, self._games, self._now = store, games, now

    def routes(self) -> Blueprint:
        routes = Blueprint("prep", __name__, url_prefix="/prep/<token>")
        routes.add_url_rule("", view_func=self.page, methods=["GET", "POST"])
        routes.add_url_rule("/campaign", view_func=self.campaign)
        routes.add_url_rule("/sheets", view_func=self.sheets)
        routes.add_url_rule("/log/<int(max=1000000):number>/<form>", view_func=self.log)
        routes.add_url_rule("/report/<int(max=1000000):number>", view_func=self.report)
        return routes

    def page(self, token: str) -> tuple[str, int]:
        channel, table = self._admitted(token)
        done, problems, text = [], [], request.form.get("text", "")
        if request.method == "POST":
            try:
                done, text = self._load(channel, table, _uploads(text)), ""
            except Refusal as refusal:
                problems = str(refusal).splitlines()
        fights = range(self._store.last_fight(channel), 0, -1)[:_MOST_LISTED]
        html = render(
            "prep.html",
            token=token,
            channel=channel,
            done=done,
            problems=problems,
            text=text,
            pasted_as=request.form.get("format", "toml"),
            sessions=sessions_of(self._store, channel)[::-1][:_MOST_LISTED],
            formats=list(_SUFFIXES),
            fights=fights,
        )
        return html, 422 if problems else 200

    def campaign(self, token: str) -> Response:
        channel, _ = self._admitted(token)
        with tempfile.TemporaryDirectory() as folder:
            moving.export_campaign(self._store, channel, file := Path(folder, "campaign"))
            return _download(file.read_bytes(), "table.campaign")

    def sheets(self, token: str) -> Response:
        channel, table = self._admitted(token)
        seen = _collection(self._store, self._games, table).sheets(table.game, channel)
        toml = write_toml(in_file_order([placed._replace(channel="") for placed in seen]))
        return _download(toml.encode(), "sheets.toml")

    def log(self, token: str, number: int, form: str) -> Response:
        channel, _ = self._admitted(token)
        sessions = sessions_of(self._store, channel)
        if form not in _SUFFIXES or not 1 <= number <= len(sessions):
            abort(404)
        story = story_of(self._store, self._games, channel, sessions[number - 1], brief=False)
        return _download(FORMATS[form].render(story).encode(), f"session{number}.{_SUFFIXES[form]}")

    def report(self, token: str, number: int) -> Response:
        channel, _ = self._admitted(token)
        history = [one for one in self._store.history(channel, number) if not one.undone]
        if not number or not history:
            abort(404)
        html = render_report(self._store, self._games, history)
        return _download(html.encode(), f"fight{number}.html")

    def _admitted(self, token: str) -> tuple[str, Table]:
        if not (held := self._store.address("prep", token)) or held.expires <= self._now():
            abort(404)
        table = decode_table(self._store.state(held.channel)[1])
        return (held.channel, table) if held.subject in table.gms else abort(404)

    def _load(self, channel: str, table: Table, files: list[Upload]) -> list[str]:
        """They go to this channel, whatever a file says."""
        if not files:
            raise Refusal("Paste some sheets, or choose a file.")
        warnings: list[str] = []
        read = read_files(files, self._games, table.game, warnings.append)
        sheets = [one._replace(channel=channel) for one in read]
        with Store(self._store.path) as store:
            _check_room(store, channel, sheets)
            collection = _collection(store, self._games, table)
            return warnings + collection.load(sheets, dry_run="check" in request.form)


def _uploads(pasted: str) -> list[Upload]:
    files = [
        Upload(printable(PurePath(file.filename).name), file.read())
        for file in request.files.getlist("files")
        if file.filename
    ]
    suffix = printable(request.form.get("format", "toml"))
    return [*files, Upload(f"pasted.{suffix}", pasted.encode())] if pasted.strip() else files


def _collection(store: Store, games: Mapping[str, AnyGame], table: Table) -> Collection:
    rules = {game: campaign.rules for game, campaign in table.campaigns.items()}
    return Collection(store, games, lambda channel, game: rules.get(game.id, {}))


def _check_room(store: Store, channel: str, sheets: list[Placed]) -> None:
    own = (stored.key for stored in store.sheets(channel=channel) if stored.key.channel)
    counts = Counter(key.game for key in {*own, *map(key_of, sheets)})
    if any(counts[placed.game.id] > MAX_CHANNEL_SHEETS for placed in sheets):
        raise Refusal(f"A channel keeps at most {MAX_CHANNEL_SHEETS} sheets of a game.")


def _download(data: bytes, name: str) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(data, mimetype="application/octet-stream", headers=headers)
