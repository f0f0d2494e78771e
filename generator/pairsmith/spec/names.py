"""Which names a curve may have."""

import re

from pairsmith.errors import Place, SpecError, show_text
from pairsmith.spec.limits import MAX_NAME_LENGTH
from pairsmith.spec.values import fold

# NAME.h is on the include path, where it would hide one of these.
_SYSTEM_HEADERS = (
    "assert|complex|ctype|errno|features|fenv|float|inttypes|iso646|limits|locale|math|setjmp|signal|stdalign|stdarg"
    "|stdatomic|stdbool|stddef|stdint|stdio|stdlib|stdnoreturn|string|strings|tgmath|threads|time|uchar|wchar|wctype"
)
# With one of these as the prefix, a public name such as NAME_p would also be an internal one.
_INTERNAL_STEMS = (
    r"miller(_(div|drop|minus|monic|mul|turn\d+))*|sum\d+|split|from|point_mul|gt_power|expander_read"
    r"|is_below_multiple_of|bls_key|bls_(minpk_|minsig_)?(derive_key|core_sign)"
)


def _broken_rule(name: str) -> str | None:
    if not re.fullmatch("[a-z][a-z0-9_]*", name) or len(name) > MAX_NAME_LENGTH:
        return f"A name is a C prefix and a folder: a letter, then letters, digits, _ or -, {MAX_NAME_LENGTH} at most."
    if re.fullmatch(_SYSTEM_HEADERS, name):
        return f"The library's header would hide the system's <{name}.h>."
    if re.fullmatch(_INTERNAL_STEMS, name):
        return f"The generated code has names of its own that start with {name}_."
    return None


def checked_name(text: str, place: Place | None) -> str:
    """The name as a C prefix, which also keeps it inside the output folder."""
    name = fold(text)
    if rule := _broken_rule(name):
        way_out = "Give one such as `name: my_curve`."
        raise SpecError(f"{show_text(text)} cannot be a curve's name", rule, way_out, place)
    return name
