"""Train the shipped vectors of general English again.

    python -m scripts.build_english FOLDER

FOLDER is `text/` of the repository that w2v_core/english/CREDIT.md names: Wikipedia's articles as
plain text. It takes about two CPU minutes and 3 GB.
`python -m benchmarks.english` scores the result.
"""

import argparse
import re
from pathlib import Path

import numpy as np

from w2v_core.corpus.corpus import Corpus
from w2v_core.corpus.prepare.filters import apply_filters
from w2v_core.corpus.prepare.tokens import tokenise
from w2v_core.english.stored import DIM, FILE, NAME, Tables
from w2v_core.settings import Settings
from w2v_core.slurs import is_slur
from w2v_core.training.run import Run
from w2v_ui.cli.options import with_progress

TRAINED_WORDS, KEPT_WORDS = 50_000, 48_000  # no more fit in 20 MB
SETTINGS = Settings(dim=DIM, window=8, k=10, epochs=6, subsample=3e-5, learning_rate=0.035)

# Leftover markup, stand-ins for formulas and code, and the 's that would make a name two words.
CLUTTER = re.compile(r"<[^<>\n]*>|\b(?:formula|codice)_\d+|['’]s\b")
FEWEST_SPACES = 5  # a shorter line is a heading


def paragraphs(folder: Path) -> list[str]:
    """Of paragraphs that differ only in their figures, as census reports do, the first is kept."""
    different: dict[str, str] = {}
    for path in sorted(folder.rglob("wiki_*")):
        for line in CLUTTER.sub(" ", path.read_text("utf-8")).split("\n"):
            if line.count(" ") >= FEWEST_SPACES:
                different.setdefault(re.sub(r"\d+", "", line), line)
    return list(different.values())


def prepare(texts: list[str]) -> Corpus:
    """The commonest words, without numbers. No phrases are glued."""
    tokens = with_progress(tokenise(texts))
    stream = with_progress(apply_filters(tokens, True, numbers="keep", stop_words="")).stream
    wanted = np.array([word[:1].isalpha() for word in stream.words])
    order = np.argsort(-stream.counts * wanted, kind="stable")[: min(TRAINED_WORDS, wanted.sum())]
    stream = stream.only(order)
    return Corpus(NAME, tuple(stream.words), stream.ids, np.unique(stream.offsets))


def build(folder: Path, out: Path) -> None:
    if not (texts := paragraphs(folder)):
        raise SystemExit(f"{folder} holds no text in files named wiki_*.")
    corpus = prepare(texts)
    end = with_progress(Run(corpus, SETTINGS, snapshots=2).steps()).latest
    kept = [i for i, word in enumerate(corpus.words) if not is_slur(word)][:KEPT_WORDS]
    words = tuple(corpus.words[i] for i in kept)
    Tables.of(words, corpus.counts[kept], end.centre[kept], end.context[kept]).save(out)
    print(f"Wrote {out}: {len(words):,} words, from {len(corpus.tokens):,} tokens.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, metavar="FOLDER")
    parser.add_argument("--out", type=Path, default=FILE, metavar="FILE")
    build(**vars(parser.parse_args()))
