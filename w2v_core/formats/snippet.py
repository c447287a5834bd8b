"""A few lines of Python that train the same vectors again."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import TYPE_CHECKING

from w2v_core.reading.documents import ReadingOptions
from w2v_core.settings import MAIN, MODEL, TRAINING, Settings
from w2v_core.training.models import in_use

if TYPE_CHECKING:
    from w2v_core.training.run import Run


def snippet(
    run: "Run",
    source: str | Sequence[str],
    corpus_sections: Sequence[str],
    word: str,
    options: ReadingOptions | None = None,
) -> str:
    """`source` is a built-in corpus's name, or the names of the files that were read.

    Automatic training settings are written out, so that a later change of default cannot matter.
    """
    shaping = Settings().values(*corpus_sections) if corpus_sections else {}
    reading = asdict(options) if options else {}
    keywords = {
        **{name: v for name, v in reading.items() if v != getattr(ReadingOptions, name)},
        **{name: value for name, value in run.chosen.changed().items() if name in shaping},
        **in_use(run.settings, MAIN, TRAINING),
        **{n: v for n, v in in_use(run.settings, MODEL).items() if n in run.settings.changed()},
    }
    # A file called "speeches" must not be taken for the built-in corpus.
    places = source if isinstance(source, str) else [f"./{name}" for name in source]
    arguments = [repr(places), *(f"{name}={value!r}" for name, value in keywords.items())]
    return "\n".join(
        [
            "import w2v_core",
            "",
            "run = w2v_core.train(",
            *(f"    {argument}," for argument in arguments),
            ")",
            f"print(run.vectors.neighbours({word!r}))",
        ]
    )
