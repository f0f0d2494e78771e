"""Sends each kind of curve to the emitter for its field."""

from collections.abc import Mapping

from pairsmith.curve.blueprint_model import AnyBlueprint
from pairsmith.curve.supersingular_model import SupersingularBlueprint
from pairsmith.emit.library import layout_for, module_files, render_library
from pairsmith.emit.supersingular import TritLayout, render_supersingular, supersingular_module_files
from pairsmith.ir.layout import Layout


def render_any(blueprint: AnyBlueprint) -> dict[str, str]:
    if isinstance(blueprint, SupersingularBlueprint):
        return render_supersingular(blueprint)
    return render_library(blueprint)


def any_layout(blueprint: AnyBlueprint) -> Layout | TritLayout:
    if isinstance(blueprint, SupersingularBlueprint):
        return TritLayout.of(blueprint.curve)
    return layout_for(blueprint.curve)


def any_module_files(blueprint: AnyBlueprint, library: Mapping[str, str]) -> dict[str, str]:
    if isinstance(blueprint, SupersingularBlueprint):
        return supersingular_module_files(blueprint, library)
    return module_files(blueprint, library)
