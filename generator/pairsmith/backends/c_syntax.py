"""C declarations for the intermediate code's functions."""

from collections.abc import Sequence
from dataclasses import dataclass

from pairsmith.ir.function import Function, Parameter, Shape


@dataclass(frozen=True)
class CFunction:
    name: str
    summary: str
    parameters: str
    body: Sequence[str]


def element_type(shape: Shape) -> str:
    return shape.struct or "fp"


def _declaration(parameter: Parameter, qualifier: str) -> str:
    shape = parameter.shape
    if parameter.table:
        return f"{qualifier}{parameter.table[0]} *{parameter.name}"
    return f"{qualifier}{element_type(shape)} *{parameter.name}"


def parameter_list(function: Function) -> str:
    declarations = [_declaration(p, "") for p in function.outputs] + [
        _declaration(p, "const ") for p in function.inputs
    ]
    return ", ".join(declarations + ["size_t n"] * any(parameter.batched for parameter in function.inputs))


def item_arguments(function: Function) -> str:
    """The arguments of a call on item i, where every parameter is an array of items."""
    strides = ((p.name, 1 if p.shape.struct else p.shape.size) for p in function.parameters)
    return ", ".join(f"&{name}[{f'{stride} * ' if stride > 1 else ''}i]" for name, stride in strides)


def coefficient(parameter: Parameter, index: int) -> str:
    """One base-field element of a parameter."""
    for member, size in parameter.shape.members:
        if index < size:
            return f"{parameter.name}->{member}[{index}]"
        index -= size
    return f"{parameter.name}[{index}]"
