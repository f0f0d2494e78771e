"""The addition chains that a spec gives, read and verified."""

from collections.abc import Mapping

from pairsmith.chains.evaluate import chain_exponent
from pairsmith.chains.model import Chain
from pairsmith.chains.notation import ChainSyntaxError, parse_chain
from pairsmith.errors import Problem, SpecError, raise_if_any, show_number, show_text
from pairsmith.spec.model import Spec


def verify_chains(spec: Spec, values: Mapping[str, int]) -> dict[int, Chain]:
    """The chains by the absolute value of their exponent, given the value of each letter in a key."""
    chains: dict[int, Chain] = {}
    problems = []
    for key, script in spec.chains:
        try:
            chain = parse_chain(script.text)
        except ChainSyntaxError as error:
            raise SpecError(error.rule, "", error.way_out, script.place.below(error.line - 1)) from None
        exponent, computed = abs(key.value(values)), chain_exponent(chain)
        if exponent.denominator != 1 or not exponent:
            rule = f"A chain's key is its exponent, a nonzero integer, and this is {show_number(exponent)}."
            problems.append(Problem(f"{show_text(key.text)} is no exponent", rule, "Remove the chain.", key.place))
        elif computed != exponent:
            rule = f"It must compute the absolute value of {show_text(key.text)}, which is {show_number(exponent)}."
            way_out = "Correct it, or remove it to have one searched for."
            problems.append(Problem(f"the chain computes {show_number(computed)}", rule, way_out, key.place))
        elif computed in chains:
            raise SpecError("an earlier chain has the same exponent", "", "Keep one of the two.", key.place)
        else:
            chains[computed] = chain
    raise_if_any(problems)
    return chains
