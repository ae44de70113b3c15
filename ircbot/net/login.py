"""From an open link to a welcomed, logged-in client: by SASL, or by a line to services."""

import base64
import math
from collections.abc import Callable

from ircbot.config import Config
from ircbot.net.capabilities import Capabilities
from ircbot.net.roster import WHOX_TOKEN, who
from ircbot.net.wire import Fatal, Message

GREETING = ["CAP LS 302"]

_NICKSERV = "PRIVMSG NickServ :IDENTIFY {account} {password}"
_SASL_PIECE = 400
_SASL_DONE, _SASL_REFUSED = ("903", "907"), ("902", "904", "905")
_SERVICES_AWAY = ("401", "402", "440", "906")
_ACCEPTS = (
    "now identified", "now logged in", "now recognized", "password accepted", "already logged in",
    "already identified", "successfully identified", "authentication successful",
)  # fmt: skip
_REFUSES = (
    "invalid", "incorrect", "not a registered", "isn't registered", "not registered",
    "authentication failed", "identify failed",
)  # fmt: skip
#: Seconds between our questions to the server about our own account.
_ASK_EVERY = 3


class Login:
    def __init__(self, config: Config, send: Callable[[str], None]) -> None:
        self._config = config
        self._send = send
        self.capabilities = Capabilities(send)
        self._mechanism = "EXTERNAL" if config.client_certificate else "PLAIN"
        self._line = config.login_line or _NICKSERV
        self._owes_login = bool(config.password or config.client_certificate)
        self._has_whox = False
        self._nick = config.nick
        self.welcomed = False
        #: Why this link will not get us logged in, though a later one may.
        self.trouble = ""
        #: When to ask the server whether we are logged in.
        self.next_due = math.inf

    @property
    def done(self) -> bool:
        return self.welcomed and not self._owes_login

    def handle(self, message: Message) -> None:
        command, params = message.command, message.params
        if command == "CAP" and len(params) >= 3:
            self._negotiate(params[1].upper(), params[-1].split(), more=params[2] == "*")
        elif command == "001" and params:
            self._welcome(params[0])
        elif command in ("900", *_SASL_DONE):
            self._owes_login = False
            if command in _SASL_DONE and not self.welcomed:
                self._send("CAP END")
        elif self.done:
            return
        elif command in ("464", "465") or (command == "ERROR" and _blames_password(params)):
            why = "We are banned" if command == "465" else "Check server_password"
            raise Fatal(f"The server refused us: {params[-1]}. {why}.")
        elif self._owes_login and params:
            self._follow_sasl(command, params)
            if self.welcomed:
                self._follow_services(message)

    def work(self, now: float) -> None:
        if now >= self.next_due:
            self.next_due = now + _ASK_EVERY if self._owes_login else math.inf
            if self._owes_login:
                self._send(who(self._nick, has_whox=True))

    def _negotiate(self, verb: str, names: list[str], more: bool) -> None:
        self.capabilities.handle(verb, names)
        if verb == "NEW":
            self.capabilities.request()
        elif self.welcomed or more:
            return
        elif verb == "ACK" and "sasl" in names:
            self._send(f"AUTHENTICATE {self._mechanism}")
        elif verb in ("ACK", "NAK") or (verb == "LS" and not self._request()):
            self._send("CAP END")

    def _request(self) -> bool:
        mechanisms = self.capabilities.offered.get("sasl", "")
        fits = not mechanisms or self._mechanism in mechanisms.split(",")
        uses_sasl = self._owes_login and fits and not self._config.login_line
        return self.capabilities.request(*["sasl"] * uses_sasl)

    def _follow_sasl(self, command: str, params: list[str]) -> None:
        if command == "AUTHENTICATE" and params == ["+"]:
            self._authenticate()
        elif command in _SASL_REFUSED:
            raise Fatal(f"SASL {self._mechanism} login failed: {params[-1]}")
        elif command in _SERVICES_AWAY:
            self.trouble = f"Services are away, so we cannot log in: {params[-1]}"

    def _authenticate(self) -> None:
        account = self._config.account or self._config.nick
        secret = (
            f"{account}\0{account}\0{self._config.password}" if self._mechanism == "PLAIN" else ""
        )
        encoded = base64.b64encode(secret.encode()).decode()
        # A last piece that is empty, or full, is marked by a plus.
        for start in range(0, len(encoded) + 1, _SASL_PIECE):
            self._send(f"AUTHENTICATE {encoded[start : start + _SASL_PIECE] or '+'}")

    def _welcome(self, nick: str) -> None:
        """With only a certificate, services may yet log us in by themselves."""
        self.welcomed, self._nick, config = True, nick, self._config
        if self._owes_login and config.password:
            line = self._line.replace("{account}", config.account or config.nick)
            self._send(line.replace("{password}", config.password))

    def _follow_services(self, message: Message) -> None:
        match message.command, message.params:
            case "005", [_, *tokens, _] if "WHOX" in tokens:
                self._has_whox, self.next_due = True, -math.inf
            case "354", [_, token, _, _, self._nick, _, account] if token == WHOX_TOKEN:
                self._owes_login = account == "0"
            case "MODE", [self._nick, modes, *_] if message.nick != self._nick:
                self._owes_login = "r" not in modes.partition("-")[0]
            case "487", [*_, reason]:
                raise Fatal(f"Login failed: {reason} Set login_line for this network.")
            case "NOTICE", [_, words] if message.nick.lower() in self._services():
                self._read_notice(message.nick, words)

    def _services(self) -> set[str]:
        verb, target, *_ = self._line.lower().split()
        return {"nickserv", target.partition("@")[0] if verb == "privmsg" else verb}

    def _read_notice(self, service: str, words: str) -> None:
        """Anyone could be saying it, so it counts only where the server cannot be asked."""
        if any(sign in words.lower() for sign in _ACCEPTS):
            self._owes_login = self._has_whox
            self.next_due = -math.inf
        elif self._config.password and any(sign in words.lower() for sign in _REFUSES):
            said = words.replace(self._config.password, "***")
            raise Fatal(f"{service} refused the login: {said}")


def _blames_password(params: list[str]) -> bool:
    text = " ".join(params).lower()
    return "password" in text or "access denied" in text
