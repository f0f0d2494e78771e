"""The script notation of the `addchain` tool, plus subtraction.

    script = {name "=" sum} ["return"] sum        one statement a line; "#" starts a comment
    sum    = term {("+" | "add" | "-") term}
    term   = atom [("<<" | "shl") count] | ("2" "*" | "dbl") atom
    atom   = "1" | name | "[" index "]" | "(" sum ")"

`[i]` is the i-th element of the chain, counting from [0] = 1, with every doubling as an element.
"""

import re

from pairsmith.chains.builder import INPUT, ChainBuilder
from pairsmith.chains.model import Chain

MAX_DEPTH = 32
MAX_OPERATIONS = 1 << 13
MAX_ELEMENTS = 1 << 17  # an element is at most twice the largest before it, so this bounds the exponent's bits too

_TOKEN = re.compile(r"[A-Za-z_][A-Za-z0-9_]*|[0-9][A-Za-z0-9]*|<<|\S")
_NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_]*")
_COUNT = re.compile(r"0|[1-9][0-9]{0,8}|0[xX][0-9a-fA-F]{1,8}")
_KEYWORDS = ("return", "add", "shl", "dbl")
_MINUS = ("-", "\N{MINUS SIGN}")
_END = ""


class ChainSyntaxError(ValueError):
    """A script that cannot be read. `line` counts from 1 within the script."""

    def __init__(self, line: int, rule: str, way_out: str) -> None:
        super().__init__(f"line {line}: {rule}. {way_out}")
        self.line, self.rule, self.way_out = line, rule, way_out


def parse_chain(text: str) -> Chain:
    """Reads a script, and drops the statements that its result does not need."""
    return _Parser().script(text)


class _Parser:
    def __init__(self) -> None:
        self.builder = ChainBuilder()
        self.names: dict[str, int] = {}
        self.elements = [(INPUT, 0)]  # each as a value and the doublings that follow it
        self.operations = 0
        self.line = 1
        self.tokens: list[str] = []  # the rest of the line, last first

    def script(self, text: str) -> Chain:
        result = None
        for number, line in enumerate(text.split("\n"), start=1):
            self.tokens = _TOKEN.findall(line.partition("#")[0])[::-1]
            if not self.tokens:
                continue
            self.line = number
            if result is not None:
                raise self.error("a statement follows the chain's result", "Put `return` on the last line only.")
            result = self.statement()
        if result is None:
            raise self.error("the chain has no result", "End it with a line such as `return (t << 3) + 1`.")
        return self.builder.finish(result)

    def statement(self) -> int | None:
        result = None
        if self.tokens[-2:-1] == ["="]:
            name, _ = self.take(), self.take()
            if not _NAME.fullmatch(name) or name in _KEYWORDS:
                raise self.error(f"{_shown(name)} cannot be a name", "Use letters, digits and `_`, as in `t3`.")
            if name in self.names:
                raise self.error(f"{_shown(name)} is defined twice", "Give each value a name of its own.")
            self.names[name] = self.sum(0)
        else:
            self.accept("return")
            result = self.sum(0)
        if self.tokens:
            raise self.error(f"{_shown(self.take())} is not expected here", "Join terms with `+` or `-`.")
        return result

    def sum(self, depth: int) -> int:
        if depth > MAX_DEPTH:
            raise self.error(f"parentheses nest more than {MAX_DEPTH} deep", "Name an inner value on its own line.")
        total = self.term(depth)
        while operator := self.accept("+", "add", *_MINUS):
            term = self.term(depth)
            self.spend(1)
            total = self.builder.multiply(total, self.builder.invert(term) if operator in _MINUS else term)
            self.elements.append((total, 0))
        return total

    def term(self, depth: int) -> int:
        if self.tokens[-2:] == ["*", "2"]:
            self.tokens[-2:] = ["dbl"]
        if self.accept("dbl"):
            return self.shift(self.atom(depth), 1)
        value = self.atom(depth)
        return self.shift(value, self.count()) if self.accept("<<", "shl") else value

    def atom(self, depth: int) -> int:
        token = self.take()
        if token == "1":
            return INPUT
        if token in self.names:
            return self.names[token]
        if token == "(":
            value = self.sum(depth + 1)
            self.expect(")")
            return value
        if token == "[":
            index = self.count()
            self.expect("]")
            if index >= len(self.elements):
                raise self.error(f"element [{index}] is not computed yet", "Refer to an earlier element.")
            self.spend(0)
            return self.builder.square(*self.elements[index])
        if _NAME.fullmatch(token) and token not in _KEYWORDS:
            raise self.error(f"{_shown(token)} is not defined", "Define it on an earlier line.")
        raise self.error(
            f"expected `1`, a name or `(`, and found {_shown(token)}",
            "Build every value from 1 with `a + b`, `a - b`, `2*a` and `a << n`.",
        )

    def shift(self, value: int, times: int) -> int:
        self.spend(times)
        self.elements.extend((value, done + 1) for done in range(times))
        return self.builder.square(value, times)

    def count(self) -> int:
        token = self.take()
        if not _COUNT.fullmatch(token):
            raise self.error(f"expected a count, and found {_shown(token)}", "Write a number with no leading zero.")
        return int(token, 0)

    def spend(self, elements: int) -> None:
        self.operations += 1
        if self.operations > MAX_OPERATIONS or len(self.elements) + elements > MAX_ELEMENTS:
            raise self.error(
                f"a chain may have {MAX_OPERATIONS} operators and {MAX_ELEMENTS} additions and doublings",
                "Shorten it, or leave it out so that one is searched for.",
            )

    def take(self) -> str:
        return self.tokens.pop() if self.tokens else _END

    def accept(self, *wanted: str) -> str | None:
        return self.take() if self.tokens and self.tokens[-1] in wanted else None

    def expect(self, wanted: str) -> None:
        if (token := self.take()) != wanted:
            raise self.error(f"expected `{wanted}`, and found {_shown(token)}", "Close each bracket on its line.")

    def error(self, rule: str, way_out: str) -> ChainSyntaxError:
        return ChainSyntaxError(self.line, rule, way_out)


def _shown(token: str) -> str:
    return "the end of the line" if token == _END else f"`{token[:40]}`"
