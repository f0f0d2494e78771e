"""The checkpoint file. It names a position in the search's order, so it does not depend on how work is cut up."""

import json
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pairsmith.audit.numbers import Quotient
from pairsmith.errors import PairsmithError, Place
from pairsmith.search.acceptance import Target
from pairsmith.search.model import Find, Position

KIND = "pairsmith search checkpoint"
FORMAT = 1


@dataclass(frozen=True)
class State:
    """Everything before the position has been searched, and gave these finds."""

    position: Position
    finds: tuple[Find, ...] = ()


def describe_search(target: Target, first: int) -> dict[str, Any]:
    """What must be equal for a search to resume: all but its upper end. `first` is its first weight or discriminant."""
    constraints = target.constraints
    return {
        "family": {"k": target.k, "p": _text(target.p), "r": _text(target.r), "t": _text(target.t)},
        "first": first,
        "p_bits": list(constraints.p_bits),
        "r_bits": constraints.r_bits and list(constraints.r_bits),
        "p_two_adicity": constraints.p_two_adicity,
        "r_two_adicity": constraints.r_two_adicity,
        "p_congruences": sorted([hex(residue % m), hex(m)] for residue, m in constraints.p_congruences),
        "spare_bits": constraints.spare_bits,
        "subgroup_secure": constraints.subgroup_secure,
        "signs": sorted(constraints.signs),
    }


def _text(polynomial: Quotient) -> list[str]:
    """The numerator's coefficients, lowest first, each with the common denominator unless that is 1."""
    below = "" if polynomial.denominator == 1 else f"/{polynomial.denominator:#x}"
    return [f"{c:#x}{below}" for c in polynomial.numerator]


@dataclass(frozen=True)
class Checkpoint:
    path: Path
    target: Target
    first: int

    def load(self) -> State:
        try:
            content = json.loads(self.path.read_text(encoding="utf-8"))
            if content["kind"] != KIND:
                raise ValueError(KIND)
            if content["format"] != FORMAT:
                raise self._error("the checkpoint's format is unknown to this version", "Upgrade pairsmith.")
            wanted = describe_search(self.target, self.first)
            if changed := [key for key in wanted if content["search"][key] != wanted[key]]:
                summary = f"the checkpoint is of another search, which differs in {', '.join(changed)}"
                raise self._error(summary, "Repeat the original command, or name another file.")
            position = Position(int(content["next"]["stage"]), int(content["next"]["value"], 16))
            return State(position, tuple(map(self._find, content["found"])))
        except FileNotFoundError:
            return State(Position())
        except OSError as error:
            raise self._error(f"the checkpoint cannot be read: {error.strerror}", "Name another file.") from error
        except (ValueError, KeyError, TypeError, OverflowError, RecursionError) as error:
            raise self._error("this is not a search checkpoint, or it is damaged", "Name another file.") from error

    def save(self, state: State) -> None:
        """Replaces the file in one step, so a kill leaves the old state or the new one."""
        content = {
            "kind": KIND,
            "format": FORMAT,
            "search": describe_search(self.target, self.first),
            "next": {"stage": state.position.stage, "value": hex(state.position.value)},
            "found": [{"seed": hex(find.seed), "discriminant": find.discriminant} for find in state.finds],
        }
        draft = self.path.with_name(f".{self.path.name}.{os.getpid()}")
        try:
            with draft.open("w", encoding="utf-8") as file:
                file.write(json.dumps(content, indent=1) + "\n")
                file.flush()
                os.fsync(file.fileno())
            draft.replace(self.path)
        except OSError as error:
            raise self._error(f"the checkpoint cannot be written: {error.strerror}", "Name another file.") from error

    def _find(self, entry: dict[str, Any]) -> Find:
        find, discriminant = self.target.find_at(int(entry["seed"], 16)), entry["discriminant"]
        if find is None:
            raise ValueError(entry["seed"])
        return Find(find.seed, find.p, find.r, None if discriminant is None else int(discriminant))

    def _error(self, summary: str, way_out: str) -> PairsmithError:
        return PairsmithError(summary, "The file was left as it is.", way_out, Place(str(self.path)))
