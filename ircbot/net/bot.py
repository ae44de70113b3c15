"""The one loop: it keeps a link up, and feeds the session."""

import logging
import ssl
import time
from collections.abc import Sequence

from ircbot.chat.plugin import AnyPlugin
from ircbot.config import Config
from ircbot.engine.kernel.dice import RandomDice
from ircbot.net import login
from ircbot.net.backoff import Backoff
from ircbot.net.roster import Roster
from ircbot.net.session import Session
from ircbot.net.wire import Fatal, Message, Wire, tls_context
from ircbot.referee.referee import Referee
from ircbot.store import Store
from ircbot.text import channel_name

#: The longest that the loop waits, and so the longest that a stop goes unnoticed.
_HEARTBEAT = 0.25
_LOGIN_TIMEOUT = 45
_FAREWELL = 3
#: A link that lasts this many seconds was a good one, and resets the back-off.
_STEADY = 10

_log = logging.getLogger(__name__)


class Bot:
    def __init__(self, config: Config, store: Store, plugins: Sequence[AnyPlugin]) -> None:
        self._config = config
        self._tls = tls_context(config)
        self._wire = Wire(self._receive)
        roster = Roster()
        referee = Referee(
            store,
            plugins,
            roster,
            lambda channel: RandomDice(),
            now=time.monotonic,
            wall_time=time.time,
            prefix=config.prefix,
            admins=config.admins,
            web_url=config.board_url,
            offers_prep=config.web_prep,
            networked=True,
        )
        channels = _channels_to_join(config, store)
        self._session = Session(config, referee, roster, channels, self._wire.send, time.monotonic)
        self._backoff = Backoff(first=0.25, longest=120)
        self._stopping = False
        self._ever_online = False
        self._last_heard = 0.0
        self._pinged = False

    def stop(self) -> None:
        """Safe to call from a signal handler or another thread."""
        self._stopping = True

    def run(self) -> None:
        """Returns once stopped, and raises `Fatal` where trying again would not help."""
        try:
            while not self._stopping:
                cause = self._connect() or self._serve()
                if not self._stopping:
                    self._session.link_lost()
                    self._wait(cause)
            self._say_farewell()
        finally:
            self._wire.close("The referee is stopping. Every fight is saved.")

    def _say_farewell(self) -> None:
        """It waits to hear that the last lines were taken, so that a restart repeats none."""
        self._session.farewell()
        until = time.monotonic() + _FAREWELL
        while self._wire.connected and self._session.awaits_pong and time.monotonic() < until:
            self._wire.poll(_HEARTBEAT)

    def _connect(self) -> str:
        config = self._config
        try:
            self._wire.connect(config, self._tls, login.GREETING)
        except ssl.SSLCertVerificationError as error:
            cause = f"The certificate of {config.host} is not trusted: {error.verify_message}"
            if not self._ever_online:
                raise Fatal(cause) from error
            return cause
        except (OSError, UnicodeError) as error:
            return f"Cannot reach {config.host} port {config.port}: {error}"
        return ""

    def _serve(self) -> str:
        session, wire = self._session, self._wire
        started = self._last_heard = time.monotonic()
        while wire.connected and not self._stopping:
            wire.poll(min(_HEARTBEAT, max(0.0, session.next_due() - time.monotonic())))
            try:
                session.work()
            except Exception:
                _log.exception("Timed work failed")
            if trouble := self._check_link(started):
                wire.close(trouble)
                return trouble
        return "The server closed the link"

    def _check_link(self, started: float) -> str:
        now, session = time.monotonic(), self._session
        self._ever_online |= session.online
        if session.online and now - started > _STEADY:
            self._backoff.reset()
        if session.login.trouble:
            return session.login.trouble
        if not session.online and now - started > _LOGIN_TIMEOUT:
            return f"{'Services' if session.login.welcomed else 'The server'} did not log us in"
        silence, limit = now - self._last_heard, self._config.ping_timeout
        if silence > limit / 2 and not self._pinged:
            self._pinged = True
            self._wire.send("PING :mecha-ircbot")
        return f"Nothing heard for {limit:g} s" if silence > limit else ""

    def _receive(self, message: Message) -> None:
        self._last_heard, self._pinged = time.monotonic(), False
        self._session.handle(message)

    def _wait(self, cause: str) -> None:
        delay = self._backoff.next()
        _log.warning("%s. Trying again in %.1f s", cause, delay)
        until = time.monotonic() + delay
        while not self._stopping and (left := until - time.monotonic()) > 0:
            self._wire.poll(min(_HEARTBEAT, left))


def _channels_to_join(config: Config, store: Store) -> dict[str, str]:
    """As they were typed, with their keys. What an admin last said in chat overrides the config."""
    wanted: dict[str, tuple[str, str | None]] = {
        name: (config.spellings.get(name, name), key) for name, key in config.channels.items()
    }
    wanted |= {channel_name(typed): (typed, key) for typed, key in store.channels().items()}
    return {
        typed: key or config.channels.get(name, "")
        for name, (typed, key) in wanted.items()
        if key is not None
    }
