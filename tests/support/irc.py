"""A player's IRC client, and the bot as a process of its own."""

import contextlib
import os
import queue
import re
import socket
import subprocess
import sys
import threading

from ircbot.text import printable
from tests.support.servers import PATIENCE


class Client:
    def __init__(self, port, nick, *channels, user=None, password=None, tls=None):
        self.nick = nick
        self.link = socket.create_connection(("127.0.0.1", port), PATIENCE)
        self.link.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        if tls:
            self.link = tls.wrap_socket(self.link, server_hostname="localhost")
        self.stream = self.link.makefile("rb")
        #: Every line that has been read, as bytes.
        self.heard = []
        if password:
            self.send(f"PASS {password}")
        self.send(f"NICK {nick}", f"USER {user or nick.lower()} 0 * :{nick}")
        self.expect(r"^\S+ (376|422) ")
        for channel in channels:
            self.send(f"JOIN {channel}")
            self.expect(r"^\S+ 366 ")

    def send(self, *lines):
        encoded = (line if isinstance(line, bytes) else line.encode() for line in lines)
        self.link.sendall(b"".join(line + b"\r\n" for line in encoded))

    def expect(self, pattern):
        """Reads up to the next line that matches."""
        while True:
            try:
                data = self.stream.readline()
            except TimeoutError:
                data = b""
            assert data, f"{self.nick} never saw {pattern!r}, after {self.heard[-8:]}"
            self.heard.append(data)
            line = data.decode(errors="replace").rstrip("\r\n")
            if line.startswith("PING"):
                self.send(f"PONG{line[4:]}")
            elif re.search(pattern, line):
                return line

    def from_bot(self, pattern=""):
        """Without its bold and colour."""
        line = self.expect(rf"^:MechaBot\S* PRIVMSG \S+ :?.*{pattern}")
        return printable(line.split(" ", 3)[3].removeprefix(":"))

    def say(self, text, to="#mecha"):
        self.send(f"PRIVMSG {to} :{text}")

    def ask(self, text, pattern="", to="#mecha"):
        self.say(text, to)
        return self.from_bot(pattern)

    def sync(self):
        """Returns once the server has dealt with all that this client has sent."""
        self.send("PING :sync")
        self.expect("PONG.*sync")

    def close(self):
        with contextlib.suppress(OSError):
            self.link.shutdown(socket.SHUT_RDWR)
        self.stream.close()
        self.link.close()


def ircbot(*arguments, **options):
    command = [sys.executable, "-m", "ircbot", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=60, **options)


class BotProcess:
    def __init__(self, folder, port, env=None, bot="", **irc):
        settings = {"port": port, "channels": "#mecha", "send_interval": 0} | irc
        lines = "".join(f"{key} = {value}\n" for key, value in settings.items())
        self.config = folder / "config.ini"
        self.config.write_text(f"[irc]\n{lines}[bot]\n{bot}\n")
        self.env = os.environ | (env or {})
        self.log = []
        self.start()

    def start(self):
        command = [sys.executable, "-m", "ircbot", "--config", self.config, "run"]
        self.process = subprocess.Popen(command, stderr=subprocess.PIPE, text=True, env=self.env)
        self._unread = queue.Queue()
        self._reader = threading.Thread(target=self._read, args=(self.process, self._unread))
        self._reader.start()

    def logs(self, words):
        """Reads the log up to the next line with those words."""
        while (line := self._unread.get(timeout=PATIENCE)) is not None:
            if words in line:
                return line
        raise AssertionError(f"the bot stopped without logging {words!r}: {self.log}")

    def wait(self):
        status = self.process.wait(PATIENCE)
        self._reader.join()
        return status

    def kill(self):
        self.process.kill()
        self.wait()

    def _read(self, process, unread):
        with process.stderr:
            for line in process.stderr:
                self.log.append(line)
                unread.put(line)
        unread.put(None)
