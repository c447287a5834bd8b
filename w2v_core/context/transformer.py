"""DistilBERT (Sanh and others, 2019) in plain numpy: a table of vectors, then six layers.

The table is like word2vec's, with one row for each word or piece of a word. Each layer lets every
token add something of the other tokens in its sentence to its own vector.
"""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np
from scipy.special import ndtr, softmax

from w2v_core.arrays import Floats

LAYERS, HEADS, DIM = 6, 12, 768
EPSILON = 1e-12


class Transformer:
    def __init__(self, weights: Mapping[str, Floats]) -> None:
        self.weights = weights
        self.table = weights["embeddings.word_embeddings.weight"]

    def read(self, sentences: Sequence[Sequence[int]]) -> Iterator[Floats]:
        """The vector of every token: first as the table has it, and then after each layer.

        The sentences lie end to end, one row a token, and only attention has to tell them apart.
        """
        lengths = [len(sentence) for sentence in sentences]
        x = self.table[np.concatenate(sentences)]
        yield x
        # Without a vector for each position, the order of the words would be lost.
        positions = np.concatenate([np.arange(length) for length in lengths])
        x = x + self.weights["embeddings.position_embeddings.weight"][positions]
        x = self.normalise(x, "embeddings.LayerNorm")
        for n in range(LAYERS):
            layer = f"transformer.layer.{n}"
            x = self.normalise(x + self.attend(x, lengths, layer), f"{layer}.sa_layer_norm")
            x = self.normalise(x + self.feed_forward(x, layer), f"{layer}.output_layer_norm")
            yield x

    def attend(self, x: Floats, lengths: Sequence[int], layer: str) -> Floats:
        """Each token takes a weighted mean over its sentence, once for each of the heads.

        The weights come from dot products of two vectors for each token, as word2vec's scores do.
        """
        queries, keys, values = (
            self.linear(x, f"{layer}.attention.{part}_lin").reshape(len(x), HEADS, -1)
            for part in "qkv"
        )
        means = []
        for end, length in zip(np.cumsum(lengths), lengths, strict=True):
            q, k, v = (rows[end - length : end].swapaxes(0, 1) for rows in (queries, keys, values))
            weights = softmax(q @ k.mT / (DIM / HEADS) ** 0.5, axis=-1)  # head, token, other token
            means.append((weights @ v).swapaxes(0, 1).reshape(length, DIM))
        return self.linear(np.concatenate(means), f"{layer}.attention.out_lin")

    def feed_forward(self, x: Floats, layer: str) -> Floats:
        """A small neural net that works on each token alone."""
        hidden = self.linear(x, f"{layer}.ffn.lin1")
        hidden *= ndtr(hidden)  # GELU, a smooth max(0, x)
        return self.linear(hidden, f"{layer}.ffn.lin2")

    def linear(self, x: Floats, name: str) -> Floats:
        return x @ self.weights[f"{name}.weight"].T + self.weights[f"{name}.bias"]

    def normalise(self, x: Floats, name: str) -> Floats:
        x = (x - x.mean(axis=1, keepdims=True)) / np.sqrt(x.var(axis=1, keepdims=True) + EPSILON)
        return x * self.weights[f"{name}.weight"] + self.weights[f"{name}.bias"]
