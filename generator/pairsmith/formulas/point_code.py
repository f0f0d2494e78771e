"""Defines the routines on the points of G1's or G2's curve, and turns chains into programs on points."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, partial
from math import ceil

from pairsmith.chains.builder import INPUT
from pairsmith.chains.model import Chain, Frobenius, Invert, Multiply, Power, Square
from pairsmith.curve.model import Group
from pairsmith.curve.toolbox_model import CurveToolbox, Endomorphism
from pairsmith.formulas import points
from pairsmith.formulas.calls import RecordCalls
from pairsmith.formulas.code import Code, GroupCalls, Record, run_chain
from pairsmith.formulas.points import Weierstrass
from pairsmith.ir.function import Variable
from pairsmith.ir.program import Recorder

_LANES = 8
_LARGE_DEGREE = 7


class PointCode:
    """Every function's name starts with `prefix`, which is g1 or g2."""

    def __init__(self, code: Code, prefix: str, group: Group, toolbox: CurveToolbox) -> None:
        self.code, self.prefix = code, prefix
        self.field = field = code.field(group.degree)
        self.formulas = Weierstrass(*map(field.constant, (group.a, group.b, toolbox.pointless_x, toolbox.pointless_y)))
        self.affine = Record(f"{prefix}_affine", dict.fromkeys("xy", field))
        self.point = Record(f"{prefix}_point", dict.fromkeys("xyz", field))
        self.jacobian = Record(f"{prefix}_jacobian", dict.fromkeys("xyz", field))
        self.add_members = f"{prefix}_add" if group.cofactor % 2 else f"{prefix}_add_members"
        self.side_by_side = max(1, _LANES >> (field.degree - 1).bit_length())  # affine sums in one routine
        # In a large field only the inner loops' formulas are worth their size as routines.
        self.cold: Callable[..., str] = RecordCalls(code, field) if field.degree >= _LARGE_DEGREE else code.routine
        self._define_complete()
        self._define_jacobian()
        self._define_batched()

    def _define_complete(self) -> None:
        routine, cold, g, curve = self.code.routine, self.cold, self.prefix, self.formulas
        affine, point, field = self.affine, self.point, self.field
        cold(self.add_members, curve.add, point, p=point, q=point)
        routine(f"{g}_add_affine", curve.add_affine, point, p=point, q=affine)
        cold(f"{g}_double", curve.double, point, p=point)
        routine(f"{g}_neg", points.negate, point, p=point)
        cold(f"{g}_differences", points.differences, affine, p=point, q=point)
        cold(f"{g}_right_side", curve.right_side, field, x=field)
        if self.add_members != f"{g}_add":
            cold(f"{g}_add", curve.add_any, point, p=point, q=point)

    def _define_jacobian(self) -> None:
        routine, cold, g, curve = self.code.routine, self.cold, self.prefix, self.formulas
        affine, point, jacobian, field = self.affine, self.point, self.jacobian, self.field
        cold(f"{g}_to_jacobian", points.to_jacobian, jacobian, p=point)
        cold(f"{g}_to_homogeneous", points.to_homogeneous, point, p=jacobian)
        cold(f"{g}_lift", curve.lift, jacobian, p=point)
        cold(f"{g}_double_beside", curve.double_beside, {"r": affine, "same": affine, "z": field}, p=point)
        routine(f"{g}_jacobian_double", curve.jacobian_double, jacobian, p=jacobian)
        cold(f"{g}_jacobian_add", points.jacobian_add, jacobian, p=jacobian, q=jacobian)
        routine(f"{g}_jacobian_add_affine", points.jacobian_add_affine, jacobian, p=jacobian, q=affine)
        routine(f"{g}_jacobian_neg", points.negate, jacobian, p=jacobian)
        cold(f"{g}_add_same_z", points.add_same_z, {"r": affine, "same": affine, "ratio": field}, p=affine, q=affine)
        cold(f"{g}_rescale", points.rescale, affine, p=affine, factor=field)
        routine(f"{g}_drop_z", points.drop_z, {"r": affine, "opposite": affine, "lifted": jacobian}, p=jacobian)
        cold(f"{g}_restore_z", points.restore_z, jacobian, p=jacobian, original=jacobian)

    def _define_batched(self) -> None:
        routine, cold, g, affine, field = self.code.routine, self.cold, self.prefix, self.affine, self.field

        def several(name: str, members: Sequence[str]) -> Record:
            """The template declares the struct, as an array `item`."""
            paths = (f"item[{i}]{member}" for i in range(self.side_by_side) for member in members)
            return Record(f"{g}_{name}", dict.fromkeys(paths, field))

        slope = Record(f"{g}_slope", dict.fromkeys(("x", "y", "other_x", "rise", "run"), field))
        slopes = several("slopes", [f".{member}" for member in slope.members])
        sums, values = several("sums", [".x", ".y"]), several("values", [""])
        routine(f"{g}_chord", points.chord, slope, p=affine, q=affine)
        cold(f"{g}_tangent", self.formulas.tangent, {"rise": field, "run": field}, p=affine)
        cold(f"{g}_begin_sums", points.begin_sums, {"rises": values, "totals": values}, slopes=slopes, products=values)
        cold(
            f"{g}_finish_sums",
            points.finish_sums,
            {"r": sums, "earlier": values},
            slopes=slopes,
            rises=values,
            inverses=values,
        )

    def endomorphism(self, name: str, endomorphism: Endomorphism, kind: Record) -> str:
        power = f"^(p^{endomorphism.frobenius})" if endomorphism.frobenius else ""
        summary = f"(x, y) -> (c x{power}, d y{power}) for constants c and d: an endomorphism."
        is_sparse = all(len(row) <= 2 for row in self.field.frobenius_rows(endomorphism.frobenius))
        formula = partial(points.apply_endomorphism, field=self.field, endomorphism=endomorphism)
        return (self.code.routine if is_sparse else self.cold)(name, formula, kind, summary, p=kind)

    @cached_property
    def shortest_jacobian_run(self) -> int:
        """From how many doublings on the way through Jacobian coordinates pays."""
        double, quick, there, back = (
            self.code.price(f"{self.prefix}_{name}") for name in ("double", "jacobian_double", "lift", "to_homogeneous")
        )
        return ceil((there + back) / max(double - quick, 1))

    def complete_chain(
        self,
        name: str,
        chain: Chain,
        maps: Mapping[int, Endomorphism],
        powers: Mapping[int, Chain],
        summary: str,
        jacobian_runs: bool = True,
    ) -> str:
        """Defines name(r, a), right for every point. A Frobenius link applies maps[power]."""
        g, labels = self.prefix, {exponent: i for i, exponent in enumerate(sorted(powers))}

        def double(run: Recorder, a: Variable, times: int) -> Variable:
            if not jacobian_runs or times < self.shortest_jacobian_run:
                return run(f"{g}_double", a, times=times)
            return run(f"{g}_to_homogeneous", run(f"{g}_jacobian_double", run(f"{g}_lift", a), times=times))

        def body(run: Recorder, a: Variable, chain: Chain) -> Variable:
            values = [a]
            for link in chain.links:
                match link:
                    case Multiply(left, right):
                        values.append(run(f"{g}_add", values[left], values[right]))
                    case Square(source, times):
                        values.append(double(run, values[source], times))
                    case Invert(source):
                        values.append(run(f"{g}_neg", values[source]))
                    case Frobenius(source, power):
                        values.append(
                            run(self.endomorphism(f"{name}_map{power}", maps[power], self.point), values[source])
                        )
                    case Power(source, exponent):
                        times_exponent = define(
                            f"{name}_times{labels[exponent]}", powers[exponent], f"r = [{exponent:#x}]a."
                        )
                        values.append(run(times_exponent, values[source]))
            return values[-1]

        def define(name: str, chain: Chain, summary: str) -> str:
            return self.code.program(name, partial(body, chain=chain), self.point, summary, a=self.point)

        return define(name, chain, summary)

    def relation(self, name: str, chain: Chain, maps: Mapping[int, Endomorphism], powers: Mapping[int, Chain]) -> str:
        """Defines name(left, right, a), the operands of the chain's last link, with incomplete Jacobian formulas."""
        g, kind = self.prefix, self.jacobian
        assert isinstance(chain.links[-1], Multiply)

        def power(exponent: int) -> str:
            summary = f"r = [{exponent:#x}]a, or a Z of 0 after an exception."
            body = partial(self._jacobian_power, chain=powers[exponent])
            return self.code.program(f"{g}_jacobian_times{sorted(powers).index(exponent)}", body, kind, summary, a=kind)

        def image(i: int) -> str:
            return self.endomorphism(f"{g}_jacobian_map{i}", maps[i], kind)

        def body(run: Recorder, a: Variable) -> tuple[Variable, Variable]:
            calls = GroupCalls(f"{g}_jacobian_add", f"{g}_jacobian_double", f"{g}_jacobian_neg", image, power)
            run_chain(run, chain, calls, a)
            left, right = run.statements.pop().operands
            return left, right

        summary = f"Two points that are opposite when a is in {g.upper()}."
        return self.code.program(name, body, {"left": kind, "right": kind}, summary, a=kind)

    def _jacobian_power(self, run: Recorder, a: Variable, chain: Chain) -> Variable:
        """Where a = 0 the formulas suit every isomorphic curve, and on one of those the base is affine."""
        g = self.prefix
        if self.formulas.a:
            calls = GroupCalls(f"{g}_jacobian_add", f"{g}_jacobian_double", f"{g}_jacobian_neg")
            return run_chain(run, chain, calls, a)
        base, opposite, lifted = run.several(f"{g}_drop_z", a)
        values, affine = [lifted], {INPUT: base}
        for link in chain.links:
            if isinstance(link, Multiply):
                left, right = (link.right, link.left) if link.left in affine else (link.left, link.right)
                addend = affine.get(right, values[right])
                values.append(run(f"{g}_jacobian_add{'_affine' * (right in affine)}", values[left], addend))
            elif isinstance(link, Square):
                values.append(run(f"{g}_jacobian_double", values[link.source], times=link.times))
            else:
                assert isinstance(link, Invert)
                if link.source == INPUT:
                    affine[len(values)] = opposite
                values.append(run(f"{g}_jacobian_neg", values[link.source]))
        return run(f"{g}_restore_z", values[-1], a)
