from concurrent.futures import Future

from w2v_core import train
from w2v_core.maps.frames import Frames
from w2v_ui.player import umap_frames


def test_a_dropped_run_withdraws_its_map_and_logs_nothing(monkeypatch, caplog):
    queued = Future()
    monkeypatch.setattr(umap_frames.WORKER, "submit", lambda *_: queued)
    frames = Frames(train("topics", epochs=1), "centre", 2)
    frames.catch_up(60)
    umap_frames.UmapFrames(frames, 15, 0.1).want(0, animated=False)
    assert queued.cancelled() and not caplog.records
