"""One link to a server, on the `irc` library's reactor: whole lines in, safe lines out."""

import logging
import re
import select
import socket
import ssl
import time
from collections.abc import Callable
from typing import Any, NamedTuple

import irc.client
import irc.message
from jaraco.stream.buffer import LenientDecodingLineBuffer

from ircbot.config import Config
from ircbot.engine.refusal import Refusal

MAX_LINE_BYTES = 510
#: Far more than a line with all its tags. A peer that passes it is not an IRC server.
_MAX_UNFINISHED_BYTES = 65536
_SOCKET_TIMEOUT = 10
#: Servers end a command at any of these, and would run what follows as another.
_LINE_BREAKS = re.compile(r"[\r\n\0]")

_log = logging.getLogger(__name__)
# The library logs every line at DEBUG, passwords included.
logging.getLogger("irc").setLevel(logging.INFO)


class Fatal(Refusal):
    """Trying again would not help, so the bot stops."""


class Message(NamedTuple):
    command: str
    params: list[str]
    nick: str = ""
    userhost: str = ""
    tags: dict[str, str] = {}


def parse(line: str) -> Message | None:
    match = irc.client._rfc_1459_command_regexp.match(line)
    if not match:
        return None
    nick, _, userhost = (match["prefix"] or "").partition("!")
    params, named = irc.message.Arguments.from_group(match["argument"]), {}
    if match["tags"]:
        named = {
            tag["key"]: tag["value"] or "" for tag in irc.message.Tag.from_group(match["tags"])
        }
    return Message(match["command"].upper(), params, nick, userhost, named)


def tls_context(config: Config) -> ssl.SSLContext | None:
    if not config.tls:
        return None
    key, path = "ca_file", config.ca_file
    try:
        context = ssl.create_default_context(cafile=config.ca_file)
        if path := config.client_certificate:
            key = "client_certificate"
            context.load_cert_chain(path)
    except OSError as error:
        raise Fatal(f"The {key} {path} cannot be used: {error.strerror}") from error
    return context


class _Connection(irc.client.ServerConnection):  # type: ignore[misc]
    buffer_class = LenientDecodingLineBuffer
    on_message: Callable[[Message], None]

    def _process_line(self, line: str) -> None:
        """In place of the library's events, which decode CTCP and can make several of one line."""
        try:
            if message := parse(line):
                self.on_message(message)
        except Fatal:
            raise
        except Exception:
            _log.exception("A line from the server could not be handled")

    def send_raw(self, string: str) -> None:
        if getattr(self, "socket", None) is None:
            return
        data = _LINE_BREAKS.sub(" ", string).encode()
        if len(data) > MAX_LINE_BYTES:
            data = data[:MAX_LINE_BYTES].decode(errors="ignore").encode()
        try:
            self.socket.sendall(data + b"\r\n")
        except OSError:
            self.disconnect()


class Wire:
    def __init__(self, on_message: Callable[[Message], None]) -> None:
        self._greeting: list[str] = []
        self._reactor = irc.client.Reactor(on_connect=self._greet)
        self._reactor.connection_class = _Connection
        self._connection = self._reactor.server()
        self._connection.on_message = on_message

    @property
    def connected(self) -> bool:
        return bool(self._connection.is_connected())

    def connect(self, config: Config, tls: ssl.SSLContext | None, greeting: list[str]) -> None:
        """Raises OSError. The greeting is sent before the library registers."""

        def open_socket(address: tuple[str, int]) -> socket.socket:
            link = socket.create_connection(address, _SOCKET_TIMEOUT)
            link.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return tls.wrap_socket(link, server_hostname=config.host) if tls else link

        self._greeting = greeting
        try:
            self._connection.connect(
                config.host,
                config.port,
                config.nick,
                password=f":{config.server_password}" if config.server_password else None,
                username="".join(filter(str.isalnum, config.nick.lower()))[:9] or "mecha",
                ircname="mecha-ircbot",
                connect_factory=open_socket,
            )
        except irc.client.ServerConnectionError as error:
            raise error.__cause__ or OSError(str(error)) from None

    def send(self, line: str) -> None:
        self._connection.send_raw(line)

    def poll(self, seconds: float) -> None:
        """Waits that long at most for data, and hands on the messages in it."""
        # Not the reactor's own turn, whose locks, logging and scheduler we have no use for.
        if not self.connected:
            time.sleep(seconds)
        elif select.select([self._connection.socket], [], [], seconds)[0]:
            self._connection.process_data()
        if self.connected and len(self._connection.buffer) > _MAX_UNFINISHED_BYTES:
            self.close("Line too long")

    def close(self, reason: str) -> None:
        if self.connected:
            self._connection.disconnect(reason)

    def _greet(self, link: Any) -> None:
        for line in self._greeting:
            self.send(line)
