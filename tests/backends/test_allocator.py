"""The vector register allocator, on a toy machine that runs its output."""

import random

import pytest

from pairsmith.backends.lanes.vectors import Allocator, Operation, RegisterFile, Vector

SIZE, SPILL_START = 32, 8
INSTRUCTIONS = {
    "move": lambda old, a: a,
    "make": lambda old, a: a,
    "turn": lambda old, a: 3 * a + 1,
    "add": lambda old, a, b: a + b,
    "sub": lambda old, a, b: a - b,
    "fma": lambda old, a, b: old + a * b,
}


def random_operations(rng, memory):
    """Returns the operations, and what they should store."""
    values = {Vector(address): value for address, value in memory.items()}
    operations, stored = [], {}
    for i in range(rng.randint(20, 150)):
        a, b, c = rng.choices(list(values)[-rng.choice([2, 6, 60]) :], k=3)
        x, y, z, result = values[a], values[b], values[c], Vector()
        operation, value = rng.choice(
            [
                (Operation(f"make {{r}}, {i}", result, ()), i),
                (Operation("turn {r}, {0}", result, (a,)), 3 * x + 1),
                (Operation("add {r}, {0}, {1}", result, (a, b), last_in_memory=True, commutes=True), x + y),
                (Operation("sub {r}, {0}, {1}", result, (a, b), last_in_memory=True), x - y),
                (Operation("fma {r}, {1}, {2}", result, (a, b, c), True, True, overwrites_first=True), x + y * z),
                (Operation(f"move [out{i}], {{0}}", None, (a,)), x),
            ]
        )
        operations.append(operation)
        if operation.result:
            values[result] = value % 2**64
        else:
            stored[f"[out{i}]"] = value
    return operations, stored


def execute(lines, memory):
    state = dict(memory)
    for line in lines:
        mnemonic, _, text = line.partition(" ")
        operands = target, *sources = text.split(", ")
        in_memory = [operand.startswith("[") for operand in operands]
        assert sum(in_memory) < 2 if mnemonic == "move" else not any(in_memory[: 2 if mnemonic == "turn" else -1])
        values = (int(source) if source.isdigit() else state[source] for source in sources)
        state[target] = INSTRUCTIONS[mnemonic](state.get(target), *values) % 2**64
    return state


@pytest.mark.parametrize("registers", [4, 5, 16])
def test_allocated_code_computes_the_same(registers):
    rng, spilled = random.Random(registers), 0
    for _ in range(150):
        memory = {f"[in{i}]": rng.getrandbits(64) for i in range(5)}
        operations, stored = random_operations(rng, memory)
        allocator = Allocator(RegisterFile("v", registers, SIZE, "move"), SPILL_START).run(operations)
        state = execute(allocator.lines, memory)
        slots = {f"[rsp + {SPILL_START + offset}]" for offset in range(0, allocator.spill_bytes, SIZE)}
        allowed = slots | {f"v{i}" for i in range(registers)}
        assert {place: value for place, value in state.items() if place not in allowed} == memory | stored
        spilled += len(slots)
    assert spilled
