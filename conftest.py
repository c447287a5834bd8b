"""`pytest -m quick` runs in a minute: it leaves out browsers, other processes and many seeds."""

import os

import pytest

SLOW = (
    "tests/browser/",
    "claims.py",
    "tests/comparison/test_evidence.py",
    "tests/explore/test_page.py",
    "tests/relatives/test_page.py",
    "tests/relatives/test_transformer.py",
    "tests/test_cli_process.py",
    "tests/test_memory.py",
    "tests/test_sweep.py",
    "tests/test_run_script.py",
    "tests/test_starting.py",
    "tests/test_wheel.py",
    "tests/test_serving.py",
    "tests/test_umap_worker.py",
    "tests/test_workers.py",
    "tests/training/test_contract.py",
    "in_another_process",
    "under_any_hash_seed",
    "without_the_heavy_imports",
    "test_the_speeches_teach_real_meanings",
    "test_an_engine_learns_the_same_map",
    "test_all_this_holds_with_the_other_number_of_lanes",
)


def pytest_collection_modifyitems(items):
    for item in items:
        if not any(part in item.nodeid for part in SLOW):
            item.add_marker(pytest.mark.quick)


@pytest.fixture(scope="session")
def transformer():
    """The real model's folder. Only CI downloads it unasked."""
    from w2v_core import context
    from w2v_core.steps import finish

    if not context.is_at_hand():
        if not os.environ.get("CI"):
            pytest.skip("The transformer is missing. Download it with w2v transformer.")
        finish(context.download())
    return context.folder()
