"""Fixtures for every test. Libraries, builds and vectors come from pairsmith's cache, so each is made only once."""

import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.register_profile("long", derandomize=False, deadline=None, database=None, max_examples=5000)  # make fuzz
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def compiled():
    """`compiled("bn254")` generates, compiles and loads a curve; see support/compiled.py."""
    from support.compiled import compiled

    return compiled


@pytest.fixture(scope="session")
def third_party_vectors():
    """The folder of published test vectors."""
    folder = os.environ.get("PAIRSMITH_VECTORS")
    if not folder or not Path(folder).is_dir():
        pytest.skip("PAIRSMITH_VECTORS does not name a folder of third-party vectors")
    return Path(folder)
