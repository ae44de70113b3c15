"""The `irc` library's toy server, mended far enough for ordinary clients on this machine."""

import contextlib
import queue
import socket
import threading
from typing import Any

import irc.server
from irc.strings import IRCFoldedCase

from ircbot.text import channel_name, printable

_NAME = "demo.local"
_LONGEST_LINE = 8192
_ONCE_REGISTERED = ("join", "part", "who", "privmsg", "notice")


class _Outgoing:
    """Stands in for the library's polled queue, which spins a core. A thread writes it out."""

    def __init__(self, link: socket.socket) -> None:
        self._lines: queue.SimpleQueue[str | None] = queue.SimpleQueue()
        threading.Thread(target=self._write, args=(link,), daemon=True).start()

    def append(self, line: str | None) -> None:
        self._lines.put(line)

    def _write(self, link: socket.socket) -> None:
        with contextlib.suppress(OSError):
            while (line := self._lines.get()) is not None:
                link.sendall(f"{line}\r\n".encode())


class _Client(irc.server.IRCClient):  # type: ignore[misc]
    nick: str | None
    user: str | None

    def handle(self) -> None:
        self.request.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.send_queue = _Outgoing(self.request)
        with contextlib.suppress(OSError), self.request.makefile("rb") as stream:
            while data := stream.readline(_LONGEST_LINE):
                command, _, params = data.decode(errors="replace").strip("\r\n").partition(" ")
                if command.upper() == "QUIT":
                    break
                with self.server.lock:
                    self._dispatch(command.lower(), params.replace("\r", " "))

    def finish(self) -> None:
        with self.server.lock:
            self._tell_peers(f"QUIT :{self.nick} has left")
            for channel in self.channels.values():
                channel.clients.discard(self)
            self.server.clients.pop(self.nick and IRCFoldedCase(self.nick), None)
        self.send_queue.append(None)

    def client_ident(self) -> str:
        return f"{self.nick}!{self.user}@localhost"

    def handle_cap(self, params: str) -> None:
        if params.upper().startswith("LS"):
            self.send_queue.append(f":{_NAME} CAP * LS :")

    def handle_nick(self, params: str) -> None:
        nick = printable(params).lstrip(":").partition(" ")[0]
        if not nick or self.server.clients.get(IRCFoldedCase(nick), self) is not self:
            self._numeric("433", f"{nick} :That nick is taken")
            return
        registered = self.nick and self.user
        if registered:
            self._tell_peers(f"NICK :{nick}", and_self=True)
        self.server.clients.pop(self.nick and IRCFoldedCase(self.nick), None)
        self.nick, self.server.clients[IRCFoldedCase(nick)] = nick, self
        if not registered:
            self._welcome()

    def handle_user(self, params: str) -> None:
        if not self.user:
            self.user = params.partition(" ")[0] or "user"
            self._welcome()

    def handle_join(self, params: str) -> None:
        for name in map(channel_name, params.lstrip(":").partition(" ")[0].split(",")):
            channel = self.server.channels.setdefault(name, irc.server.IRCChannel(name))
            channel.clients.add(self)
            self.channels[name] = channel
            self._tell(channel.clients, f"JOIN :{name}")
            self._numeric("353", f"= {name} :{' '.join(one.nick for one in channel.clients)}")
            self._numeric("366", f"{name} :End of names")

    def handle_part(self, params: str) -> None:
        if channel := self.channels.pop(channel_name(params.partition(" ")[0]), None):
            self._tell(channel.clients, f"PART {channel.name}")
            channel.clients.discard(self)

    def handle_who(self, params: str) -> None:
        name = params.partition(" ")[0]
        channel = self.channels.get(name.lower())
        for one in channel.clients if channel else ():
            self._numeric("352", f"{name} {one.user} localhost {_NAME} {one.nick} H :0 {one.nick}")
        self._numeric("315", f"{name} :End of list")

    def handle_notice(self, params: str) -> None:
        self.handle_privmsg(params, "NOTICE")

    def handle_privmsg(self, params: str, verb: str = "PRIVMSG") -> None:
        target, _, text = params.partition(" ")
        if channel := self.channels.get(target.lower()):
            self._tell(channel.clients - {self}, f"{verb} {channel.name} {text}")
        elif client := self.server.clients.get(IRCFoldedCase(target)):
            self._tell([client], f"{verb} {client.nick} {text}")
        else:
            self._numeric("401", f"{target} :No such nick, or you are not in that channel")

    def _dispatch(self, command: str, params: str) -> None:
        """Ignores what a demo can do without, such as modes and topics."""
        early = command in ("cap", "nick", "user")
        if command == "ping":
            self.send_queue.append(f":{_NAME} PONG {_NAME} :{params.lstrip(':')}")
        elif early or (self.nick and self.user and command in _ONCE_REGISTERED):
            try:
                getattr(self, f"handle_{command}")(params)
            except ValueError as error:
                self._numeric("403", f"* :{error}")

    def _welcome(self) -> None:
        if self.nick and self.user:
            self._numeric("001", ":Welcome to the mecha-ircbot demo")
            self._numeric("004", f"{_NAME} mecha-ircbot i n")
            self._numeric("005", "CASEMAPPING=rfc1459 CHANTYPES=#& :are supported")
            self._numeric("422", ":No message of the day")

    def _numeric(self, code: str, rest: str) -> None:
        self.send_queue.append(f":{_NAME} {code} {self.nick or '*'} {rest}")

    def _tell(self, clients: Any, line: str) -> None:
        for client in clients:
            client.send_queue.append(f":{self.client_ident()} {line}")

    def _tell_peers(self, line: str, and_self: bool = False) -> None:
        peers = {client for channel in self.channels.values() for client in channel.clients}
        self._tell(peers | {self} if and_self else peers - {self}, line)


class DemoServer(irc.server.IRCServer):  # type: ignore[misc]
    def __init__(self, port: int) -> None:
        """Listens on loopback. A port of 0 takes any that is free."""
        self.lock = threading.Lock()
        super().__init__(("127.0.0.1", port), _Client)

    @property
    def port(self) -> int:
        return int(self.server_address[1])
