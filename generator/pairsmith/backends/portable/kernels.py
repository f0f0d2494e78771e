"""The bodies of the portable kernels, built from the word operations of `templates/field/words.c.j2`."""

from collections.abc import Sequence

from pairsmith.backends.c_syntax import CFunction
from pairsmith.backends.naming import OPERAND_NAMES, describe
from pairsmith.ir.kernels import Add, Combine, Correction, Kernel, Multiply, Reduce
from pairsmith.ir.layout import WORD_BITS, Layout

# Longer numbers get a loop around their rows, which keeps compilation quick.
_MOST_UNROLLED_LIMBS = 8


def _limbs(name: str, count: int, start: int = 0) -> list[str]:
    return [f"{name}[{i}]" for i in range(start, start + count)]


def _chain(operation: str, results: Sequence[str], lefts: Sequence[str], rights: Sequence[str]) -> list[str]:
    triples = zip(results, lefts, rights, strict=False)
    return [
        "carry = 0;",
        *(f"{result} = word_{operation}(&carry, {left}, {right});" for result, left, right in triples),
    ]


def _copy(results: Sequence[str], values: Sequence[str]) -> list[str]:
    return [f"{result} = {value};" for result, value in zip(results, values, strict=False)]


def _row(window: Sequence[str], factors: Sequence[str], digit: str) -> list[str]:
    """window += factors * digit, where the window's top limb is fresh. Two plain carry chains compile best."""
    n = len(factors)
    low, high = _limbs("low", n), _limbs("high", n)
    lines = [f"{low[j]} = word_mul(&{high[j]}, {factors[j]}, {digit});" for j in range(n)]
    lines += _chain("add", window, window, low)
    lines.append(f"{window[n]} = word_add(&carry, 0, 0);")
    return lines + _chain("add", window[1:], window[1:], high)


def _correct(layout: Layout, correction: Correction, value: Sequence[str]) -> list[str]:
    lines, modulus = [], _limbs("modulus_limbs", len(value))
    if correction.estimate:
        estimate = layout.estimate(len(value))
        limb, shift = divmod(estimate.position, WORD_BITS)
        leading = f"{value[limb]} >> {shift}" if shift else value[limb]
        if shift and limb + 1 < len(value):
            leading = f"({leading}) | ({value[limb + 1]} << {WORD_BITS - shift})"
        kept = value if correction.subtract else value[: layout.limbs]
        lines += [f"uint64_t quotient, multiple[{len(kept)}];"]
        lines += [f"word_mul(&quotient, {leading}, {estimate.multiplier:#x}u);", f"quotient >>= {estimate.shift};"]
        lines += ["carry = 0;"]
        lines += [f"multiple[{i}] = word_mul_add(&carry, quotient, {modulus[i]}, 0);" for i in range(len(kept))]
        lines += _chain("sub", kept, kept, _limbs("multiple", len(kept)))
    if correction.subtract:
        lines += [*_chain("sub", value, value, modulus), "const uint64_t negative = word_mask(carry);"]
        lines += _chain("add", value[: layout.limbs], value, [f"{limb} & negative" for limb in modulus])
    return lines


def _finish(layout: Layout, correction: Correction, value: Sequence[str]) -> list[str]:
    return _correct(layout, correction, value) + _copy(_limbs("r", layout.limbs if correction else len(value)), value)


def _combine(layout: Layout, kernel: Combine) -> list[str]:
    t, lines = _limbs("t", kernel.width), []
    for position, action in enumerate(kernel.actions):
        if isinstance(action, Add):
            span = kernel.spans[action.operand]
            terms = _limbs(OPERAND_NAMES[action.operand], span.width) + ["0"] * kernel.width
            if position == 0:
                lines += _copy(t, ["0"] * (kernel.width if action.negated else span.start) + terms)
            if position or action.negated:
                lines += _chain("sub" if action.negated else "add", t[span.start :], t[span.start :], terms)
        elif action.factor == 2:
            lines += _chain("add", t, t, t)
        else:
            lines += ["carry = 0;", *(f"{limb} = word_mul_add(&carry, {limb}, {action.factor}, 0);" for limb in t)]
    lines += _finish(layout, kernel.correction, t)
    return [f"uint64_t t[{kernel.width}]{', carry' * any('carry' in line for line in lines)};", "", *lines]


def _rows(n: int, factors: str, digit: str) -> list[str]:
    """n rows on t, whose low n limbs are set. `digit` is a format for row i."""
    lines = [f"uint64_t low[{n}], high[{n}], digit, carry;"]
    if n <= _MOST_UNROLLED_LIMBS:
        for i in range(n):
            lines += ["", f"digit = {digit.format(i=i)};", *_row(_limbs("t", n + 1, i), _limbs(factors, n), "digit")]
        return lines
    body = ["uint64_t *window = t + i;", f"digit = {digit.format(i='i')};"]
    body += _row(_limbs("window", n + 1), _limbs(factors, n), "digit")
    return [*lines, "", f"for (int i = 0; i < {n}; i++) {{", *(f"    {line}" for line in body), "}"]


def _multiply(layout: Layout, kernel: Multiply) -> list[str]:
    n = layout.limbs
    rows = _rows(n, "a", "a[{i}]" if kernel.square else "b[{i}]")
    return [f"uint64_t t[{2 * n}] = {{0}};", *rows, *_copy(_limbs("r", 2 * n), _limbs("t", 2 * n))]


def _reduce(layout: Layout, kernel: Reduce) -> list[str]:
    n = layout.limbs
    value = _limbs("t", kernel.width, n)
    lines = [f"uint64_t t[{n + kernel.width}] = {{{', '.join(_limbs('a', n))}}};"]
    lines += _rows(n, "modulus_limbs", f"t[{{i}}] * {layout.negated_inverse:#x}u")
    lines += ["", *_chain("add", value, value, [*_limbs("a", kernel.source_width - n, n), "0"])]
    return lines + _finish(layout, kernel.correction, value)


def kernel_in_c(layout: Layout, kernel: Kernel, name: str) -> CFunction:
    if isinstance(kernel, Combine):
        operands, body = len(kernel.spans), _combine(layout, kernel)
    elif isinstance(kernel, Multiply):
        operands, body = 2 - kernel.square, _multiply(layout, kernel)
    else:
        operands, body = 1, _reduce(layout, kernel)
    parameters = ["uint64_t *r", *(f"const uint64_t *{operand}" for operand in OPERAND_NAMES[:operands])]
    return CFunction(name, describe(kernel), ", ".join(parameters), body)
