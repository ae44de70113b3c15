"""Stored JSON carries a version. Older JSON is upgraded as it is read, and newer is refused."""

from collections.abc import Sequence
from typing import TypeVar

import msgspec

from ircbot.engine.sheets.shelf import Upgrade
from ircbot.store.errors import StoreTooNew, explained

T = TypeVar("T")
Json = bytes | str | msgspec.Raw


def current(upgrades: Sequence[Upgrade]) -> int:
    return len(upgrades) + 1


def decode(body: Json, to: type[T], version: int, upgrades: Sequence[Upgrade]) -> T:
    with explained():
        return read(body, to, version, upgrades)


def read(body: Json, to: type[T], version: int, upgrades: Sequence[Upgrade]) -> T:
    """As `decode`, but JSON of another shape raises msgspec's own error."""
    if version > current(upgrades):
        raise StoreTooNew("This was stored by a newer release. Upgrade mecha-ircbot to open it.")
    if version < current(upgrades):
        data = msgspec.json.decode(body)
        for upgrade in upgrades[version - 1 :]:
            data = upgrade(data)
        body = msgspec.json.encode(data)  # Only the JSON decoder can fill a `Raw` field.
    return msgspec.json.decode(body, type=to)
