"""The prep page: a GM loads files into one channel, and takes its campaign and logs out."""

import tempfile
from collections.abc import Callable, Mapping
from pathlib import Path, PurePath

from flask import Blueprint, Response, abort, request

from ircbot.engine.kernel.game import AnyGame
from ircbot.engine.refusal import Refusal
from ircbot.referee.outside import perform_outside
from ircbot.sheets.collection import Collection, by_place, in_file_order
from ircbot.sheets.files import MAX_FILE_BYTES, Upload, read_files, write_toml
from ircbot.sheets.merging import digest
from ircbot.store import Store
from ircbot.store.moving.exporting import export_campaign
from ircbot.story.formats import FORMATS
from ircbot.story.telling import story_of
from ircbot.table.contents.state import Table, decode_table
from ircbot.table.contents.things import sessions_of
from ircbot.table.operations import loading
from ircbot.text import printable
from ircbot.web.pages import render
from ircbot.web.report import render_report

#: Of one request. A file past its own limit gets the message that `ircbot load` gives.
MAX_REQUEST_BYTES = 2 * MAX_FILE_BYTES
_SUFFIXES = {"text": "txt", "markdown": "md", "bbcode": "bbcode.txt", "html": "html"}
_MOST_LISTED = 60
_ABOUT_THE_MARKS = (
    "# Keep each `downloaded` line. By it, loading this file changes only what you edit.\n"
)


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
        done, problems, text, agreement = [], [], request.form.get("text", ""), ""
        files = _files()
        if request.method == "POST":
            try:
                done, text = self._load(token, table, [*files, *_pasted(text)]), ""
            except Refusal as refusal:
                problems = str(refusal).splitlines()
                if isinstance(refusal, loading.WouldLose):
                    agreement = f"{request.form.get('replace', '')} {refusal.agreement}".strip()
        fights = range(self._store.last_fight(channel), 0, -1)[:_MOST_LISTED]
        html = render(
            "prep.html",
            token=token,
            channel=channel,
            done=done,
            problems=problems,
            text=text,
            agreement=agreement,
            held=[(file.name, file.data.decode(errors="replace")) for file in files if agreement],
            pasted_as=request.form.get("format", "toml"),
            sessions=sessions_of(self._store, channel)[::-1][:_MOST_LISTED],
            formats=list(_SUFFIXES),
            fights=fights,
        )
        return html, 409 if agreement else 422 if problems else 200

    def campaign(self, token: str) -> Response:
        channel, _ = self._admitted(token)
        with tempfile.TemporaryDirectory() as folder:
            export_campaign(self._store, channel, file := Path(folder, "campaign"))
            return _download(file.read_bytes(), "table.campaign")

    def sheets(self, token: str) -> Response:
        channel, table = self._admitted(token)
        collection = Collection(self._store, self._games)
        seen = (
            collection.as_written(one, channel) for one in collection.sheets(table.game, channel)
        )
        marked = (one._replace(channel="", downloaded=digest(one.sheet)) for one in seen)
        return _download(
            (_ABOUT_THE_MARKS + write_toml(in_file_order(marked))).encode(), "sheets.toml"
        )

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

    def _load(self, token: str, table: Table, files: list[Upload]) -> list[str]:
        """They go to this channel, whatever a file says."""
        if not files:
            raise Refusal("Paste some sheets, or choose a file.")
        channel, _, gm, *_ = self._store.address("prep", token) or abort(404)
        warnings, is_a_trial = list[str](), "check" in request.form
        read = read_files(files, self._games, table.game, warnings.append)
        agreed = request.form.get("replace", "").split()
        groups = by_place(one._replace(channel=channel) for one in read)
        loads = [loading.load(group, agreed) for _, _, group in groups]
        with Store(self._store.path) as store, store.together(is_a_trial=is_a_trial):
            told = perform_outside(store, self._games, channel, loads, gm)
        return warnings + [loading.as_if(line) if is_a_trial else line for line in told]


def _files() -> list[Upload]:
    """Those that were chosen, or else those that the page held while it asked a question."""
    chosen = [(one.filename, one.read()) for one in request.files.getlist("files") if one.filename]
    texts = map(str.encode, request.form.getlist("held_text"))
    files = chosen or zip(request.form.getlist("held_name"), texts, strict=False)
    return [Upload(printable(PurePath(name).name), data) for name, data in files]


def _pasted(text: str) -> list[Upload]:
    suffix = printable(request.form.get("format", "toml"))
    return [Upload(f"pasted.{suffix}", text.encode())] if text.strip() else []


def _download(data: bytes, name: str) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(data, mimetype="application/octet-stream", headers=headers)
