"""Splits an expression into tokens, as it was typed or pasted from code, a PDF or LaTeX."""

import re
import unicodedata
from collections.abc import Iterator

import gmpy2

from pairsmith.errors import Place, SpecError, show_text

# A number, or else the text of a name or an operator.
Token = int | str

_SUPERSCRIPTS = "\u2070\u00b9\u00b2\u00b3\u2074\u2075\u2076\u2077\u2078\u2079\u207b\u207a"
_LOWERED = str.maketrans(_SUPERSCRIPTS, "0123456789-+")
_LOOKALIKES = str.maketrans(
    {
        **dict.fromkeys("\u2212\u2010\u2011\u2012\u2013\u2014", "-"),
        **dict.fromkeys("\u00b7\u00d7\u2217\u22c5\u2219", "*"),
        **dict.fromkeys("\u02c6\u2303", "^"),
        **dict.fromkeys("\u2215\u2044", "/"),
        **dict.fromkeys("\u00ad\u200b\u200c\u200d\u2060\ufeff$", ""),
        "\u226a": "<<",
        "\u2062": "*",
    }
)
_LATEX = [
    (re.compile(r"\\(?:cdot|times|ast)(?![A-Za-z])"), "*"),
    (re.compile(r"\\ll(?![A-Za-z])"), "<<"),
    (re.compile(r"\\(?:math|text)(?:tt|rm|it|bf|sf)?\{([^{}]*)\}"), r"\1"),
    (re.compile(r"\{([-+])\}"), r"\1"),
    (re.compile(r"\\(?:left|right|[bB]igg?[lr]?|allowbreak)(?![A-Za-z])|\\[][()!]"), ""),
    (re.compile(r"\\[,;:\s]|~"), " "),
    (re.compile(r"\\[dt]frac"), r"\\frac"),
]
_TOKEN = re.compile(
    r"""(?P<space>\s+)
      | (?P<hex>0[xX](?:[0-9a-fA-F_]+(?:\s+[0-9a-fA-F][0-9a-fA-F_]*(?!\w))*)?)
      | (?P<float>[0-9]++(?:\.[0-9]+|[eE][-+]?[0-9]+))
      | (?P<decimal>[0-9][0-9_]{19,}(?:\s+[0-9][0-9_]*)+|[0-9][0-9_]*)
      | (?P<name>[A-Za-z_][A-Za-z0-9_]*)
      | (?P<operator>\*\*|<<|\\frac|[-+*/^(){}])
      | (?P<other>.)""",
    re.VERBOSE | re.DOTALL,
)


def plain_text(text: str) -> str:
    """The same expression in ASCII, with no LaTeX but braces and \\frac."""
    if not text.isascii():
        text = re.sub(f"[{_SUPERSCRIPTS}]+", lambda run: f"^({run[0].translate(_LOWERED)})", text)
        # Only letters and spaces are folded: a folded subscript or vulgar fraction would join the digits before it.
        text = text.translate(_LOOKALIKES)
        letters = {c for c in set(text) if unicodedata.category(c) in ("Ll", "Lu", "Zs")}
        text = text.translate({ord(c): unicodedata.normalize("NFKC", c) for c in letters})
    for pattern, replacement in _LATEX:
        text = pattern.sub(replacement, text)
    return text.replace("$", "")


def tokenize(text: str, place: Place | None) -> Iterator[Token]:
    for match in _TOKEN.finditer(plain_text(text)):
        piece = match[0]
        match match.lastgroup:
            case "hex" | "decimal":
                yield _number(piece, place)
            case "name":
                yield piece
            case "operator":
                yield "^" if piece == "**" else piece
            case "float":
                raise SpecError(
                    f"{show_text(piece)} is a floating-point number",
                    "Numbers in a spec are exact.",
                    "Write an integer, a power such as 10^6, or a fraction such as 3/2.",
                    place,
                )
            case "other":
                name = "" if piece.isascii() else f" ({unicodedata.name(piece, 'no name')})"
                raise SpecError(
                    f"{show_text(text)} contains the character {piece!a}{name}",
                    "An expression has numbers, letters, parentheses and + - * / ^ <<.",
                    "Remove or retype that character.",
                    place,
                )


def _number(piece: str, place: Place | None) -> int:
    digits = re.sub(r"[\s_]", "", piece).lower()
    if digits == "0x":
        raise SpecError("0x has no digits after it", "", "Write the digits straight after it, as in 0x1f.", place)
    if digits.startswith("0x"):
        return int(digits, 16)
    if digits.startswith("0") and len(digits) > 1:
        raise SpecError(
            f"{show_text(piece)} has a leading zero",
            "Some languages read such a number as octal, others as decimal.",
            "Drop the zero, or write 0x before a hexadecimal number.",
            place,
        )
    return int(gmpy2.mpz(digits))  # int() refuses more than 4,300 decimal digits
