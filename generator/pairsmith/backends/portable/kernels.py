"""The bodies of the portable kernels, built from the word operations of `templates/field/words.c.j2`."""

from collections.abc import Sequence
from itertools import pairwise

from pairsmith.backends.c_syntax import CFunction
from pairsmith.backends.naming import OPERAND_NAMES, describe
from pairsmith.integers import WORD_BITS
from pairsmith.ir.kernels import Add, Combine, Correction, Kernel, Reduce, Scale
from pairsmith.ir.layout import Layout

# Short numbers do best in whole carry chains, which stay in registers. Longer ones go column by column.
_MOST_LIMBS_BY_ROWS = 8
_MOST_LIMBS_BY_CHAINS = 13
_MOST_UNROLLED_LIMBS = 12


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


def _combine_by_chains(layout: Layout, kernel: Combine) -> list[str]:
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


def _column_of_sum(kernel: Combine, position: int, index: str, target: str) -> list[str]:
    """One limb of a combination. The operands that cover `position` take part."""
    lines = ["column sum = {0, 0, 0};", ""]
    for action in kernel.actions:
        if isinstance(action, Scale):
            lines.append("column_double(&sum);" if action.factor == 2 else f"column_scale(&sum, {action.factor});")
        elif 0 <= position - (span := kernel.spans[action.operand]).start < span.width:
            limb = f"{OPERAND_NAMES[action.operand]}[{f'{index} - {span.start}' if span.start else index}]"
            lines.append(f"column_{'sub' if action.negated else 'add'}(&sum, {limb});")
    return [*lines, f"{target}[{index}] = column_settle(&sum, &carry);"]


def _combine_by_columns(layout: Layout, kernel: Combine) -> list[str]:
    """A loop for each run of limbs that the same operands cover, which is far quicker to compile."""
    target = "t" if kernel.correction else "r"
    lines = [f"uint64_t {f't[{kernel.width}], ' * bool(kernel.correction)}carry = 0;", ""]
    edges = {0, kernel.width, *(edge for span in kernel.spans for edge in (span.start, span.start + span.width))}
    for start, stop in pairwise(sorted(edges)):
        body = (f"    {line}".rstrip() for line in _column_of_sum(kernel, start, "i", target))
        lines += [f"for (int i = {start}; i < {stop}; i++) {{", *body, "}"]
    return lines + (_finish(layout, kernel.correction, _limbs("t", kernel.width)) if kernel.correction else [])


def _rows(n: int, factors: str, digit: str) -> list[str]:
    """n rows on t, whose low n limbs are set. `digit` is a format for row i."""
    lines = [f"uint64_t low[{n}], high[{n}], digit, carry;"]
    for i in range(n):
        lines += ["", f"digit = {digit.format(i=i)};", *_row(_limbs("t", n + 1, i), _limbs(factors, n), "digit")]
    return lines


def _multiply_by_rows(layout: Layout) -> list[str]:
    n = layout.limbs
    return [f"uint64_t t[{2 * n}] = {{0}};", *_rows(n, "a", "b[{i}]"), *_copy(_limbs("r", 2 * n), _limbs("t", 2 * n))]


def _products(layout: Layout, left: str, right: str, position: int, span: range) -> list[str]:
    """Adds left[i] right[position - i] to the column, for each i in the span."""
    if layout.limbs > _MOST_UNROLLED_LIMBS and len(span) > 2:
        loop = f"for (int i = {span.start}; i < {span.stop}; i++)"
        return [f"{loop} column_add_product(&sum, {left}[i], {right}[{position} - i]);"]
    return [f"column_add_product(&sum, {left}[{i}], {right}[{position - i}]);" for i in span]


def _multiply_by_columns(layout: Layout) -> list[str]:
    n, lines = layout.limbs, ["column sum = {0, 0, 0};", ""]
    for position in range(2 * n):
        lines += _products(layout, "a", "b", position, range(max(0, position - n + 1), min(n, position + 1)))
        lines.append(f"r[{position}] = column_next(&sum);")
    return lines


def _square(layout: Layout) -> list[str]:
    """The products below the diagonal once, and then twice their sum plus the diagonal."""
    n = layout.limbs
    t, diagonal = _limbs("t", 2 * n), _limbs("diagonal", 2 * n)
    lines = ["column sum = {0, 0, 0};", f"uint64_t t[{2 * n}], diagonal[{2 * n}], carry;", ""]
    for position in range(2 * n):
        lines += _products(layout, "a", "a", position, range(max(0, position - n + 1), (position + 1) // 2))
        lines.append(f"{t[position]} = column_next(&sum);")
    lines += [f"{diagonal[2 * i]} = word_mul(&{diagonal[2 * i + 1]}, a[{i}], a[{i}]);" for i in range(n)]
    return lines + _chain("add", t[1:], t[1:], t[1:]) + _chain("add", _limbs("r", 2 * n), t, diagonal)


def _clear_by_columns(layout: Layout, value: Sequence[str]) -> list[str]:
    """value = (the low half of a, plus the multiple of p that clears it) / R."""
    n = layout.limbs
    lines = ["column sum = {0, 0, 0};", f"uint64_t digit[{n}], t[{len(value)}], carry;", ""]
    for position in range(n):
        lines += [
            f"column_add(&sum, a[{position}]);",
            *_products(layout, "digit", "modulus_limbs", position, range(position)),
        ]
        lines.append(f"digit[{position}] = sum.low * {layout.negated_inverse:#x}u;")
        lines += [f"column_add_product(&sum, digit[{position}], modulus_limbs[0]);", "column_next(&sum);"]
    for position, limb in enumerate(value, n):
        lines += _products(layout, "digit", "modulus_limbs", position, range(position - n + 1, n))
        lines.append(f"{limb} = column_next(&sum);")
    return lines


def _reduce(layout: Layout, kernel: Reduce) -> list[str]:
    n = layout.limbs
    if n <= _MOST_LIMBS_BY_ROWS:
        value = _limbs("t", kernel.width, n)
        lines = [f"uint64_t t[{n + kernel.width}] = {{{', '.join(_limbs('a', n))}}};"]
        lines += _rows(n, "modulus_limbs", f"t[{{i}}] * {layout.negated_inverse:#x}u")
    else:
        value = _limbs("t", kernel.width)
        lines = _clear_by_columns(layout, value)
    lines += ["", *_chain("add", value, value, [*_limbs("a", kernel.source_width - n, n), "0"])]
    return lines + _finish(layout, kernel.correction, value)


def kernel_in_c(layout: Layout, kernel: Kernel, name: str) -> CFunction:
    if isinstance(kernel, Combine):
        combine = _combine_by_chains if kernel.width <= _MOST_LIMBS_BY_CHAINS else _combine_by_columns
        operands, body = len(kernel.spans), combine(layout, kernel)
    elif isinstance(kernel, Reduce):
        operands, body = 1, _reduce(layout, kernel)
    elif kernel.square:
        operands, body = 1, _square(layout)
    else:
        multiply = _multiply_by_rows if layout.limbs <= _MOST_LIMBS_BY_ROWS else _multiply_by_columns
        operands, body = 2, multiply(layout)
    parameters = ["uint64_t *r", *(f"const uint64_t *{operand}" for operand in OPERAND_NAMES[:operands])]
    return CFunction(name, describe(kernel), ", ".join(parameters), body)
