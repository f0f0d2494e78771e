"""A routine on several consecutive items at once, which gives vector lanes independent work."""

from dataclasses import replace

from pairsmith.ir.function import Parameter, Routine, Shape
from pairsmith.ir.value import Constant, Input, Node, Trace, reachable, rebuilt


def repeated_title(routine: Routine, count: int) -> tuple[str, str]:
    """The name and summary of the routine on so many items."""
    if count == 1:
        return routine.name, routine.summary
    return f"{routine.name}_x{count}", f"{routine.name} on {count} consecutive items."


def side_by_side(routine: Routine, count: int, p: int) -> Routine:
    """Every parameter becomes an array of `count` of its kind."""
    trace, nodes = Trace(p), reachable(routine.results)
    items = []
    for item in range(count):
        copies: dict[Node, Node] = {}
        for node in nodes:
            if isinstance(node, Input):
                index = item * routine.parameters[node.parameter].shape.size + node.index
                copies[node] = replace(node, trace=trace, index=index)
            else:
                copies[node] = (
                    trace.constant(node.value) if isinstance(node, Constant) else rebuilt(node, trace, copies)
                )
        items.append([copies[node] for node in routine.results])
    results, start = [], 0
    for output in routine.outputs:
        results += [node for item_results in items for node in item_results[start : start + output.shape.size]]
        start += output.shape.size

    def arrays(parameters: tuple[Parameter, ...]) -> tuple[Parameter, ...]:
        return tuple(Parameter(parameter.name, Shape(count * parameter.shape.size)) for parameter in parameters)

    return Routine(*repeated_title(routine, count), arrays(routine.outputs), arrays(routine.inputs), results)
