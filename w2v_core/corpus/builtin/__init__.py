"""The corpora that come with the app, by name.

>>> from w2v_core.steps import finish
>>> finish(load("topics", Settings(topics=2))).groupings["topic"].names
('animals', 'cooking')
"""

from w2v_core.corpus.builtin import analogies, download, synthetic
from w2v_core.corpus.corpus import Corpus
from w2v_core.errors import InputError
from w2v_core.reading.documents import Reading
from w2v_core.settings import GENERATOR, TEXT, YEARS, Settings
from w2v_core.steps import Steps

CORPORA = {
    "grammar": "Made-up sentences with topics, grammatical roles and function words",
    "topics": "The simplest case: each sentence is one topic's words, shuffled",
    "analogies": "Made-up sentences from which king − man + woman = queen can be learned",
    "speeches": "Real text: the State of the Union addresses since 1790, 2 million words",
    "text8": "Real text: 17 million words of Wikipedia. Choosing it downloads 31 MB, once",
}
SECTIONS = {
    "grammar": (GENERATOR,),
    "topics": (GENERATOR,),
    "speeches": (YEARS, TEXT),
    "text8": (TEXT,),
}


def load(name: str, settings: Settings) -> Steps[Corpus]:
    if name == "grammar":
        return synthetic.grammar(settings)
    if name == "topics":
        return synthetic.topics(settings)
    if name == "analogies":
        return analogies.analogies()
    if name not in CORPORA:
        raise InputError(f"There is no corpus called {name!r}. Choose from {', '.join(CORPORA)}.")
    from w2v_core.corpus.builtin import (
        samples,  # late, because the first picture needs no tokeniser
    )

    return (yield from (samples.speeches if name == "speeches" else samples.text8)(settings))


def read(name: str, settings: Settings) -> Steps[Reading]:
    from w2v_core.corpus.builtin import samples

    if TEXT not in sections(name):
        raise InputError(f"{name} is made up, and has no passages. Choose speeches, or a file.")
    return (yield from samples.addresses(settings) if name == "speeches" else samples.read_text8())


def is_at_hand(name: str) -> bool:
    """Whether loading this corpus downloads nothing."""
    return name != "text8" or download.cached("text8.zip").exists()


def sections(name: str) -> tuple[str, ...]:
    """The sections of the settings that shape this corpus."""
    return SECTIONS.get(name, ())
