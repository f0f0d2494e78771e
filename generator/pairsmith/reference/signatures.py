"""KeyGen of the CFRG draft "BLS Signatures", from Python's own HMAC."""

import hashlib
import hmac
from math import ceil


def key_gen(function: str, r: int, ikm: bytes, info: bytes, salt: bytes | None = None) -> int:
    length = ceil(3 * r.bit_length() / 16)
    if salt is None:
        salt = hashlib.new(function, b"BLS-SIG-KEYGEN-SALT-").digest()
    while True:
        key, blocks = hmac.digest(salt, ikm + b"\0", function), [b""]
        while sum(map(len, blocks)) < length:
            blocks.append(hmac.digest(key, blocks[-1] + info + length.to_bytes(2) + bytes([len(blocks)]), function))
        if secret := int.from_bytes(b"".join(blocks)[:length]) % r:
            return secret
        salt = hashlib.new(function, salt).digest()
