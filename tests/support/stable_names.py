"""The names that users' programs and files depend on, as the product has them today."""

import json
import re

from click.testing import CliRunner

from pairsmith.cli import main
from pairsmith.harness.library import library_of
from pairsmith.spec.load import load_spec
from pairsmith.spec.schema import schema_text
from pairsmith.spec.shipped import curve_names, family_names, toy_names

# Between them, these print every key but those of `compare --protocols` and `search --write-specs`.
_JSON_COMMANDS = (
    "list --json",
    "check toy_bn --json",
    "check toy_supersingular3 --json",
    "check --family bn --seed 0x4080000000000003 --json",
    "search --family mnt6 --p-bits 20:40 --discriminant 2000 --limit 1 --jobs 1 --json",
    "export toy_bls12",
    "export toy_supersingular3 --no-vectors",
    "export bls12_381 --no-vectors",
    "bench toy_bls12 --with bls --backend portable --rounds 1 --json",
    "compare toy_bls12 --rounds 1 --json",
)


def c_names():
    """Every prefixed function, type, constant and macro of the headers, modules included."""
    names = set()
    for curve in ("toy_bls12", "toy_supersingular3"):
        files = library_of(load_spec(curve).with_modules(["bls"])).files
        headers = "".join(text for name, text in files.items() if name.endswith(".h"))
        code = re.sub(r"/\*.*?\*/", "", headers, flags=re.S)
        names |= {f"NAME_{name}" for name in re.findall(rf"\b{curve}_(\w+)", code, re.IGNORECASE)}
    return names


def flags():
    commands = (main.get_command(None, name) for name in main.list_commands(None))
    options = ((command.name, (*p.opts, *p.secondary_opts)) for command in commands for p in command.params)
    return {f"{command} {flag}" for command, spellings in options for flag in spellings if flag.startswith("-")}


def spec_words():
    """Keys, and the names of shipped curves and families."""
    schema = json.loads(schema_text())
    keys = {f"key {key}" for section in (schema, *schema["$defs"].values()) for key in section.get("properties", ())}
    curves = {f"curve {name}" for name in (*curve_names(), *toy_names())}
    return keys | curves | {f"family {name}" for name in family_names()}


def json_keys():
    keys = set()
    for line in _JSON_COMMANDS:
        printed = CliRunner().invoke(main, line, catch_exceptions=False).stdout
        keys |= {f"{line.split()[0]} {path}" for path in _paths(json.loads(printed))}
    return keys


def _paths(value):
    if isinstance(value, list):
        yield from (path for item in value for path in _paths(item))
    elif isinstance(value, dict):
        for key, member in value.items():
            yield key
            if key != "internal":
                yield from (f"{key}.{path}" for path in _paths(member))


# By the name of the file in tests/stability that lists them.
LISTS = {"c_names.txt": c_names, "flags.txt": flags, "spec_words.txt": spec_words, "json_keys.txt": json_keys}
