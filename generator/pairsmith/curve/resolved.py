"""The resolved spec: every choice that is visible in bytes, written so that it derives the same curve again."""

import json
from collections.abc import Iterable, Iterator

from pairsmith.curve.elements import format_element, letter_degrees
from pairsmith.curve.model import Coefficients, Curve
from pairsmith.curve.twist import twist_type
from pairsmith.spec.document import Text
from pairsmith.spec.model import FORMAT, FamilySpec, Spec
from pairsmith.spec.polynomial import format_integer, format_polynomial, signed
from pairsmith.spec.tokens import plain_text

_HEADER = "# The resolved spec: it fixes every value that is visible in bytes. Generating from it gives the same files."


def resolved_spec(spec: Spec, curve: Curve, hash_block: str = "") -> str:
    """`hash_block` is the finished text of the `hash` key."""
    lines = [_HEADER, f"format: {FORMAT}", f"name: {curve.name}"]
    if curve.description:
        lines.append(f"description: {_quoted(curve.description)}")
    lines += [*_parameters(spec, curve), *_groups(curve), *_pairing(spec, curve)]
    if spec.chains:
        lines.append("chains:")
        for key, script in spec.chains:
            lines += _indented(_block(_quoted(" ".join(plain_text(key.text).split())), script))
    lines += hash_block.splitlines()
    if curve.modules:
        lines.append(f"with: [{', '.join(curve.modules)}]")
    return "\n".join(lines) + "\n"


def _parameters(spec: Spec, curve: Curve) -> Iterator[str]:
    if spec.family is not None and curve.seed is not None:
        yield from [f"family: {spec.family.name}"] if spec.family.name else _inline_family(spec.family, curve)
        yield f"seed: {format_integer(curve.seed)}"
    yield f"k: {curve.k}"
    if curve.discriminant is not None:
        yield f"D: {format_integer(curve.discriminant)}"
    a, b = (signed(coefficient, curve.p) for (coefficient,) in (curve.g1.a, curve.g1.b))
    numbers = {"p": curve.p, "r": curve.r, "cofactor": curve.g1.cofactor, "a": a, "b": b}
    yield from (f"{key}: {format_integer(value)}" for key, value in numbers.items())


def _inline_family(written: FamilySpec, curve: Curve) -> Iterator[str]:
    assert curve.family is not None
    yield "family:"
    yield f"  k: {curve.k}"
    if written.discriminant is not None:
        yield f"  D: {format_integer(written.discriminant)}"
    for key, polynomial in (("p", curve.family.p), ("r", curve.family.r), ("t", curve.family.t)):
        yield f"  {key}: {format_polynomial(polynomial)}"
    if written.pairing and written.pairing.hard_part:
        yield "  pairing:"
        if written.pairing.power:
            yield f"    power: {_quoted(written.pairing.power.text)}"
        yield from _indented(_indented(_block("hard_part", written.pairing.hard_part)))


def _groups(curve: Curve) -> Iterator[str]:
    yield f"tower: [{', '.join(step.text for step in curve.tower.steps)}]"
    untwist = format_element(curve.twist.c, letter_degrees(curve.tower.steps), curve.p)
    general = f"{{degree: {curve.twist.degree}, untwist: {untwist}}}"
    yield f"twist: {twist_type(curve.tower, curve.twist, curve.g1) or general}"
    yield "generators:"
    for name, group in (("g1", curve.g1), ("g2", curve.g2)):
        yield f"  {name}:"
        for key, coordinate in zip("xy", group.generator, strict=True):
            yield from _indented(_indented(_coordinate(key, coordinate)))


def _coordinate(key: str, coefficients: Coefficients) -> list[str]:
    if len(coefficients) == 1:
        return [f"{key}: {coefficients[0]:#x}"]
    return [f"{key}:", *(f"  - {c:#x}" for c in coefficients)]


def _pairing(spec: Spec, curve: Curve) -> Iterator[str]:
    pairing = curve.pairing
    in_seed = pairing.vector_in_seed
    entries = map(format_polynomial, in_seed) if in_seed else map(format_integer, pairing.vector)
    power = format_polynomial(pairing.power_in_seed) if pairing.power_in_seed else format_integer(pairing.power)
    yield from ("pairing:", f"  vector: [{', '.join(entries)}]", f"  power: {power}")
    if spec.own_hard_part:
        yield from _indented(_block("hard_part", spec.own_hard_part))


def _block(key: str, written: Text) -> list[str]:
    lines = [line.rstrip() for line in written.text.strip().split("\n")]
    if len(lines) > 1 and all(line.isprintable() for line in lines):
        return [f"{key}: |", *_indented(lines)]
    return [f"{key}: {_quoted(written.text.strip())}"]


def _indented(lines: Iterable[str]) -> list[str]:
    return [f"  {line}" if line else "" for line in lines]


def _quoted(text: str) -> str:
    escaped = json.dumps(text, ensure_ascii=False)
    return "".join(c if c.isprintable() else f"\\U{ord(c):08x}" for c in escaped)
