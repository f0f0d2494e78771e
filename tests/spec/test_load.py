import codecs
import pickle
import resource
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import pairsmith
from pairsmith.errors import SpecError
from pairsmith.spec.listing import list_curves
from pairsmith.spec.load import load_spec, parse_spec, spec_from_seed
from pairsmith.spec.model import Spec
from pairsmith.spec.schema import schema_text
from pairsmith.spec.shipped import curve_names, family_names, load_family, toy_names

SEED = -0xD201000000010000
HEAD = "family: bls12\nseed: 1\n"
CLEAN = """\
name: my_curve
description: A caf\u00e9 curve
family: bls12
seed: -0xd201000000010000
b: 4
twist: M
pairing:
  vector: [x, -1]
  power: 3
hash:
  expand: sha256
with: [bls]
"""


def facts(spec):
    vector = [entry.integer({"x": 7}) for entry in spec.pairing.vector]
    numbers = [formula.integer() for formula in (spec.seed, spec.b, spec.pairing.power)]
    return spec.name, spec.description, spec.family.name, spec.twist, spec.hash.expand, spec.modules, vector, numbers


def with_seed(text):
    return CLEAN.replace("-0xd201000000010000", text)


VARIANTS = {
    "clean": CLEAN,
    "utf-8 mark": codecs.BOM_UTF8 + CLEAN.encode(),
    "utf-16": CLEAN.encode("utf-16"),
    "utf-16 big-endian": codecs.BOM_UTF16_BE + CLEAN.encode("utf-16-be"),
    "utf-16 with no mark": CLEAN.encode("utf-16-le"),
    "utf-32": CLEAN.encode("utf-32"),
    "windows-1252": CLEAN.encode("cp1252"),
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "tabs": CLEAN.replace("  ", "\t").replace(": ", ":\t"),
    "one tab": CLEAN.replace("  power", "\tpower"),
    "no-break spaces": CLEAN.replace(" ", "\u00a0"),
    "upper case": CLEAN.upper().replace("A CAF\u00c9 CURVE", "A caf\u00e9 curve"),
    "hyphens": CLEAN.replace("my_curve", "My-Curve").replace("sha256", "SHA-256").replace("M\n", "m\n"),
    "quotes": with_seed('"-0xd201000000010000"').replace("b: 4", "b: '4'").replace("bls12", "\u201cbls12\u201d"),
    "code fence": f"```yaml\n{CLEAN}```\n",
    "document marks": f"---\n{CLEAN}---\n",
    "one module": CLEAN.replace("[bls]", "bls"),
    "wrapped": with_seed("-0xd201\n  00000001\n  0000"),
    "wrapped block": with_seed("|\n  -0xD2010000\n  00010000"),
    "decimal": with_seed(str(SEED)),
    "detached sign": with_seed("- 2^63 - 2^62 - 2^60 - 2^57 - 2^48 - 2^16"),
    "latex": with_seed("$u = -2^{63}-2^{62}-2^{60}-2^{57}-2^{48}-2^{16}$"),
    "pdf": with_seed("\u2212(2\u2076\u00b3 + 2\u2076\u00b2 + 2\u2076\u2070 + 2\u2075\u2077 + 2\u2074\u2078 + 65536)"),
    "alias": CLEAN.replace("b: 4", "cofactor: &four 4\nb: *four"),
}


@pytest.mark.parametrize("variant", VARIANTS)
def test_specs_as_people_write_them(variant, tmp_path):
    data = VARIANTS[variant]
    path = tmp_path / "spec.yaml"
    path.write_bytes(data if isinstance(data, bytes) else data.encode())
    expected = ("my_curve", "A caf\u00e9 curve", "bls12", "M", "sha256", ("bls",), [7, -1], [SEED, 4, 3])
    assert facts(load_spec(path)) == expected


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("", None, "empty"),
        ("family:bls12", 1, "space after each colon"),
        ("family: bls12\n", 1, "'seed' is missing"),
        ("seed: 1\n", 1, "'family' is missing"),
        ("p: 7\n", None, "'r' is missing"),
        ("family: bls13\nseed: 1", 1, "not a shipped family"),
        ("family: {k: 12, p: x, r: x}\nseed: 1", 1, "'t' is missing"),
        ("family: bls12\nsede: 1", 2, "nearest known key is seed"),
        ("family: bls12\nu: 1", 2, "nearest known key is seed"),
        ("family: bls12\nseed: 010", 2, "leading zero"),
        ("family: bls12\nseed: 1:30", 2, "':'"),
        ("family: bls12\nseed: 1e10", 2, "floating-point"),
        ("family: bls12\nseed:\n", 2, "value is missing"),
        ("family: bls12\nseed: [1]", 2, "found a list"),
        ("family: bls12\nseed: 0x12\n34\nb: 1", 3, "indent the lines"),
        (HEAD + "Seed: 2", 3, "first given on line 2"),
        (HEAD + "pairing:\n  hard-part: 1\n  hard_part: 2", 5, "repeated"),
        (HEAD + "pairing:\n  powr: 3", 4, "nearest known key is power"),
        (HEAD + "twist: no", 3, "M, D, none"),
        (HEAD + "tower: u^2 + 1", 3, "a list"),
        (HEAD + "with: [bsl]", 3, "nearest is bls"),
        (HEAD + "k: 65", 3, "from 2 to 64"),
        (HEAD + "degree: 12", 3, "write k"),
        (HEAD + "novelty: 1\nformat: 2", 4, "Upgrade"),
        (HEAD + "b: !!python/name:os.getcwd x", 3, "tag"),
        (HEAD + "b: *nothing", 3, "alias"),
        (HEAD + "b: &self [*self]", 3, "alias"),
        (HEAD + "b: \x07", 3, "control character"),
        (HEAD + "tower:\n  - u^2 + 1\n\t- v^3 - u", 5, "tab"),
        (HEAD + "---\n" + HEAD, 4, "one spec"),
        ("family: supersingular3\nb: 1", None, "'degree' is missing"),
        ("family: supersingular3\ndegree: 97\nb: 1\nseed: 3", 4, "does not apply"),
    ],
)
def test_errors_give_the_line_and_the_cause(text, line, cause):
    with pytest.raises(SpecError) as caught:
        parse_spec(text, "mine.yaml")
    (problem,) = caught.value.problems
    assert problem.place.origin == "mine.yaml"
    assert line in (None, problem.place.line)
    assert cause in str(problem)
    assert problem.way_out
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(problem)


@pytest.mark.parametrize("name", ["../up", "/abs", "a/b", "a\\b", "..", "a.b", "1st", "_a", "a b", "\u00e9", "a" * 65])
def test_a_name_cannot_leave_the_folder(name):
    with pytest.raises(SpecError, match="cannot be a curve's name"):
        parse_spec(f"{HEAD}name: '{name}'")
    with pytest.raises(SpecError, match="cannot be a curve's name"):
        spec_from_seed("bn", 1, name)


def test_the_name_defaults_to_the_stem_and_is_never_a_yaml_boolean():
    assert parse_spec(HEAD, "some dir/My-Curve.YAML").name == "my_curve"
    assert parse_spec(HEAD + "name: no").name == "no"
    with pytest.raises(SpecError, match="name: my_curve"):
        parse_spec(HEAD, "copy (2).yaml")


def test_a_description_is_one_line_of_visible_text():
    assert parse_spec(HEAD + 'description: "a\\nb\\u202e\\e c"').description == "a b c"


def test_a_block_starts_on_its_first_line_of_text():
    spec = parse_spec(HEAD + "pairing:\n  hard_part: |\n    a = x\n    return a\n")
    assert (spec.hard_part.place.line, spec.hard_part.text) == (5, "a = x\nreturn a\n")
    assert parse_spec(HEAD).hard_part.place.origin == "specs/families/bls12.yaml"


def test_look_ups(tmp_path):
    assert load_spec("BLS12-381").seed.integer() == SEED
    assert load_family("FST20").name == "fm20"
    for given_name, hint in [("bls12_382", "bls12_381"), ("bn", "--family"), ("no/such.yaml", "path"), ("\0", "list")]:
        with pytest.raises(SpecError, match=hint):
            load_spec(given_name)
    with pytest.raises(SpecError, match="neither"):
        load_spec(tmp_path)


def test_every_family_has_a_toy_that_is_not_listed():
    assert {f"toy_{family}" for family in family_names()} <= set(toy_names())
    listed = {curve.name: curve for curve in list_curves()}
    assert list(listed) == list(curve_names())
    assert not set(listed) & set(toy_names())
    assert (listed["bls12_381"].p_bits, listed["bls12_381"].r_bits, listed["bls12_381"].k) == (381, 255, 12)


def test_a_spec_survives_pickling():
    spec = load_spec("bls48_581").with_modules(["BLS"])
    copy = pickle.loads(pickle.dumps(spec))
    assert copy == spec
    assert (copy.family.name, copy.place("tower"), copy.modules) == ("bls48", spec.place("tower"), ("bls",))


def test_the_published_schema_is_current():
    assert (Path(__file__).parents[2] / "docs/spec.schema.json").read_text() == schema_text()


def _alias_bomb():
    lines = ["a0: &a0 [x, x, x, x, x, x, x, x, x]"]
    return "\n".join(lines + [f"a{i}: &a{i} [{', '.join([f'*a{i - 1}'] * 9)}]" for i in range(1, 20)])


BN = "family: bn\nseed: -15\n"
PAST_THE_LIMITS = {
    "file": HEAD + "#" * (1 << 20),
    "depth": HEAD + "b: " + "[" * 500_000,
    "aliases": _alias_bomb(),
    "aliased_text": f"a: &a {'1' * 500_000}\nb: [{'*a, ' * 5000}]",
    "values": HEAD + "tower: [" + "1," * 400_000 + "]",
    "tokens": HEAD + "b: " + "1+" * 500_000 + "1",
    "spaces": BN + "b: 0x1" + " " * 500_000 + "g" + "\n" * 500_000,
    "power": "family: bn\nseed: 10^10^10",
    "seed": "family: bn\nseed: 2^1000000",
    "p": "family: bn\nseed: 2^520",
    "given_p": "p: 2^100000 + 1\nr: 7",
    "fractions": BN + "b: " + "+".join(f"3^600000/(7^300000+{i})" for i in range(200)),
    "family": "family: {k: 12, p: (x + 3^100)^250, r: x, t: x}\nseed: 1",
    "tower": BN + "tower: [u^2 + 1, v^3 - u, w^2 - (u + v + 1)^2000]",
    "vector": BN + f"pairing: {{vector: [{'3^600000 - 3^600000 + 2^5000, ' * 64}]}}",
}

REFUSE_ALL = """
import resource, sys, time
from pairsmith.errors import SpecError
from pairsmith.spec.listing import list_curves, load_spec
list_curves()
assert not any(name.startswith(("sage", "passagemath")) for name in sys.modules)
from pairsmith.curve.derive import derive_curve
for path in sys.argv[1:]:
    resource.setrlimit(resource.RLIMIT_CPU, (int(time.process_time()) + 5, resource.getrlimit(resource.RLIMIT_CPU)[1]))
    try:
        derive_curve(load_spec(path))
    except SpecError as error:
        assert len(str(error)) < 1000
        print(path)
"""


def test_specs_past_the_limits_are_refused_under_a_cap(tmp_path):
    paths = [tmp_path / f"{name}.yaml" for name in PAST_THE_LIMITS]
    for path, text in zip(paths, PAST_THE_LIMITS.values(), strict=True):
        path.write_text(text)

    def cap():
        resource.setrlimit(resource.RLIMIT_CPU, (30, 30))
        if sys.platform == "linux":
            resource.setrlimit(resource.RLIMIT_DATA, (1 << 30, 1 << 30))

    command = [sys.executable, "-c", REFUSE_ALL, *map(str, paths)]
    source = Path(pairsmith.__file__).parents[1]
    run = subprocess.run(command, capture_output=True, text=True, preexec_fn=cap, cwd=source, check=False)
    assert (run.returncode, run.stdout.split("\n")[:-1]) == (0, list(map(str, paths))), run.stderr


KEYS = [info.alias or name for name, info in Spec.model_fields.items()] + ["x", "y", "g1", "vector", "untwist", "map"]
scalars = st.sampled_from(["1", "bn", "x", "M", "''", "u^2+1", "sswu", "supersingular3", "&a 2", "*a", "~", "[]", "{}"])


def _table(values):
    pairs = st.lists(st.tuples(st.sampled_from(KEYS), values).map(": ".join), max_size=4)
    return pairs.map(lambda items: "{" + ", ".join(items) + "}")


nodes = st.recursive(scalars, lambda inner: _table(inner) | st.lists(inner).map(", ".join).map("[{}]".format))


@given(st.text() | _table(nodes) | st.tuples(st.sampled_from(KEYS), nodes).map(lambda kv: HEAD + ": ".join(kv)))
def test_any_text_gives_a_spec_or_a_message(text):
    try:
        assert isinstance(parse_spec(text), Spec)
    except SpecError as error:
        assert error.problems[0].place is not None


@given(st.binary())
def test_any_bytes_give_a_message(tmp_path_factory, data):
    path = tmp_path_factory.getbasetemp() / "bytes.yaml"
    path.write_bytes(data)
    with pytest.raises(SpecError):
        load_spec(path)
