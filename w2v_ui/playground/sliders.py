"""The Playground's controls: the corpus, the three sliders, and the rest folded away."""

import streamlit as st

from w2v_core.settings import MODEL, TRAINING, Settings
from w2v_core.training.run import Run
from w2v_ui.paths import ASSETS
from w2v_ui.playground import slider_pictures
from w2v_ui.state.view import UMAP, View
from w2v_ui.state.visitor import me
from w2v_ui.widgets import controls, escaped, run_settings, upload

STYLE = (ASSETS / "playground.css").read_text(encoding="utf-8")
GUIDE = (ASSETS / "playground.md").read_text(encoding="utf-8")
PICTURES = {
    "window": slider_pictures.window,
    "k": slider_pictures.negatives,
    "exponent": slider_pictures.noise,
}
FOLD_WIDTH = 280  # about the column's, so that an open fold leaves the map in view


def any_shown() -> bool:
    return me().shows("corpus", *Settings.knobs())


def show(run: Run) -> None:
    visitor = me()
    st.html(f"<style>{STYLE}</style>")
    controls.corpus_picker()
    with st.container(horizontal=True, wrap=False, gap="xsmall", key="folds"):
        if visitor.shows(*Settings().values(TRAINING, MODEL, *controls.corpus_sections())):
            _more_settings(run)
        if visitor.shows("corpus"):
            _own_text()
    for name, picture in PICTURES.items():
        if visitor.shows(name):
            controls.knob(name)
            picture(run)


def folded_note(run: Run) -> None:
    # A head start has a line of its own.
    if changes := run_settings.folded_changes(without="start"):
        note = f"Changed under More settings: {', '.join(changes)}."
        if me().settings.subsample:
            note += " " + _kept(run)
        st.caption(f"**{escaped.markdown(note)}**")


def _kept(run: Run) -> str:
    return f"Subsampling keeps about {run.kept_share:.0%} of the words in the text."


def _own_text() -> None:
    # A new upload gives the fold a new key, which closes it.
    key = f"own_text_{me().workspace.drops}"
    fold = st.popover("Upload a text", key=key, on_change="rerun", width="stretch")
    if fold.open:
        with fold, st.container(width=440):
            upload.text_picker()


def _more_settings(run: Run) -> None:
    """A fold's widgets are made only while it is open, which keeps a slider's rerun short."""
    fold = st.popover("More settings", key="more", on_change="rerun", width="stretch")
    if not fold.open:
        return
    with fold, st.container(width=FOLD_WIDTH):
        training, model, corpus, umap = st.tabs(["Training", "Model", "Corpus", "UMAP"])
        with training:
            controls.section(TRAINING)
            controls.back_to_automatic("window")
            st.caption(_kept(run))
        with model:
            controls.section(MODEL)
        with corpus:
            if sections := controls.corpus_sections():
                controls.section(*sections)
            st.caption(
                f"{len(run.corpus.tokens):,} words in {run.corpus.sentence_count:,} sentences; "
                f"{len(run.corpus.words):,} different ones."
            )
        with umap:
            for name in View().values(UMAP):
                controls.knob(name)
