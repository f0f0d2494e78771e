from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from pairsmith.cli import _options
from pairsmith.cli._output import note, print_table
from pairsmith.errors import SpecError
from pairsmith.spec.limits import MAX_P_BITS

if TYPE_CHECKING:
    from pairsmith.search.model import Find, Job
    from pairsmith.search.runner import Progress

_RANKED_SHOWN = 10
_SIGNS = {"both": (1, -1), "positive": (1,), "negative": (-1,)}
_BITS = click.IntRange(0, MAX_P_BITS)
_POSITIVE = click.IntRange(1)


def _numbers(text: str) -> list[int]:
    from pairsmith.spec.expression import evaluate_integer, parse_expression

    try:
        return [evaluate_integer(parse_expression(part)) for part in text.split(":")]
    except SpecError as error:
        raise click.BadParameter(f"{error.problems[0].summary}.") from None


def _size(context: click.Context, parameter: click.Parameter, text: str | None) -> tuple[int, int] | None:
    if text is None:
        return None
    ends = _numbers(text)
    if len(ends) > 2 or not 1 <= ends[0] <= ends[-1] <= MAX_P_BITS:
        raise click.BadParameter(f"give BITS or LO:HI, with 1 <= LO <= HI <= {MAX_P_BITS}.")
    return ends[0], ends[-1]


def _discriminants(context: click.Context, parameter: click.Parameter, text: str | None) -> range | None:
    if text is None:
        return None
    ends = [1, *_numbers(text)][-2:]
    if text.count(":") > 1 or not 1 <= ends[0] <= ends[1] <= 10**12:
        raise click.BadParameter("give HI or LO:HI, with 1 <= LO <= HI <= 10^12.")
    return range(ends[0], ends[1] + 1)


def _congruences(context: click.Context, parameter: click.Parameter, texts: list[str]) -> tuple[tuple[int, int], ...]:
    pairs = [_numbers(text) for text in texts]
    if any(len(pair) != 2 or not 1 < pair[0] < 1 << MAX_P_BITS for pair in pairs):
        raise click.BadParameter("give MODULUS:RESIDUE with a modulus above 1, such as 4:3.")
    return tuple((residue % modulus, modulus) for modulus, residue in pairs)


@click.command()
@click.option("--family", required=True, metavar="F", help="A shipped family, a YAML file, or '{k: ..., p: ..., ...}'.")
@click.option("--p-bits", callback=_size, metavar="LO:HI", help="The size of p; one number means exactly that.")
@click.option("--r-bits", callback=_size, metavar="LO:HI", help="The size of r.")
@click.option("--min-weight", type=_POSITIVE, metavar="W", help="Start at this NAF weight.")
@click.option("--max-weight", type=_POSITIVE, metavar="W", help="Stop after this NAF weight.")
@click.option("--sign", type=click.Choice(list(_SIGNS)), default="both", show_default=True, help="The seed's sign.")
@click.option("--p-two-adicity", type=_BITS, default=0, metavar="N", help="2^N divides p - 1.")
@click.option("--r-two-adicity", type=_BITS, default=0, metavar="N", help="2^N divides r - 1.")
@click.option("--p-mod", multiple=True, callback=_congruences, metavar="M:R", help="p = R (mod M); may be repeated.")
@click.option("--spare-bits", type=click.IntRange(0, 63), default=0, metavar="N", help="Free bits in p's top word.")
@click.option("--subgroup-secure", is_flag=True, help="The large factors of all three cofactors are prime.")
@click.option("--discriminant", callback=_discriminants, metavar="[LO:]HI", help="For MNT curves.  [default: 10^6]")
@click.option("--limit", type=_POSITIVE, metavar="N", help="Stop after N seeds.")
@click.option("--write-specs", type=click.Path(file_okay=False, path_type=Path), metavar="DIR", help="A file per seed.")
@click.option("--checkpoint", type=click.Path(dir_okay=False, path_type=Path), help="Save to it, and resume from it.")
@click.option("--jobs", type=click.IntRange(1, 4096), metavar="N", help="Processes.  [default: all cores]")
@click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster.")
@_options.as_json
def search(**options: Any) -> None:
    """Finds seeds, lightest first, and ranks them by cost."""
    from pairsmith.cli._progress import progress_display
    from pairsmith.search.checkpoint import Checkpoint
    from pairsmith.search.family_source import read_family
    from pairsmith.search.model import Constraints
    from pairsmith.search.plan import plan_search
    from pairsmith.search.results import describe_find, write_spec
    from pairsmith.search.runner import run_search
    from pairsmith.search.workers import available_cores, cluster_workers, local_workers

    if not (options["p_bits"] or options["r_bits"]):
        raise click.UsageError("Give --p-bits or --r-bits.")
    if options["jobs"] and options["scheduler"]:
        raise click.UsageError("--jobs is for this machine, and does not go with --scheduler.")
    constraints = Constraints(
        p_bits=options["p_bits"] or (1, MAX_P_BITS),
        p_congruences=options["p_mod"],
        signs=_SIGNS[options["sign"]],
        **{key: options[key] for key in ("r_bits", "p_two_adicity", "r_two_adicity", "spare_bits", "subgroup_secure")},
    )
    family = read_family(options["family"])
    job = plan_search(family.spec, constraints, options["min_weight"], options["max_weight"], options["discriminant"])
    checkpoint = options["checkpoint"] and Checkpoint(options["checkpoint"], job.target, job.first)
    address, jobs = options["scheduler"], options["jobs"] or available_cores()

    rows: dict[Find, dict[str, Any]] = {}
    with (
        cluster_workers(address) if address else local_workers(jobs) as workers,
        progress_display() as display,
        closing(run_search(job, workers, checkpoint)) as events,
    ):
        for find in _finds(job, events, display.update):
            rows[find] = describe_find(find)
            if options["write_specs"]:
                rows[find]["spec"] = str(write_spec(options["write_specs"], family, job.target, find))
            display.print(_json_line(rows[find]) if options["as_json"] else _text_line(rows[find]))
            if len(rows) == options["limit"]:
                break
    if not rows:
        note("No seed meets these constraints. Widen the sizes, or allow a higher weight or discriminant.")
    elif len(rows) > 1 and not options["as_json"]:
        _print_ranking(rows)


def _finds(job: "Job", events: "Iterator[Find | Progress]", report: Any) -> "Iterator[Find]":
    from pairsmith.search.model import Find

    found = 0
    for event in events:
        if isinstance(event, Find):
            found += 1
            yield event
        else:
            report(f"{job.describe(event.stage)}, {found} found", event.done / event.total, event.seconds_left)


def _json_line(row: dict[str, Any]) -> str:
    import json

    return json.dumps(row)


def _text_line(row: dict[str, Any]) -> str:
    kind = f"D = {int(row['discriminant'], 16)}" if "discriminant" in row else f"weight {row['weight']}"
    line = f"{row['expression']}  ({kind}, p {row['p_bits']} bits, r {row['r_bits']} bits)"
    return f"{line}  {row['spec']}" if "spec" in row else line


def _print_ranking(rows: "dict[Find, dict[str, Any]]") -> None:
    from pairsmith.search.model import ranked

    best = [rows[find] for find in ranked(list(rows))[:_RANKED_SHOWN]]
    click.echo(f"\n{len(rows)} seeds. The cheapest:")
    keys = ("weight", "p_bits", "r_bits", "spare_bits", "p_two_adicity", "r_two_adicity", "expression")
    print_table(
        ("cost", "weight", "p bits", "r bits", "spare", "v2(p-1)", "v2(r-1)", "seed"),
        [[f"{row['cost'] / best[0]['cost']:.2f}", *(str(row[key]) for key in keys)] for row in best],
        ">>>>>>><",
    )
