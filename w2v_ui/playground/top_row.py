"""The Playground's first row: what this is, the corpus, and the settings that are folded away."""

import streamlit as st

from w2v_core.settings import MODEL, TRAINING, Settings
from w2v_core.training.models import applicable, applies, model_of
from w2v_core.training.run import Run
from w2v_ui.paths import ASSETS
from w2v_ui.state.view import UMAP, View
from w2v_ui.state.visitor import me
from w2v_ui.widgets import controls, escaped, run_settings, upload

STYLE = (ASSETS / "playground.css").read_text(encoding="utf-8")
GUIDE = (ASSETS / "playground.md").read_text(encoding="utf-8")
FOLD_WIDTH = 300  # about the sliders', so that an open fold leaves the map in view


def lead() -> None:
    st.html(f"<style>{STYLE}</style>")
    st.markdown(
        f"**{escaped.markdown(model_of(me().settings).title)} reads a text and gives each word a "
        "vector**, a list of numbers, so that words which keep the same company end up close "
        "together on this map."
    )


def show_choices(run: Run) -> None:
    visitor = me()
    controls.corpus_picker(width=215)
    if visitor.shows(*Settings().values(TRAINING, MODEL, *controls.corpus_sections())):
        _more_settings(run)
    if visitor.shows("corpus"):
        _own_text()


def folded_note(run: Run) -> None:
    # A head start has a line of its own.
    if changes := run_settings.folded_changes(without="start"):
        note = f"Changed under More settings: {', '.join(changes)}."
        if applicable(me().settings).subsample:
            note += " " + _kept(run)
        st.caption(f"**{escaped.markdown(note)}**")


def guide() -> None:
    with st.popover("How to read this page", type="tertiary", key="guide"), st.container(width=640):
        if not (model := model_of(me().settings)).predicts:
            st.info(
                f"{model.title} works from a table of how often words meet, with no pulls, pushes "
                f"or floor. Its curve is the {model.loss_parts[0]}. {model.about_loss}"
            )
        st.markdown(GUIDE)


def _kept(run: Run) -> str:
    return f"Subsampling keeps about {run.kept_share:.0%} of the words in the text."


def _own_text() -> None:
    # A new upload gives the fold a new key, which closes it.
    key = f"own_text_{me().workspace.drops}"
    fold = st.popover("Upload a text", key=key, on_change="rerun")
    if fold.open:
        with fold, st.container(width=440):
            upload.text_picker()


def _more_settings(run: Run) -> None:
    """A fold's widgets are made only while it is open, which keeps the page's rerun short."""
    fold = st.popover("More settings", key="more", on_change="rerun")
    if not fold.open:
        return
    place = "more_beside_corpus" if me().shows("corpus") else None
    with fold, st.container(width=FOLD_WIDTH, key=place):
        tabs = st.tabs(["Corpus", "Training", "Model", "UMAP", "Engine"])
        corpus, training, model, umap, engine = tabs
        with corpus:
            controls.section(*controls.corpus_sections())
            st.caption(
                f"{len(run.corpus.tokens):,} words in {run.corpus.sentence_count:,} sentences; "
                f"{len(run.corpus.words):,} different ones."
            )
        with training:
            _without_the_engine(TRAINING)
            controls.back_to_automatic("window")
            if applies("subsample", run.settings):
                st.caption(_kept(run))
        with model:
            _without_the_engine(MODEL)
        with umap:
            for name in View().values(UMAP):
                controls.knob(name)
        with engine:
            controls.settings(*controls.OF_THE_ENGINE)
            st.caption("An engine is the code that does the training.")


def _without_the_engine(section: str) -> None:
    controls.settings(*(n for n in Settings().values(section) if n not in controls.OF_THE_ENGINE))
