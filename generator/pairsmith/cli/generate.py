import gc
from pathlib import Path
from typing import TYPE_CHECKING

import click

from pairsmith.cli import _options
from pairsmith.cli._output import note, warn
from pairsmith.errors import SpecError

if TYPE_CHECKING:
    from pairsmith.spec.model import Spec


@click.command()
@_options.many_specs
@click.option(
    "-o",
    "--output",
    type=click.Path(file_okay=False, path_type=Path),
    default="out",
    show_default=True,
    metavar="DIR",
    help="Write DIR/NAME/.",
)
@_options.modules
@click.option("--check", is_flag=True, help="Write nothing, and exit with 1 if the files in DIR/NAME/ are stale.")
def generate(specs: "list[Spec]", output: Path, modules: tuple[str, ...], check: bool) -> None:
    """Writes a C library for each curve, and prints its folder."""
    from pairsmith.curve.blueprint import derive_any_blueprint
    from pairsmith.emit.choice import render_any
    from pairsmith.emit.folder import stale_files, write_folder

    gc.set_threshold(200_000)  # traces are millions of small objects that stay alive
    blueprints = [derive_any_blueprint(spec.with_modules(modules)) for spec in specs]
    by_name = {blueprint.curve.name: blueprint for blueprint in blueprints}
    for blueprint in blueprints:
        if blueprint.resolved_spec != by_name[blueprint.curve.name].resolved_spec:
            raise SpecError(f"two different specs are named {blueprint.curve.name}", way_out="Give each its own name.")

    stale: list[Path] = []
    for name, blueprint in by_name.items():
        warn(blueprint.warnings)
        files = render_any(blueprint)
        if check:
            stale += stale_files(output / name, files)
        else:
            write_folder(output / name, files)
            click.echo(output / name)
    if stale:
        click.echo("\n".join(f"stale: {path}" for path in stale))
        note("Run the same command without --check to bring these files up to date.")
        raise click.exceptions.Exit(1)
