"""The library of a curve in characteristic 3: its own arithmetic, under the templates that know no field."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from typing import Any

from pairsmith import __version__
from pairsmith.curve.model import Group
from pairsmith.curve.supersingular_model import SupersingularBlueprint, SupersingularCurve, trits_of
from pairsmith.emit.bls import bls_files
from pairsmith.emit.library import finished_files, joined
from pairsmith.emit.parts.common import common_context, flag_bytes_for
from pairsmith.emit.parts.hashing import expansion_context
from pairsmith.emit.parts.scalars import scalar_context
from pairsmith.emit.prune import Uses, prune
from pairsmith.emit.stack import max_stack_bytes
from pairsmith.emit.text import c_list, c_words, environment
from pairsmith.formulas.pairing import PairingCounts
from pairsmith.integers import WORD_BITS, big_endian, byte_length, to_words, words_for

_WINDOW_DIGITS = 3
_MOST_SHIFTS = 32  # with more terms than this in the cube roots of z and z^2, a comb multiplies by them
_TESTED = [f"fp{d}_{job}" for d in ("", 3, 6) for job in ("add", "sub", "neg", "mul", "inv", "equal", "is_zero")]


@dataclass(frozen=True)
class TritLayout:
    """Two limbs for each 64 coefficients. No bound is stated on them, as every value is canonical."""

    limbs: int
    stored_max: int

    @classmethod
    def of(cls, curve: SupersingularCurve) -> "TritLayout":
        limbs = 2 * words_for(curve.degree)
        return cls(limbs, (1 << WORD_BITS * limbs) - 1)


class _Library:
    def __init__(self, blueprint: SupersingularBlueprint) -> None:
        self.blueprint, self.curve, self.layout = blueprint, blueprint.curve, TritLayout.of(blueprint.curve)
        self.name = self.curve.name
        self.field_bytes = byte_length(self.curve.p)
        self.flag_bytes = flag_bytes_for(self.curve.p)
        self._context = self._shared_context()

    def render(self, template: str, **context: Any) -> str:
        return environment().get_template(template).render(self._context | context)

    def initializer(self, codes: Sequence[int]) -> str:
        def limbs(code: int) -> list[int]:
            trits = trits_of(code, self.curve.degree)
            planes = (sum(1 << i for i, trit in enumerate(trits) if trit == sign) for sign in (1, -1))
            words = (to_words(plane, self.layout.limbs // 2) for plane in planes)
            return [limb for pair in zip(*words, strict=True) for limb in pair]

        return c_list(["{" + c_words(limbs(code)) + "}" for code in codes])

    def group(self, name: str, group: Group) -> dict[str, Any]:
        return {
            "id": name,
            "field": "fp",
            "degree": 1,
            "coordinate_bytes": self.field_bytes,
            "compressed_bytes": self.flag_bytes + self.field_bytes,
            "uncompressed_bytes": self.flag_bytes + 2 * self.field_bytes,
            "is_whole_curve": group.cofactor == 1,
            "smallest_factor": self.blueprint.smallest_factors["g1"],
            "cofactor_bits": group.cofactor.bit_length(),
            "generator": c_list([self.initializer(coordinate) for coordinate in (*group.generator, (1,))]),
        }

    def target(self) -> dict[str, Any]:
        return {
            "field": "fp6",
            "degree": 6,
            "bytes": 6 * self.field_bytes,
            "half_bytes": 3 * self.field_bytes,
            "half": {"name": "fp3", "degree": 3},
            "trace_places": [0, 1, 2],
            "positive_terms": "gt_positive_terms",
            "negative_terms": "fp6_frobenius1",
            "is_whole_subgroup": False,
            "smallest_factor": self.blueprint.smallest_factors["gt"],
            "membership": ["gt_power_r"],
        }

    def _shared_context(self) -> dict[str, Any]:
        curve, n, cofactor = self.curve, self.curve.degree, self.curve.g1.cofactor
        roots = [[(i, t) for i, t in enumerate(trits_of(code, n)) if t] for code in self.blueprint.cube_roots]
        masks = [(shift, _spread_mask(shift // 2)) for shift in (64, 32, 16, 8, 4, 2)]
        return {
            "name": self.name,
            "NAME": self.name.upper(),
            "version": __version__,
            "curve": curve,
            "layout": self.layout,
            "initializer": self.initializer,
            **common_context(curve),
            **expansion_context(self.blueprint.hashing, curve),
            "scalars": scalar_context(curve.r),
            "n": n,
            "modulus_limbs": to_words(curve.p, self.layout.limbs + 1),
            "half_of_p": c_words(to_words(curve.p // 2, self.layout.limbs)),
            "flag_bytes": self.flag_bytes,
            "cofactor_bytes": big_endian(cofactor),
            "most_digits": -(-(n + 1) // _WINDOW_DIGITS) * _WINDOW_DIGITS,  # r is below 3^(n + 1)/2
            "spread_steps": masks[1:],
            "gather_steps": [(shift, mask) for (_, mask), (shift, _) in pairwise(masks)][::-1],
            "reductions": [self._reduction("product", 2 * n - 1), self._reduction("cube", 3 * n - 2)],
            "cube_roots": roots,
            "dense_cube_roots": self.blueprint.cube_roots if sum(map(len, roots)) > _MOST_SHIFTS else None,
            "frobenius_shift": 1 if n * curve.b % 3 == 1 else -1,
            "fk": {"name": "fp6", "degree": 6},
        }

    def _reduction(self, job: str, length: int) -> tuple[str, int, list[tuple[int, int]]]:
        """Windows from the top down, each so narrow that what it adds lands wholly below it."""
        n = self.curve.degree
        width = min(WORD_BITS, n - self.curve.modulus[-1][0])
        return job, length, [(place, min(width, length - place)) for place in reversed(range(n, length, width))]


def _spread_mask(run: int) -> str:
    """Where 21 bits are once runs of this length have been moved to three times their places."""
    return f"{sum(1 << 3 * (i - i % run) + i % run for i in range(21)):#018x}"


def render_supersingular(blueprint: SupersingularBlueprint) -> dict[str, str]:
    """The text of every file, by its name."""
    library, curve = _Library(blueprint), blueprint.curve
    render, name, gt = library.render, library.name, library.target()
    groups = [library.group("g1", curve.g1), library.group("g2", curve.g2)]
    hashed = [{"name": g["id"], "field": {"degree": 1}, "map": {"inputs": 1}} for g in groups]
    types = [
        *map(render, ("supersingular/types.h.j2", "scalars/types.h.j2")),
        *(render("groups/point_types.h.j2", g=g) for g in groups),
        render("groups/target_types.h.j2", g=gt),
    ]
    declarations = [
        *map(render, ("common/api.h.j2", "scalars/api.h.j2")),
        *(render("groups/points.h.j2", g=g) for g in groups),
        render("groups/target.h.j2", g=gt),
        render("hashing/api.h.j2", groups=[]),
        *map(render, ("supersingular/maps.h.j2", "supersingular/pairing.h.j2")),
    ]
    source = joined(
        [
            *map(render, ("common/api.c.j2", "supersingular/scalars.c.j2", "hashing/expand.c.j2")),
            *(render(f"supersingular/{part}.c.j2") for part in ("trits", "field", "tower")),
            *map(render, ("groups/bytes.c.j2", "supersingular/curve.c.j2")),
            *(render("supersingular/group.c.j2", g=g) for g in groups),
            render("supersingular/target.c.j2", g=gt),
            render("hashing/api.c.j2", groups=hashed),
            render("supersingular/pairing.c.j2"),
        ]
    )
    uses = Uses(source, lambda function: [])
    used = uses.reached_from(uses.roots)
    source = prune(source, used, uses.reached_from([*used, *_TESTED]), f"{name.upper()}_UNUSED")
    render_header = partial(
        render,
        "supersingular/library.h.j2",
        warnings=blueprint.warnings,
        types=joined(types),
        declarations=joined(declarations),
    )
    core = {
        f"{name}.h": render_header(max_stack_bytes=0),
        f"{name}.c": render("supersingular/library.c.j2", source=source),
        f"{name}_asm.S": render("supersingular/library.S.j2"),
    }
    extra = supersingular_module_files(blueprint, core) if "bls" in curve.modules else {}
    sources = [f"{name}.c", *(file for file in extra if file.endswith(".c"))]
    files = {**core, "CMakeLists.txt": render("CMakeLists.txt.j2", sources=sources), **extra}
    files[f"{name}.h"] = render_header(max_stack_bytes=max_stack_bytes(name, files))
    return finished_files(files, name, blueprint.resolved_spec)


def supersingular_module_files(blueprint: SupersingularBlueprint, library: Mapping[str, str]) -> dict[str, str]:
    curve = blueprint.curve
    return bls_files(curve.name, curve.r, blueprint.hashing.expand, {"g1": "sswu", "g2": "sswu"}, library)


def supersingular_counts(curve: SupersingularCurve) -> PairingCounts:
    """Products in GF(q) for affine points, as the templates spend them. Cubes and cube roots are left out."""
    chain = curve.degree - 1
    inversion = chain.bit_length() + chain.bit_count()
    return PairingCounts(miller_loop=15 * curve.degree, easy_part=39 + inversion + 18, hard_part=0)
