import os

import pytest

from pairsmith.harness.cache import cache_root, cached, digest


@pytest.fixture(autouse=True)
def private_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("PAIRSMITH_CACHE", str(tmp_path))
    cache_root.cache_clear()
    yield
    cache_root.cache_clear()


def test_an_entry_is_filled_once():
    calls = []
    assert cached("kind", digest("a"), calls.append) == cached("kind", digest("a"), calls.append)
    assert len(calls) == 1


def test_a_failed_fill_leaves_nothing_behind():
    def fail(folder):
        (folder / "half").touch()
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        cached("kind", digest("a"), fail)
    assert [path.name for path in cached("kind", digest("a"), lambda f: (f / "whole").touch()).iterdir()] == ["whole"]


def test_digests_keep_their_parts_apart():
    assert digest("ab", "c") != digest("a", "bc")


def test_only_entries_long_unused_are_dropped():
    old, used = (cached("kind", digest(key), lambda _: None) for key in "ab")
    for entry in (old, used):
        os.utime(entry.with_suffix(".lock"), (0, 0))
    cached("kind", digest("b"), lambda _: None)
    cache_root.cache_clear()
    cache_root()
    assert used.exists() and not old.exists()


def test_a_cache_that_cannot_be_made_gives_way_to_a_temporary_one(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("PAIRSMITH_CACHE", str(tmp_path / "file"))
    assert cached("kind", digest("a"), lambda _: None).is_dir()
