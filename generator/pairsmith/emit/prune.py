"""Drops the static definitions that nothing uses, so that a template need not know which ones this curve needs.

It relies on the templates' layout: a definition starts with `static` in the first column, after its comment if it has
one, and a function's braces stand alone in the first column.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable

COMMENT = r"/\*(?:[^*]|\*(?!/))*\*/"
_DEFINITION = re.compile(
    rf"^(?:{COMMENT}\n)?static (?:[^;{{=(]*?(?P<function>\w+)\([^;{{]*\n\{{\n(?:[^}}\n].*\n|\n)*\}}"
    rf"|const [^;{{=(]*?(?P<data>\w+)(?:\[[^=;]*\])? =[^;]*;.*)\n\n?",
    re.MULTILINE,
)


def identifiers(text: str) -> list[str]:
    """The words of C text outside its comments, in order of first use."""
    return list(dict.fromkeys(re.findall(r"\b[A-Za-z_]\w*", re.sub(COMMENT, "", text))))


def _name(definition: re.Match[str]) -> str:
    return definition["function"] or definition["data"]


class Uses:
    """Which names use which. `other_uses` answers for functions that are not in the text yet."""

    def __init__(self, text: str, other_uses: Callable[[str], Iterable[str]]) -> None:
        self._other_uses = other_uses
        self._uses: dict[str, list[str]] = defaultdict(list)
        for definition in _DEFINITION.finditer(text):
            self._uses[_name(definition)] += identifiers(definition[0])
        self.roots = identifiers(_DEFINITION.sub("", text))

    def reached_from(self, roots: Iterable[str]) -> dict[str, None]:
        reached = dict.fromkeys(roots)
        pending = list(reached)
        for name in pending:
            fresh = [
                used for used in dict.fromkeys([*self._uses[name], *self._other_uses(name)]) if used not in reached
            ]
            reached.update(dict.fromkeys(fresh))
            pending += fresh
        return reached


def prune(text: str, used: Iterable[str], tested: Iterable[str], unused_mark: str) -> str:
    """Keeps the definitions in `used`, and those in `tested` with a mark that silences the compiler."""
    used, tested = set(used), set(tested)

    def keep(definition: re.Match[str]) -> str:
        if _name(definition) in used:
            return definition[0]
        marked = re.sub("^static ", f"static {unused_mark} ", definition[0], count=1, flags=re.MULTILINE)
        return marked if _name(definition) in tested else ""

    return _DEFINITION.sub(keep, text)
