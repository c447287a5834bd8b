import numpy as np
import pytest
from scipy.linalg import orthogonal_procrustes
from scipy.spatial.distance import pdist
from sklearn.decomposition import PCA
from sklearn.metrics.pairwise import cosine_similarity
from sklearn.preprocessing import normalize

from w2v_core.corpus import builtin
from w2v_core.corpus.corpus import Corpus
from w2v_core.corpus.typed_groups import TYPED, typed_ids
from w2v_core.cosines import group_cosines
from w2v_core.grouping import Grouping
from w2v_core.maps.frames import Frames
from w2v_core.measures.over_time import same_and_different
from w2v_core.settings import Settings
from w2v_core.steps import finish
from w2v_core.training import run as run_module
from w2v_core.training.run import Run
from w2v_ui.player.component import encode
from w2v_ui.player.details import Focus, heatmap
from w2v_ui.player.reel import STEPS_PER_UNIT, Reel
from w2v_ui.state.view import View
from w2v_ui.widgets.charts import PALETTE


def grammar_run(**settings):
    return Run(finish(builtin.load("grammar", Settings())), Settings(**settings))


def reel_of(run, before=None, **view):
    finish(run.steps())
    reel = Reel(run, View(turn=before.turn if before else "").replace(**view), before)
    reel.catch_up()
    return reel


def data_of(reel):
    return reel.data(reel.run.corpus.groupings)


def last_picture(reel):
    data = data_of(reel)
    return data["points"][-1] / STEPS_PER_UNIT @ np.array(data["turn"])


@pytest.fixture(scope="module")
def reel():
    return reel_of(grammar_run())


def test_each_frame_is_the_pca_of_its_snapshot(reel):
    for frame in (0, len(reel.frames) // 2, -1):
        rows = normalize(reel.run.snapshots[frame].centre.astype(float))
        fitted = PCA(2).fit(rows)
        distances = pdist(fitted.transform(rows))
        assert pdist(reel.frames.points[frame]) == pytest.approx(distances, abs=1e-3)
        assert reel.frames.explained[frame] == pytest.approx(
            fitted.explained_variance_ratio_.sum(), abs=1e-4
        )


def test_no_turn_would_bring_a_frame_closer_to_the_one_before(reel):
    for before, after in zip(reel.frames.points, reel.frames.points[1:], strict=False):
        assert orthogonal_procrustes(after, before)[0] == pytest.approx(np.eye(2), abs=1e-3)


def test_frames_made_during_training_equal_those_made_after_it(reel):
    run = grammar_run()
    frames = Frames(run)
    for _ in run.steps():
        frames.catch_up()
    frames.catch_up()
    assert frames.points == pytest.approx(reel.frames.points, abs=1e-4)


def test_a_slider_move_never_flips_the_map_and_its_link_gives_the_same_picture():
    before = reel_of(grammar_run(k=1))
    for k in range(2, 8):
        after = reel_of(grammar_run(k=k), before)
        turn, _ = orthogonal_procrustes(last_picture(after), last_picture(before))
        assert np.trace(turn) > 2 * np.cos(np.radians(15))  # a mirror's trace is 0
        assert last_picture(reel_of(after.run, turn=after.turn)) == pytest.approx(
            last_picture(after)
        )
        before = after


def test_the_map_is_collapsed_only_where_the_mean_cosine_is_nearly_one():
    for k, ends_collapsed in ((0, True), (5, False)):
        reel = reel_of(grammar_run(k=k))
        cosines = np.array([cosine_similarity(each.centre).mean() for each in reel.snapshots])
        assert reel.frames.spread == pytest.approx(np.sqrt(1 - cosines), abs=1e-3)
        assert data_of(reel)["collapsed"][[0, -1]].tolist() == [False, ends_collapsed]


def test_a_mangled_turn_is_no_turn(reel):
    for text in ("zz", "7f", "7f00007f00"):
        assert data_of(reel_of(reel.run, turn=text))["turn"] == [[1, 0], [0, 1]]


def test_the_change_is_since_the_last_finished_run():
    def same_topic(run):
        labels = run.corpus.groupings["topic"].labels
        pairs = (labels[:, None] == labels) & (labels >= 0) & ~np.eye(len(labels), dtype=bool)
        return cosine_similarity(run.latest.centre)[pairs].mean()

    narrow = reel_of(grammar_run(window=1))
    assert "change" not in data_of(narrow)["cosines"][0]
    abandoned = Reel(grammar_run(window=5), View(), narrow)
    abandoned.catch_up()
    data_of(abandoned)
    wide = reel_of(grammar_run(window=10), abandoned)
    topic, role = data_of(wide)["cosines"]
    assert (topic["name"], role["name"]) == ("topic", "role")
    assert topic["now"][0][-1] == pytest.approx(same_topic(wide.run), abs=1e-5)
    expected = same_topic(wide.run) - same_topic(narrow.run)
    assert topic["change"][0][-1] == pytest.approx(expected, abs=1e-5)


def test_the_heatmap_holds_true_cosines_with_topics_side_by_side(reel):
    table = heatmap(reel, reel.run.corpus.groupings)
    words = table["words"]
    expected = cosine_similarity(reel.run.snapshots[30].centre[words])
    assert table["cosines"][30] / 100 == pytest.approx(expected, abs=0.006)
    topics = reel.run.corpus.groupings["topic"].labels[words].tolist()
    assert topics == sorted(topics) and set(topics) == {0, 1, 2, 3}


@pytest.mark.parametrize("budget", [run_module.SNAPSHOT_BUDGET, 1])
def test_neighbours_come_from_the_whole_vocabulary(monkeypatch, budget):
    monkeypatch.setattr(run_module, "SNAPSHOT_BUDGET", budget)
    words = np.random.default_rng(0).integers(600, size=(1500, 8))
    corpus = Corpus.from_sentences("noise", [[f"w{word}" for word in row] for row in words])
    reel = reel_of(Run(corpus, Settings(epochs=2, dim=8)))
    off_the_map = int(np.setdiff1d(np.arange(600), corpus.map_words)[0])
    focus = Focus(reel, corpus.words[off_the_map]).data()
    names = [*reel.words, *focus["guests"]]
    expected = np.argsort(-cosine_similarity(reel.run.latest.centre)[off_the_map])[1:7]
    assert [names[i] for i in focus["neighbours"][-1]] == [corpus.words[i] for i in expected]
    assert focus["whole"][0] == (budget > 1)
    encode(focus)


def test_curves_equal_the_cosines_of_each_snapshot(reel):
    labels = reel.run.corpus.groupings["role"].labels
    expected = [group_cosines(snapshot.context, labels) for snapshot in reel.snapshots]
    curves = same_and_different(reel.snapshots, labels, "context")
    assert curves == pytest.approx(np.array(expected), abs=1e-5)
    for too_few in (np.zeros_like(labels), np.full_like(labels, -1)):
        assert np.isnan(same_and_different(reel.snapshots, too_few, "centre")).all()


def test_an_unknown_word_gets_near_spellings(reel):
    assert "wolf" in Focus(reel, "wolff").data()["problem"]


@pytest.fixture(scope="module")
def text_run():
    rows = np.random.default_rng(0).integers(300, size=(400, 8))
    corpus = Corpus.from_sentences("text", [[f"w{n}" for n in row] for row in rows])
    return finish(Run(corpus, Settings(epochs=3)).steps())


@pytest.mark.parametrize("keeps_whole", [True, False])
def test_typed_words_join_the_map(text_run, monkeypatch, keeps_whole):
    corpus = text_run.corpus
    if not keeps_whole:
        *earlier, last = text_run.snapshots
        trimmed = [snapshot.only(corpus.map_words) for snapshot in earlier]
        monkeypatch.setattr(text_run, "snapshots", [*trimmed, last])
    off = np.setdiff1d(np.arange(len(corpus.words)), corpus.map_words)[:3]
    words = [corpus.words[i] for i in (*off, corpus.map_words[0])]
    groupings = {TYPED: Grouping.from_lists(corpus.words, {"a": words[:2], "b": words[2:]})}
    reel = Reel(text_run, View(), added=typed_ids(groupings))
    reel.catch_up()
    data = reel.data(groupings)
    coloured = dict(zip(data["words"], data["colours"]["labels"], strict=True))
    assert [coloured[word] for word in words] == [0, 0, 1, 1]
    assert np.array_equal(reel.frames.rows(-1), text_run.latest.centre[reel.frames.ids])
    assert set(data["words"][:4]) == set(words) and len(data["words"]) == len(corpus.map_words) + 3
    assert {data["words"][i] for i in heatmap(reel, groupings)["words"]} == set(words)


def test_more_labels_than_colours_still_colour_the_map(text_run):
    count, colours = len(PALETTE) + 1, len(PALETTE)
    labels = Grouping(tuple(map(str, range(count))), np.arange(len(text_run.corpus.words)) % count)
    reel = reel_of(text_run)
    shown = reel.data({"label": labels})["colours"]
    assert shown["names"] == [*labels.names[: colours - 1], "2 others"]
    assert shown["labels"].tolist() == labels.labels[reel.frames.ids].clip(max=colours - 1).tolist()
