"""The board's routes, and the server that answers them."""

import gzip
import hashlib
import logging
import re
import time
from collections.abc import Callable, Mapping
from functools import lru_cache, partial
from http import HTTPStatus
from typing import Any

import waitress
from flask import Flask, Response, abort, redirect, request
from werkzeug.exceptions import HTTPException, NotFound

from ircbot.engine.kernel.game import AnyGame
from ircbot.engine.refusal import Refusal
from ircbot.store import Store
from ircbot.story.formats import FORMATS
from ircbot.story.telling import story_of
from ircbot.table.contents.state import decode_table
from ircbot.table.contents.things import sessions_of
from ircbot.web.board import render_board
from ircbot.web.hangar import HangarPages
from ircbot.web.pages import render
from ircbot.web.players import key_of, people_at
from ircbot.web.prep import MAX_REQUEST_BYTES, MOST_BYTES_READ, PrepPages

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; style-src 'self'; script-src 'self'; connect-src 'self'; "
        "img-src data:; base-uri 'none'; form-action 'none'"
    ),
    # The address is the only key, so it must not be passed on or listed.
    "Referrer-Policy": "no-referrer",
    "X-Robots-Tag": "noindex",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "private, no-cache",
}
#: For a page that has its style inside it.
_ONE_FILE = "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'"
_PREP_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; style-src 'self'; script-src 'self'; img-src data:; base-uri 'none'; "
        "form-action 'self'; frame-ancestors 'none'"
    ),
    "Cache-Control": "no-store",
}
_NOT_FOUND = {
    "board": "There is no board at this address. Ask for it in the channel, with !board.",
    "log": "There is no log at this address. A GM can ask for it with !session log.",
    "prep": "There is nothing at this address, or its time is up. A GM gets a new one with !prep.",
    "hangar": "There is nothing at this address, or its time is up. Get a new one with !hangar. "
    "Work that you have not saved is kept in this browser.",
}
_BOARDS_KEPT = 128
_MOST_CONNECTIONS = 500
_log = logging.getLogger(__name__)


class _Boards:
    """Each is drawn once for each change and each player, however many pages ask."""

    def __init__(self, store: Store, games: Mapping[str, AnyGame]) -> None:
        self._store, self._games = store, games
        self._people = lru_cache(maxsize=_BOARDS_KEPT)(self._find_people)
        self._drawn = lru_cache(maxsize=_BOARDS_KEPT)(self._draw)

    def current(self, token: str, player: str = "") -> tuple[str, str, str]:
        """Its channel, its HTML and its tag. `player` is the key of whoever is looking."""
        channel = (self._store.address("board", token) or abort(404)).channel
        change = self._store.last_change(channel)
        nicks = self._store.nicks(self._people(channel, change))
        player = player if player in map(key_of, nicks) else ""
        return channel, *self._drawn(channel, change, frozenset(nicks.items()), player)

    def _find_people(self, channel: str, change: object) -> frozenset[str]:
        return people_at(decode_table(self._store.state(channel)[1]))

    def _draw(
        self, channel: str, change: object, nicks: frozenset[tuple[str, str]], player: str
    ) -> tuple[str, str]:
        """Its tag is a digest, since a counter would show that a secret roll had been made."""
        html = render_board(self._store, self._games, channel, dict(nicks), player)
        return html, hashlib.sha256(html.encode()).hexdigest()[:20]


def create_app(
    store: Store,
    games: Mapping[str, AnyGame],
    *,
    prep: bool = True,
    prefix: str = "!",
    now: Callable[[], float] = time.time,
) -> Flask:
    app = Flask(__name__)
    store.forbid_writes()
    app.config.update(MAX_CONTENT_LENGTH=MAX_REQUEST_BYTES, MAX_FORM_MEMORY_SIZE=MAX_REQUEST_BYTES)
    if prep:
        app.register_blueprint(PrepPages(store, games, now).routes())
        app.register_blueprint(HangarPages(store, games, now, prefix).routes())

    boards = _Boards(store, games)

    @app.get("/board/<token>")
    def page(token: str) -> str:
        channel, html, tag = boards.current(token)
        return render("board.html", channel=channel, live=html, tag=tag, prefix=prefix)

    @app.get("/board/<token>/live")
    def live(token: str) -> Any:
        _, html, tag = boards.current(token, request.args.get("player", ""))
        response = Response(html)
        response.set_etag(tag)
        return response.make_conditional(request)

    app.add_url_rule("/log/<token>", "log", partial(_session_log, store, games))

    app.register_error_handler(404, _not_found)
    app.register_error_handler(413, _too_large)
    app.register_error_handler(Refusal, _unreadable)
    app.register_error_handler(Exception, _failed)
    app.after_request(_with_headers)
    app.after_request(_compressed)
    return app


def listen(app: Flask, host: str, port: int) -> tuple[Any, int]:
    """A waitress server that has yet to `run`, and its port."""
    # A few pages that poll at once are no news.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    try:
        server = waitress.create_server(
            app,
            host=host,
            port=port,
            threads=3,  # A test flight can hold one for seconds.
            connection_limit=_MOST_CONNECTIONS,
            max_request_body_size=MOST_BYTES_READ,
        )
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or "that is no address of this machine"
        raise Refusal(f"Cannot listen on {host} port {port}: {cause}.") from error
    # A name such as localhost can stand for several addresses.
    bound = getattr(server, "effective_listen", None) or [(host, server.effective_port)]
    return server, int(bound[0][1])


def _session_log(store: Store, games: Mapping[str, AnyGame], token: str) -> Response:
    form = request.args.get("format", "html")
    address = store.address("log", token) or abort(404)
    sessions = (one for one in sessions_of(store, address.channel) if one.id == address.subject)
    if not (session := next(sessions, None)) or form not in FORMATS:
        abort(404)
    story = story_of(store, games, address.channel, session, brief="brief" in request.args)
    kind = "text/html" if form == "html" else "text/plain"
    return Response(FORMATS[form].render(story), mimetype=kind)


def _not_found(error: HTTPException) -> Any:
    if error.description and error.description != NotFound.description:
        return _notice(error.description), 404
    if slashed := re.fullmatch(r"/(?:board|log|prep|hangar)/(\w+)/", request.path):
        query = request.query_string.decode("latin-1")
        return redirect(f"../{slashed[1]}?{query}".removesuffix("?"))
    return _notice(_NOT_FOUND.get(request.path.split("/")[1], _NOT_FOUND["board"])), 404


def _too_large(error: Exception) -> tuple[str, int]:
    return _notice(f"Nothing was stored. Send at most {MAX_REQUEST_BYTES:,} bytes at a time."), 413


def _unreadable(error: Refusal) -> tuple[str, int]:
    _log.error("%s", error)
    return _notice(str(error)), 503


def _failed(error: Exception) -> Any:
    """Flask's own message would log the address, which is a secret."""
    if isinstance(error, HTTPException):
        return error
    _log.error("The page %s failed", request.url_rule, exc_info=error)
    return _notice("This page failed. The cause is in the log of ircbot web."), 500


def _notice(words: str) -> str:
    return render("notice.html", words=words, root="../" * (request.path.count("/") - 1))


@lru_cache(maxsize=_BOARDS_KEPT)
def _zipped(body: bytes) -> bytes:
    return gzip.compress(body, compresslevel=6)


def _compressed(response: Response) -> Response:
    if request.endpoint in ("page", "live") and response.status_code == HTTPStatus.OK:
        response.vary.add("Accept-Encoding")
        if request.accept_encodings["gzip"]:
            response.set_data(_zipped(response.get_data()))
            response.content_encoding = "gzip"
    return response


def _with_headers(response: Response) -> Response:
    response.headers.update(_HEADERS)
    if request.endpoint == "log" and response.status_code == HTTPStatus.OK:
        response.headers["Content-Security-Policy"] = _ONE_FILE
    elif request.blueprint == "prep":
        response.headers.update(_PREP_HEADERS)
    elif request.blueprint == "hangar":
        response.headers["Content-Security-Policy"] += "; frame-ancestors 'none'"
        response.headers["Cache-Control"] = "no-store"
    return response
