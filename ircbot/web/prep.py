"""The prep page: a GM loads files into one channel, and takes its campaign and logs out."""

import tempfile
from collections.abc import Callable, Mapping, Sequence
from datetime import UTC, datetime
from functools import cache
from http import HTTPStatus
from pathlib import Path
from typing import Literal, NamedTuple

from flask import Blueprint, Response, abort, request

from ircbot.engine.kernel.game import AnyGame
from ircbot.engine.refusal import Refusal
from ircbot.referee.outside import perform_outside
from ircbot.sheets.collection import Collection, by_place, in_file_order
from ircbot.sheets.files import MAX_FILE_BYTES, read_files, write_toml
from ircbot.sheets.merging import digest
from ircbot.store import Address, Store
from ircbot.store.moving.exporting import export_campaign
from ircbot.story.formats import FORMATS
from ircbot.story.telling import story_of
from ircbot.table.contents.state import Table, decode_table
from ircbot.table.contents.things import sessions_of
from ircbot.table.fights.outcomes import outcome_of
from ircbot.table.operations import loading
from ircbot.web.pages import render
from ircbot.web.report import render_report
from ircbot.web.sheet_guide import guide_to
from ircbot.web.submission import Problem, Submission, submission_in

#: Of one request. A file past its own limit gets the message that `ircbot load` gives.
MAX_REQUEST_BYTES = 2 * MAX_FILE_BYTES
MOST_BYTES_READ = 2 * MAX_REQUEST_BYTES
_SUFFIXES = {"text": "txt", "markdown": "md", "bbcode": "bbcode.txt", "html": "html"}
_MOST_LISTED = 60
_ABOUT_THE_MARKS = (
    "# Keep each `downloaded` line. By it, loading this file changes only what you edit.\n"
)


class _Result(NamedTuple):
    state: Literal["", "loaded", "unchanged", "checked", "question", "refused"] = ""
    lines: Sequence[Problem] = ()
    #: For a question: what to send back with a yes.
    agreement: str = ""
    status: HTTPStatus = HTTPStatus.OK


class PrepPages:
    """`store` cannot write. Only `_load` opens one that can, and only for a pass that holds."""

    def __init__(
        self, store: Store, games: Mapping[str, AnyGame], now: Callable[[], float]
    ) -> None:
        self._store, self._games, self._now = store, games, now
        self._guide = cache(lambda game_id: guide_to(games[game_id]))

    def routes(self) -> Blueprint:
        routes = Blueprint("prep", __name__, url_prefix="/prep/<token>")
        routes.add_url_rule("", view_func=self.page, methods=["GET", "POST"])
        routes.add_url_rule("/campaign", view_func=self.campaign)
        routes.add_url_rule("/sheets", view_func=self.sheets)
        routes.add_url_rule("/log/<int(max=1000000):number>/<form>", view_func=self.log)
        routes.add_url_rule("/report/<int(max=1000000):number>", view_func=self.report)
        return routes

    def page(self, token: str) -> tuple[str, int]:
        # A request that is too large is read all the same, so that its text can be given back.
        request.max_content_length = request.max_form_memory_size = MOST_BYTES_READ
        sent = submission_in(request)
        if not (admitted := self._admission(token)) and sent.text.strip():
            return render("expired.html", text=sent.text), HTTPStatus.NOT_FOUND
        address, table = admitted or abort(404)
        channel, game = address.channel, self._games.get(table.game)
        result = self._result(address, table, sent) if request.method == "POST" else _Result()
        numbers = range(self._store.last_fight(channel), 0, -1)[:_MOST_LISTED]
        fights = {one: outcome_of(self._store, self._games, channel, one) for one in numbers}
        html = render(
            "prep.html",
            token=token,
            channel=channel,
            game=game,
            guide=game and self._guide(game.id),
            expires=datetime.fromtimestamp(address.expires, UTC),
            seconds_left=int(address.expires - self._now()),
            most_bytes=MAX_REQUEST_BYTES,
            sent=sent,
            result=result,
            sessions=sessions_of(self._store, channel)[::-1][:_MOST_LISTED],
            formats=list(_SUFFIXES),
            fights={number: outcome for number, outcome in fights.items() if outcome},
        )
        return html, result.status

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
        sessions, brief = sessions_of(self._store, channel), "brief" in request.args
        if form not in _SUFFIXES or not 1 <= number <= len(sessions):
            abort(404, "There is no such log. Its session may have been taken back.")
        story = story_of(self._store, self._games, channel, sessions[number - 1], brief=brief)
        name = f"session{number}{'-brief' * brief}.{_SUFFIXES[form]}"
        return _download(FORMATS[form].render(story).encode(), name)

    def report(self, token: str, number: int) -> Response:
        channel, _ = self._admitted(token)
        if not outcome_of(self._store, self._games, channel, number):
            abort(404, f"There is no fight {number} to report on. It may have been taken back.")
        history = [one for one in self._store.history(channel, number) if not one.undone]
        html = render_report(self._store, self._games, history)
        return _download(html.encode(), f"fight{number}.html")

    def _admission(self, token: str) -> tuple[Address, Table] | None:
        if not (held := self._store.address("prep", token)) or held.expires <= self._now():
            return None
        table = decode_table(self._store.state(held.channel)[1])
        return (held, table) if held.subject in table.gms else None

    def _admitted(self, token: str) -> tuple[str, Table]:
        address, table = self._admission(token) or abort(404)
        return address.channel, table

    def _result(self, address: Address, table: Table, sent: Submission) -> _Result:
        if (request.content_length or 0) > MAX_REQUEST_BYTES:
            too_much = Problem(f"Send at most {MAX_REQUEST_BYTES:,} bytes at a time.")
            return _Result("refused", [too_much], status=HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
        before = self._store.last_change(address.channel)
        try:
            result = self._attempt(address, table, sent)
        except Refusal as refusal:
            problems = sent.problems(str(refusal))
            return _Result("refused", problems, status=HTTPStatus.UNPROCESSABLE_ENTITY)
        is_idle = result.state == "loaded" and self._store.last_change(address.channel) == before
        return result._replace(state="unchanged") if is_idle else result

    def _attempt(self, address: Address, table: Table, sent: Submission) -> _Result:
        try:
            told = self._load(address, table, sent)
        except loading.WouldLose as question:
            # A yes is to the whole load, so all that it would do is shown.
            agreed = [*sent.agreed, question.agreement]
            trial = self._attempt(address, table, sent._replace(agreed=agreed, is_a_trial=True))
            lines = [*map(Problem, question.problems), *trial.lines]
            agreement = trial.agreement or " ".join(agreed)
            return _Result("question", lines, agreement, HTTPStatus.CONFLICT)
        return _Result("checked" if sent.is_a_trial else "loaded", list(map(Problem, told)))

    def _load(self, address: Address, table: Table, sent: Submission) -> list[str]:
        """They go to this channel, whatever a file says."""
        if not sent.uploads:
            raise Refusal("Paste some sheets, or choose a file.")
        channel, warnings = address.channel, list[str]()
        read = read_files(sent.uploads, self._games, table.game, warnings.append)
        groups = by_place(one._replace(channel=channel) for one in read)
        others = [game.title for game, _, _ in groups if game.id != table.game]
        warnings += (
            f"There are sheets for {one}, which is not being played here." for one in others
        )
        loads = [loading.load(group, sent.agreed) for _, _, group in groups]
        with Store(self._store.path) as store, store.together(is_a_trial=sent.is_a_trial):
            told = perform_outside(store, self._games, channel, loads, address.subject)
        return warnings + [loading.as_if(line) if sent.is_a_trial else line for line in told]


def _download(data: bytes, name: str) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(data, mimetype="application/octet-stream", headers=headers)
