"""Notices a spec's chains that no routine of the library needs."""

from pairsmith.chains.evaluate import power_exponents
from pairsmith.curve.blueprint_model import Blueprint
from pairsmith.curve.roots_model import root_exponents
from pairsmith.errors import show_text
from pairsmith.spec.model import Spec


def unused_chain_warnings(spec: Spec, blueprint: Blueprint) -> tuple[str, ...]:
    toolbox, hashing = blueprint.toolbox, blueprint.hashing
    chains = [blueprint.hard_part.hard, hashing.g1.clearing.chain, hashing.g2.clearing.chain]
    chains += [*toolbox.g1.membership, *toolbox.g2.membership, *toolbox.gt.membership]
    needed = root_exponents(blueprint.curve).union(*map(power_exponents, chains))
    return tuple(
        f"{key.place}: the chain for {show_text(key.text)} is valid, but not needed: no routine has that exponent."
        for (key, _), exponent in zip(spec.chains, blueprint.curve.chains, strict=True)
        if exponent not in needed
    )
