"""Every kind of model. Other code asks a run's model or engine, and never goes by its name.

To add one, subclass `Model` in a file of its own and list it in `RELATIVES`.

>>> model = model_of(Settings(objective="hierarchical"))
>>> model.draws_negatives, model.second_table_holds_words
(False, False)
>>> engine_of(Settings()).name, engine_of(Settings(objective="softmax")).name
('fast', 'torch')
"""

from typing import TYPE_CHECKING, Any

from w2v_core.arrays import Floats, Ints
from w2v_core.corpus.corpus import Corpus
from w2v_core.settings import MAIN, MODEL, TRAINING, Resolved, Settings
from w2v_core.training.models.base import Engine, Model
from w2v_core.training.models.engines import FAST, TORCH
from w2v_core.training.models.fasttext import FastText
from w2v_core.training.models.from_counts import Counts, GloVe
from w2v_core.training.models.negative_sampling import NegativeSampling
from w2v_core.training.models.softmax import FullSoftmax, HierarchicalSoftmax

if TYPE_CHECKING:
    from w2v_core.training.losses import TwoTables

OBJECTIVES: dict[str, Model] = {  # of word2vec
    "negative": NegativeSampling(),
    "hierarchical": HierarchicalSoftmax(),
    "softmax": FullSoftmax(),
}
RELATIVES: dict[str, Model] = {"counts": Counts(), "glove": GloVe(), "fasttext": FastText()}
OF_A_MODEL = Settings().values(MAIN, TRAINING, MODEL).keys() - {"model"}


def model_of(settings: Settings) -> Model:
    return RELATIVES.get(settings.model) or OBJECTIVES[settings.objective]


def applies(name: str, settings: Settings) -> bool:
    """Whether this setting makes any difference to the chosen model."""
    return name not in OF_A_MODEL or name in model_of(settings).knobs


def applicable(settings: Settings) -> Settings:
    """With every setting that the model ignores at its default, so that it can mislead nothing."""
    kept = {name: v for name, v in settings.changed().items() if applies(name, settings)}
    return Settings(**kept)


def in_use(settings: Settings, *sections: str) -> dict[str, Any]:
    """The values of those settings of these sections that apply.

    >>> in_use(Settings(model="glove", window=4), MAIN)
    {'window': 4}
    """
    return {name: v for name, v in settings.values(*sections).items() if applies(name, settings)}


def switch_to_apply(name: str, settings: Settings) -> dict[str, Any]:
    """The smallest change of model after which this setting applies.

    >>> switch_to_apply("x_max", Settings()), switch_to_apply("k", Settings(model="counts"))
    ({'model': 'glove'}, {'model': 'word2vec'})
    """
    plain = {"objective": Settings().objective}
    models = [{"model": model} for model in Settings.knobs()["model"].choices]
    changes = [{}, plain, models[0], models[0] | plain, *models[1:]]
    return next(change for change in changes if applies(name, settings.replace(**change)))


def engine_of(settings: Settings) -> Engine:
    """The engine that was chosen, or else the quickest that can train this model."""
    model, settings = model_of(settings), applicable(settings)
    if not settings.engine:
        return model.engines[0]
    # One that the model lacks is refused when a run starts.
    return next(e for e in (*model.engines, FAST, TORCH) if e.name == settings.engine)


def resolve(settings: Settings, corpus: Corpus) -> Resolved:
    """Fill in every automatic setting. A value that the user set stays."""
    engine, settings = engine_of(settings), applicable(settings)
    automatic = model_of(settings).automatic(corpus, settings, engine)
    return Resolved(**{**automatic, **settings.changed(), "engine": engine.name})


def build_model(
    settings: Settings, counts: Ints, centre: Floats, context: Floats, sparse: bool = False
) -> "TwoTables":
    """The torch module for these settings; see `Model.in_torch`."""
    return model_of(settings).in_torch(settings, counts, centre, context, sparse)
