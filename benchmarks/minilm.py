"""all-MiniLM-L6-v2, BERTopic's default encoder, as the peer for themes.

It needs `pip install onnxruntime tokenizers huggingface_hub`, which nothing else here does.
"""

import hashlib
import time
from pathlib import Path

import numpy as np

from w2v_core.arrays import Floats
from w2v_core.cosines import unit

MODEL = "Xenova/all-MiniLM-L6-v2"  # the ONNX build of sentence-transformers' model
MOST_TOKENS, BATCH = 256, 32  # as sentence-transformers has them


def cached_embeddings(texts: list[str], folder: Path) -> tuple[Floats, float]:
    """The vectors, and the CPU seconds that they took when they were first made."""
    path = folder / f"{hashlib.sha256(repr(texts).encode()).hexdigest()[:16]}.npz"
    if not path.exists():
        vectors, seconds = embed(texts)
        folder.mkdir(parents=True, exist_ok=True)
        np.savez(path, vectors=vectors, seconds=seconds)
    with np.load(path) as stored:
        return stored["vectors"], float(stored["seconds"])


def embed(texts: list[str]) -> tuple[Floats, float]:
    import onnxruntime
    from huggingface_hub import hf_hub_download
    from tokenizers import Padding, Tokenizer, Truncation

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # idle threads spin, which would count against it
    model = onnxruntime.InferenceSession(hf_hub_download(MODEL, "onnx/model.onnx"), options)
    tokenizer = Tokenizer.from_file(hf_hub_download(MODEL, "tokenizer.json"))
    tokenizer.truncation, tokenizer.padding = Truncation(max_length=MOST_TOKENS), Padding()
    encoder = tokenizer.compile()

    began = time.process_time()
    vectors = np.empty((len(texts), 384), np.float32)
    by_length = np.argsort([len(text) for text in texts])  # so that batches need little padding
    for batch in np.split(by_length, range(BATCH, len(texts), BATCH)):
        encoded = encoder.encode_batch([texts[i] for i in batch])
        ids = np.array([one.ids for one in encoded])
        mask = np.array([one.attention_mask for one in encoded])
        inputs = {"input_ids": ids, "attention_mask": mask, "token_type_ids": 0 * ids}
        vectors[batch] = unit(np.einsum("btd,bt->bd", model.run(None, inputs)[0], mask))
    return vectors, time.process_time() - began
