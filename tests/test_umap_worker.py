from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from scipy.spatial.distance import cdist

from w2v_core.errors import InputError
from w2v_ui.jobs.umap_worker import UmapWorker

GROUPS = np.arange(120) % 8
RANDOM = np.random.default_rng(0)
ROWS = RANDOM.normal(size=(120, 30)) + 2 * RANDOM.normal(size=(8, 30))[GROUPS]


@pytest.fixture(scope="module")
def worker():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("NUMBA_THREADING_LAYER", "workqueue")
        worker = UmapWorker()
        yield worker
        worker.close()


def test_umap_keeps_groups_together(worker):
    points = worker.submit(ROWS).result()
    closest = np.argsort(cdist(points, points), axis=1)[:, 1:6]
    assert np.mean(GROUPS[closest] == GROUPS[:, None]) > 0.95


def test_minimum_distance_spreads_the_words(worker):
    def spacing(distance):
        points = worker.submit(ROWS, 2, 15, distance).result()
        return np.median(np.sort(cdist(points, points), axis=1)[:, 1])

    assert spacing(1.0) > 2 * spacing(0.0)


@pytest.mark.parametrize("axes", [2, 3])
@pytest.mark.parametrize("neighbours", [2, 100])
@pytest.mark.parametrize(
    "rows", [ROWS[:2], ROWS[:3], ROWS[:4], ROWS[:5], ROWS[:20], ROWS[:, :2], np.ones((20, 8))]
)
def test_awkward_rows_give_a_finite_picture(worker, rows, axes, neighbours):
    points = worker.submit(rows, axes, neighbours).result()
    assert points.shape == (len(rows), axes)
    assert np.isfinite(points).all()


def test_two_visitors_at_once_get_the_same_map(worker):
    with ThreadPoolExecutor(2) as visitors:
        first, second = visitors.map(lambda _: worker.submit(ROWS).result(), range(2))
    assert np.array_equal(first, second)


def test_a_crashed_worker_is_replaced(worker):
    before = worker.submit(ROWS).result()
    (crashed,) = worker.workers.idle
    crashed.kill()
    assert worker.submit(ROWS).result() == pytest.approx(before, abs=1e-3)
    assert crashed not in worker.workers.idle


def test_a_map_that_cannot_be_made_gives_a_message(worker):
    with pytest.raises(InputError, match="Use PCA"):
        worker.submit(np.full((3, 3), "x")).result()
