"""Which text the page shows: the visitor's, or else a sample."""

from dataclasses import dataclass
from typing import Any

from w2v_core.corpus import builtin
from w2v_core.corpus.prepare.text import TextCorpus
from w2v_core.notes import Notes
from w2v_core.reading.documents import Reading
from w2v_core.settings import GENERATOR, TEXT, YEARS, Settings
from w2v_core.steps import finish
from w2v_ui.state.remembering import remembered
from w2v_ui.state.visitor import me
from w2v_ui.widgets import controls, current, waiting

# Long enough for the automatic cut-off to leave "has been" and "more than" apart.
SAMPLE_YEARS: dict[str, Any] = {"first_year": 1947, "last_year": 1968}
SAMPLE_NAME = "A sample: State of the Union addresses"


@dataclass(frozen=True, eq=False)
class Shown:
    corpus: TextCorpus
    is_sample: bool

    @property
    def name(self) -> str:
        return SAMPLE_NAME if self.is_sample else self.corpus.name

    @property
    def reading(self) -> Reading:
        return self.corpus.reading

    @property
    def notes(self) -> Notes:
        return me().workspace.corpus_text.notes

    @property
    def settings(self) -> Settings:
        """What a lesson set for its made-up corpus would not suit the sample."""
        workspace = me().workspace
        apart = {
            *Settings().values(GENERATOR, YEARS),
            *(workspace.borrowed if self.is_sample else ()),
        }
        return Settings(**{n: v for n, v in workspace.settings.values().items() if n not in apart})

    @property
    def kept(self) -> dict[str, Any]:
        """Whatever should last for as long as this text is read in this way."""
        text = me().workspace.corpus_text
        return remembered(text, "your_text", (self.reading.digest, self.reading.nbytes), dict)


def shown_text() -> Shown:
    visitor = me()
    corpus = current.corpus()  # a made-up one too, or the notes would be those of the text before
    if TEXT in controls.corpus_sections() and isinstance(corpus, TextCorpus):
        return Shown(corpus, is_sample=False)
    settings = Settings(**visitor.settings.values(TEXT), **SAMPLE_YEARS)
    sample = waiting.result_of(
        "sample",
        settings,
        lambda: builtin.load("speeches", settings),
        "Preparing a sample",
    ) or visitor.drawn.get("sample")
    visitor.drawn["sample"] = sample or finish(builtin.load("speeches", Settings(**SAMPLE_YEARS)))
    return Shown(visitor.drawn["sample"], is_sample=True)
