"""Every kind of model. Other code asks a run's model or engine, and never goes by its name.

To add one, subclass `Model` in a file of its own and list it in `MODELS`.

>>> model = model_of(Settings(objective="hierarchical"))
>>> model.draws_negatives, model.second_table_holds_words
(False, False)
>>> engine_of(Settings()).name, engine_of(Settings(mistake="no_minus")).name
('fast', 'torch')
"""

from typing import TYPE_CHECKING

from w2v_core.arrays import Floats, Ints
from w2v_core.corpus.corpus import Corpus
from w2v_core.settings import Resolved, Settings
from w2v_core.training.models.base import Engine, Model
from w2v_core.training.models.negative_sampling import NegativeSampling
from w2v_core.training.models.softmax import FullSoftmax, HierarchicalSoftmax

if TYPE_CHECKING:
    from w2v_core.training.losses import TwoTables

MODELS: dict[str, Model] = {
    "negative": NegativeSampling(),
    "hierarchical": HierarchicalSoftmax(),
    "softmax": FullSoftmax(),
}
ENGINES = {engine.name: engine for model in MODELS.values() for engine in model.engines}


def model_of(settings: Settings) -> Model:
    return MODELS[settings.objective]


def engine_of(settings: Settings) -> Engine:
    """The engine that was chosen, or else the quickest that can train this model."""
    if settings.engine:
        return ENGINES[settings.engine]
    return model_of(settings).engines_for(settings)[0]


def resolve(settings: Settings, corpus: Corpus) -> Resolved:
    """Fill in every automatic setting. A value that the user set stays."""
    engine = engine_of(settings)
    automatic = model_of(settings).automatic(corpus, settings, engine)
    return Resolved(**{**automatic, **settings.changed(), "engine": engine.name})


def build_model(
    settings: Settings, counts: Ints, centre: Floats, context: Floats, sparse: bool = False
) -> "TwoTables":
    """The torch module for these settings; see `Model.in_torch`."""
    return model_of(settings).in_torch(settings, counts, centre, context, sparse)
