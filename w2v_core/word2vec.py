"""All of word2vec in plain numpy: skip-gram with negative sampling (Mikolov et al. 2013).

Each word has two vectors: v for when it is the centre of a window, and u for when it is in one.
Training raises u·v for words that meet in the text, and lowers it for words drawn at random.
So words that keep the same company end up with the same v, even if they never meet.

>>> text = ["my dog eats meat", "my cat eats meat", "red cars go fast", "red vans go fast"] * 30
>>> words, vectors = train([line.split() for line in text], dim=8, window=2, subsample=1)
>>> nearest("dog", words, vectors)[0], nearest("cars", words, vectors)[0]
('cat', 'vans')

This file is for reading. The engines in training/ do the same far quicker, and are tested on it.
"""

from collections import Counter
from collections.abc import Iterator

import numpy as np
from numpy import ndarray


def train(
    sentences: list[list[str]],
    dim: int = 32,  # numbers in each vector
    window: int = 5,  # the most words on each side that count as context
    k: int = 5,  # negatives for each true pair
    epochs: int = 5,
    learning_rate: float = 0.05,
    subsample: float = 1e-3,  # words with more than about this share of the text are thinned out
    exponent: float = 0.75,
    seed: int = 0,
) -> tuple[list[str], ndarray]:
    """The words, commonest first, and a row of numbers for each."""
    random = np.random.default_rng(seed)

    # Number the words.
    counts = Counter(word for sentence in sentences for word in sentence)
    words = [word for word, _ in counts.most_common()]
    ids = {word: i for i, word in enumerate(words)}
    text = [np.array([ids[word] for word in sentence], int) for sentence in sentences]
    shares = np.array([counts[word] for word in words]) / counts.total()

    # "The" says little about its neighbours, so a common word is kept only some of the time.
    keep = np.sqrt(subsample / shares) + subsample / shares
    # Negatives follow the counts, flattened so that rare words are drawn a little more often.
    noise = shares**exponent / np.sum(shares**exponent)
    # Both tables start small and random, and know nothing.
    v, u = (random.random((2, len(words), dim)) - 0.5) / dim

    # Read the sentences in a new order each epoch, with ever smaller steps.
    order = np.concatenate([random.permutation(len(text)) for _ in range(epochs)])
    for done, sentence in enumerate(text[i] for i in order):
        rate = learning_rate * (1 - done / len(order))
        kept = sentence[random.random(len(sentence)) < keep[sentence]]
        for centre, context in pairs(kept, window, random):
            negatives = random.choice(len(words), k, p=noise)
            step(v, u, centre, context, negatives, rate)

    return words, v  # u was only scaffolding


def pairs(sentence: ndarray, window: int, random: np.random.Generator) -> Iterator[tuple[int, int]]:
    """Each word with each word near it. The radius varies, so the nearest are paired most often."""
    for i, centre in enumerate(sentence):
        radius = random.integers(1, window + 1)
        for context in [*sentence[max(i - radius, 0) : i], *sentence[i + 1 : i + 1 + radius]]:
            yield centre, context


def step(
    v: ndarray, u: ndarray, centre: int, context: int, negatives: ndarray, rate: float
) -> float:
    """Learn from one pair, by one step of gradient descent. Return the loss before the step:

    loss = −log σ(u_context·v_centre) − Σ log σ(−u_negative·v_centre)
    """
    others = [context, *negatives]
    truth = np.array([1] + [0] * len(negatives))  # did it come from the text?
    guess = sigmoid(u[others] @ v[centre])  # (1 + k,): the model's chance that it did
    error = guess - truth  # (1 + k,): the slope of the loss in each dot product

    v_gradient = error @ u[others]  # (dim,)
    u_gradient = np.outer(error, v[centre])  # (1 + k, dim)
    v[centre] -= rate * v_gradient
    np.subtract.at(u, others, rate * u_gradient)  # like -=, but a word drawn twice moves twice

    return -np.log(np.where(truth, guess, 1 - guess)).sum()


def sigmoid(x: ndarray) -> ndarray:
    """σ squeezes any number into a chance between 0 and 1."""
    return 1 / (1 + np.exp(-x))


def nearest(word: str, words: list[str], vectors: ndarray) -> list[str]:
    """The other words, most alike first: by the cosine of the angle between their vectors."""
    directions = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    cosines = directions @ directions[words.index(word)]
    return [words[i] for i in np.argsort(-cosines) if words[i] != word]
