import csv
import gc
import io
import itertools

import numpy as np
import pytest

from w2v_core.corpus.builtin.synthetic import grammar
from w2v_core.errors import InputError
from w2v_core.experiments import sweep_report as report
from w2v_core.experiments.sweep import Sweep
from w2v_core.experiments.sweep_plan import Plan, SwitchedOff, sweepable
from w2v_core.experiments.sweep_report import Quantity
from w2v_core.measures.quality import measure
from w2v_core.reading.files import read_files
from w2v_core.settings import Settings
from w2v_core.sources import load_corpus
from w2v_core.steps import finish
from w2v_core.training.run import Run
from w2v_ui.cli import main

TOPIC_GAP = Quantity("gap", "topic")


def prepare(plan, source="grammar", **settings):
    settings = Settings(**settings)
    return Sweep(source, finish(load_corpus(source, settings)), settings, plan)


def swept(plan, source="grammar", **settings):
    return finish(prepare(plan, source, **settings).steps())


def rows(text):
    return list(csv.DictReader(io.StringIO(text)))


def untimed(text):
    return [row | {"seconds": ""} for row in rows(text)]


@pytest.fixture(scope="module")
def text():
    corpus = grammar(Settings(sentences=300))
    return "\n".join(corpus.sentence_text(i).capitalize() + "." for i in range(300)).encode()


@pytest.fixture
def upload(text):
    return finish(read_files([("story.txt", text)]))


def test_the_window_trades_roles_for_topics():
    sweep = swept(Plan("window", (1, 10)))
    assert "A real effect: the topic gap rises" in report.effect_sentence(sweep, TOPIC_GAP)
    assert "the role gap falls" in report.effect_sentence(sweep, Quantity("gap", "role"))


def test_a_setting_with_no_effect_is_called_noise():
    sweep = swept(Plan.parse("seed"), "topics")
    assert report.effect_sentence(sweep, TOPIC_GAP).startswith("Within the noise")


def test_a_real_but_tiny_effect_is_called_too_small_to_matter():
    sweep = swept(Plan("learning_rate", (0.01, 0.0102)))
    assert report.effect_sentence(sweep, TOPIC_GAP).startswith("Real, but too small to matter")


def test_a_row_of_the_csv_is_enough_to_repeat_its_run():
    results = rows(report.to_csv(swept(Plan("k", (2, 5), seeds=2))))
    assert [(row["k"], row["seed"], row["corpus_seed"]) for row in results] == [
        ("2", "1", "1"), ("2", "2", "2"), ("5", "1", "1"), ("5", "2", "2"),
    ]  # fmt: skip
    row, knobs = results[1], Settings.knobs()
    settings = Settings(**{name: knobs[name].parse(name, row[name]) for name in knobs.keys() & row})
    again = measure(finish(Run(grammar(settings), settings).steps()))
    assert float(row["gap_topic"]) == pytest.approx(again.groups["topic"].gap, rel=1e-5)
    assert float(row["way_to_floor"]) == pytest.approx(again.way_to_floor, rel=1e-5)


def test_results_can_be_read_at_every_step_and_progress_only_grows():
    sweep = prepare(Plan("k", (1, 2, 5), seeds=3), "topics")
    seen, fractions = set(), []
    for progress in sweep.steps():
        seen.add(len(sweep.points))
        fractions.append(progress.fraction)
        assert len(rows(report.to_csv(sweep))) == len(sweep.points)
        early = len(sweep.points) < 8
        assert report.effect_sentence(sweep, TOPIC_GAP).startswith("No verdict") == early
    assert seen == set(range(9)) and fractions == sorted(fractions) and sweep.done


def test_a_run_that_diverges_is_one_point_and_not_the_end():
    sweep = swept(Plan("learning_rate", (0.001, 0.025, 10.0), seeds=3), k=25)
    assert [bool(point.problem) for point in sweep.points] == [False, False, True] * 3
    assert report.problems(sweep)[0].startswith("learning_rate = 10 failed in 3 of 3 runs.")
    assert "at learning_rate = 0.025" in report.effect_sentence(sweep, TOPIC_GAP)
    last = rows(report.to_csv(sweep))[-1]
    assert last["problem"] and last["gap_topic"] == ""


def test_a_value_that_leaves_no_text_is_one_point_too(upload):
    sweep = swept(Plan("min_count", (1, 30, 1000), seeds=2), upload, epochs=5)
    assert [bool(point.problem) for point in sweep.points] == [False] * 4 + [True] * 2
    assert len(sweep.maps[30].words) < len(sweep.maps[1].words)


def test_automatic_settings_are_held_still(upload):
    sweep = swept(Plan("stop_words", ("", "the a will very"), seeds=1), upload)
    assert len({point.settings.replace(stop_words="") for point in sweep.points}) == 1


def test_settings_that_had_to_move_too_are_owned_up_to():
    sweep = swept(Plan("engine", ("fast", "torch"), seeds=1), sentences=50, epochs=1)
    assert "learning_rate" in report.caveats(sweep, TOPIC_GAP)[0]


def test_without_a_floor_the_loss_is_not_called_comparable():
    sweep = swept(Plan("architecture", ("skipgram", "cbow"), seeds=1), "topics")
    loss = report.loss_quantity(sweep)
    assert loss.kind == "loss_removed" and report.NO_FLOOR in report.caveats(sweep, loss)


def test_text_without_labels_is_scored_by_clusters_from_a_run_outside_the_sweep(upload):
    sweep = swept(Plan("k", (0, 5), seeds=3), upload, subsample=0)
    gap = Quantity("gap", "clusters")
    assert "the cluster gap rises" in report.effect_sentence(sweep, gap)
    assert report.CLUSTERS_FLATTER in report.caveats(sweep, gap)
    assert sweep.settings.seed not in {point.settings.seed for point in sweep.points}


def test_no_turn_of_a_map_lies_closer_to_the_map_before():
    for before, after in itertools.pairwise(swept(Plan("k", (2, 5, 10), seeds=1)).maps.values()):
        assert before.words == after.words
        fixed, moving = (drawn.points @ [1, 1j] for drawn in (before, after))
        turns = np.exp(1j * np.linspace(0, 2 * np.pi, 90))[:, None]
        others = np.concatenate([turns * moving, turns * moving.conj()])
        assert np.linalg.norm(moving - fixed) <= np.linalg.norm(others - fixed, axis=1).min() + 1e-9


def test_a_sweep_keeps_no_runs():
    def runs_alive():
        gc.collect()
        return sum(type(thing) is Run for thing in gc.get_objects())

    before = runs_alive()
    sweep = swept(Plan("k", (1, 5), seeds=2), "topics")
    assert sweep.done and runs_alive() <= before


@pytest.mark.parametrize("setting", Settings.knobs())
def test_every_setting_has_values_to_sweep(setting):
    assert setting in sweepable("grammar") + sweepable("speeches")
    assert 2 <= len(Plan.parse(setting).values) <= 6


@pytest.mark.parametrize(
    ("setting", "values", "seeds", "message"),
    [
        ("windw", "", 5, "no setting called"),
        ("k", "1, 99", 5, "from 0 to 25"),
        ("k", "1, two", 5, "whole number"),
        ("k", "5, 5", 5, "2 to 12 different values"),
        ("exponent", "0, nan", 5, "a number from"),
        ("window", "auto, 2", 5, "not auto"),
        ("k", "1, 2", 0, "seeds must be"),
        ("min_count", "1, 2", 5, "does nothing to this corpus"),
    ],
)
def test_a_bad_plan_is_refused_with_its_cause(setting, values, seeds, message):
    with pytest.raises(InputError, match=message):
        prepare(Plan.parse(setting, values, seeds))


def test_a_stop_list_is_never_a_formula_in_a_spreadsheet(upload):
    sweep = swept(Plan("stop_words", ("=1+1", "the"), seeds=1), upload, epochs=1, exponent=-0.5)
    first = rows(report.to_csv(sweep))[0]
    assert (first["stop_words"], first["exponent"]) == ("'=1+1", "-0.5")


def test_the_command_gives_the_same_as_the_library(capsys, tmp_path, text, upload):
    (tmp_path / "story.txt").write_bytes(text)
    flags = ["--setting", "exponent", "--values=-0.5,1", "--seeds", "3", "--epochs", "5"]
    assert main(["sweep", str(tmp_path / "story.txt"), *flags]) == 0
    printed, sweep = capsys.readouterr(), swept(Plan("exponent", (-0.5, 1), 3), upload, epochs=5)
    assert untimed(printed.out) == untimed(report.to_csv(sweep))
    assert report.effect_sentence(sweep, Quantity("gap", "clusters")) in printed.err


def test_the_command_fails_if_every_run_does(capsys):
    flags = ["--setting", "k", "--values", "20,25", "--seeds", "1", "--learning-rate", "10"]
    assert main(["sweep", "grammar", *flags]) == 2
    assert "Every run failed" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("setting", "off", "remedy"),
    [
        ("sense_mix", {}, "ambiguous to true"),
        ("exponent", {"k": 0}, "k to 5"),
        ("k", {"objective": "softmax"}, "objective to negative"),
        ("exponent", {"objective": "hierarchical"}, "objective to negative"),
        ("workers", {"engine": "torch"}, "engine to fast"),
    ],
)
def test_a_setting_that_is_switched_off_is_refused_with_its_switch(setting, off, remedy):
    with pytest.raises(SwitchedOff, match=f"Set {remedy} first") as refusal:
        prepare(Plan.parse(setting), **off)
    assert prepare(Plan.parse(setting), **off | refusal.value.switch).plan.setting == setting


def test_a_sweep_reads_the_minus_sign_that_its_report_prints():
    assert Plan.parse("exponent", "−0.5, 0, 1").values == (-0.5, 0, 1)


def test_a_sweep_has_no_verdict_on_rare_words_where_there_are_none():
    sweep = swept(Plan("k", (1, 5), seeds=3), "topics")
    assert "equally common" in report.effect_sentence(sweep, Quantity("rare_gap", "topic"))
