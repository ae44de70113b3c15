"""The recipe for sealed dice. The manual repeats it, so that anyone can check them without us."""

import hashlib
import hmac


def digest_of(seed: str) -> str:
    return hashlib.sha256(bytes.fromhex(seed)).hexdigest()


def sealed_face(seed: str, stirs: str, number: int, sides: int) -> int:
    mixed = hmac.digest(bytes.fromhex(seed), f"{stirs}:{number}".encode(), "sha256")
    return 1 + int.from_bytes(mixed, "big") % sides
