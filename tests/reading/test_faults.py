"""Small files that were once misread. The two tables beside them give the right values."""

import argparse
import csv
from pathlib import Path

import pytest

from w2v_core import InputError, load_vectors
from w2v_core.steps import finish
from w2v_ui.cli import options

FAULTS = Path(__file__).parent / "faults"


def rows(table):
    lines = (FAULTS / table).read_text(encoding="utf-8").splitlines()[1:]
    return [pytest.param(*row, id=row[0]) for row in csv.reader(lines, delimiter="\t")]


@pytest.mark.parametrize("name, flags, holds, lacks, sentences, also", rows("texts.tsv"))
def test_a_text_gives_its_own_words(name, flags, holds, lacks, sentences, also):
    parser = argparse.ArgumentParser()
    options.add_source(parser)
    options.add_settings(parser)
    given = [str(FAULTS / "inputs" / name), "--min-count", "1", "--phrases", "0", *flags.split()]
    args = parser.parse_args(given, argparse.Namespace(notes=[]))
    corpus = finish(options.project_from(args).prepared())
    assert set(holds.split()) <= set(corpus.words)
    assert not set(lacks.split()) & set(corpus.words)
    if sentences:
        assert corpus.sentence_count == int(sentences)
    if also.startswith("says "):
        assert also.removeprefix("says ") in " ".join(args.notes)


@pytest.mark.parametrize(("name", "word", "dimension"), rows("vectors.tsv"))
def test_vectors_are_read_right_or_refused_for_lack_of_words(name, word, dimension):
    if not word:
        with pytest.raises(InputError):
            load_vectors(FAULTS / "inputs" / name)
        return
    vectors = load_vectors(FAULTS / "inputs" / name)
    assert word in vectors.words
    assert vectors.matrix.shape[1] == int(dimension)
