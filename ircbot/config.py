"""Reads `config.ini`. The commented file that `ircbot init` writes lies beside this module."""

import configparser
import os
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ircbot.engine.parsing.names import unknown
from ircbot.engine.refusal import Refusal
from ircbot.text import channel_name, excerpt, printable

DEFAULT_FILE = Path("config.ini")
_SECRETS = {"password": "IRCBOT_PASSWORD", "server_password": "IRCBOT_SERVER_PASSWORD"}


@dataclass(frozen=True)
class Config:
    host: str = "127.0.0.1"
    port: int = 6667
    tls: bool = False
    nick: str = "MechaBot"
    #: Each channel with its key, or "".
    channels: dict[str, str] = field(
        default_factory=lambda: {"#mecha": "", "#dice": ""}, repr=False
    )
    send_burst: int = 4
    send_interval: float = 2
    ping_timeout: float = 120
    ca_file: Path | None = None
    account: str = ""
    password: str = field(default="", repr=False)
    client_certificate: Path | None = None
    server_password: str = field(default="", repr=False)

    prefix: str = "!"
    database: Path = Path("mecha.db")
    admins: tuple[str, ...] = ()
    plugins: tuple[str, ...] = ()

    web_host: str = "127.0.0.1"
    web_port: int = 8067
    web_url: str = ""
    web_prep: bool = True

    #: With `{account}` and `{password}` in it. "" is SASL, or else NickServ.
    login_line: str = ""
    relays: tuple[str, ...] = ()
    #: Bridges whose names the admin vouches for.
    safe_relays: tuple[str, ...] = ()
    #: How a channel's name was typed, where that has capitals.
    spellings: dict[str, str] = field(default_factory=dict, repr=False)

    @property
    def board_url(self) -> str:
        host = f"[{self.web_host}]" if ":" in self.web_host else self.web_host
        return self.web_url.rstrip("/") or f"http://{host}:{self.web_port}"

    @property
    def first_channel(self) -> str:
        return next(iter(self.channels), "#mecha")


def read_config(path: Path | None) -> Config:
    """Reads the file given, or else `config.ini` if there is one."""
    if path is None and DEFAULT_FILE.exists():
        path = DEFAULT_FILE
    values = {} if path is None else _read_file(path)
    values |= {key: os.environ[name] for key, name in _SECRETS.items() if os.environ.get(name)}
    values.setdefault("database", Config.database)
    folder = path.parent if path else Path()
    values |= {key: folder / value for key, value in values.items() if isinstance(value, Path)}
    if typed := values.get("channels"):
        values["channels"] = {channel_name(name): key for name, key in typed.items()}
        values["spellings"] = {channel_name(n): n for n in typed if n != channel_name(n)}
    config = Config(**values)
    if problem := _conflict(config):
        raise Refusal(f"{path or 'The environment'}: {problem}")
    return config


def _read_file(path: Path) -> dict[str, Any]:
    parser = configparser.ConfigParser(interpolation=None, default_section="\0")
    try:
        # To configparser an indented line continues the last value, which no key here needs.
        parser.read_file(map(str.strip, path.read_text(encoding="utf-8-sig").splitlines()))
    except OSError as error:
        raise Refusal(f"{path}: It cannot be read: {error.strerror}.") from error
    except UnicodeDecodeError as error:
        raise Refusal(f"{path}: It is not UTF-8 text. Save it as UTF-8.") from error
    except configparser.Error as error:
        raise Refusal(f"{path}: {_syntax_problem(error)}") from None
    values = {}
    for section in parser.sections():
        name = section.strip().lower()
        if (readers := _SECTIONS.get(name)) is None:
            raise Refusal(f"{path}: {unknown(section, _SECTIONS, 'section')}")
        for key, text in parser.items(section):
            if key not in readers:
                raise Refusal(f"{path}: [{section}] {_unknown_key(key, readers)}")
            text = _bare_value(key, text)
            try:
                if text or key == "channels":
                    values[f"web_{key}" if name == "web" else key] = readers[key](text)
            except ValueError as error:
                raise Refusal(f"{path}: [{section}] {key}: {error}") from None
    return values


def _bare_value(key: str, text: str) -> str:
    """Without a comment or quotes. Any character may belong to a password, so it is left whole."""
    if key in _SECRETS:
        return text
    may_start_with_hash = key in ("channels", "prefix")
    text = re.split(r"\s[#;]\s" if may_start_with_hash else r"(?:^|\s)[#;]", text)[0].strip()
    return re.sub(r"""^(["'])([^"']*)\1$""", r"\2", text)


def _syntax_problem(error: configparser.Error) -> str:
    """Names the line without quoting it, since it may hold a password."""
    match error:
        case configparser.MissingSectionHeaderError():
            return f"Line {error.lineno} comes before any section, such as [irc]."
        case configparser.ParsingError():
            return f"Line {error.errors[0][0]} is not of the form key = value."
        case configparser.DuplicateOptionError():
            return f"Line {error.lineno} sets {error.option} a second time."
    return error.message


def _unknown_key(key: str, readers: dict[str, Any]) -> str:
    home = next((name for name, keys in _SECTIONS.items() if key in keys), None)
    return f"The key {key} belongs under [{home}]." if home else unknown(key, readers, "key")


def _conflict(config: Config) -> str:
    if any(printable(secret) != secret for secret in (config.password, config.server_password)):
        return "A password cannot hold control characters."
    if config.account and not (config.password or config.client_certificate):
        return "account needs a password, or IRCBOT_PASSWORD in the environment."
    if config.login_line and not config.password:
        return "login_line needs a password, or IRCBOT_PASSWORD in the environment."
    if (config.client_certificate or config.ca_file) and not config.tls:
        return "ca_file and client_certificate need tls = yes."
    return ""


def _number(kind: type[int] | type[float], low: float, high: float) -> Callable[[str], float]:
    def read(text: str) -> float:
        pattern = "[0-9]+" if kind is int else r"[0-9]*\.?[0-9]+"
        if not re.fullmatch(pattern, text) or not low <= kind(text) <= high:
            raise ValueError(f"Give a number from {low} to {high}, not {excerpt(text)}.")
        return kind(text)

    return read


def _matching(pattern: str, expected: str) -> Callable[[str], str]:
    def read(text: str) -> str:
        if not re.fullmatch(pattern, text):
            raise ValueError(f"Give {expected}, not {excerpt(text)}.")
        return text

    return read


def _yes_or_no(text: str) -> bool:
    if text.lower() not in configparser.ConfigParser.BOOLEAN_STATES:
        raise ValueError(f"Give yes or no, not {excerpt(text)}.")
    return configparser.ConfigParser.BOOLEAN_STATES[text.lower()]


def _words(text: str) -> tuple[str, ...]:
    return tuple(text.replace(",", " ").split())


def _channels(text: str) -> dict[str, str]:
    """As they were typed, with their keys."""
    channels: dict[str, str] = {}
    for item in text.split(","):
        name = ""
        for word in item.split():
            if name and not channels[name] and not word.startswith("#"):
                channels[name] = word
            else:
                channel_name(word)
                channels[name := word] = ""
    return channels


def _login_line(text: str) -> str:
    """Its message never quotes it, since a password may have been typed into it."""
    if "{password}" not in text or not re.fullmatch(r"[A-Za-z]+ .+", text):
        raise ValueError("Give a raw IRC line with {password} in it, and no slash before it.")
    return text


def _path(text: str) -> Path:
    return Path(text).expanduser()


_host = _matching(r"[\w.:%-]+", "a host's name or address")

_SECTIONS: dict[str, dict[str, Callable[[str], Any]]] = {
    "irc": {
        "host": _host,
        "port": _number(int, 1, 65535),
        "tls": _yes_or_no,
        "nick": _matching(r"[A-Za-z\[\]\\`_^{|}][A-Za-z0-9\[\]\\`_^{|}-]{0,49}", "an IRC nick"),
        "channels": _channels,
        "send_burst": _number(int, 1, 1000),
        "send_interval": _number(float, 0, 60),
        "ping_timeout": _number(float, 1, 3600),
        "ca_file": _path,
        "account": _matching(r"\S+", "one word"),
        "password": str,
        "client_certificate": _path,
        "server_password": str,
        "login_line": _login_line,
    },
    "bot": {
        "prefix": _matching(r"[^\s;]{1,8}", "one to eight characters with no space"),
        "database": _path,
        "admins": _words,
        "relays": _words,
        "safe_relays": _words,
        "plugins": lambda text: _words(text.lower()),
    },
    "web": {
        "prep": _yes_or_no,
        "host": _host,
        "port": _number(int, 1, 65535),
        "url": _matching(r"(?i)https?://[^\s?#]{1,200}", "an address that starts with https://"),
    },
}
