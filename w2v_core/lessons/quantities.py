"""The numbers that a lesson can show, quote and make claims about. Each is measured on one run."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from w2v_core.arrays import Floats, Ints
from w2v_core.context import Placed, senses
from w2v_core.corpus.builtin import analogies
from w2v_core.cosines import GroupCosines, group_cosines, lowest, unit
from w2v_core.errors import InputError
from w2v_core.lessons import side_measures, word_measures
from w2v_core.maps.projection import pca
from w2v_core.measures.quality import neighbours_to_ask, score_groups
from w2v_core.steps import finish
from w2v_core.theory import convergence
from w2v_core.theory.optimum import find_optimum, loss_floor
from w2v_core.training.run import Run
from w2v_core.training.sampling import noise_distribution
from w2v_core.training.start import first_snapshot
from w2v_core.vectors import Vectors

DECIMAL, SHARE, COUNT = "z.2f", ".0%", ",.3g"
RUN, VECTORS, LISTS, USES, SIDES = "run", "vectors", "lists", "uses", "sides"


class Quantity(NamedTuple):
    label: str  # with a {} for each word that it takes
    style: str
    measure: Callable[..., float]  # takes what it needs, then those words
    needs: str = RUN  # or its vectors, those and four lists, the placed uses, or a comparison


def _labels(run: Run, grouping: str) -> Ints:
    if grouping not in run.corpus.groupings:
        raise InputError(f"The corpus {run.corpus.name} has no {grouping}s to measure.")
    return run.corpus.groupings[grouping].labels


def _cosines(run: Run, grouping: str) -> GroupCosines:
    cosines = group_cosines(run.latest.centre, _labels(run, grouping))
    if cosines is None:
        raise InputError(f"Too few words have a {grouping}. Use more sentences.")
    return cosines


def _purity(run: Run) -> float:
    purity = score_groups(run.latest.centre, _labels(run, "topic"), run.corpus.counts).purity
    if purity is None:
        raise InputError("Too few words have a topic. Use more sentences.")
    return purity


def _floor(run: Run) -> float:
    floor = loss_floor(run.corpus, run.settings)
    if floor is None:
        raise InputError("Only skip-gram, with no mistake and on a small corpus, has a floor.")
    return floor


def _of_a_predictor(measure: Callable[..., float]) -> Callable[..., float]:
    def checked(run: Run, *words: str) -> float:
        if not run.model.predicts:
            raise InputError(f"{run.model.title} predicts nothing, so it has no such number.")
        return measure(run, *words)

    return checked


@_of_a_predictor
def _score_match(run: Run) -> float:
    if run.settings.k == 0:
        raise InputError("With k = 0 no score is best. Use k of 1 or more.")
    optimum = finish(find_optimum(run.corpus, run.settings))
    cells = convergence.frequent_pairs(optimum)
    learned = convergence.learned_scores(run.latest, optimum, cells)
    return convergence.fit(optimum.scores[cells], learned).correlation


@_of_a_predictor
def _self_belief(run: Run) -> float:
    """The mean σ(u_w · v_w): how sure the model is that a word stands beside itself."""
    scores = np.vecdot(run.latest.centre, run.latest.context)
    return float(np.mean(0.5 + 0.5 * np.tanh(scores / 2)))


@_of_a_predictor
def _noise_share(run: Run, word: str) -> float:
    return noise_distribution(run.corpus.counts, run.settings.exponent)[run.vectors.find(word)]


def _text_share(run: Run, word: str) -> float:
    return run.corpus.counts[run.vectors.find(word)] / len(run.corpus.tokens)


def _rank_before(run: Run, word: str, other: str) -> float:
    untrained = run.model.vectors(run.corpus, first_snapshot(run.corpus, run.settings))
    return word_measures.rank(untrained, word, other)


def _analogies_solved(run: Run, minus: float) -> float:
    """The share solved by b − minus · a + c. The three words are never allowed as the answer."""
    vectors, solved = run.vectors, []
    for section in analogies.questions().values():
        for *given, answer in section:
            ids = [vectors.find(word) for word in given]
            a, b, c = vectors.directions[ids]
            solved.append(vectors.closest(b - minus * a + c, 1, without=ids)[0].word == answer)
    return float(np.mean(solved))


def _map(run: Run) -> tuple[Floats, Floats]:
    return pca(unit(run.latest.centre))


def _map_purity(run: Run) -> float:
    """Like `purity`, but by distance on the map: what a reader sees."""
    labels = _labels(run, "topic")
    points, labels = _map(run)[0][labels >= 0], labels[labels >= 0]
    distances = np.linalg.norm(points[:, None] - points, axis=2)
    np.fill_diagonal(distances, np.inf)
    return float(np.mean(labels[lowest(distances, neighbours_to_ask(labels))] == labels[:, None]))


def _distance_ratio(run: Run, rows: Floats) -> float:
    """How many times further apart the two furthest topics are than the two nearest."""
    labels = _labels(run, "topic")
    middles = np.array([rows[labels == n].mean(axis=0) for n in np.unique(labels[labels >= 0])])
    distances = np.linalg.norm(middles[:, None] - middles, axis=2)[np.triu_indices(len(middles), 1)]
    return distances.max() / distances.min()


@_of_a_predictor
def _context_rows(run: Run) -> float:
    return run.model.rows_touched(run.corpus.counts, run.settings.k) - 1


def _senses(placed: Placed, layer: str) -> GroupCosines:
    layers = {str(n): vectors for n, vectors in enumerate(placed.vectors)}
    if layer not in layers:
        raise InputError(f"The transformer's layers are 0 to {len(layers) - 1}, not {layer!r}.")
    cosines = group_cosines(layers[layer], np.asarray(senses.given_senses(placed.uses)))
    assert cosines is not None  # reading the lesson made sure of enough sentences
    return cosines


# fmt: off
QUANTITIES = {
    "same": Quantity("Same-topic cosine", DECIMAL, lambda run: _cosines(run, "topic").same),
    "different": Quantity(
        "Different-topic cosine", DECIMAL, lambda run: _cosines(run, "topic").different),
    "topic_gap": Quantity("Topic gap", DECIMAL, lambda run: _cosines(run, "topic").shown_gap),
    "role_gap": Quantity("Role gap", DECIMAL, lambda run: _cosines(run, "role").shown_gap),
    "purity": Quantity("Neighbours in the right topic", SHARE, _purity),
    "map_purity": Quantity("Neighbours in the right topic, on the map", SHARE, _map_purity),
    "loss": Quantity("Final loss", DECIMAL, lambda run: run.latest.loss),
    "untrained_loss": Quantity("Untrained loss", DECIMAL, lambda run: run.untrained_loss),
    "floor": Quantity("Lowest possible loss", DECIMAL, _floor),
    "score_match": Quantity("Correlation with the best scores", DECIMAL, _score_match),
    "self_belief": Quantity("Belief that a word is beside itself", SHARE, _self_belief),
    "kept": Quantity("Text kept", SHARE, lambda run: run.kept_share),
    "context_rows": Quantity("Context rows updated per pair", COUNT, _context_rows),
    "analogies": Quantity("Solved by a − b + c", SHARE, lambda run: _analogies_solved(run, 1)),
    "additions": Quantity("Solved by a + c", SHARE, lambda run: _analogies_solved(run, 0)),
    "map_variance": Quantity("Variance on the map", SHARE, lambda run: _map(run)[1].sum()),
    "map_ratio": Quantity(
        "Furthest ÷ nearest topics, on the map", ".1f",
        lambda run: _distance_ratio(run, _map(run)[0])),
    "true_ratio": Quantity(
        "Furthest ÷ nearest topics, really", ".1f",
        lambda run: _distance_ratio(run, unit(run.latest.centre))),
    "uses": Quantity("Uses of “{}”", ",.0f", word_measures.uses, VECTORS),
    "text_share": Quantity("“{}” in the text", ".1%", _text_share),
    "noise_share": Quantity("“{}” among the negatives", ".1%", _noise_share),
    "cosine": Quantity("Cosine of “{}” and “{}”", DECIMAL, Vectors.cosine, VECTORS),
    "angle": Quantity(
        "Degrees between “{} − {}” and “{} − {}”", ".0f", word_measures.angle, VECTORS),
    "rank": Quantity(
        "Among the words nearest “{}”, the place of “{}”", ",.0f", word_measures.rank, VECTORS),
    "rank_before": Quantity(
        "Before training, among the words nearest “{}”, the place of “{}”", ",.0f", _rank_before),
    "answer_rank": Quantity(
        "Among the answers to {} − {} + {}, the place of “{}”", ",.0f",
        word_measures.answer_rank, VECTORS),
    "open_rank": Quantity(
        "Among all the words nearest {} − {} + {}, the place of “{}”", ",.0f",
        word_measures.open_rank, VECTORS),
    "plurals": Quantity(
        "Words with their -s form among their ten nearest", SHARE, word_measures.plurals, VECTORS),
    "effect_size": Quantity(
        "Effect size", DECIMAL,
        lambda *given: word_measures.association(*given).effect_size, LISTS),
    "p_value": Quantity(
        "Permutation p", ".2g", lambda *given: word_measures.association(*given).p, LISTS),
    "same_sense": Quantity(
        "Cosine within a sense, at layer {}", DECIMAL, lambda *given: _senses(*given).same, USES),
    "other_sense": Quantity(
        "Cosine between senses, at layer {}", DECIMAL,
        lambda *given: _senses(*given).different, USES),
    "differing": Quantity(
        "Words used differently", ",.0f", lambda found: len(found.compared.real.differing), SIDES),
    "differing_at_random": Quantity(
        "Words used differently, on a random split", ",.0f",
        lambda found: len(found.control.differing), SIDES),
    "tested_at_random": Quantity(
        "Words tested, on a random split", ",.0f", lambda found: len(found.control.words), SIDES),
    "passing_alone": Quantity(
        "Words that pass one by one, on a random split", ",.0f",
        side_measures.passing_alone, SIDES),
    "change_p": Quantity("p for the change in “{}”", ".2g", side_measures.change_p, SIDES),
    "times_as_common": Quantity(
        "How many times as common “{}” became", ",.1f", side_measures.times_as_common, SIDES),
    "came_closer": Quantity(
        "How much closer “{}” came to “{}”", DECIMAL, side_measures.came_closer, SIDES),
}
# fmt: on
