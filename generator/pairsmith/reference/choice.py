"""Sends each kind of curve to the reference for its field."""

from collections.abc import Callable, Iterable
from importlib import import_module
from random import Random
from typing import cast

from pairsmith.curve.blueprint_model import AnyBlueprint, Blueprint
from pairsmith.curve.model import Curve
from pairsmith.curve.supersingular_model import SupersingularBlueprint, SupersingularCurve
from pairsmith.reference.oracle import Oracle
from pairsmith.reference.records import Case, Storage
from pairsmith.reference.subject import Subject
from pairsmith.reference.supersingular.oracle import SupersingularOracle
from pairsmith.reference.supersingular.vectors import OWN_AREAS


def oracle_for(curve: Curve) -> Oracle:
    return SupersingularOracle(curve) if isinstance(curve, SupersingularCurve) else Oracle(curve)


def cases_of(area: str, blueprint: AnyBlueprint, storage: Storage, oracle: Oracle) -> Iterable[Case]:
    cases: Callable[[Subject], Iterable[Case]] = import_module(f"pairsmith.reference.vectors.{area}").cases
    if isinstance(blueprint, SupersingularBlueprint):
        cases = OWN_AREAS.get(area, cases)
    # An area that characteristic 3 shares reads only what both kinds of blueprint have.
    return cases(Subject(cast(Blueprint, blueprint), storage, oracle, Random(area)))
