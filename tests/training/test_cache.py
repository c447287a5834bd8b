"""Compiled code is kept on disk where that is possible, and works where it is not."""

import errno

import numba
import pytest
from numba.core import caching

from w2v_core.compiled import compiled


@pytest.fixture(autouse=True)
def cache_folder(tmp_path, monkeypatch):
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path))


def launch():
    def double(x):
        return 2 * x

    function = compiled(double)
    assert function(21) == 42
    return function.stats


def fail_with(code):
    def fail(*arguments, **options):
        raise OSError(code, "cannot write")

    return fail


def test_a_second_launch_loads_what_the_first_compiled():
    assert not launch().cache_hits
    assert launch().cache_hits


def test_every_folder_is_read_only(monkeypatch):
    monkeypatch.setattr(caching.tempfile, "TemporaryFile", fail_with(errno.EROFS))
    assert launch().cache_path is None


def test_the_disk_is_full(monkeypatch):
    monkeypatch.setattr(caching.IndexDataCacheFile, "_save_data", fail_with(errno.ENOSPC))
    assert not launch().cache_hits and not launch().cache_hits
