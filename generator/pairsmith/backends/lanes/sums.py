"""Linear combinations of vectors."""

from collections.abc import Sequence

from pairsmith.backends.lanes.digits import Target
from pairsmith.backends.lanes.vectors import Vector
from pairsmith.ir.kernels import Add, horner


def _scale(target: Target, a: Vector, factor: int) -> Vector:
    result, position = None, 0
    terms = []
    while factor:
        digit = 0 if factor % 2 == 0 else 1 if factor == 3 else 2 - factor % 4
        terms += [(digit, target.add(a, a) if position == 1 else target.shift(a, position))] if digit else []
        factor, position = (factor - digit) // 2, position + 1
    for digit, term in reversed(terms):
        result = target.subtract(result, term) if result and digit < 0 else target.add(result, term)
    assert result
    return result


def combination(target: Target, coefficients: Sequence[int], sources: Sequence[Vector]) -> Vector:
    total = None
    for action in horner(coefficients):
        if not isinstance(action, Add):
            assert total
            total = _scale(target, total, action.factor)
        elif action.negated:
            total = target.subtract(total or target.zero(), sources[action.operand])
        else:
            total = target.add(total, sources[action.operand])
    assert total
    return total
