"""From an open link to a welcomed, logged-in client: capabilities, SASL and NickServ."""

import base64
from collections.abc import Callable

from ircbot.config import Config
from ircbot.net.wire import Fatal, Message

GREETING = ["CAP LS 302"]

_WANTED = {
    "account-notify", "account-tag", "batch", "chghost", "extended-join",
    "message-tags", "multi-prefix", "server-time", "userhost-in-names",
}  # fmt: skip
_SASL_PIECE = 400
_SASL_REFUSED = ("902", "904", "905", "906")
_NICKSERV_ACCEPTS = ("now identified", "now logged in", "now recognized", "password accepted")
_NICKSERV_REFUSES = (
    "invalid",
    "incorrect",
    "not a registered",
    "isn't registered",
    "not registered",
)


class Login:
    def __init__(self, config: Config, send: Callable[[str], None]) -> None:
        self._config = config
        self._send = send
        self._offered: dict[str, str] = {}
        self._mechanism = "EXTERNAL" if config.client_certificate else "PLAIN"
        self._owes_login = bool(config.password or config.client_certificate)
        self.welcomed = False

    @property
    def done(self) -> bool:
        return self.welcomed and not self._owes_login

    def handle(self, message: Message) -> None:
        command, params = message.command, message.params
        if command == "CAP" and len(params) >= 3:
            self._capabilities(params[1].upper(), params[-1].split(), more=params[2] == "*")
        elif command == "AUTHENTICATE" and params == ["+"]:
            self._authenticate()
        elif command in ("900", "903"):
            self._owes_login = False
            if command == "903":
                self._send("CAP END")
        elif command in _SASL_REFUSED:
            raise Fatal(f"SASL {self._mechanism} login failed: {params[-1]}")
        elif command in ("464", "465") or (command == "ERROR" and _blames_password(params)):
            why = "We are banned" if command == "465" else "Check server_password"
            raise Fatal(f"The server refused us: {params[-1]}. {why}.")
        elif command == "001":
            self._welcome()
        elif self.welcomed and self._owes_login:
            self._await_nickserv(message)

    def _capabilities(self, verb: str, names: list[str], more: bool) -> None:
        if verb == "LS":
            self._offered |= dict(name.partition("=")[::2] for name in names)
            if not more:
                wanted = _WANTED | ({"sasl"} if self._owes_login and self._sasl_fits() else set())
                asked = " ".join(sorted(wanted & self._offered.keys()))
                self._send(f"CAP REQ :{asked}" if asked else "CAP END")
        elif verb == "ACK" and "sasl" in names:
            self._send(f"AUTHENTICATE {self._mechanism}")
        elif verb in ("ACK", "NAK"):
            self._send("CAP END")

    def _sasl_fits(self) -> bool:
        mechanisms = self._offered.get("sasl", "")
        return not mechanisms or self._mechanism in mechanisms.split(",")

    def _authenticate(self) -> None:
        account = self._config.account or self._config.nick
        secret = (
            f"{account}\0{account}\0{self._config.password}" if self._mechanism == "PLAIN" else ""
        )
        encoded = base64.b64encode(secret.encode()).decode()
        # A last piece that is empty, or full, is marked by a plus.
        for start in range(0, len(encoded) + 1, _SASL_PIECE):
            self._send(f"AUTHENTICATE {encoded[start : start + _SASL_PIECE] or '+'}")

    def _welcome(self) -> None:
        self.welcomed = True
        config = self._config
        if self._owes_login and not config.password:
            raise Fatal("Login failed: the server does not offer SASL EXTERNAL.")
        if self._owes_login:
            self._send(
                f"PRIVMSG NickServ :IDENTIFY {config.account or config.nick} {config.password}"
            )

    def _await_nickserv(self, message: Message) -> None:
        text = message.params[-1].lower() if message.params else ""
        if message.command in ("401", "440"):
            raise Fatal("Login failed: the server offers no SASL, and NickServ is not there.")
        if message.command == "NOTICE" and message.nick.lower() == "nickserv":
            if any(words in text for words in _NICKSERV_ACCEPTS):
                self._owes_login = False
            elif any(words in text for words in _NICKSERV_REFUSES):
                said = message.params[-1].replace(self._config.password, "***")
                raise Fatal(f"NickServ refused the login: {said}")


def _blames_password(params: list[str]) -> bool:
    text = " ".join(params).lower()
    return "password" in text or "access denied" in text
