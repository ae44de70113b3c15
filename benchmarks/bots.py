"""Each bot as a process: how it is set up, and what it uses."""

import ctypes
import os
import pwd
import re
import subprocess
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from benchmarks.venv import ROOT

OURS, SOPEL, LIMNORIA, ECHO = "Ours", "Sopel", "Limnoria", "Echo"
ALL = (OURS, SOPEL, LIMNORIA, ECHO)
OUR_PATH = os.pathsep.join([str(ROOT), str(ROOT / "plugins")])

_LIBC = ctypes.CDLL(None)


@dataclass
class Bot:
    kind: str
    nick: str
    folder: Path
    python: Path
    port: int
    #: With the bot's default flood protection, or with none.
    paced: bool
    process: subprocess.Popen[bytes] = field(init=False)

    @property
    def channel(self) -> str:
        """Its own channel, which has no game."""
        return f"#{self.nick.lower()}"

    @property
    def roll(self) -> str:
        return _KINDS[self.kind].roll

    @property
    def rolled(self) -> str:
        """What a result looks like, so that a quick refusal is never timed as one."""
        return _KINDS[self.kind].rolled

    @property
    def database(self) -> Path:
        return self.folder / "mecha.db"

    @property
    def log(self) -> Path:
        return self.folder / "output.log"

    def start(self, more_channels: Sequence[str] = ()) -> None:
        arguments = _KINDS[self.kind].configure(self, [self.channel, *more_channels])
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(
                [self.python, *arguments], stdout=log, stderr=log, **self._surroundings()
            )

    def stop(self) -> None:
        self.process.kill()
        self.process.wait()

    def restart(self, more_channels: Sequence[str], paced: bool) -> None:
        """Cleanly. Tables are set up with pacing off, which would take minutes with it on."""
        self.process.terminate()
        self.process.wait()
        self.paced = paced
        self.start(more_channels)

    def spawn(self, *arguments: str | Path) -> subprocess.Popen[str]:
        """Another of our commands, on this bot's store."""
        command = [self.python, "-m", "ircbot", "--config", "config.ini", *arguments]
        return subprocess.Popen(
            command,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            **self._surroundings(),
        )

    def run(self, *arguments: str | Path) -> None:
        process = self.spawn(*arguments)
        try:
            said, _ = process.communicate(timeout=60)
        finally:
            process.kill()
        if process.returncode:
            raise RuntimeError(said)

    def cpu_seconds(self) -> float:
        """User and system time of all threads, ended ones too. /proc counts only in 10 ms ticks."""
        clock = ctypes.c_int()
        if error := _LIBC.clock_getcpuclockid(self.process.pid, ctypes.byref(clock)):
            raise OSError(error, os.strerror(error))
        return time.clock_gettime(clock.value)

    def resident_mib(self) -> float:
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(re.findall(r"VmRSS:\s+(\d+)", status)[0]) / 1024

    def _surroundings(self) -> dict[str, Any]:
        # Nothing is inherited, so that no real password or Python setting reaches a bot.
        env = {"HOME": str(self.folder), "LANG": "C.UTF-8"}
        options = {"cwd": self.folder, "env": env, "stdin": subprocess.DEVNULL}
        if self.kind == OURS:
            env["PYTHONPATH"] = OUR_PATH
        elif self.kind in (SOPEL, LIMNORIA) and os.geteuid() == 0:
            # Both refuse to run as root.
            nobody = pwd.getpwnam("nobody")
            for path in (self.folder, *self.folder.iterdir()):
                os.chown(path, nobody.pw_uid, nobody.pw_gid)
            options |= {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
        return options


def _ours(bot: Bot, channels: list[str]) -> list[str]:
    settings = {"host": "127.0.0.1", "port": bot.port, "nick": bot.nick}
    settings["channels"] = ", ".join(channels)
    if not bot.paced:
        settings["send_interval"] = 0
    (bot.folder / "config.ini").write_text("[irc]\n" + _lines("{} = {}", settings))
    return ["-m", "ircbot", "--config", "config.ini", "run"]


def _sopel(bot: Bot, channels: list[str]) -> list[str]:
    settings = {
        "host": "127.0.0.1",
        "port": bot.port,
        "use_ssl": False,
        "nick": bot.nick,
        "owner": "NoOwner",
        "prefix": "!",
        "channels": "".join(f'\n  "{channel}"' for channel in channels),
        "enable": "dice",
        "homedir": bot.folder,
    }
    if not bot.paced:
        settings |= {"flood_max_wait": 0, "flood_empty_wait": 0, "antiloop_threshold": 0}
    config = bot.folder / "sopel.cfg"
    config.write_text("[core]\n" + _lines("{} = {}", settings))
    return [str(bot.python.with_name("sopel")), "start", "--config", str(config)]


def _limnoria(bot: Bot, channels: list[str]) -> list[str]:
    settings = {
        "nick": bot.nick,
        "networks": "bench",
        "networks.bench.servers": f"127.0.0.1:{bot.port}",
        "networks.bench.ssl": False,
        "networks.bench.channels": " ".join(channels),
        "reply.whenAddressedBy.chars": "!",
        "plugins": "Games",
        "plugins.Games": True,
        "plugins.alwaysLoadImportant": False,
    }
    if not bot.paced:
        settings |= {"protocols.irc.throttleTime": 0.0, "abuse.flood.command": False}
    (bot.folder / "limnoria.conf").write_text(_lines("supybot.{}: {}", settings))
    return [str(bot.python.with_name("limnoria")), "limnoria.conf"]


def _echo(bot: Bot, channels: list[str]) -> list[str]:
    # With -P, the modules beside the script cannot hide those of the standard library.
    return ["-P", str(Path(__file__).with_name("echo.py")), str(bot.port), bot.nick, channels[0]]


def _lines(form: str, settings: dict[str, Any]) -> str:
    return "".join(form.format(*setting) + "\n" for setting in settings.items())


class _Kind(NamedTuple):
    #: Writes the bot's settings, and returns the arguments for Python.
    configure: Callable[[Bot, list[str]], list[str]]
    roll: str
    rolled: str


_KINDS = {
    OURS: _Kind(_ours, "!roll 2d6", r"rolls 2d6: [^|]* = \d+"),
    SOPEL: _Kind(_sopel, "!roll 2d6", r"2d6: \(\d\+\d\) = \d+"),
    LIMNORIA: _Kind(_limnoria, "!dice 2d6", r": \d and \d"),
    ECHO: _Kind(_echo, "!roll 2d6", r"!roll 2d6"),
}
