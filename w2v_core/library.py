"""`train` and `open_project`, for scripts and notebooks.

>>> run = train("topics", window=2)
>>> run.latest.loss < run.untrained_loss
True
>>> train([["the", "cat", "sat"], ["the", "dog", "sat"]]).vectors.words
('sat', 'the', 'cat', 'dog')
"""

import warnings
from collections.abc import Iterable
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

from w2v_core.corpus.corpus import Corpus
from w2v_core.project import Project, open_places, with_start
from w2v_core.reading.files import Reading
from w2v_core.settings import Settings
from w2v_core.sources import Places
from w2v_core.steps import finish

if TYPE_CHECKING:
    from w2v_core.training.run import Run


def train(source: Places | Iterable[Iterable[str]] | Reading | Corpus, **settings: Any) -> "Run":
    """Train on a built-in corpus, a file, a folder, several files, a project, or token lists.

    The keywords are the fields of `Settings` and of `ReadingOptions`. Besides "random" and
    "english", `start` may be the path of a file of vectors, or `Vectors`. A project file gives
    its saved run, unless they change something.
    """
    return _trained(_project(source, with_start(settings)))


def open_project(source: Places, **settings: Any) -> Project:
    """Like `train`, but the result holds the text as well as the `run`, and can `save` itself."""
    project = finish(open_places(source, settings))
    return replace(project, run=_trained(project))


def _project(source: Any, settings: dict[str, Any]) -> Project:
    if isinstance(source, Corpus):
        return Project(source.name, settings=Settings(**settings), corpus=source)
    if isinstance(source, Reading):
        return Project(source, settings=Settings(**settings))
    if not isinstance(source, str | Path):
        first = list(islice(rest := iter(source), 1))
        source = chain(first, rest)
        if first and not isinstance(first[0], str | Path):
            from w2v_core.corpus.prepare.long_text import AS_GIVEN, from_token_lists

            settings = AS_GIVEN | settings
            return _project(finish(from_token_lists(source, Settings(**settings))), settings)
    return finish(open_places(source, settings, to_train=True))


def _trained(project: Project) -> "Run":
    problems = project.source.problems if isinstance(project.source, Reading) else []
    if told := [*problems, *project.caveats]:
        warnings.warn(" ".join(told), stacklevel=3)
    return finish(project.trained())
