"""Arguments that several commands share."""

from collections.abc import Callable, Sequence
from functools import wraps
from typing import TYPE_CHECKING, Any

import click

if TYPE_CHECKING:
    from pairsmith.spec.model import Spec

_Callback = Callable[..., None]

as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
modules = click.option("--with", "modules", multiple=True, metavar="MODULE", help="Add an optional module: bls.")
rounds = click.option(
    "--rounds", type=click.IntRange(1), default=15, show_default=True, metavar="N", help="Samples behind each median."
)
backends = click.option(
    "--backend", "backends", multiple=True, metavar="NAME", help="Use only this backend; may be repeated."
)


def many_specs(command: _Callback) -> _Callback:
    """Adds SPEC... and --family, --seed and --name, and passes the loaded `specs`."""
    return _spec_arguments(command, "[SPEC]...", lambda specs: {"specs": specs})


def one_spec(command: _Callback) -> _Callback:
    """Adds SPEC and --family, --seed and --name, and passes the loaded `spec`."""

    def only(specs: "list[Spec]") -> dict[str, Any]:
        if len(specs) > 1:
            raise click.UsageError(f"This command takes one curve, and {len(specs)} were given.")
        return {"spec": specs[0]}

    return _spec_arguments(command, "[SPEC]", only)


def _spec_arguments(command: _Callback, metavar: str, keywords: "Callable[[list[Spec]], dict[str, Any]]") -> _Callback:
    @click.argument("sources", nargs=-1, metavar=metavar)
    @click.option("--family", metavar="F", help="With --seed, stands in for SPEC.")
    @click.option("--seed", metavar="EXPR", help="The family's seed, such as '-2^51 - 2^28 + 2^11 - 1'.")
    @click.option("--name", metavar="NAME", help="The C prefix of that curve.  [default: FAMILY_PBITS]")
    @wraps(command)
    def loading(sources: Sequence[str], family: str | None, seed: str | None, name: str | None, **rest: Any) -> None:
        command(**keywords(_load(sources, family, seed, name)), **rest)

    return loading


def _load(sources: Sequence[str], family: str | None, seed: str | None, name: str | None) -> "list[Spec]":
    from pairsmith.spec.load import load_spec, spec_from_seed

    if (family is None) != (seed is None):
        raise click.UsageError("--family and --seed go together.")
    if family is None and name is not None:
        raise click.UsageError("--name goes with --family and --seed. In a spec file, write `name: ...`.")
    if family is None and not sources:
        raise click.UsageError("Give a spec file, a name from `pairsmith list`, or --family and --seed.")
    specs = [load_spec(source) for source in sources]
    return specs if family is None or seed is None else [*specs, spec_from_seed(family, seed, name)]
