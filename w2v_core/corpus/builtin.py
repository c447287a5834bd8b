"""The corpora that come with the app, by name.

>>> from w2v_core.steps import finish
>>> finish(load("topics", Settings(topics=2))).groupings["topic"].names
('animals', 'cooking')
"""

from w2v_core.corpus import analogies, synthetic
from w2v_core.corpus.corpus import Corpus
from w2v_core.errors import InputError
from w2v_core.settings import GENERATOR, Settings
from w2v_core.steps import Progress, Steps

CORPORA = {
    "grammar": "Made-up sentences with topics, grammatical roles and function words",
    "topics": "The simplest case: each sentence is one topic's words, shuffled",
    "analogies": "Made-up sentences from which king − man + woman = queen can be learned",
}
GENERATED = {"grammar": synthetic.grammar, "topics": synthetic.topics}


def load(name: str, settings: Settings) -> Steps[Corpus]:
    if name not in CORPORA:
        raise InputError(f"There is no corpus called {name!r}. Choose from {', '.join(CORPORA)}.")
    yield Progress(0.0, "Making up sentences")
    return analogies.analogies() if name == "analogies" else GENERATED[name](settings)


def sections(name: str) -> tuple[str, ...]:
    """The sections of the settings that shape this corpus."""
    return (GENERATOR,) if name in GENERATED else ()
