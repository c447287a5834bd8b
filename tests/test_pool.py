import gc
import itertools
import threading
import time
import weakref
from concurrent.futures import Future

import pytest

from w2v_core.errors import InputError
from w2v_core.steps import Progress
from w2v_ui.jobs import pool
from w2v_ui.jobs.job import NAP_SECONDS
from w2v_ui.jobs.pool import Job, Pool
from w2v_ui.jobs.slots import Slots
from w2v_ui.state.visitor import Visitor

PATIENCE = 30


def answer(value):
    yield Progress(0.5, "Thinking")
    return value


def endless(started):
    while True:
        started.set()
        yield Progress(0.0, "Never done")


def stuck(entered, release):
    entered.set()
    release.wait(PATIENCE)
    yield Progress(1.0, "Free")


def fail(error):
    yield Progress(0.0, "About to fail")
    raise error


def test_identical_shared_work_is_done_once_and_private_work_never_is():
    made = itertools.count()
    teacher, student = Slots(), Slots()

    def ask(visitor, slot, shared):
        job = visitor.start(slot, "same key", lambda: answer(next(made)), shared)
        assert job.finished.wait(PATIENCE)
        return job.result

    assert [ask(teacher, "built in", True), ask(student, "built in", True)] == [0, 0]
    assert [ask(teacher, "upload", False), ask(student, "upload", False)] == [1, 2]


def test_a_superseded_job_is_cancelled_and_freed():
    started, closed = threading.Event(), threading.Event()

    def work():
        try:
            yield from endless(started)
        finally:
            closed.set()

    visitor = Slots()
    visitor.start("run", 1, work)
    assert started.wait(PATIENCE)
    visitor.start("run", 2, lambda: answer("new"))
    assert closed.wait(PATIENCE)


def test_one_visitor_stopping_a_shared_job_does_not_stop_it_for_another():
    enough = threading.Event()

    def work():
        while not enough.wait(0.001):
            yield Progress(0.0, "Working")
        return "done"

    impatient, patient = Slots(), Slots()
    job = impatient.start("run", "popular", work, shared=True)
    patient.start("run", "popular", work, shared=True)
    impatient.stop("run")
    assert impatient.stopped("run") and not patient.stopped("run")
    enough.set()
    assert job.finished.wait(PATIENCE) and job.result == "done"


def test_long_work_goes_on_while_short_work_never_stops_coming():
    small, watcher = Pool(workers=1), Slots()
    upload = Job("upload", answer(42), shared=False)
    upload.seconds = 1.0

    def move():
        if not upload.done:
            small.watch(Job(object(), move(), shared=False), watcher)
        yield from ()

    small.watch(Job("first", move(), shared=False), watcher)
    small.watch(upload, watcher)
    has_ended = upload.finished.wait(PATIENCE)
    watcher.present = False
    assert has_ended


def test_a_slider_is_answered_while_uploads_occupy_every_ordinary_worker():
    small, watcher = Pool(workers=1), Slots()
    entered, release = threading.Event(), threading.Event()
    uploads = [Job(n, stuck(entered, release), shared=False) for n in range(3)]
    for upload in uploads:
        small.watch(upload, watcher)
    assert entered.wait(PATIENCE)
    slider = Job("slider", answer(42), shared=True)
    small.watch(slider, watcher)
    assert slider.finished.wait(PATIENCE)
    assert slider.result == 42 and not any(upload.done for upload in uploads)
    release.set()


def test_a_new_job_overtakes_an_endless_one():
    small, watcher, started = Pool(workers=1), Slots(), threading.Event()
    long, short = Job(1, endless(started), shared=False), Job(2, answer(7), shared=False)
    small.watch(long, watcher)
    assert started.wait(PATIENCE)
    small.watch(short, watcher)
    assert short.finished.wait(PATIENCE) and short.result == 7
    small.look_away(long, watcher)


@pytest.mark.parametrize(
    ("error", "message"),
    [(InputError("Too short."), "Too short."), (KeyError(), "KeyError"), (SystemExit(), "Exit")],
)
def test_a_failure_is_reported_and_not_kept_for_others(error, message):
    first, second = Slots(), Slots()
    job = first.start("run", message, lambda: fail(error), shared=True)
    assert job.finished.wait(PATIENCE) and message in str(job.error)
    again = second.start("run", message, lambda: answer("fine"), shared=True)
    assert again.finished.wait(PATIENCE) and again.result == "fine"


def test_shared_results_stay_within_their_budget():
    class Large:
        nbytes = pool.SHARED_BYTES * 2 // 5

        def steps(self):
            return answer(None)

    small = Pool(workers=0)
    for key in [*range(10), "last"]:  # one worker, so the last job runs after the others' clean-up
        job = small.share(Job(key, answer(0) if key == "last" else Large(), shared=True))
        small.watch(job, Slots())
        assert job.finished.wait(PATIENCE)
    assert [key for key in range(10) if small.find(key)] == [8, 9]


def test_when_memory_is_short_only_shared_results_that_nobody_holds_are_dropped():
    small = Pool(workers=0)
    jobs = [small.share(Job(key, answer(0), shared=True)) for key in ("left", "held", "last")]
    for job in jobs:
        small.watch(job, Slots())
        assert job.finished.wait(PATIENCE)
    del jobs[0]
    assert small.find("left") and small.drop_shared_results()
    assert small.find("left") is None and small.find("held") is jobs[0]


def test_a_job_that_waits_for_another_process_leaves_the_thread_to_others():
    awaited, turns = Future(), itertools.count()

    def wait():
        while not awaited.done():
            next(turns)
            yield Progress(0.0, "Waiting", awaited)
        return awaited.result()

    small, watcher = Pool(workers=1), Slots()
    job, began = Job(1, wait(), shared=False), time.monotonic()
    small.watch(job, watcher)
    assert not job.finished.wait(0.2)
    awaited.set_result(7)
    assert job.finished.wait(PATIENCE) and job.result == 7
    assert next(turns) <= 2 + (time.monotonic() - began) / NAP_SECONDS


def test_a_visitor_who_leaves_holds_nothing():
    class Text:
        pass

    visitor = Visitor()
    job = visitor.jobs.start("reading", 1, lambda: answer(Text()))
    assert job.finished.wait(PATIENCE)
    visitor.drawn["pinned"] = job.result
    text, freed = weakref.ref(job.result), threading.Event()
    weakref.finalize(job.result, freed.set)
    del job
    visitor.leave()
    gc.collect()
    assert freed.wait(PATIENCE) and text() is None


def test_a_pages_job_waits_while_the_visitor_is_elsewhere_and_a_stopped_one_stays_stopped():
    visitor = Slots()
    for slot in ("sweep", "lesson", "run"):
        visitor.start(slot, 1, lambda: endless(threading.Event()))
    visitor.stop("lesson")
    visitor.set_pages_aside()
    assert visitor.stopped("sweep") and not visitor.stopped("run")
    for slot in ("sweep", "lesson"):
        visitor.start(slot, 1, pytest.fail)
    assert not visitor.stopped("sweep") and visitor.stopped("lesson")
    visitor.drop(*visitor.names())


def test_work_waits_while_its_visitor_is_disconnected():
    small, away, here = Pool(workers=1), Slots(), Slots()
    away.present = False
    waiting, served = Job(1, answer(1), shared=False), Job(2, answer(2), shared=False)
    small.watch(waiting, away)
    small.watch(served, here)
    assert served.finished.wait(PATIENCE) and waiting.seconds == 0
    away.present = True
    small.wake()
    assert waiting.finished.wait(PATIENCE)


def test_abandoned_shared_work_is_not_kept():
    visitor = Slots()
    job = visitor.start("run", "abandoned", lambda: endless(threading.Event()), shared=True)
    visitor.drop("run")
    assert pool.POOL.find(job.key) is None
