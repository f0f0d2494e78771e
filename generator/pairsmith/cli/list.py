from dataclasses import asdict

import click

from pairsmith.cli import _options
from pairsmith.cli._output import print_json, print_table


@click.command("list")
@_options.as_json
def list_command(as_json: bool) -> None:
    """Lists the shipped curves."""
    from pairsmith.spec.listing import list_curves

    curves = list_curves()
    if as_json:
        print_json([asdict(curve) | {"seed": None if curve.seed is None else hex(curve.seed)} for curve in curves])
        return
    cells = [(c.name, c.family, c.k, c.p_bits, c.r_bits, c.description) for c in curves]
    rows = [["-" if cell is None else str(cell) for cell in row] for row in cells]
    print_table(("name", "family", "k", "p bits", "r bits", "description"), rows, "<<>>><")
