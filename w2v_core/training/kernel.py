"""The fast engine's inner loops."""

import numpy as np
from numba import njit

from w2v_core.training.draws import compiled, draw_noise, draw_windows

SHARE = 4


@njit(cache=True, nogil=True, fastmath={"reassoc", "contract"})
def logistic_step(v, context, rows, true, count, rate, scores, change, losses):
    change[:] = 0
    for r in range(count):
        u = context[rows[r]]
        s = np.float32(0)
        for d in range(len(v)):
            s += u[d] * v[d]
        z = -s if r < true else s
        weight = 1 if r < true else true
        e = np.exp(-abs(z))
        losses[0 if r < true else 1] += weight * (max(z, 0) + np.log(np.float32(1) + e))
        scores[r] = rate * (1 if r < true else -true) * (1 if z > 0 else e) / (1 + e)
    for r in range(count):
        u, g = context[rows[r]], scores[r]
        for d in range(len(v)):
            change[d] += g * u[d]
    for r in range(count):
        u, g = context[rows[r]], scores[r]
        for d in range(len(v)):
            u[d] += g * v[d]
    losses[2] += true


@compiled
def train_blocks(centre, context, text, noise, edges, blocks, losses, k, window, cbow, rate, seed):
    words, spans = np.empty(4200, np.int32), np.empty((4200, 2), np.int32)
    rows, scores = np.empty(64, np.int32), np.empty(64, np.float32)
    change, mean = np.empty(centre.shape[1], np.float32), np.empty(centre.shape[1], np.float32)
    for block in blocks:
        start = edges[block] % len(text.tokens)
        stop = start + edges[block + 1] - edges[block]
        key = (seed << 40) + (block << 16)
        first, last = draw_windows(words, spans, text, start, stop, 1, window, key)
        now = rate * (1 - edges[block] / edges[-1])
        for i in range(first, last):
            low, high = spans[i, 0], spans[i, 1]
            if high - low < 2:
                continue
            if cbow:
                mean[:] = 0
                for j in range(low, high):
                    if j != i:
                        for d in range(len(mean)):
                            mean[d] += centre[words[j], d] / (high - low - 1)
                rows[0] = words[i]
                draw_noise(rows[1 : 1 + k], noise, ((key + i + 1) << 5))
                logistic_step(mean, context, rows, 1, 1 + k, now, scores, change, losses[block])
                for j in range(low, high):
                    if j != i:
                        for d in range(len(mean)):
                            centre[words[j], d] += change[d] / (high - low - 1)
                continue
            v, true, left = centre[words[i]], 0, high - low - 1
            for j in range(low, high):
                if j != i:
                    rows[true] = words[j]
                    true, left = true + 1, left - 1
                    if true == SHARE or left == 0:
                        draw_noise(rows[true : true + k], noise, ((key + i + 1) << 5) + j - low)
                        logistic_step(
                            v, context, rows, true, true + k, now, scores, change, losses[block]
                        )
                        for d in range(len(v)):
                            v[d] += change[d]
                        true = 0
