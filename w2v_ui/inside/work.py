"""The background work of the sections: asking before a long wait, and the runs that they need."""

import importlib
from collections.abc import Callable, Hashable, Iterable
from typing import TypeVar

import streamlit as st

from w2v_core.arrays import Ints
from w2v_core.corpus.builtin.synthetic import grammar
from w2v_core.corpus.corpus import Corpus
from w2v_core.settings import Resolved, Settings
from w2v_core.start_file import RANDOM
from w2v_core.steps import Steps
from w2v_core.theory.optimum import Optimum, find_optimum
from w2v_core.theory.variants import (
    BREAKAGES,
    STANDARD,
    Attempt,
    attempt,
    is_standard,
    some_k,
    variant,
)
from w2v_core.training.cost import estimate_seconds
from w2v_core.training.models import engine_of, resolve
from w2v_core.training.run import Run
from w2v_ui.state.visitor import me
from w2v_ui.widgets import current, waiting
from w2v_ui.widgets.asking import may_start

T = TypeVar("T")

PREFIX = "inside_"
ASKED = PREFIX + "asked"
OPTIMUM_WORDS = 500


def show_alone(package: str, section: str, style: str) -> None:
    """Only the open section is imported, drawn and left working."""
    st.html(f"<style>{style}</style>")
    stop_all_but(section)
    importlib.import_module(f"{package}.{section}").show()


def stop_all_but(section: str) -> None:
    """Nobody is waiting for a closed section, or for work on the run before this one."""
    visitor = me()
    asked = (section, visitor.workspace.source, visitor.settings)
    if visitor.drawn.get(ASKED, asked) != asked:
        for slot in visitor.jobs.names():
            if slot.startswith(PREFIX) and not visitor.jobs[slot].done:
                visitor.jobs.drop(slot)
    visitor.drawn[ASKED] = asked


def computed(
    slot: str, corpus: Corpus | None, key: Hashable, make: Callable[[], Steps[T]], label: str
) -> T | None:
    """The result of some work on a corpus."""
    key = (corpus and corpus.digest, key)
    return waiting.result_of(PREFIX + slot, key, make, label)


def trained(
    slot: str, corpus: Corpus, settings: Settings, label: str, snapshots: int = 2
) -> Attempt | None:
    return computed(slot, corpus, settings, lambda: attempt(corpus, settings, snapshots), label)


def trained_broken(name: str, corpus: Corpus, settings: Settings) -> Attempt | None:
    """One of `BREAKAGES`. Break it and Six checks share these runs."""
    slot = f"broken_{corpus.name}_{list(BREAKAGES).index(name)}"
    return trained(slot, corpus, settings, name, snapshots=30)


def optimum_of(slot: str, run: Run, ids: Ints) -> Optimum | None:
    """The best scores among the first few hundred of these words."""
    corpus, settings, ids = run.corpus, run.settings, ids[:OPTIMUM_WORDS]
    key = (settings, ids.tobytes())
    return computed(slot, corpus, key, lambda: find_optimum(corpus, settings, ids), "Counting")


def seconds_for(corpus: Corpus, runs: Iterable[Settings]) -> float:
    return sum(estimate_seconds(corpus, resolve(settings, corpus)) for settings in runs)


def agreed(action: str, corpus: Corpus, runs: Iterable[Settings], share: float = 1.0) -> bool:
    """Whether to train these runs, on this share of the text."""
    runs = tuple(runs)
    return may_start(action, (corpus.digest, runs), share * seconds_for(corpus, runs))


def standard_run(section: str, needs_negatives: bool = False) -> Run | None:
    """The visitor's run, or if that is not skip-gram with negative sampling, one that is."""
    run = current.run()
    own = run.settings if run.model.draws_negatives else run.chosen
    k = some_k(own) if needs_negatives else own.k
    if is_standard(run.settings) and k == run.settings.k:
        return current.finished_run()
    st.info(
        f"This section needs word2vec's plain skip-gram with negative sampling, so it uses a run "
        f"with that and k = {k}. Your settings stay as they are.",
        icon=":material/info:",
    )
    chosen = me().settings
    engine = engine_of(chosen.replace(**STANDARD)).name
    settings = variant(_as_word2vec(run), **STANDARD, k=k, exponent=own.exponent, engine=engine)
    settings = settings.replace(learning_rate=chosen.learning_rate)
    if not agreed("Train it", run.corpus, [settings]):
        return None
    result = trained(f"{section}_standard", run.corpus, settings, "Training", snapshots=30)
    return result.run if result else None


def on_grammar(run: Run) -> tuple[Corpus, Resolved]:
    """The stock `grammar` corpus, with those of the run's settings that suit any text."""
    corpus, now = grammar(Settings()), run.settings
    return corpus, resolve(Settings(k=now.k, exponent=now.exponent, seed=now.seed), corpus)


def from_random(run: Run, which: str = "These models") -> Resolved:
    """For sections that compare kinds of word2vec, whose learning a head start would hide."""
    if run.settings.model != STANDARD["model"]:
        st.caption(f"{which} are kinds of word2vec, whichever model you chose.")
    if run.settings.start != RANDOM:
        st.caption(f"{which} start from random, without your head start.")
    return _as_word2vec(run, start=RANDOM)


def _as_word2vec(run: Run, **changes: str) -> Resolved:
    changes["model"] = STANDARD["model"]
    if run.settings.replace(**changes) == run.settings:
        return run.settings
    return resolve(run.chosen.replace(**changes), run.corpus)
