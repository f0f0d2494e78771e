"""Vectors for GT, and for the cyclotomic subgroup around it."""

from collections.abc import Iterator

from pairsmith.curve.toolbox_model import Splitting
from pairsmith.reference.encodings import byte_length
from pairsmith.reference.fields import FieldElement
from pairsmith.reference.gt_forms import half_form, has_half_form, has_trace_form, trace_form
from pairsmith.reference.records import Case, number
from pairsmith.reference.subject import Subject
from pairsmith.reference.vectors._groups import Status, hard_scalars, small_order_elements
from pairsmith.sagemath import sage


def cases(subject: Subject) -> Iterator[Case]:
    return cases_with(subject, subject.blueprint.toolbox.gt.splitting)


def cases_with(subject: Subject, splitting: Splitting | None) -> Iterator[Case]:
    oracle, curve = subject.oracle, subject.oracle.curve
    one, generator = oracle.gt.field.one(), oracle.gt_generator
    member = generator ** subject.random.randrange(1, curve.r)
    order = int(sage.pari.polcyclo(curve.k, curve.p))
    any_cyclotomic = _random_cyclotomic(subject)
    cyclotomic = {"1": one, "the generator": generator, "a member": member, "any cyclotomic element": any_cyclotomic}
    verdicts = {label: oracle.in_gt(element) for label, element in cyclotomic.items()}
    tries = subject.count(2) ** 2
    for prime, small in small_order_elements(order, curve.r, lambda: _random_cyclotomic(subject), pow, one, tries):
        cyclotomic |= {f"order {prime}": small, f"a member times order {prime}": member * small}

    yield from _arithmetic(subject, dict(list(cyclotomic.items())[:5]))
    yield from _powers(subject, member, splitting)
    for label, element in cyclotomic.items():
        yield from _accepted(subject, label, element, verdicts.get(label, False))
    yield from _refused(subject, member)


def _random_cyclotomic(subject: Subject) -> FieldElement:
    """A random element to the power (p^k - 1)/Phi_k(p), as a polynomial in Frobenius."""
    field, k = subject.oracle.gt, subject.oracle.curve.k
    conjugate, result = field.random(subject.random) or field.field.one(), field.field.one()
    for coefficient in ((sage.pari("x") ** k - 1) / sage.pari.polcyclo(k)).Vecrev():
        result *= conjugate ** int(coefficient)
        conjugate = field.frobenius(conjugate)
    return result


def _arithmetic(subject: Subject, elements: dict[str, FieldElement]) -> Iterator[Case]:
    gt, other = subject.gt, elements["a member"]
    yield Case("gt_one", "", [], [gt(1)])
    s = subject.random.randrange(subject.oracle.curve.r)
    for label, a in elements.items():
        yield Case("gt_sqr", label, [gt(a)], [gt(a * a)])
        yield Case("gt_inv", label, [gt(a)], [gt(1 / a)])
        yield Case("gt_is_one", label, [gt(a)], [number(a == 1)])
        for kind, b in (("itself", a), ("its inverse", 1 / a), ("a member", other)):
            yield Case("gt_mul", f"{label} and {kind}", [gt(a), gt(b)], [gt(a * b)])
            yield Case("gt_equal", f"{label} and {kind}", [gt(a), gt(b)], [number(a == b)])
        for exponent in (0, s):
            yield Case(
                "gt_pow_cyclotomic", f"{label} to {exponent:#x}", [gt(a), subject.scalar(exponent)], [gt(a**exponent)]
            )


def _powers(subject: Subject, member: FieldElement, splitting: Splitting | None) -> Iterator[Case]:
    gt, scalars = subject.gt, hard_scalars(subject, splitting)
    powers = {label: (member, s) for label, s in scalars.items()} | {"of 1": (member**0, scalars["random 0"])}
    for label, (base, s) in powers.items():
        result = gt(base**s)
        for operation in ("gt_pow", "gt_pow_vartime"):
            yield Case(operation, label, [gt(base), subject.scalar(s)], [result])
    steps = subject.count(2) ** 2
    yield Case("gt_walk", f"{steps} steps", [gt(member), number(steps)], [gt(member**steps)])


def _accepted(subject: Subject, label: str, element: FieldElement, is_member: bool) -> Iterator[Case]:
    data = subject.gt(element)
    yield Case("gt_in_subgroup", label, [data], [number(is_member)])
    forms = {"gt_encode": data}
    if has_half_form(subject.oracle) and element != -1:
        forms["gt_encode_compressed"] = half_form(subject.oracle, element)
    for encoder, encoded in forms.items():
        read = [number(Status.OK), data]
        yield Case(encoder, label, [data], [encoded])
        yield Case("gt_decode", f"{label}, by {encoder}", [encoded], read if is_member else Status.NOT_IN_GROUP.alone())
        yield Case("gt_decode_cyclotomic", f"{label}, by {encoder}", [encoded], read)
    if has_trace_form(subject.oracle) and is_member:
        yield Case("gt_encode_trace", label, [data], [trace_form(subject.oracle, element)])


def _refused(subject: Subject, member: FieldElement) -> Iterator[Case]:
    oracle, curve, width = subject.oracle, subject.oracle.curve, byte_length(subject.oracle.curve.p)
    order = int(sage.pari.polcyclo(curve.k, curve.p))
    outside = {"0": 0 * member, "twice a member": 2 * member, "a member plus 1": member + 1}
    if order % 2:
        outside["minus a member"] = -member
    if curve.k % 2 == 0 and curve.k & (curve.k - 1):
        element = oracle.gt.random(subject.random) or member
        outside["an element of norm 1"] = oracle.gt.frobenius(element, curve.k // 2) / element
    # On a small curve, one of these may be cyclotomic by chance.
    outside = {label: a for label, a in outside.items() if order.bit_length() > 64 or a**order != 1}

    refusals = {}
    for label, element in outside.items():
        yield Case("gt_in_subgroup", label, [subject.gt(element)], [number(False)])
        refusals[label] = (subject.gt(element), Status.NOT_IN_GROUP)
    forms = [subject.gt(member)]
    if has_half_form(subject.oracle):
        forms.append(half_form(subject.oracle, member))
        if (unitary := outside.get("an element of norm 1")) is not None:
            refusals["an element of norm 1, at half size"] = (half_form(subject.oracle, unitary), Status.NOT_IN_GROUP)
    for data in forms:
        for place in (0, len(data) - width):
            raised = int.from_bytes(data[place : place + width], "big") + curve.p
            value = (curve.p if raised >> 8 * width else raised).to_bytes(width, "big")
            refusals[f"p or more at byte {place} of {len(data)}"] = (
                data[:place] + value + data[place + width :],
                Status.BAD_ENCODING,
            )
        for wrong in (b"", data[:-1], data + b"\0"):
            if len(wrong) not in map(len, forms):
                refusals[f"{len(wrong)} bytes"] = (wrong, Status.BAD_LENGTH)
    for label, (data, status) in refusals.items():
        for decoder in ("gt_decode", "gt_decode_cyclotomic"):
            yield Case(decoder, label, [data], status.alone())
