"""Compression of what a revision holds."""

import zlib
from collections.abc import Callable

from ircbot.store.errors import StoreError

_PACKED_AT_ONCE = 200_000


def pack(data: bytes, checkpoint: Callable[[], None] = lambda: None, like: bytes = b"") -> bytes:
    """`like` is zlib's dictionary, which it takes to unpack it too."""
    # Setting up zlib's largest window and tables takes longer than packing one line's few KB.
    bits = min(zlib.MAX_WBITS, max(12, (len(like) + len(data)).bit_length()))
    dictionary = {"zdict": like} if like else {}
    packer, packed = zlib.compressobj(-1, zlib.DEFLATED, bits, bits - 7, 0, **dictionary), []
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
