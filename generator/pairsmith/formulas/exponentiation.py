"""Fixed powers in the cyclotomic subgroup, and the final exponentiation."""

from collections.abc import Callable, Sequence
from functools import cached_property, partial

from pairsmith.chains.evaluate import chain_cost
from pairsmith.chains.model import Chain, Costs
from pairsmith.chains.search import search_chain
from pairsmith.curve.model import Curve
from pairsmith.formulas.code import Code, GroupCalls, Record, run_chain
from pairsmith.formulas.cyclotomic import SexticView, cyclotomic_square
from pairsmith.formulas.tower import frobenius_name, invert_all
from pairsmith.integers import signed_digits
from pairsmith.ir.function import Variable
from pairsmith.ir.program import Recorder

Digits = Sequence[tuple[int, int]]  # (position, sign), lowest first
# Each compressed value waits on the stack for the shared inversion.
_MOST_COMPRESSED = 12


class Cyclotomic:
    """Defines cyclotomic_sqr and cyclotomic_inv, and a function for each exponent that is asked for."""

    def __init__(self, code: Code, curve: Curve) -> None:
        self.code, self.curve = code, curve
        self.view = SexticView.find(code.levels)
        self._powers: dict[int, str] = {}
        top = code.top
        square = code.routine("cyclotomic_sqr", partial(cyclotomic_square, view=self.view), top, a=top)
        # The norm to any subfield is 1, so the inverse is the product of the other conjugates.
        conjugates = frobenius_name(top, top.degree // 2) if top.degree % 2 == 0 else f"{top.name}_adjugate"
        summary = "r = 1 / a, for a in the cyclotomic subgroup."
        invert = code.program("cyclotomic_inv", lambda run, a: run(conjugates, a), top, summary, a=top)
        self.calls = GroupCalls(f"{top.name}_mul", square, invert, partial(frobenius_name, top), self.power)
        if self.view:
            self._define_compression(self.view)

    @cached_property
    def costs(self) -> Costs:
        names = (self.calls.multiply, "cyclotomic_sqr", "cyclotomic_inv", frobenius_name(self.code.top, 1))
        return Costs(*map(self.code.price, names))

    def power(self, exponent: int) -> str:
        """The function for r = a^exponent, with a positive exponent."""
        if exponent not in self._powers:
            label = "seed" if exponent == abs(self.curve.seed or 0) else str(len(self._powers))
            summary = f"r = a^{exponent:#x}, for a in the cyclotomic subgroup."
            top, body = self.code.top, partial(self._power, exponent=exponent)
            self._powers[exponent] = self.code.program(f"cyclotomic_pow_{label}", body, top, summary, a=top)
        return self._powers[exponent]

    def _define_compression(self, view: SexticView) -> None:
        code, top = self.code, self.code.top
        compressed = Record("compressed", {"a1": view.quadratic, "a2": view.quadratic})
        code.routine("compress", view.compress, compressed, a=top)
        code.routine("compressed_sqr", view.compressed_square, compressed, a=compressed)
        code.routine("compressed_denominator", view.denominator, view.base, a=compressed)
        code.routine("decompress", view.decompress, top, a=compressed, inverse=view.base)

    def _power(self, run: Recorder, a: Variable, exponent: int) -> Variable:
        if exponent in self.curve.chains:
            return run_chain(run, self.curve.chains[exponent], self.calls, a)
        chain = search_chain(exponent, self.costs)
        plans: list[tuple[float, Callable[[], Variable]]] = [
            (chain_cost(chain, self.costs), partial(run_chain, run, chain, self.calls, a))
        ]
        digits = signed_digits(exponent)
        for count in range(1, min(len(digits), _MOST_COMPRESSED) + 1) if self.view else ():
            low, cut = digits[: count - 1], digits[count - 1][0]
            high = sum(sign << (position - cut) for position, sign in digits[count - 1 :])
            # A lower bound spares most searches: the high part takes a squaring for each of its bits.
            price = self._compression_price(low, cut)
            if cut and price + (high.bit_length() - 1) * self.costs.square < min(plan[0] for plan in plans):
                rest = search_chain(high, self.costs)
                plans.append((price + chain_cost(rest, self.costs), partial(self._compressed, run, a, low, cut, rest)))
        return min(plans, key=lambda plan: plan[0])[1]()

    def _compression_price(self, low: Digits, cut: int) -> float:
        assert self.view
        price, base = self.code.price, self.view.base.name
        each = price("compressed_denominator") + price("decompress") + 3 * price(f"{base}_mul")
        shared = cut * price("compressed_sqr") + price(f"{base}_inv")
        return shared + each * (1 + sum(position > 0 for position, _ in low)) + len(low) * self.costs.multiply

    def _compressed(self, run: Recorder, a: Variable, low: Digits, cut: int, rest: Chain) -> Variable:
        """Squares in compressed form up to bit `cut`, and decompresses what is needed with one inversion."""
        assert self.view
        squares = {0: run("compress", a)}
        for position in [*(position for position, _ in low if position), cut]:
            previous = max(squares)
            squares[position] = run("compressed_sqr", squares[previous], times=position - previous)
        del squares[0]
        denominators = [run("compressed_denominator", square) for square in squares.values()]
        inverses = dict(zip(squares, invert_all(run, self.view.base, denominators), strict=True))

        def power_of_two(position: int) -> Variable:
            return run("decompress", squares[position], inverses[position]) if position else a

        result = run_chain(run, rest, self.calls, power_of_two(cut))
        for position, sign in low:
            factor = power_of_two(position)
            result = run(self.calls.multiply, result, factor if sign > 0 else run("cyclotomic_inv", factor))
        return result


def define_final_exponentiation(cyclotomic: Cyclotomic, easy: Chain, hard: Chain) -> None:
    code, top = cyclotomic.code, cyclotomic.code.top
    plain = GroupCalls(f"{top.name}_mul", f"{top.name}_sqr", f"{top.name}_inv", partial(frobenius_name, top))
    code.chain("easy_part", easy, top, plain, "r = a^((p^k - 1) / Phi_k(p)), which lies in the cyclotomic subgroup.")
    code.chain("hard_part", hard, top, cyclotomic.calls, "r = a^(power Phi_k(p) / r), for a cyclotomic a.")
    summary = "r = a^(power (p^k - 1) / r)."
    code.program("final_exponentiation", lambda run, a: run("hard_part", run("easy_part", a)), top, summary, a=top)
