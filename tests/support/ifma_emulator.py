"""Runs the text of the `avx512_ifma` backend on any CPU, by the meaning that Intel gives each instruction.

The code may not branch on data, so many calls run in step. Memory and vectors are arrays with a row for each 64-bit
word and a column for each call. One more column, the first, says whether the word comes from written memory alone.
"""

import re
from functools import cache
from typing import NamedTuple

import numpy as np

_MASK, _LOW_52, _LOW_26 = 2**64 - 1, 2**52 - 1, 2**26 - 1
_ARGUMENTS = ("rdi", "rsi", "rdx", "rcx", "r8", "r9")
_PRESERVED = ("rbx", "rbp", "r12", "r13", "r14", "r15")
_GENERAL = {name: name for name in ("rax", "rsp", "r10", "r11", *_ARGUMENTS, *_PRESERVED)} | {"edi": "rdi"}
_STACK_WORDS, _CALLER = 1 << 16, 1 << 62


class Fault(AssertionError):
    pass


def _require(condition, message):
    if not condition:
        raise Fault(message)


class _Vector(NamedTuple):
    number: int
    words: int


class _Memory(NamedTuple):
    base: str  # a register or a constant's label
    offset: int
    words: int | None  # None: as many as the instruction takes
    broadcast: bool


def _operand(text):
    if found := re.fullmatch(r"([xyz])mm([12]?\d|3[01])", text):
        return _Vector(int(found[2]), {"x": 2, "y": 4, "z": 8}[found[1]])
    if found := re.fullmatch(r"(qword ptr )?\[(?:rip \+ )?(\w+)( [+-] \d+)?\](\{1to8\})?", text):
        return _Memory(found[2], int((found[3] or "0").replace(" ", "")), found[1] and 1, bool(found[4]))
    if re.fullmatch(r"-?\d+|0x[0-9a-f]+", text):
        return int(text, 0)
    _require(re.fullmatch(r"\w+", text), "unknown operand")
    return text


@cache
def _decode(line):
    mnemonic, _, operands = line.partition(" ")
    return mnemonic, [_operand(text) for text in operands.split(", ") if text]


def _high_product(a, b):
    """Bits 52 to 103 of the product of the low 52 bits."""
    a0, a1, b0, b1 = a & _LOW_26, a >> 26 & _LOW_26, b & _LOW_26, b >> 26 & _LOW_26
    return a1 * b1 + (a1 * b0 + a0 * b1 + (a0 * b0 >> 26) >> 26)


def _permute_bytes(indices, table):
    indices = np.ascontiguousarray(indices.T, "<u8").view(np.uint8) & 63
    indices[0] = indices[1]  # the marks move as the data does
    moved = np.take_along_axis(np.ascontiguousarray(table.T, "<u8").view(np.uint8), indices, axis=1)
    return moved.view("<u8").T


_LANEWISE = {
    "vpaddq": np.add,
    "vpsubq": np.subtract,
    "vpandq": np.bitwise_and,
    "vpxorq": np.bitwise_xor,
    "vpsrlvq": lambda a, counts: (a >> (counts & 63)) * (counts < 64),
    "vpmadd52luq": lambda total, a, b: total + (a * b & _LOW_52),
    "vpmadd52huq": lambda total, a, b: total + _high_product(a, b),
}
_SHIFTS = {
    "vpsllq": lambda a, count: a << count if count < 64 else a * 0,
    "vpsrlq": lambda a, count: a >> count if count < 64 else a * 0,
    "vpsraq": lambda a, count: (a.view(np.int64) >> min(count, 63)).view(np.uint64),
}
_SCALAR = {"add": int.__add__, "sub": int.__sub__, "and": int.__and__}


class Emulator:
    """Takes the text of NAME_asm.S. `entries` has the routines of the backend, by their names in the generator."""

    def __init__(self, assembly):
        section = re.search(r"/\* ---- avx512_ifma:.*?\.att_syntax", assembly, re.DOTALL)
        self.lines, self.labels, self.entries, self.constants = [], {}, {}, {}
        label, position = None, 8
        for line in map(str.strip, re.sub(r"(?s)/\*.*?\*/", "", section[0] if section else "").splitlines()):
            if line.startswith(".p2align "):
                position += -position % (1 << int(line.split()[1]))
            elif line.startswith(".quad "):
                words = [[_MASK, int(word, 0)] for word in line.removeprefix(".quad ").split(",")]
                self.constants[label] = position, np.array(words, np.uint64)
                position += 8 * len(words)
            elif line.endswith(":"):
                label = line[:-1]
                self.labels.setdefault(label, []).append(len(self.lines))
            elif "_BEGIN " in line:
                self.entries[line.partition("_asm_avx512_ifma_")[2]] = len(self.lines)
            elif line and not line.startswith((".cfi_", ".text")) and not line.endswith("_CONSTANTS"):
                self.lines.append(line)

    def call(self, entry, limbs, calls, outputs, inputs):
        """Returns the values of each output of each call.

        A call is a list of objects, and an object a list of values of `limbs` words, with None where it is unwritten.
        All calls have the same shape. A parameter is (object, index of its first value, number of values).
        """
        cpu = _Cpu(self, len(calls))
        starts = [cpu.map(_words(values, limbs), 8) for values in zip(*calls, strict=True)]  # aligned as C promises
        spans = [(starts[owner] + 8 * limbs * first, limbs * count) for owner, first, count in (*outputs, *inputs)]
        cpu.writable = spans[: len(outputs)]
        cpu.general.update(zip(_ARGUMENTS, (address for address, _ in spans), strict=False))
        cpu.run(entry)
        results = [cpu.memory(*span) for span in cpu.writable]
        _require(all((words[:, 0] == _MASK).all() for words in results), f"{entry}: unwritten memory reaches an output")
        return [[_values(words[:, 1 + i], limbs) for words in results] for i in range(len(calls))]


def _words(copies, limbs):
    marks = [0 if value is None else (1 << 64 * limbs) - 1 for value in copies[0]]
    data = b"".join((value or 0).to_bytes(8 * limbs, "little") for values in (marks, *copies) for value in values)
    return np.frombuffer(data, "<u8").reshape(1 + len(copies), -1).T.copy()


def _values(words, limbs):
    return [int.from_bytes(row.tobytes(), "little") for row in words.astype("<u8").reshape(-1, limbs)]


class _Cpu:
    """The top half of an address names a region. Region 0 is the stack. What is not known is None."""

    def __init__(self, program, calls):
        self.program, self.columns, self.regions, self.writable = program, 1 + calls, {}, []
        self.vectors = [self.blank(8)] * 32
        self.general = {name: (1 << 63) + i for i, name in enumerate(_PRESERVED)}
        self.general["rsp"] = self.map(self.blank(_STACK_WORDS), 16) + 8 * _STACK_WORDS
        self.constants, self.zero_flag, self.next = {}, None, None

    def blank(self, words):
        return np.zeros((words, self.columns), np.uint64)

    def zeros(self, words):
        result = self.blank(words)
        result[:, 0] = _MASK
        return result

    def map(self, words, offset):
        start = len(self.regions) << 32 | offset
        self.regions[start >> 32] = start, words
        return start

    def memory(self, address, count, alignment=8, writing=False):
        start, words = self.regions.get(address >> 32, (0, ()))
        end = address + 8 * count
        _require(start <= address and end <= start + 8 * len(words), "access outside the operands, frame and constants")
        _require(address % alignment == 0, "misaligned access")
        if address >> 32 == 0:
            _require(address >= self.general["rsp"], "access below the stack pointer")
        elif writing:
            _require(any(at <= address and end <= at + 8 * n for at, n in self.writable), "write outside the outputs")
        return words[(address - start) // 8 : (end - start) // 8]

    def address(self, operand):
        if operand.base in self.program.constants and operand.base not in self.constants:
            position, words = self.program.constants[operand.base]
            self.constants[operand.base] = self.map(words.repeat([1, self.columns - 1], axis=1), position)
        base = self.constants.get(operand.base, self.general.get(operand.base))
        _require(base is not None, "address from an unknown value")
        return base + operand.offset

    def get(self, operand):
        if isinstance(operand, _Memory):
            mark, *values = self.memory(self.address(operand), 1)[0].tolist()
            return values[0] if mark == _MASK and len(set(values)) == 1 else None
        if isinstance(operand, int):
            return operand & _MASK
        _require(operand in _GENERAL, "unknown operand")
        value = self.general.get(_GENERAL[operand])
        return value and value % (1 << 32 if operand[0] == "e" else 1 << 64)

    def put(self, operand, value):
        if isinstance(operand, _Memory):
            (word,) = self.memory(self.address(operand), 1, writing=True)
            word[0], word[1:] = (0, 0) if value is None else (_MASK, value)
        else:
            _require(operand in _GENERAL, "unknown operand")
            self.general[_GENERAL[operand]] = value and value % (1 << 32 if operand[0] == "e" else 1 << 64)

    def push(self, value):
        self.general["rsp"] -= 8
        self.put(_operand("[rsp]"), value)

    def pop(self):
        value = self.get(_operand("[rsp]"))
        self.general["rsp"] += 8
        return value

    def read(self, operand, words, alignment=8):
        if isinstance(operand, _Vector):
            _require(operand.words == words, "operands of different sizes")
            return self.vectors[operand.number][:words]
        _require((8 if operand.broadcast else operand.words or words) == words, "operands of different sizes")
        if operand.broadcast:
            return self.memory(self.address(operand), 1).repeat(8, axis=0)
        return self.memory(self.address(operand), words, alignment).copy()

    def write(self, operand, value, alignment=8):
        """A write to part of a register clears the rest."""
        if isinstance(operand, _Vector):
            self.vectors[operand.number] = value if len(value) == 8 else np.vstack([value, self.zeros(8 - len(value))])
        else:
            self.memory(self.address(operand), len(value), alignment, writing=True)[:] = value

    def vector_result(self, mnemonic, r, sources):
        match mnemonic, *sources:
            case "vpxorq", a, b if a == b:
                return self.zeros(r.words)
            case _, a, b if mnemonic in _LANEWISE:
                values = [self.read(x, r.words) for x in ((r, a, b) if "madd" in mnemonic else (a, b))]
                result = _LANEWISE[mnemonic](*values)
                result[:, 0] = values[0][:, 0] & values[1][:, 0] & values[-1][:, 0]
                return result
            case _, a, int(count) if mnemonic in _SHIFTS and 0 <= count < 256:
                result = _SHIFTS[mnemonic](value := self.read(a, r.words), count)
                result[:, 0] = value[:, 0]
                return result
            case "vpermb", a, b:
                result = _permute_bytes(indices := self.read(a, 8), self.read(b, 8))
                result[(result[:, 0] & indices[:, 0]) != _MASK, 0] = 0
                return result
            case "vpunpcklqdq" | "vpunpckhqdq", a, b:
                halves = [self.read(x, r.words)[int(mnemonic == "vpunpckhqdq") :: 2] for x in (a, b)]
                return np.hstack(halves).reshape(r.words, -1)
            case "vshufi64x2", a, b, int(selector):
                picks = [(self.read(x, 8), selector >> 2 * i & 3) for i, x in enumerate((a, a, b, b))]
                return np.concatenate([value[2 * entry : 2 * entry + 2] for value, entry in picks])
            case "vinserti32x4" | "vinserti64x4", a, b, int(entry):
                result, words = self.read(a, r.words).copy(), 2 if mnemonic == "vinserti32x4" else 4
                result[words * entry % r.words :][:words] = self.read(b, words)
                return result
            case "vextracti32x4", _Vector() as a, int(entry):
                return self.read(a, a.words)[2 * entry % a.words :][:2]
            case "vpbroadcastq", _Memory() as a:
                return self.read(a, 1).repeat(r.words, axis=0)
            case "vmovq", a:
                return self.read(a, 2 if isinstance(a, _Vector) else 1)[:1]
        raise Fault("unknown instruction")

    def execute(self, mnemonic, operands):
        match mnemonic, *operands:
            case "vmovdqa64" | "vmovdqu64", r, a:
                words = (r if isinstance(r, _Vector) else a).words
                alignment = 8 * words if mnemonic == "vmovdqa64" else 8
                self.write(r, self.read(a, words, alignment), alignment)
            case _, r, *sources if mnemonic[0] == "v":
                self.write(r, self.vector_result(mnemonic, r, sources))
            case ("vzeroupper",):
                self.vectors[:16] = [np.vstack([value[:2], self.zeros(6)]) for value in self.vectors[:16]]
            case "mov", r, a:
                self.put(r, self.get(a))
            case "lea", r, _Memory() as a:
                self.put(r, self.address(a))
            case _, r, a if mnemonic in _SCALAR:
                values = self.get(r), self.get(a)
                _require(None not in values, "arithmetic on an unknown value")
                self.put(r, _SCALAR[mnemonic](*values))
                self.zero_flag = self.get(r) == 0
            case "dec", r:
                self.execute("sub", [r, 1])
            case "jnz", "1b" if self.zero_flag is not None:
                self.next = self.next if self.zero_flag else max(i for i in self.program.labels["1"] if i < self.next)
            case "push", a:
                self.push(self.get(a))
            case ("leave",):
                self.general["rsp"] = self.get("rbp")
                self.put("rbp", self.pop())
            case "call", label if label in self.program.labels:
                self.push(_CALLER + 1 + self.next)
                (self.next,) = self.program.labels[label]
            case ("ret",):
                self.next = (self.pop() or 0) - _CALLER - 1
                _require(-1 <= self.next < len(self.program.lines), "the return address is overwritten")
            case _:
                raise Fault("unknown instruction")

    def run(self, entry):
        preserved = {name: self.general[name] for name in ("rsp", *_PRESERVED)}
        self.push(_CALLER)
        self.next = self.program.entries[entry]
        while self.next >= 0:
            line = self.program.lines[self.next]
            self.next += 1
            try:
                self.execute(*_decode(line))
            except Fault as fault:
                raise Fault(f"{entry}: {line}: {fault}") from None
        _require(preserved.items() <= self.general.items(), f"{entry}: a preserved register changes")
