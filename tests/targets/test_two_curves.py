"""Two libraries in one program."""

import platform
import subprocess

import pytest

from pairsmith.harness.toolchain import STRICT_WARNINGS, run_tool
from support.targets import SOURCES, library, objects, on_x86_linux

CURVES = ("toy_bn", "toy_bls12")
ALL_HOLD = "16 of 16 hold\n"


@on_x86_linux
@pytest.mark.parametrize("language", [("clang", "-std=c99"), ("clang++", "-std=c++11", "-xc++")], ids=["c", "c++"])
def test_threads_share_two_curves_without_a_race(tmp_path, language):
    folders = [objects(library(name), "clang", "-O0", "-fsanitize=thread") for name in CURVES]
    flags = [*STRICT_WARNINGS, "-fsanitize=thread", "-pthread", *(f"-I{folder}" for folder in folders)]
    compiled = [path for folder in folders for path in folder.glob("*.o")]
    run_tool([*language, *flags, SOURCES / "two_curves.c", "-xnone", *compiled, "-o", "program"], tmp_path)
    done = subprocess.run([tmp_path / "program"], capture_output=True, text=True, check=False)
    if done.returncode and "WARNING" not in done.stderr:
        # Older ThreadSanitizers do not know the address ranges that newer kernels randomise over.
        command = ["setarch", platform.machine(), "-R", tmp_path / "program"]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert (done.returncode, done.stderr, done.stdout) == (0, "", ALL_HOLD)


@pytest.mark.parametrize("portable", [False, pytest.param(True, marks=pytest.mark.slow)])
def test_an_outside_cmake_project_links_two_curves(tmp_path, portable):
    for name in CURVES:
        (tmp_path / name).mkdir()
        library(name, "bls").write(tmp_path / name)
    (tmp_path / "CMakeLists.txt").write_text(f"""
        cmake_minimum_required(VERSION 3.13)
        project(outside C)
        find_package(Threads REQUIRED)
        add_subdirectory(toy_bn)
        add_subdirectory(toy_bls12)
        add_executable(program "{SOURCES / "two_curves.c"}")
        target_link_libraries(program toy_bn toy_bls12 Threads::Threads)
    """)
    options = ["-DCMAKE_C_COMPILER=clang", f"-DTOY_BN_PORTABLE={'ON' if portable else 'OFF'}"]
    run_tool(["cmake", "-S", ".", "-B", "build", *options], tmp_path)
    run_tool(["cmake", "--build", "build"], tmp_path)
    assert run_tool([tmp_path / "build" / "program"]) == ALL_HOLD
