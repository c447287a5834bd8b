"""The mistakes in a lesson that only its corpus can show. Finding them takes no training."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from w2v_core import english
from w2v_core.corpus.corpus import Corpus
from w2v_core.errors import InputError
from w2v_core.experiments.sweep_plan import sweepable
from w2v_core.lessons.header import at
from w2v_core.lessons.lesson import Lesson, lesson_files, read_lesson
from w2v_core.lessons.quantities import USES
from w2v_core.lessons.word_measures import list_ids
from w2v_core.sources import corpus_values, load_corpus
from w2v_core.steps import Steps, as_part, finish
from w2v_core.vectors import UnknownWord, Vectors

DOWNLOADED = ("text8",)  # checking a file is no reason to start a download


def load_corpora(lesson: Lesson) -> Steps[list[Corpus]]:
    """The corpus of each run. Runs that shape it alike share one."""
    if not lesson.trains:
        return []
    shapes = [corpus_values(lesson.corpus, run.settings) for run in lesson.runs]
    wanted = dict(zip(shapes, lesson.runs, strict=True))
    corpora = {}
    for n, (shape, run) in enumerate(wanted.items()):
        loading = load_corpus(lesson.corpus, run.settings)
        corpora[shape] = yield from as_part(loading, n / len(wanted), (n + 1) / len(wanted))
    return [corpora[shape] for shape in shapes]


def proofread(lesson: Lesson, corpora: Sequence[Corpus]) -> list[str]:
    """Refuse a number that cannot be measured, and list the slips that a lesson can run with."""
    if lesson.sides:  # its words are looked up as they are measured
        return []
    vocabularies = [Vectors(corpus.words, np.empty((len(corpus.words), 0))) for corpus in corpora]
    vocabularies = vocabularies or [english.vectors()]
    if lesson.takes_lists:
        with at("words"):
            for vocabulary in vocabularies:
                list_ids(vocabulary, lesson.words)
    # fastText may know a word that its corpus lacks, which only training can show.
    spells = [run.settings.model == "fasttext" for run in lesson.runs]
    for (measure, run), place in lesson.numbers.items():
        with at(place):
            for word in () if measure.needs == USES or spells[run] else measure.words:
                vocabularies[run].find(word)
    slips = [
        f"words: {UnknownWord(word, vocabularies[0].near_spellings(word))}"
        for word in lesson.words
        if not (lesson.takes_lists or any(spells))
        and not any(word in vocabulary for vocabulary in vocabularies)
    ]
    if not lesson.trains:
        return slips
    changed = {name for run in lesson.runs for name in run.settings.changed()}
    idle = sorted(changed.difference(sweepable(lesson.corpus)))
    return slips + [f"{name} does nothing to the corpus {lesson.corpus}." for name in idle]


def proofread_folder(folder: Path) -> list[str]:
    """Refuse a folder at its first broken lesson. Otherwise list the slips in all of them."""
    if not folder.is_dir():
        raise InputError(f"{folder} is not a folder. Name the folder that holds your lessons.")
    if not (files := lesson_files(folder)):
        raise InputError(f"{folder} holds no lessons. A lesson is a file that ends in .md.")
    slips = []
    for path in files.values():
        lesson = read_lesson(path)
        if lesson.corpus not in DOWNLOADED:
            with at(path.name):
                found = proofread(lesson, finish(load_corpora(lesson)))
            slips += [f"{path.name}: {slip}" for slip in found]
    return slips
