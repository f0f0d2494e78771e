"""Says what each step of a routine computes, in terms of the routine's parameters."""

from collections.abc import Callable

from pairsmith.ir.count import count_nodes
from pairsmith.ir.function import Parameter, Routine
from pairsmith.ir.kernels import Combine, Multiply, coefficients_of
from pairsmith.ir.lower import Argument, Literal, Lowered, Place, Temporary

# A value whose formula is longer than this goes by the name of its storage.
_LONGEST_FORMULA = 48
# Longer routines are products in a deep tower, which nobody reads step by step.
_MOST_STEPS = 250


def _symbol(parameter: Parameter, index: int) -> str:
    for member, size in parameter.shape.members:
        if index < size:
            return f"{parameter.name}.{member}{f'[{index}]' if size > 1 else ''}"
        index -= size
    return parameter.name + (f"[{index}]" if parameter.shape.size > 1 else "")


def _grouped(text: str, separators: tuple[str, ...]) -> str:
    depth, outside = 0, ""
    for character in text:
        depth += (character == "(") - (character == ")")
        outside += character if depth == 0 else ""
    return f"({text})" if any(separator in outside for separator in separators) else text


def _factor(text: str) -> str:
    return f"({text})" if text[:1].isdigit() else _grouped(text, ("+", "-"))


def _sum(terms: list[tuple[int, str]]) -> str:
    parts = [
        ("- " if c < 0 else "+ ") + (f"{abs(c)} " if abs(c) > 1 else "") + (text if c == 1 else _factor(text))
        for c, text in terms
    ]
    return " ".join(parts).removeprefix("+ ")


def step_comments(lowered: Lowered, p: int, storage_name: Callable[[Place], str]) -> list[str]:
    """A formula for each step; none for a reduction, which changes only the form."""
    if len(lowered.steps) > _MOST_STEPS:
        return [""] * len(lowered.steps)
    known: dict[Place, str] = {}

    def text_of(place: Place) -> str:
        if isinstance(place, Argument):
            return _symbol(lowered.routine.parameters[place.parameter], place.index)
        return known.get(place) or storage_name(place)

    comments = []
    for step in lowered.steps:
        if isinstance(step.kernel, Combine):
            terms = zip(coefficients_of(step.kernel), step.operands, strict=True)
            text = _sum([(c, text_of(a)) for c, a in terms if not (isinstance(a, Literal) and a.value % p == 0)])
        elif isinstance(step.kernel, Multiply) and step.kernel.square:
            text = _grouped(text_of(step.operands[0]), (" ", "^")) + "^2"
        elif isinstance(step.kernel, Multiply):
            text = " ".join(_factor(text_of(operand)) for operand in step.operands)
        else:
            text = known.get(step.operands[0], "")
        comments.append(text if isinstance(step.kernel, Combine | Multiply) else "")
        # A formula that names a temporary would go stale when the temporary is used again.
        lasts = all(known.get(operand) for operand in step.operands if isinstance(operand, Temporary))
        known[step.result] = text if lasts and len(text) <= _LONGEST_FORMULA else ""
    return comments


def summary_with_cost(routine: Routine) -> str:
    counts = count_nodes(routine.results)
    amounts = {"product": counts.products, "square": counts.squares, "reduction": counts.reductions}
    cost = ", ".join(f"{amount:.0f} {name}{'s' * (amount > 1)}" for name, amount in amounts.items() if amount)
    return f"{routine.summary}\nIn GF(p): {cost}.".lstrip() if cost else routine.summary
