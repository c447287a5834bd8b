from pathlib import Path

import numpy as np
import pytest
from gensim.models import KeyedVectors
from gensim.test.utils import datapath

from w2v_core.errors import InputError
from w2v_core.formats.questions import LIMIT_BYTES, load_questions, read_questions
from w2v_core.measures.evaluate import evaluate
from w2v_core.steps import finish
from w2v_core.vectors import Vectors


def in_gensim(vectors):
    theirs = KeyedVectors(vectors.dim)
    theirs.add_vectors(list(vectors.words), vectors.matrix)
    return theirs


def grid(seed):
    """Noisy sums of a row and a column, most under several capitalisations, as in GoogleNews."""
    draw = np.random.default_rng(seed)
    rows, columns = draw.normal(size=(2, 8, 12))
    spellings = ["abc", "Abc", "ABC", "aBc", "abC", "ABc", "AbC"]
    entries = [
        (f"{spelling}{r}x{c}", rows[r] + columns[c] + offset + 0.2 * draw.normal(size=12))
        for r in range(8)
        for c in range(8)
        for offset in [0.7 * draw.normal(size=12)]
        for spelling in spellings[: draw.integers(1, 8)]
    ]
    words, matrix = zip(*(entries[i] for i in draw.permutation(len(entries))), strict=True)
    return Vectors(words, np.array(matrix, np.float32))


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("top", [300_000, 90])
def test_analogy_scores_equal_gensims(tmp_path, seed, top):
    vectors, draw, lines = grid(seed), np.random.default_rng(seed), []
    for section in range(3):
        lines.append(f": part {section}")
        for r, s, c, d in draw.integers(0, 9, (150, 4)):
            lines.append(f"abc{r}x{c} ABC{r}x{d} Abc{s}x{c} abc{s}x{d}")
    (tmp_path / "q.txt").write_text("\n".join([*lines, "only three words"]))

    ours = finish(evaluate(vectors, load_questions(tmp_path / "q.txt"), top))
    accuracy, sections = in_gensim(vectors).evaluate_word_analogies(tmp_path / "q.txt", top)
    assert 0.1 < accuracy < 0.9 and ours.overall.accuracy == accuracy
    assert [(tally.correct, tally.asked) for tally in (*ours.sections, ours.overall)] == [
        (len(s["correct"]), len(s["correct"]) + len(s["incorrect"])) for s in sections
    ]
    assert ours.overall.total == 450 and ours.overall.coverage < 0.8


@pytest.mark.parametrize("name", ["wordsim353.tsv", "simlex999.txt"])
def test_similarity_scores_equal_gensims(name):
    questions, draw = load_questions(Path(datapath(name))), np.random.default_rng(0)
    words = sorted({word for pair in questions.pairs for word in pair})
    words = tuple(draw.permutation(list({*words, *map(str.title, words[::3])})).tolist())
    vectors = Vectors(words, draw.normal(size=(len(words), 10)).astype(np.float32))
    top = len(words) * 3 // 4

    ours = finish(evaluate(vectors, questions, top))
    pearson, spearman, unknown = in_gensim(vectors).evaluate_word_pairs(
        datapath(name), restrict_vocab=top
    )
    assert ours.pearson == pytest.approx(pearson.statistic, abs=1e-6)
    assert ours.spearman == pytest.approx(spearman.statistic, abs=1e-6)
    assert 0.3 < ours.coverage == pytest.approx(1 - unknown / 100)


def test_with_no_known_word_there_is_no_score_rather_than_a_zero():
    vectors = Vectors(("a", "b"), np.eye(2, dtype=np.float32))
    analogies = finish(evaluate(vectors, read_questions(b"w x y z", "q")))
    assert (analogies.overall.accuracy, analogies.overall.coverage) == (None, 0)
    for content, coverage in [(b"x y 1\nw z 2", 0), (b"a b 1\nw z 2", 0.5)]:
        similarity = finish(evaluate(vectors, read_questions(content, "q")))
        assert (similarity.spearman, similarity.coverage) == (None, coverage)


def test_googles_file_is_read_whole():
    questions = load_questions(Path(datapath("questions-words.txt")))
    assert (len(questions.rows), len(questions.section_names), questions.notes) == (19544, 14, ())


@pytest.mark.parametrize(
    "text",
    [
        "# a comment\ntiger\tcat\t7.35\nthé\tcafé\t5\n",
        "tiger cat 7.35\r\n\r\nthé  café 5",
        "tiger cat 7,35\nthé café 5\n",
        'Word 1,Word 2,Human (mean)\n"tiger",cat,7.35\nthé,café,5\n',
        "A title;;\nw1;w2;score\ntiger;cat;7,35;\nthé;café;5;\n",
        ",w1,w2,score\n0,tiger,cat,7.35\n1,thé,café,5\n",
        "score,w1,w2\n7.35,tiger,cat\n5,thé,café\n",
        "word1\tword2\tPOS\tSimLex999\tSD\ntiger\tcat\tN\t7.35\t1.2\nthé\tcafé\tN\t5\t0.4\n",
        "tiger,,cat,7.35\nthé,,café,5\nTotal,,,12.35\n",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_similarity_files_are_read_as_people_save_them(text, encoding):
    questions = read_questions(text.encode(encoding), "pairs")
    assert questions.pairs == (("tiger", "cat"), ("thé", "café"))
    assert questions.judged == (7.35, 5)


def test_every_skipped_line_is_named():
    assert read_questions(b"a b n/a\nc d 1\ne f 2\ng h\n", "q").notes[0].endswith("skipped: 1, 4.")
    assert "Line 1" in read_questions(b"a b n/a\nc d 1\ne f 2\n", "q").notes[0]
    assert read_questions(b": s\na b c d\na b c\na b c d", "q").notes[0].endswith("skipped: 3.")


@pytest.mark.parametrize(
    "content, message",
    [
        (b"", "no questions"),
        (b"It was a dark and stormy night.", "no questions"),
        (bytes(range(256)) * 4, "should hold four words"),
        (b" " * (LIMIT_BYTES + 1), "over 5 MB"),
    ],
    ids=["empty", "prose", "binary", "large"],
)
def test_other_files_are_refused(content, message):
    with pytest.raises(InputError, match=message):
        read_questions(content, "file")


@pytest.mark.parametrize(
    "heading",
    ["word1 word2 word3 target", "A B C D", "a a* b b*", "My own analogy questions\n: family"],
)
@pytest.mark.parametrize("separator", [" ", ",", "\t"])
def test_a_heading_is_no_question(heading, separator):
    text = f"{heading}\nboy girl son daughter\nhe she his her\n".replace(" ", separator)
    questions = read_questions(text.encode(), "q")
    assert [row[0] for row in questions.rows] == ["boy", "he"]
    assert questions.notes == ("Line 1 was taken as a heading.",)


def test_a_section_of_four_words_is_no_question():
    questions = read_questions(b"Words for the family:\nboy girl son daughter", "q")
    assert (len(questions.rows), questions.section_names) == (1, ("Words for the family",))
