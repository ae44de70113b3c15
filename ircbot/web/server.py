"""The board's routes, and the server that answers them."""

import hashlib
import logging
import time
from collections.abc import Callable, Mapping
from functools import lru_cache, partial
from http import HTTPStatus
from typing import Any

import waitress
from flask import Flask, Response, abort, request

from ircbot.engine.kernel.game import AnyGame
from ircbot.engine.refusal import Refusal
from ircbot.store import Store
from ircbot.story.formats import FORMATS
from ircbot.story.telling import story_of
from ircbot.web.board import render_board
from ircbot.web.pages import render
from ircbot.web.prep import MAX_REQUEST_BYTES, PrepPages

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
        "default-src 'none'; style-src 'self'; img-src data:; base-uri 'none'; "
        "form-action 'self'; frame-ancestors 'none'"
    ),
    "Cache-Control": "no-store",
}
_NOT_FOUND = {
    "board": "There is no board at this address. Ask for it in the channel, with !board.",
    "log": "There is no log at this address. A GM can ask for it with !session log.",
    "prep": "There is nothing at this address, or its time is up. A GM gets a new one with !prep.",
}
_BOARDS_KEPT = 64
_MOST_CONNECTIONS = 500
_log = logging.getLogger(__name__)


def create_app(
    store: Store,
    games: Mapping[str, AnyGame],
    *,
    prep: bool = True,
    now: Callable[[], float] = time.time,
) -> Flask:
    app = Flask(__name__)
    store.forbid_writes()
    app.config.update(MAX_CONTENT_LENGTH=MAX_REQUEST_BYTES, MAX_FORM_MEMORY_SIZE=MAX_REQUEST_BYTES)
    if prep:
        app.register_blueprint(PrepPages(store, games, now).routes())

    @lru_cache(maxsize=_BOARDS_KEPT)
    def drawn(channel: str, change: object) -> tuple[str, str]:
        """Its tag is a digest, since a counter would show that a secret roll had been made."""
        html = render_board(store, games, channel)
        return html, hashlib.sha256(html.encode()).hexdigest()[:20]

    def current(token: str) -> tuple[str, str, str]:
        channel = store.board_channel(token) or abort(404)
        return channel, *drawn(channel, store.last_change(channel))

    @app.get("/board/<token>")
    def page(token: str) -> str:
        channel, html, tag = current(token)
        return render("board.html", channel=channel, live=html, tag=tag)

    @app.get("/board/<token>/live")
    def live(token: str) -> Any:
        _, html, tag = current(token)
        response = Response(html)
        response.set_etag(tag)
        return response.make_conditional(request)

    app.add_url_rule("/log/<token>", "log", partial(_session_log, store, games))

    app.register_error_handler(404, _not_found)
    app.register_error_handler(413, _too_large)

    @app.errorhandler(Refusal)
    def unreadable(error: Refusal) -> tuple[str, int]:
        _log.error("%s", error)
        return render("notice.html", words=str(error)), 503

    app.after_request(_with_headers)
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
            threads=2,
            connection_limit=_MOST_CONNECTIONS,
            max_request_body_size=2 * MAX_REQUEST_BYTES,
        )
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or "that is no address of this machine"
        raise Refusal(f"Cannot listen on {host} port {port}: {cause}.") from error
    # A name such as localhost can stand for several addresses.
    bound = getattr(server, "effective_listen", None) or [(host, server.effective_port)]
    return server, int(bound[0][1])


def _session_log(store: Store, games: Mapping[str, AnyGame], token: str) -> Response:
    form = request.args.get("format", "html")
    if not (session := store.memory.session_at(token)) or form not in FORMATS:
        abort(404)
    story = story_of(store, games, session, brief="brief" in request.args)
    kind = "text/html" if form == "html" else "text/plain"
    return Response(FORMATS[form].render(story), mimetype=kind)


def _not_found(error: Exception) -> tuple[str, int]:
    words = _NOT_FOUND.get(request.path.split("/")[1], _NOT_FOUND["board"])
    return render("notice.html", words=words), 404


def _too_large(error: Exception) -> tuple[str, int]:
    words = f"Nothing was stored. Send at most {MAX_REQUEST_BYTES:,} bytes at a time."
    return render("notice.html", words=words), 413


def _with_headers(response: Response) -> Response:
    response.headers.update(_HEADERS)
    if request.endpoint == "log" and response.status_code == HTTPStatus.OK:
        response.headers["Content-Security-Policy"] = _ONE_FILE
    elif request.blueprint == "prep":
        response.headers.update(_PREP_HEADERS)
    return response
