"""The effects of x86-64 instructions, in Intel syntax."""

import re

from pairsmith.harness.leaks.effect import (
    FLAGS,
    OTHER_FLAGS,
    SECRET,
    STACK_POINTER,
    ZERO_FLAG,
    Effect,
    UnknownInstruction,
)

ARGUMENTS = ("rdi", "rsi", "rdx", "rcx", "r8", "r9")

# The whole register of each name, and whether writing to the name keeps some of it.
_REGISTERS: dict[str, tuple[str, bool]] = {"rsp": (STACK_POINTER, False)}
for _names in (
    *((f"r{x}x", f"e{x}x", f"{x}x", f"{x}l", f"{x}h") for x in "abcd"),
    *((f"r{x}", f"e{x}", x, f"{x}l") for x in ("si", "di", "bp")),
    *((f"r{i}", f"r{i}d", f"r{i}w", f"r{i}b") for i in range(8, 16)),
    *((f"k{i}",) for i in range(8)),
):
    _REGISTERS.update((_name, (_names[0], _i > 1)) for _i, _name in enumerate(_names))

_VECTOR = re.compile(r"[xyz]mm\d+")
_WIDTHS = {"xmm": 16, "ymm": 32, "zmm": 64}
_MOVES = re.compile(r"mov(abs|zx|sx|sxd)?|kmov[bwdq]|rorx|s[ah][lr]x")
_ARITHMETIC = re.compile(r"add|sub|and|or|xor|neg|adc|sbb|cmp|test")
_PARTIAL_FLAGS = re.compile(r"adcx|adox|imul|s[ah][lr]|sh[lr]d|ro[lr]|not|cmov\w+|set\w+")
_VECTOR_OPERATIONS = re.compile(
    r"v(mov(dq[au]\d*|[dq])|zeroupper|(insert|extract|broadcast|shuf)i\w+|perm\w+|align[dq]"
    r"|p(add|sub|mul|madd|and|or|xor|ternlog|s[lr][la]|sh[lr]d|shuf|unpck|blend|broadcast|cmp|alignr|multishift|ro[lr]"
    r"|mov[sz]x|insr|extr|abs|testn?m)\w*)"
)


def _registers(text: str) -> tuple[str, ...]:
    words = re.findall(r"\w+", text)
    return tuple(_REGISTERS[w][0] if w in _REGISTERS else SECRET for w in words if w in _REGISTERS or _VECTOR.match(w))


def _frame_words(operand: str, size: int) -> list[int]:
    slot = re.search(r"\[rsp(?: \+ (\d+))?\]", operand)
    start = int(slot[1] or 0) if slot else 0
    return list(range(start // 8 * 8, start + size, 8)) if slot else []


def _sources(operand: str) -> tuple[str | int, ...]:
    if "[" not in operand:
        return _registers(operand)
    return () if "[rip" in operand else tuple(_frame_words(operand, 8)) or (SECRET,)


def _control(mnemonic: str, target: str) -> Effect:
    if _registers(target) or "[" in target:
        raise UnknownInstruction
    if mnemonic == "call":
        return Effect(calls=target)
    flags = {"jmp": (), **dict.fromkeys(("jz", "jnz", "je", "jne"), (ZERO_FLAG,))}.get(mnemonic, FLAGS)
    return Effect(observed=flags, jumps=target)


def effect_of(mnemonic: str, rest: str) -> Effect:
    if mnemonic == "call" or re.fullmatch(r"jmp|jn?([zecso]|[abgl]e?)", mnemonic):
        return _control(mnemonic, rest)
    if mnemonic in ("ret", "vzeroupper", "endbr64"):
        return Effect()
    if mnemonic in ("push", "pop", "leave"):
        restored = {"push": (), "pop": _registers(rest), "leave": ("rbp",)}[mnemonic]
        moved = (STACK_POINTER, ("rbp" if mnemonic == "leave" else STACK_POINTER,))
        return Effect((moved, *((register, (SECRET,)) for register in restored)))
    operands = [operand.strip() for operand in rest.split(",")]
    written = operands[:1]
    flags: tuple[str, ...] = ()
    everything = tuple(source for operand in operands for source in _sources(operand))
    sources = tuple(source for operand in operands[1:] for source in _sources(operand))
    addresses = _registers(" ".join(re.findall(r"\[.*?\]|\{k\d\}", rest))) if "[" in rest else ()
    if mnemonic == "lea":
        sources, addresses = addresses, ()
    elif mnemonic == "mulx":
        written, sources = operands[:2], (*_sources(operands[2]), "rdx")
    elif _ARITHMETIC.fullmatch(mnemonic):
        sources = () if mnemonic == "xor" and operands[0] == operands[1] else everything
        sources += FLAGS * (mnemonic in ("adc", "sbb"))
        written, flags = [] if mnemonic in ("cmp", "test") else written, FLAGS
    elif mnemonic in ("inc", "dec"):
        joined = (OTHER_FLAGS, (OTHER_FLAGS, *everything))
        return Effect((*_writes(written, everything, rest), (ZERO_FLAG, everything), joined), addresses)
    elif _PARTIAL_FLAGS.fullmatch(mnemonic) and (mnemonic != "imul" or len(operands) > 1):
        sources = everything + FLAGS * mnemonic.startswith(("ad", "cmov", "set"))
        return Effect((*_writes(written, sources, rest), *((flag, (flag, *sources)) for flag in FLAGS)), addresses)
    elif _VECTOR_OPERATIONS.fullmatch(mnemonic):
        sources = (SECRET,)
    elif not _MOVES.fullmatch(mnemonic):
        raise UnknownInstruction
    return Effect((*_writes(written, sources, rest), *((flag, sources) for flag in flags)), addresses)


def _writes(
    operands: list[str], sources: tuple[str | int, ...], instruction: str
) -> list[tuple[str | int, tuple[str | int, ...]]]:
    flows: list[tuple[str | int, tuple[str | int, ...]]] = []
    for operand in operands:
        if "[" in operand:
            size = max((width for name, width in _WIDTHS.items() if name in instruction), default=8)
            source = instruction.rpartition(", ")[2]
            is_whole = source in _REGISTERS and _REGISTERS[source][0] == source
            flows += [(word, sources if is_whole else (word, *sources)) for word in _frame_words(operand, size)]
        elif (name := operand.partition("{")[0].strip()) in _REGISTERS:
            register, keeps = _REGISTERS[name]
            flows.append((register, (register, *sources) if keeps else sources))
    return flows
