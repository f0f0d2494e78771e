"""Compiles some functions of a `Code` without a curve, and checks calls of them on every backend."""

import shutil
import struct
import subprocess
from copy import copy
from dataclasses import astuple, dataclass
from itertools import product
from pathlib import Path
from types import SimpleNamespace
from unittest import mock

import pytest

from pairsmith.curve.model import Tower
from pairsmith.emit import library as emit
from pairsmith.emit.context import Library, Part
from pairsmith.formulas.code import Code
from pairsmith.formulas.field import Field
from pairsmith.ir.interpret import Interpreter
from pairsmith.ir.layout import Layout

_DRIVER = Path(__file__).with_name("bare_driver.c")
_FLAGS = ["-std=c99", "-Wall", "-Wextra", "-Werror", "-DBARE_CHECK_BOUNDS"]


@dataclass(frozen=True)
class Machine:
    compiler: tuple[str, ...]
    emulator: tuple[str, ...] = ()

    def require(self):
        for tool in self.compiler[:1] + self.emulator[:1]:
            if not shutil.which(tool):
                pytest.skip(f"{tool} is not installed")
        return self


NATIVE = Machine(("clang", "-O0"))
AARCH64 = Machine(("aarch64-linux-gnu-gcc", "-O0", "-static"), ("qemu-aarch64",))


class WrongResult(AssertionError):
    pass


@dataclass(frozen=True)
class Case:
    """`inputs` are stored values and `expected` plain residues: one flat list for each parameter."""

    function: str
    inputs: list
    expected: list
    overlaps: tuple = ()  # (output, input, offset): the smaller lies inside the larger, from this coefficient
    n: int = 0


def prime_field_code(p, operand_terms=16):
    """No tower, but the layout of one whose factors are sums of so many terms."""
    code = Code(Tower(p, (), ((1,),)))
    code.layout = Layout.choose(p, operand_terms)
    return code


def array(code, size):
    """A kind for `size` base-field elements, whose `.over(code.levels[0])` a formula works on."""
    fp = code.levels[0]
    return fp if size == 1 else Field(fp.p, fp.prices, fp, [fp.zero] * size)


def every_overlap(output_sizes, input_sizes):
    """Each way to lay outputs on inputs, the first being none. No input holds two outputs."""
    choices = [
        [None, *((i, j, offset) for j, other in enumerate(input_sizes) for offset in range(abs(size - other) + 1))]
        for i, size in enumerate(output_sizes)
    ]
    overlaps = (tuple(filter(None, choice)) for choice in product(*choices))
    return [overlap for overlap in overlaps if len({j for _, j, _ in overlap}) == len(overlap)]


class _BareLibrary(Library):
    def __init__(self, code, degree):
        group, tower = SimpleNamespace(a=[0], b=[0]), SimpleNamespace(steps=[])
        self.curve = SimpleNamespace(p=code.layout.p, r=0, k=degree, description="", g1=group, tower=tower, modules=())
        self.name, self.layout, self.constants = "bare", code.layout, {}
        # Scalar code at this price loses every routine that lanes can run at all.
        self.code = copy(code)
        self.code.prices = type(code.prices)(*(1e9 for _ in astuple(code.prices)))


def _dispatcher(functions):
    lines = []
    for number, function in enumerate(functions):
        arguments = [f"pointers[{i}]" for i in range(len(function.parameters))]
        arguments += ["n"] * any(parameter.batched for parameter in function.inputs)
        lines.append(f"    if (function == {number}) {function.name}({', '.join(arguments)});\n")
    return f"void bare_call(size_t function, void **pointers, size_t n)\n{{\n    (void)n;\n{''.join(lines)}}}\n"


def render(code, names, degree=12, types=""):
    """The files of a library with these functions alone. `degree` is the tower's that lanes choose digits for."""
    fp = f"typedef struct {{\n    uint64_t limb[{code.layout.limbs}];\n}} bare_fp;\n"
    part = Part(public_types=fp, types=types, source=_dispatcher(code.module[name] for name in names))
    with mock.patch.multiple(emit, Library=lambda _: _BareLibrary(code, degree), build_parts=lambda _: [part]):
        return emit.render_library(SimpleNamespace(warnings=[], resolved_spec=""))


def _objects(case, junk):
    """The objects of a call, and each parameter's (object, offset). Equal inputs are one object."""
    objects, owners = [], []
    for i, values in enumerate(case.inputs):
        same = next((j for j in range(i) if case.inputs[j] is values), None)
        owners.append((len(objects), 0) if same is None else owners[same])
        objects += [list(values)] if same is None else []
    places = []
    for i, expected in enumerate(case.expected):
        j, offset = next(((j, offset) for output, j, offset in case.overlaps if output == i), (None, 0))
        if j is None:
            places.append((len(objects), 0))
            objects.append([junk] * len(expected))
        elif (spare := len(expected) - len(case.inputs[j])) > 0:
            owner = owners[j][0]
            objects[owner] = [junk] * offset + objects[owner] + [junk] * (spare - offset)
            owners = [(owner, offset) if place[0] == owner else place for place in owners]
            places.append((owner, 0))
        else:
            places.append((owners[j][0], offset))
    return objects, places + owners


def check_outputs(layout, case, outputs, where):
    for i, (values, expected) in enumerate(zip(outputs, case.expected, strict=True)):
        for j, (value, residue) in enumerate(zip(values, expected, strict=True)):
            if value > layout.stored_max or (value - (residue << 64 * layout.limbs)) % layout.p:
                inputs = [[hex(v) for v in values] for values in case.inputs]
                raise WrongResult(
                    f"{where}: {case.function} gives {value:#x} in output {i}[{j}], for p = {layout.p:#x}, "
                    f"stored_max = {layout.stored_max:#x}, overlaps {case.overlaps} and inputs {inputs}"
                )


def check_interpreted(code, cases):
    interpreter = Interpreter(code.module, code.layout)
    for case in cases:
        check_outputs(code.layout, case, interpreter.run(case.function, *case.inputs), "interpreter")


class Bare:
    def __init__(self, code, names, folder, machine=NATIVE, **rendering):
        self.layout, self.names, self.machine = code.layout, list(names), machine.require()
        self.files = render(code, self.names, **rendering)
        for file, text in self.files.items():
            (folder / file).write_text(text)
        self.path = folder / "bare"
        command = [*machine.compiler, *_FLAGS, f"-I{folder}", _DRIVER, folder / "bare_asm.S", "-o", self.path]
        built = subprocess.run(command, capture_output=True, text=True, check=False)
        assert built.returncode == 0, built.stderr[:4000]

    def has(self, backend, routine):
        """Whether a vector backend has a body for the routine."""
        return f"bare_asm_{backend}_{routine}\n" in self.files["bare_asm.S"]

    def _bytes(self, values):
        return b"".join(value.to_bytes(8 * self.layout.limbs, "little") for value in values)

    def _request(self, case, objects, places):
        limbs = self.layout.limbs
        words = struct.pack("<4Q", self.names.index(case.function), case.n, len(objects), len(places))
        words += b"".join(struct.pack("<Q", limbs * len(values)) + self._bytes(values) for values in objects)
        return words + b"".join(struct.pack("<2Q", owner, limbs * offset) for owner, offset in places)

    def _check_answer(self, case, objects, places, answer, backend):
        size = 8 * self.layout.limbs
        values = (int.from_bytes(answer[i : i + size], "little") for i in range(0, len(answer), size))
        after, outputs = [[next(values) for _ in before] for before in objects], []
        for (owner, offset), expected in zip(places, case.expected, strict=False):
            span = slice(offset, offset + len(expected))
            outputs.append(after[owner][span])
            after[owner][span] = objects[owner][span]
        check_outputs(self.layout, case, outputs, backend)
        if after != objects:
            raise WrongResult(f"{backend}: {case.function} writes outside its outputs")

    def check(self, cases):
        """Returns the backends that ran."""
        calls = [(case, *_objects(case, junk=self.layout.radix - 1)) for case in cases]
        request = b"".join(self._request(*call) for call in calls)
        done = subprocess.run([*self.machine.emulator, self.path], input=request, capture_output=True, check=False)
        if done.returncode:
            raise WrongResult(f"the driver ends with status {done.returncode}: {done.stderr.decode()}")
        position = done.stdout.index(b"\n") + 1
        backends = done.stdout[:position].decode().split()
        for case, objects, places in calls:
            size, answers = 8 * self.layout.limbs * sum(map(len, objects)), {}
            for backend in backends:
                for _ in range(2):
                    answers.setdefault(done.stdout[position : position + size], backend)
                    position += size
            for answer, backend in answers.items():
                self._check_answer(case, objects, places, answer, backend)
        assert position == len(done.stdout)
        return backends
