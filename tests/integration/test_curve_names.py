"""Every name that a spec may have gives a library that builds."""

import re

import pytest

from pairsmith.errors import SpecError
from pairsmith.harness.library import library_of
from pairsmith.harness.toolchain import run_tool
from pairsmith.spec.load import load_spec
from pairsmith.spec.names import checked_name
from pairsmith.spec.shipped import toy_names
from support.compiled import spec_of
from support.marks import quick_and_slow

QUICK = ("toy_bls12", "toy_supersingular3")


def clashing_names(library):
    """The names that, in the place of this library's, would turn a prefixed identifier into an internal one."""
    text = "".join(text for file, text in library.files.items() if file.endswith((".c", ".h")))
    identifiers = set(re.findall(r"\b[A-Za-z]\w*", re.sub(r"/\*.*?\*/", "", text, flags=re.S)))
    for prefix in (library.name, library.name.upper()):
        endings = tuple(word.removeprefix(prefix) for word in identifiers if word.startswith(f"{prefix}_"))
        for word in identifiers:
            if word.endswith(endings) and not word.lower().startswith(library.name):
                stems = (word.removesuffix(ending) for ending in endings if word.endswith(ending))
                yield from (stem.lower() for stem in stems if stem.isupper() == prefix.isupper())


def is_accepted(name):
    try:
        return bool(checked_name(name, None))
    except SpecError:
        return False


@pytest.mark.parametrize("curve", quick_and_slow(QUICK, toy_names()))
def test_no_accepted_name_clashes_with_an_internal_one(curve):
    """If this fails, rename the internal identifier: a name that was once accepted must stay so."""
    spec = load_spec(curve)
    clashing = set(clashing_names(library_of(spec.with_modules(["bls"]) if curve in QUICK else spec)))
    assert clashing
    assert not set(filter(is_accepted, clashing))


@pytest.mark.parametrize(("name", "cause"), [("Miller", "start with miller_"), ("string", "<string.h>")])
def test_a_reserved_name_is_refused_with_its_cause(name, cause):
    with pytest.raises(SpecError, match=cause):
        spec_of(f"{{name: {name}, family: bn, seed: 1}}")


def test_a_name_that_cmake_reserves_gets_a_target_of_its_own(tmp_path):
    (tmp_path / "test").mkdir()
    library_of(load_spec("toy_bn").model_copy(update={"name": "test"})).write(tmp_path / "test")
    (tmp_path / "CMakeLists.txt").write_text("""
        cmake_minimum_required(VERSION 3.13)
        project(outside C)
        enable_testing()
        add_subdirectory(test)
    """)
    run_tool(["cmake", "-S", ".", "-B", "build"], tmp_path)
    run_tool(["cmake", "--build", "build", "--target", "test_library"], tmp_path)
    assert (tmp_path / "build" / "test" / "libtest_library.a").exists()
