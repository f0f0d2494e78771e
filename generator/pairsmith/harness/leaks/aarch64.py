"""The effects of AArch64 instructions."""

import re

from pairsmith.harness.leaks.effect import FLAGS, SECRET, STACK_POINTER, Effect, UnknownInstruction

ARGUMENTS = tuple(f"x{i}" for i in range(8))

_PLAIN = re.compile(r"movz?|add|sub|and|orr|eor|bic|mul|umulh|madd|msub|extr|ls[lr]|asr|neg|mvn|address_of")
_READS_FLAGS = re.compile(r"(adc|sbc|ngc)s?|csetm?|csel|csinc|csinv")
_SETS_FLAGS = re.compile(r"(add|sub|and|neg|adc|sbc|ngc)s|cmp|cmn|tst")


def _registers(text: str) -> tuple[str, ...]:
    found = re.findall(r"\b(?:[xw](\d+)|(sp)|[vqd]\d+)\b", text)
    return tuple(f"x{number}" if number else STACK_POINTER if is_stack else SECRET for number, is_stack in found)


def _transfer(is_load: bool, rest: str) -> Effect:
    values, _, address = rest.partition("[")
    operands = values.split(",")[:-1]
    if not all(re.fullmatch(r" ?(x\d+|xzr)", operand) for operand in operands):
        raise UnknownInstruction
    slot = re.fullmatch(r"sp(?:, #(\d+))?\]", address)
    flows: list[tuple[str | int, tuple[str | int, ...]]] = []
    for i, operand in enumerate(operands):
        word = int(slot[1] or 0) + 8 * i if slot else SECRET
        if is_load:
            flows += [(register, (word,)) for register in _registers(operand)]
        elif slot:
            flows.append((word, _registers(operand)))
    observed = _registers(address)
    if not address.endswith("]"):  # the base register moves
        flows.append((observed[0], observed))
    return Effect(tuple(flows), observed)


def effect_of(mnemonic: str, rest: str) -> Effect:
    if mnemonic in ("ret", "hint") and not _registers(rest):
        return Effect()
    if mnemonic == "bl":
        return Effect(calls=rest)
    if re.fullmatch(r"b|b\.\w+|cbz|cbnz|tbz|tbnz", mnemonic):
        return Effect(observed=FLAGS if "." in mnemonic else _registers(rest), jumps=rest.rpartition(" ")[2])
    if mnemonic in ("ldr", "ldp", "str", "stp"):
        return _transfer(mnemonic.startswith("ld"), rest)
    reads_flags, sets_flags = bool(_READS_FLAGS.fullmatch(mnemonic)), bool(_SETS_FLAGS.fullmatch(mnemonic))
    if not (reads_flags or sets_flags or mnemonic == "movk" or _PLAIN.fullmatch(mnemonic)):
        raise UnknownInstruction
    first, _, others = rest.partition(",")
    only_compares = mnemonic in ("cmp", "cmn", "tst")
    sources = _registers(rest if only_compares or mnemonic == "movk" else others) + FLAGS * reads_flags
    written = (() if only_compares else _registers(first)) + FLAGS * sets_flags
    return Effect(tuple((place, sources) for place in written if place != SECRET))
