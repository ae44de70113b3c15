"""Which IRCv3 capabilities are on. A bouncer may add or withdraw them at any time."""

from collections.abc import Callable

_WANTED = {
    "account-notify", "account-tag", "batch", "chghost", "draft/relaymsg", "extended-join",
    "message-tags", "multi-prefix", "server-time", "userhost-in-names",
}  # fmt: skip


class Capabilities:
    def __init__(self, send: Callable[[str], None]) -> None:
        self._send = send
        #: Each with its value, or "".
        self.offered: dict[str, str] = {}
        self.enabled: set[str] = set()

    def handle(self, verb: str, names: list[str]) -> None:
        if verb in ("LS", "NEW"):
            self.offered |= dict(name.partition("=")[::2] for name in names)
        elif verb == "ACK":
            self.enabled |= set(names)
        elif verb == "DEL":
            self.enabled -= set(names)
            self.offered = {name: one for name, one in self.offered.items() if name not in names}

    def request(self, *also: str) -> bool:
        """Asks for all that we want and can have. False if there is nothing to ask for."""
        if names := sorted({*_WANTED, *also} & self.offered.keys() - self.enabled):
            self._send(f"CAP REQ :{' '.join(names)}")
        return bool(names)
