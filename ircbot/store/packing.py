"""Compression of what a revision holds."""

import zlib
from collections.abc import Callable

from ircbot.store.errors import StoreError

_PACKED_AT_ONCE = 200_000


def pack(data: bytes, checkpoint: Callable[[], None] = lambda: None, like: bytes = b"") -> bytes:
    """`like` is zlib's dictionary, which it takes to unpack it too."""
    packer, packed = zlib.compressobj(zdict=like) if like else zlib.compressobj(), []
    for start in range(0, len(data), _PACKED_AT_ONCE):
        if start:
            checkpoint()
        packed.append(packer.compress(data[start : start + _PACKED_AT_ONCE]))
    return b"".join([*packed, packer.flush()])


def unpack(data: bytes, like: bytes = b"") -> bytes:
    try:
        return zlib.decompressobj(zdict=like).decompress(data) if like else zlib.decompress(data)
    except (zlib.error, TypeError) as error:
        raise StoreError("This table's record is damaged. Restore a backup.") from error
