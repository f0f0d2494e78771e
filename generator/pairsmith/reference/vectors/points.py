"""Vectors for G1 and G2: the group law on any point, membership, encodings, and multiples."""

from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate

from pairsmith.curve.toolbox_model import Splitting
from pairsmith.reference.groups import CurveGroup, CurvePoint
from pairsmith.reference.records import Case, number
from pairsmith.reference.subject import Subject
from pairsmith.reference.vectors._groups import Status, hard_scalars, small_order_elements
from pairsmith.reference.vectors._point_bytes import PointBytes

_POOL = 12  # distinct points of a multi-scalar multiplication


def cases(subject: Subject) -> Iterator[Case]:
    oracle, toolbox = subject.oracle, subject.blueprint.toolbox
    yield from Points(subject, "g1", oracle.g1, oracle.in_g1).cases(toolbox.g1.splitting)
    yield from Points(subject, "g2", oracle.g2, oracle.in_g2).cases(toolbox.g2.splitting)


class Points:
    def __init__(self, subject: Subject, name: str, group: CurveGroup, contains: Callable[[CurvePoint], bool]) -> None:
        self.subject, self.name, self.group, self.contains = subject, name, group, contains
        self.logarithm = subject.random.randrange(1, group.r)
        self.member = self.logarithm * group.generator
        self.any_point = group.random_point(subject.random)
        self.small = dict(self._small_order_points())

    def case(
        self, operation: str, label: str, points: Sequence[CurvePoint], result: CurvePoint | bool, *more: bytes
    ) -> Case:
        subject, group = self.subject, self.group
        output = number(result) if isinstance(result, bool) else subject.point_out(group, result)
        return Case(f"{self.name}_{operation}", label, [*(subject.point_in(group, p) for p in points), *more], [output])

    def cases(self, splitting: Splitting | None) -> Iterator[Case]:
        yield from self.group_law()
        yield from self.membership_and_bytes()
        yield from self.multiples(splitting)
        yield from self.sums_of_multiples()

    def _small_order_points(self) -> Iterator[tuple[int, CurvePoint]]:
        group, random = self.group, self.subject.random
        order = group.cofactor * group.r
        tries = 12 if order.bit_length() < 1200 else 2
        found = small_order_elements(
            order, group.r, lambda: group.random_point(random), lambda p, n: n * p, group.identity, tries
        )
        yield from found

    def group_law(self) -> Iterator[Case]:
        group, subject, p, q, zero = self.group, self.subject, self.member, self.any_point, self.group.identity
        yield self.case("identity", "", [], zero)
        yield self.case("generator", "", [], group.generator)
        singles = {"O": zero, "a member": p, "any point": q}
        pairs = {"P, Q": (p, q), "P, P": (p, p), "Q, Q": (q, q), "Q, -Q": (q, -q), "Q, 2Q": (q, q + q)}
        pairs |= {"O, Q": (zero, q), "Q, O": (q, zero), "O, O": (zero, zero)}
        for order, t in list(self.small.items())[:2]:
            singles[f"order {order}"] = t
            with_small = {
                "Q + T, Q": (q + t, q),
                "Q, T - Q": (q, t - q),
                "T, T": (t, t),
                "T, O": (t, zero),
                "O, T": (zero, t),
            }
            pairs |= {f"{label} for T of order {order}": pair for label, pair in with_small.items()}
        for label, a in singles.items():
            yield self.case("double", label, [a], a + a)
            yield self.case("neg", label, [a], -a)
            yield self.case("is_identity", label, [a], bool(a.is_zero()))
        for label, (a, b) in pairs.items():
            yield self.case("add", label, [a, b], a + b)
            yield self.case("sub", label, [a, b], a - b)
            yield self.case("equal", label, [a, b], bool(a == b))
        same = subject.point_in(group, q)
        for operation, result in (("add", q + q), ("sub", zero)):
            yield self.case(operation, "one object twice", [], result, same, same)
        for condition in (False, True):
            given = (number(condition), subject.point_in(group, p), subject.point_in(group, q))
            yield self.case("select", str(condition), [], p if condition else q, *given)
        for batch in ([], [zero], [p], [zero, *singles.values(), zero, -q, zero]):
            inputs = [number(len(batch)), *(subject.point_in(group, a) for a in batch)]
            yield Case(
                f"{self.name}_to_affine", f"{len(batch)} points", inputs, [subject.point_out(group, a) for a in batch]
            )

    def membership_and_bytes(self) -> Iterator[Case]:
        group, p, curve = self.group, self.member, self.subject.oracle.curve
        encoded = {"O": group.identity, "the generator": group.generator, "P": p, "-P": -p}
        verdicts = dict.fromkeys(encoded, True)
        encoded["any point"] = self.any_point
        verdicts["any point"] = self.contains(self.any_point)
        others: dict[str, CurvePoint] = {}
        for order, t in self.small.items():
            (encoded if order <= 3 else others)[f"order {order}"] = t
            others[f"a member plus order {order}"] = p + t
        if self.name == "g2" and curve.twist.degree == 1:
            of_g1 = group.point(curve.g1.generator)
            encoded["G1's generator"], others["a member plus G1's generator"] = of_g1, p + of_g1
        if group.cofactor > 1 and not (cleared := group.r * self.any_point).is_zero():
            others["r times any point"] = cleared
        for label, point in (encoded | others).items():
            yield self.case("in_subgroup", label, [point], verdicts.get(label, False))
        codec = PointBytes(self.subject, self.name, group)
        for label, point in encoded.items():
            yield from codec.accepted(label, point, verdicts.get(label, False))
        yield from codec.refused(p)

    def multiples(self, splitting: Splitting | None) -> Iterator[Case]:
        subject, group, p = self.subject, self.group, self.member
        for label, s in hard_scalars(subject, splitting).items():
            product, scalar = (s if 2 * s < group.r else s - group.r) * group.generator, subject.scalar(s)
            yield self.case("mul_generator", label, [], product, scalar)
            for operation in ("mul", "mul_vartime"):
                yield self.case(operation, label, [group.generator], product, scalar)
        s = subject.random.randrange(1, group.r)
        for label, point in (("a member", p), ("O", group.identity)):
            product = s * point
            for operation in ("mul", "mul_vartime"):
                yield self.case(operation, label, [point], product, subject.scalar(s))
        steps = subject.count(2) ** 3
        yield self.case("walk", f"{steps} steps", [], steps * group.generator, number(steps))

        points = {"any point": self.any_point, "O": group.identity}
        points |= {f"order {order}": t for order, t in list(self.small.items())[:2]}
        long = subject.random.randbytes(len(subject.scalar(0)) + 2)
        for label, point in points.items():
            for n in (b"", b"\0", b"\0\x06\xff", long):
                yield self.case(
                    "mul_on_curve", f"{label}, {len(n)} bytes", [point], int.from_bytes(n, "big") * point, n
                )

    def sums_of_multiples(self) -> Iterator[Case]:
        subject, group, random, r = self.subject, self.group, self.subject.random, self.group.r
        # Point i is (the member's logarithm + i) times the generator; the last two are -P and the identity.
        pool = [*accumulate([group.generator] * (_POOL - 1), initial=self.member), -self.member, group.identity]
        logarithms = [*range(self.logarithm, self.logarithm + _POOL), -self.logarithm, 0]
        minus, zero, s = _POOL, _POOL + 1, random.randrange(1, r)
        sums: dict[str, list[tuple[int, int]]] = {}
        for n in (0, 1, 2, 12, 13, subject.count(4) ** 2 * 10 + 4):
            sums[f"{n} terms"] = [((i + 1) % len(pool), random.randrange(r)) for i in range(n)]
        for n in (2, 14):
            sums[f"{n} equal terms"] = [(0, s)] * n
            sums[f"{n} terms that cancel"] = [(0, s), (minus, s)] * (n // 2)
            sums[f"{n} identities and zeros"] = [(zero, s), (1, 0)] * (n // 2)
        sums["only identities"] = [(zero, s)] * 14
        sums["scalars 1 and -1"] = [(i % _POOL, 1 if i % 3 else r - 1) for i in range(20)]
        given = [number(len(pool)), *(subject.point_in(group, point) for point in pool)]
        for label, terms in sums.items():
            total = sum(logarithms[i] * scalar for i, scalar in terms) % r * group.generator
            inputs = [*given, bytes(i for i, _ in terms), b"".join(subject.scalar(scalar) for _, scalar in terms)]
            yield Case(f"{self.name}_msm_vartime", label, inputs, [number(Status.OK), subject.point_out(group, total)])
