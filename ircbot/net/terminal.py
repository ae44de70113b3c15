"""The smallest IRC client that will do: one channel, in a terminal."""

import socket
import threading
from collections.abc import Callable

from ircbot.net.wire import parse
from ircbot.text import printable

_PATIENCE = 15
_MARKER = "mecha-ircbot-demo"


class Terminal:
    def __init__(self, port: int, nick: str, channel: str, bot: str, show: Callable[[str], None]):
        self._channel, self._bot, self._show = channel, bot, show
        self._link = socket.create_connection(("127.0.0.1", port))
        self._link.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._bot_here = threading.Event()
        self._bot_answered = threading.Event()
        threading.Thread(target=self._listen, daemon=True).start()
        self._send(f"NICK {nick}", f"USER {nick.lower()} 0 * :{nick}", f"JOIN {channel}")

    def wait_for_bot(self) -> bool:
        return self._bot_here.wait(_PATIENCE)

    def say(self, text: str) -> None:
        """Says a line in the channel, or with `/msg text` to the bot alone."""
        text = printable(text).strip()
        if text.startswith("/msg "):
            self._send(f"PRIVMSG {self._bot} :{text[5:].removeprefix(self._bot).strip()}")
        elif text:
            self._send(f"PRIVMSG {self._channel} :{text}")

    def finish(self) -> None:
        """Leaves once the bot has answered all that came before. It answers a CTCP PING last."""
        self._send(f"PRIVMSG {self._bot} :\x01PING {_MARKER}\x01")
        self._bot_answered.wait(_PATIENCE)
        self._send("QUIT")
        self._link.close()

    def _send(self, *lines: str) -> None:
        self._link.sendall("".join(f"{line}\r\n" for line in lines).encode())

    def _listen(self) -> None:
        with self._link.makefile(encoding="utf-8", errors="replace", newline="\r\n") as stream:
            for message in filter(None, (parse(line.rstrip("\r\n")) for line in stream)):
                match message.command, message.params:
                    case "NOTICE", [_, text] if _MARKER in text:
                        self._bot_answered.set()
                    case "PRIVMSG", [target, text]:
                        who = (
                            f"<{message.nick}>" if target == self._channel else f"*{message.nick}*"
                        )
                        self._show(printable(f"{who} {text}"))
                    case "353", [*_, names] if self._bot in names.split():
                        self._bot_here.set()
                    case "JOIN", _ if message.nick == self._bot:
                        self._bot_here.set()
