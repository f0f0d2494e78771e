"""Models as JSON values."""

from collections.abc import Iterable, Mapping
from dataclasses import fields, is_dataclass
from enum import Enum
from fractions import Fraction
from typing import Any

# Fields that count something stay numbers. Any other integer may be large, and is a hexadecimal string at every size.
_COUNTS = frozenset({"k", "degree", "limbs", "bits", "security", "line"})


def plain(value: Any) -> Any:
    if isinstance(value, Enum):
        return value.name.lower()
    if value is None or isinstance(value, bool | str | float):
        return value
    if isinstance(value, int):
        return hex(value)
    if isinstance(value, Fraction):
        return hex(value.numerator) + (f"/{value.denominator:#x}" if value.denominator != 1 else "")
    if isinstance(value, bytes):
        return value.hex()
    if is_dataclass(value):
        members = {field.name: getattr(value, field.name) for field in fields(value)}
        return {
            name: member if name in _COUNTS and isinstance(member, int) else plain(member)
            for name, member in members.items()
        }
    if isinstance(value, Mapping):
        return {str(plain(key)): plain(member) for key, member in value.items()}
    if isinstance(value, set | frozenset):
        return sorted(map(plain, value), key=str)
    if isinstance(value, Iterable):
        return [plain(member) for member in value]
    raise TypeError(f"{type(value).__name__} has no JSON form")
