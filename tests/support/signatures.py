"""One variant of a library's bls module, on encoded points."""

import ctypes
import re

from pairsmith.harness.protocols import build_signatures
from pairsmith.harness.toolchain import Toolchain


class Refused(Exception):
    """Holds the status."""


class _Message(ctypes.Structure):
    _fields_ = (("data", ctypes.c_char_p), ("len", ctypes.c_size_t))


class Signatures:
    """Points are decoded with no check of the group, so that the module's own checks are what is tested."""

    def __init__(self, compiled, variant):
        self.c, self.variant = compiled, variant
        path = build_signatures(compiled.library, Toolchain())
        self.dll = ctypes.CDLL(str(path))
        header = (path.parent / f"{compiled.library.name}_bls.h").read_text()
        self.tags = {name: tag.encode() for name, tag in re.findall(rf'{variant.upper()}_TAG_(\w+) "(.*?)"', header)}
        self.keys, self.signatures = ("g1", "g2") if variant == "minpk" else ("g2", "g1")

    def _call(self, name, *arguments):
        """Bytes go as a pointer and a length."""
        function = self.dll[f"{self.c.library.name}_bls_{name}"]
        function.restype = ctypes.c_bool if "verify" in name else ctypes.c_int
        flat = [part for a in arguments for part in ((a, len(a)) if isinstance(a, bytes) else (a,))]
        return function(*(ctypes.c_size_t(a) if isinstance(a, int) else a for a in flat))

    def _sizes(self, group):
        curve = self.c.curve
        degree, bits = getattr(curve, group).degree, curve.p.bit_length()
        return 24 * degree * -(-bits // 64), degree * -(-bits // 8) + (-bits % 8 < 3)

    def _points(self, group, encodings):
        size = self._sizes(group)[0]
        array = self.c.new(size * len(encodings))
        for i, data in enumerate(encodings):
            if status := getattr(self.c, f"{group}_decode_on_curve")(ctypes.byref(array, size * i), data, len(data)):
                raise Refused(status)
        return array if encodings else None

    def _produce(self, group, name, *arguments):
        out, encoded = self.c.new(), ctypes.create_string_buffer(self._sizes(group)[1])
        if status := self._call(f"{self.variant}_{name}", out, *arguments):
            assert not any(out), "a failed call changed its output"
            raise Refused(status)
        getattr(self.c, f"{group}_encode")(encoded, out)
        return encoded.raw

    def _verdict(self, name, keys, signatures, arrange):
        try:
            points = self._points(self.keys, keys), self._points(self.signatures, signatures)
        except Refused:
            return False
        return self._call(f"{self.variant}_{name}", *arrange(*points))

    def _scalar(self, value):
        out = self.c.new()
        self.c.scalar_reduce(out, value.to_bytes(256), 256)
        return out

    def keygen(self, ikm, info=b"", salt=None):
        out, encoded = self.c.new(), ctypes.create_string_buffer(-(-self.c.curve.r.bit_length() // 8))
        arguments = ("keygen", out, ikm, info) if salt is None else ("keygen_salted", out, ikm, info, salt)
        if status := self._call(*arguments):
            raise Refused(status)
        self.c.scalar_encode(encoded, out)
        return int.from_bytes(encoded.raw)

    def public_key(self, secret):
        return self._produce(self.keys, "public_key", self._scalar(secret))

    def sign(self, secret, message, scheme):
        name = "sign_augmented" if scheme == "AUGMENTED" else "sign"
        return self._produce(self.signatures, name, self._scalar(secret), message, self.tags[scheme])

    def pop_prove(self, secret):
        return self._produce(self.signatures, "pop_prove", self._scalar(secret), self.tags["PROOF"])

    def aggregate(self, signatures):
        return self._produce(self.signatures, "aggregate", self._points(self.signatures, signatures), len(signatures))

    def aggregate_keys(self, keys):
        return self._produce(self.keys, "aggregate_keys", self._points(self.keys, keys), len(keys))

    def verify(self, key, message, signature, scheme):
        name = "verify_augmented" if scheme == "AUGMENTED" else "verify"
        return self._verdict(name, [key], [signature], lambda k, s: (k, s, message, self.tags[scheme]))

    def pop_verify(self, key, proof):
        return self._verdict("pop_verify", [key], [proof], lambda k, s: (k, s, self.tags["PROOF"]))

    def aggregate_verify(self, keys, messages, signature, scheme):
        name = "aggregate_verify" + ("" if scheme == "BASIC" else f"_{scheme.lower()}")
        rest = _messages(messages), len(keys), self.tags[scheme]
        return self._verdict(name, keys, [signature], lambda k, s: (k, s, *rest))

    def fast_aggregate_verify(self, keys, message, signature):
        rest = message, self.tags["POP"]
        return self._verdict("fast_aggregate_verify", keys, [signature], lambda k, s: (k, len(keys), s, *rest))

    def batch_verify(self, keys, messages, signatures, random=bytes(range(32))):
        rest = _messages(messages), len(keys), self.tags["POP"], random
        return self._verdict("batch_verify", keys, signatures, lambda k, s: (k, s, *rest))


def _messages(messages):
    return (_Message * len(messages))(*(_Message(message, len(message)) for message in messages))
