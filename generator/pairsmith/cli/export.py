from typing import TYPE_CHECKING

import click

from pairsmith.cli import _options
from pairsmith.cli._output import print_json, warn

if TYPE_CHECKING:
    from pairsmith.spec.model import Spec


@click.command(short_help="Prints the constants and test vectors as JSON.")
@_options.one_spec
@click.option("--vectors/--no-vectors", default=True, help="Include the test vectors, which are most of the output.")
def export(spec: "Spec", vectors: bool) -> None:
    """Prints every derived constant, and Sage's reference vectors, as JSON."""
    from pairsmith.harness.export import constants_of, vectors_of
    from pairsmith.harness.library import blueprint_of

    blueprint = blueprint_of(spec)
    warn(blueprint.warnings)
    print_json(constants_of(blueprint) | ({"vectors": vectors_of(blueprint)} if vectors else {}))
