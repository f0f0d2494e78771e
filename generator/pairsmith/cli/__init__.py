"""The command line. Each module here, but for helpers that start with an underscore, holds the command of its name.

`--help` imports them all, so they import Sage and other slow packages inside their functions.
"""

import os
import pkgutil
import sys
from importlib import import_module
from typing import Any

import click

from pairsmith import __version__
from pairsmith.errors import PairsmithError

_INTERRUPTED = 130
_PIPE_CLOSED = 141


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(module.name for module in pkgutil.iter_modules(__path__) if not module.name.startswith("_"))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        members = vars(import_module(f"{__name__}.{cmd_name}")).values()
        return next(member for member in members if isinstance(member, click.Command) and member.name == cmd_name)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except PairsmithError as error:
            message, status = str(error), error.exit_status
        except BrokenPipeError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python complains on its way out
            ctx.exit(_PIPE_CLOSED)
        except OSError as error:
            message, status = f"{error.filename or 'pairsmith'}: {error.strerror or error}", PairsmithError.exit_status
        except KeyboardInterrupt:
            message, status = "interrupted", _INTERRUPTED
        click.echo(message, err=True)
        raise click.exceptions.Exit(status)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 120})
@click.version_option(__version__, prog_name="pairsmith")
def main() -> None:
    """Turns a few lines of YAML into a fast, constant-time C library for a pairing-friendly curve.

    SPEC is a YAML file, or a name from `pairsmith list`. The exit status is 0 for success, 1 when a curve is invalid or
    a test fails, and 2 when the command or the spec cannot be read.
    """
