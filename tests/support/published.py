"""Values that other people computed: py_ecc's, and those of the CFRG draft on pairing-friendly curves."""

import json
from importlib import import_module

from pairsmith.reference.records import number

# For each curve: py_ecc's module, the c with u = w^6 - c in its flat field, and its pairing as a power of e.
_PY_ECC = {"bls12_381": ("optimized_bls12_381", 1, -1), "bn254": ("optimized_bn128", 9, 1)}


def py_ecc_pairing(curve, a, b):
    """Affine [a]G1 and [b]G2, and their pairing to the curve's power, as lists of tower coefficients."""
    module, shift, power = _PY_ECC[curve.name]
    peer = import_module(f"py_ecc.{module}")
    p, q = peer.multiply(peer.G1, a), peer.multiply(peer.G2, b)
    flat = [int(c) for c in (peer.pairing(q, p) ** (curve.pairing.power * power % curve.r)).coeffs]
    # The tower's basis is u^i v^j w^l, with v = w^2 and i varying fastest.
    value = [c % curve.p for n in (0, 2, 4, 1, 3, 5) for c in (flat[n] + shift * flat[n + 6], flat[n + 6])]
    return [int(c) for c in peer.normalize(p)], [int(c) for part in peer.normalize(q) for c in part.coeffs], value


def cfrg_curve(folder, name):
    return json.loads((folder / "ietf_pairing_friendly_curves" / "curves.json").read_text())["curves"][name.upper()]


def cfrg_pairing(folder, oracle):
    """The draft's pairing of the generators, raised from the draft's power to the curve's."""
    curve = oracle.curve
    draft = cfrg_curve(folder, curve.name)
    value = oracle.gt.element([int(c, 16) for c in draft["pairing"]])
    return value ** (curve.pairing.power * pow(draft["pairing_power"], -1, curve.r) % curve.r)


def check_expansion(library, folder, file):
    suite = json.loads((folder / f"rfc9380/expand_message_xmd_{file}.json").read_text())
    assert suite["tests"]
    for case in suite["tests"]:
        inputs = number(int(case["len_in_bytes"], 16)), case["msg"].encode(), suite["DST"].encode()
        assert list(library.shim.run("expand_message", *inputs)) == [number(0), bytes.fromhex(case["uniform_bytes"])]
