"""Reads how many bytes the variables of generated C take, on a 64-bit target."""

import ast
import operator
import re
from collections import ChainMap
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from math import prod

_WORD_BYTES = 8
_SCALARS = {
    **dict.fromkeys(("bool", "char", "void", "int8_t", "uint8_t"), 1),
    **dict.fromkeys(("int16_t", "uint16_t"), 2),
    **dict.fromkeys(("int", "unsigned", "int32_t", "uint32_t"), 4),
    **dict.fromkeys(("long", "size_t", "ptrdiff_t", "uintptr_t", "int64_t", "uint64_t"), 8),
}
_DECLARATION = re.compile(r"(?:^|[;{}(])\s*(static )?(?:const |volatile )*(\w+) (?=[*\w])")
_DECLARATOR = re.compile(r"\s*(\**)\s*(?:const )?(\w+)((?:\[[^\]]*\])*)\s*(?:=(.*))?", re.DOTALL)
_TYPEDEF = re.compile(r"^typedef (?:(struct|enum|union) \w* ?\{([^}]*)\}|(\w+)) (\w+)((?:\[[\w *]*\])*);", re.MULTILINE)
_SIZEOF = re.compile(r"sizeof ?(\()?(\*?)(\w+)((?:(?:->|\.)\w+)*)(?(1)\))")
_OPERATORS: dict[type, Callable[[int, int], int]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.floordiv,
    ast.LShift: operator.lshift,
    ast.RShift: operator.rshift,
}


@dataclass(frozen=True)
class Variable:
    element_bytes: int
    members: Mapping[str, "Variable"] = field(default_factory=dict)
    lengths: tuple[int, ...] = ()
    is_pointer: bool = False
    is_static: bool = False

    @property
    def size(self) -> int:
        return (_WORD_BYTES if self.is_pointer else self.element_bytes) * prod(self.lengths)

    @property
    def padded_size(self) -> int:
        return -(-self.size // _WORD_BYTES) * _WORD_BYTES


def _split(text: str) -> list[str]:
    """The items between the outermost commas, up to the first semicolon or unmatched bracket."""
    items, depth, start = [], 0, 0
    for mark in re.finditer(r"[][(){},;]|$", text):
        depth += (mark[0] in ("(", "[", "{")) - (mark[0] in (")", "]", "}"))
        if depth < 0 or (depth == 0 and mark[0] in (",", ";", "")):
            items.append(text[start : mark.start()])
            start = mark.end()
            if mark[0] != ",":
                break
    return items


def _enumerators(text: str) -> Iterator[tuple[str, str]]:
    for items in re.findall(r"\benum \{([^}]*)\}", text):
        yield from re.findall(r"(\w+) = ([^,]+)", items)


class Sizes:
    """The types and constants of one text, which has no comments."""

    def __init__(self, text: str) -> None:
        self._constants = {**dict(_enumerators(text)), **dict(re.findall(r"^#define (\w+) (.+)", text, re.MULTILINE))}
        self._types = {name: Variable(size) for name, size in _SCALARS.items()}
        for kind, body, base, name, lengths in _TYPEDEF.findall(text):
            if base in self._types:
                whole = self._types[base].size * prod(self._lengths(lengths, self._constants, {}))
                self._types[name] = replace(self._types[base], element_bytes=whole)
            elif kind:
                members = dict(self.variables(body))
                self._types[name] = Variable(sum(m.padded_size for m in members.values()) or _WORD_BYTES, members)

    def variables(self, body: str, parameters: str = "") -> Iterator[tuple[str, Variable]]:
        """Every declaration of a body, whatever block it is in."""
        constants = ChainMap(dict(_enumerators(body)), self._constants)
        scope = dict(self.variables(parameters.replace(",", ";") + ";")) if parameters else {}
        for start in _DECLARATION.finditer(body):
            if start[2] not in self._types:
                continue
            for item in _split(body[start.end() : body.find(";", start.end()) + 1]):
                if declarator := _DECLARATOR.fullmatch(item):
                    stars, name, lengths, value = declarator.groups()
                    if lengths.startswith("[]"):
                        lengths = f"[{len(_split((value or '').strip()[1:]))}]{lengths[2:]}"
                    scope[name] = replace(
                        self._types[start[2]],
                        lengths=self._lengths(lengths, constants, scope),
                        is_pointer=bool(stars),
                        is_static=bool(start[1]),
                    )
                    yield name, scope[name]

    def _lengths(self, brackets: str, constants: Mapping[str, str], scope: Mapping[str, Variable]) -> tuple[int, ...]:
        def size_of(match: re.Match[str]) -> str:
            variable = scope.get(match[3]) or self._types[match[3]]
            for member in re.findall(r"\w+", match[4]):
                variable = variable.members[member]
            return str(variable.element_bytes * prod(variable.lengths[1:]) if match[2] else variable.size)

        def evaluate(text: str) -> int:
            return value_of(ast.parse(_SIZEOF.sub(size_of, text).strip(), mode="eval").body)

        def value_of(node: ast.expr) -> int:
            if isinstance(node, ast.BinOp):
                return _OPERATORS[type(node.op)](value_of(node.left), value_of(node.right))
            return evaluate(constants[node.id]) if isinstance(node, ast.Name) else int(ast.literal_eval(node))

        try:
            return tuple(evaluate(length) for length in re.findall(r"\[([^\]]*)\]", brackets))
        except (KeyError, SyntaxError, ValueError) as error:
            raise ValueError(f"the stack bound needs {brackets} to be plain arithmetic on constants") from error
