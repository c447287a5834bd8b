import gzip
import io

import numpy as np
import pytest

from w2v_core import machine, memory
from w2v_core.corpus.corpus import Corpus
from w2v_core.corpus.prepare.cost import estimate_bytes
from w2v_core.errors import Busy
from w2v_core.formats import read_vectors
from w2v_core.memory import BUDGET, reserved
from w2v_core.reading.files import read_files
from w2v_core.settings import Settings
from w2v_core.sources import load_corpus
from w2v_core.steps import Progress, finish
from w2v_core.training.run import Run

MB = 10**6
WORDS = [f"w{n}" for n in range(20_000)]
WIDE = Corpus.from_sentences("wide", [WORDS[n : n + 10] for n in range(0, len(WORDS), 10)])


@pytest.fixture(autouse=True)
def used(monkeypatch):
    """A server with a limit of 1,000 MB, which uses as many MB as this list adds up to."""
    parts = [100]
    monkeypatch.setattr(memory, "resident_bytes", lambda: sum(parts) * MB)
    for name, value in vars(memory.Budget(1000 * MB)).items():
        monkeypatch.setattr(BUDGET, name, value)
    return parts


def work(megabytes):
    def steps():
        yield Progress(0.5, "Working")
        return "done"

    return reserved(megabytes * MB, "This work", "Lower it.", steps())


@pytest.mark.parametrize("end", [finish, lambda steps: steps.close()])
def test_large_work_is_refused_while_another_has_been_promised_the_memory(end):
    first = work(500)
    next(first)
    with pytest.raises(Busy, match=r"needs about 400 MB .* has 300 MB free\. Lower it\."):
        finish(work(400))
    end(first)
    assert finish(work(400)) == "done"


def test_large_work_leaves_room_for_small_work_which_waits_its_turn():
    running = [work(800), work(50), work(40)]
    assert [next(steps).label for steps in running] == ["Working"] * 3
    waiting = work(40)
    assert next(waiting).waiting_for and next(waiting).waiting_for
    finish(running[1])
    assert finish(waiting) == "done"


def test_a_part_of_some_work_uses_the_promise_of_the_whole():
    assert finish(reserved(750 * MB, "The whole", "", work(700))) == "done"


def test_a_full_server_refuses_small_work_but_still_trains_a_made_up_corpus(used):
    used.append(2000)
    with pytest.raises(Busy):
        finish(work(40))
    assert finish(Run(finish(load_corpus("grammar", Settings())), Settings()).steps()).done


def test_what_can_be_spared_is_freed_in_order_and_only_if_that_can_help(used):
    def frees(megabytes):
        return lambda: megabytes in used and not used.remove(megabytes)

    BUDGET.free()
    used += [300, 200, 150]
    BUDGET.reclaimers += [frees(200), frees(300), frees(150)]
    with pytest.raises(Busy):
        finish(work(850))
    assert used == [100, 300, 200, 150]
    assert finish(work(600)) == "done" and used == [100, 150]


def test_a_run_reserves_before_it_makes_its_tables_and_until_it_is_dropped(used):
    settings = Settings(dim=300, epochs=1, subsample=0)
    used.append(650)
    first = Run(WIDE, settings)
    with pytest.raises(Busy, match="Lower the dimension from 300, or raise the minimum count"):
        Run(WIDE, settings)
    del first
    Run(WIDE, settings)


def test_on_a_filling_server_a_run_keeps_fewer_snapshots_and_ends_the_same(used):
    settings = Settings(dim=64, epochs=20, subsample=0)
    crowded = finish(Run(WIDE, settings).steps())
    BUDGET.limit = None
    alone = finish(Run(WIDE, settings).steps())
    earlier = [run.nbytes - run.latest.nbytes for run in (crowded, alone)]
    assert earlier[0] < 0.3 * earlier[1] and crowded.latest.loss == alone.latest.loss
    assert np.array_equal(crowded.latest.centre, alone.latest.centre)


def test_a_text_that_cannot_be_prepared_is_refused_by_name(used):
    reading = finish(read_files([("long.txt", b"Dogs bark at night.\n" * 400_000)]))
    used.append(880)
    with pytest.raises(Busy, match=r"Preparing long\.txt needs"):
        finish(load_corpus(reading, Settings()))


@pytest.mark.parametrize(
    ("groups", "file", "content", "megabytes"),
    [
        ("0::/", "memory.max", "1000000000", 800),
        ("0::/", "memory.max", "max", 1500),
        ("0::/class/w2v.service", "class/memory.max", "500000000", 400),
        ("4:memory:/docker/a1", "memory/memory.limit_in_bytes", "1000000000", 800),
        ("4:memory:/", "memory/memory.limit_in_bytes", "9223372036854771712", 1500),
    ],
)
def test_a_containers_limit_is_respected(tmp_path, monkeypatch, groups, file, content, megabytes):
    monkeypatch.setenv(machine.LIMIT_VARIABLE, "1500")
    for name, text in {"proc/self/cgroup": groups, f"sys/fs/cgroup/{file}": content}.items():
        (tmp_path / name).parent.mkdir(parents=True)
        (tmp_path / name).write_text(text + "\n")
    assert machine.server_limit(tmp_path) == megabytes * MB


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_files_that_cannot_all_be_read_are_all_refused(used, pack):
    used.append(790)
    files = [("short.txt", b"Owls hoot."), ("long.txt", pack(b"Dogs bark.\n" * 6_000_000))]
    with pytest.raises(Busy, match="Use a shorter text"):
        finish(read_files(files))


@pytest.mark.parametrize("header", [b"", b"30000 300\n"])
def test_vectors_are_refused_for_their_unpacked_size_with_their_unit_vectors(used, header):
    rows = b"".join(b"w%d%s\n" % (n, b" 1" * 300) for n in range(30_000))  # 36 MB as floats
    used.append(870)
    with pytest.raises(Busy, match=r"ones\.gz is large: it needs"):
        finish(read_vectors(io.BytesIO(gzip.compress(header + rows, 1)), "ones.gz"))


def test_a_short_table_of_numbered_rows_is_not_taken_for_a_huge_vocabulary():
    rows = "\n".join(f"The dog sleeps in room {n}" for n in range(30_000))
    reading = finish(read_files([("rooms.csv", f"text\n{rows}".encode())]))
    assert estimate_bytes(reading) < 30 * MB
