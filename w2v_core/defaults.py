"""Values for the settings that the user left automatic."""

from w2v_core.corpus.corpus import Corpus
from w2v_core.settings import Resolved, Settings

WALKTHROUGH_RECIPE = {"epochs": 60, "learning_rate": 0.05}


def resolve(settings: Settings, corpus: Corpus) -> Resolved:
    """Fill in every automatic setting. A value that the user set stays."""
    needs_torch = settings.objective != "negative" or settings.mistake != "none"
    engine = settings.engine or ("torch" if needs_torch else "fast")
    automatic = {"window": 10, "dim": 48, "epochs": 20, "learning_rate": 0.05, "subsample": 1e-3}
    automatic |= corpus.defaults
    if engine == "torch" and corpus.name == "topics":
        automatic |= WALKTHROUGH_RECIPE
    return Resolved(**{**automatic, **settings.changed(), "engine": engine})
