"""Stored JSON carries a version. Older JSON is upgraded as it is read, and newer is refused."""

from collections.abc import Sequence
from typing import TypeVar

import msgspec

from ircbot.engine.sheets.shelf import Upgrade
from ircbot.store.errors import StoreError, explained

T = TypeVar("T")


def current(upgrades: Sequence[Upgrade]) -> int:
    return len(upgrades) + 1


def decode(
    body: bytes | str | msgspec.Raw, to: type[T], version: int, upgrades: Sequence[Upgrade]
) -> T:
    if version > current(upgrades):
        raise StoreError("This was stored by a newer release. Upgrade mecha-ircbot to open it.")
    with explained():
        if version == current(upgrades):
            return msgspec.json.decode(body, type=to)
        data = msgspec.json.decode(body)
        for upgrade in upgrades[version - 1 :]:
            data = upgrade(data)
        # By way of JSON, since only its decoder can fill a `Raw` field.
        return msgspec.json.decode(msgspec.json.encode(data), type=to)
