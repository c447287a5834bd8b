"""The Overfitting tab: the loss on training sentences against the loss on held-out ones."""

import streamlit as st

from w2v_core.experiments.held_out import HELD_OUT_SHARE, HeldOut, held_out_losses, why_not
from w2v_core.settings import Settings
from w2v_core.training.cost import estimate_seconds
from w2v_core.training.models import resolve
from w2v_ui.experiments import figures
from w2v_ui.state.visitor import me
from w2v_ui.widgets import charts, choices, current
from w2v_ui.widgets.asking import may_start
from w2v_ui.widgets.waiting import result_of

SLOT = "held_out"
EVERY = "all"
SENTENCES = (5, 10, 20, 50, 100, 200, 500, 1000, 5000, 20_000, 100_000)
# A short text read many times, which is when a model overfits.
OPENING_SENTENCES = {True: 10, False: 200}  # by whether the corpus is made up
OPENING_EPOCHS = {True: 500, False: 100}


def show() -> None:
    if reason := why_not(me().settings):
        st.info(reason, icon=":material/info:")
        if me().shows("model"):
            st.button("Use word2vec", on_click=me().change, kwargs={"model": Settings().model})
        return
    row = st.container(horizontal=True, vertical_alignment="bottom", gap="medium")
    visitor, corpus = me(), current.corpus()
    available = max(round(corpus.sentence_count * (1 - HELD_OUT_SHARE)), 1)
    stops = [*([count for count in SENTENCES if count < available] or [available]), EVERY]
    opening = OPENING_SENTENCES[corpus.synthetic]
    sentences = choices.one_of("train_on", stops, opening if opening in stops else EVERY)
    lengths = [int(stop) for stop in Settings.knobs()["epochs"].stops]
    epochs = choices.one_of("train_for", lengths, OPENING_EPOCHS[corpus.synthetic])
    if visitor.shows("experiment"):
        row.select_slider(
            "Sentences to train on",
            stops,
            help="A fifth of the sentences are always held out: the model never trains on them.",
            **choices.bound("train_on", sentences),
        )
        row.select_slider(
            "Epochs",
            lengths,
            help="How many times training reads those sentences, in this tab only.",
            **choices.bound("train_for", epochs),
        )

    share = sentences / available if isinstance(sentences, int) else 1.0
    settings = visitor.settings.replace(epochs=epochs)
    seconds = estimate_seconds(corpus, resolve(settings, corpus)) * share * (1 - HELD_OUT_SHARE)
    key = (corpus.digest, settings, share)
    if not may_start("Start this run", key, seconds):
        visitor.jobs.stop(SLOT)  # what it replaces is out of sight, and so is its Stop button
        return
    found = result_of(
        SLOT,
        key,
        lambda: held_out_losses(corpus, settings, share),
        "Training",
    )
    if found is not None:
        _result(found)


def _result(found: HeldOut) -> None:
    curve, side = st.columns([2, 1], gap="medium")
    verdict, reason = _verdict(found)
    with curve:
        alt = f"Training loss and held-out loss against epochs. {verdict}: {reason}"
        charts.show(figures.held_out_curves(found), alt, key="held-out-loss", height=480)
    with side:
        st.markdown(f"**{verdict}:** {reason}")
        st.markdown(
            "The loss says how badly the model predicts which words occur together. A model "
            "*overfits* when it learns the accidents of its own sentences, and so does worse on "
            "new ones. More text is the cure."
        )
        note = (
            f"Sentences trained on: {found.training_sentences:,}. "
            f"Held out: {found.held_out_sentences:,}."
        )
        if found.unseen_share >= 0.005:
            note += (
                f" {found.unseen_share:.0%} of the held-out text is words that training never "
                "met, and those are not scored."
            )
        st.caption(note)


def _verdict(found: HeldOut) -> tuple[str, str]:
    best, last, training = found.held_out[found.best], found.held_out[-1], found.training[-1]
    if found.overfits:
        return "It overfits", (
            f"the held-out loss was lowest, {best:.2f}, at epoch {found.epochs[found.best]:.3g}. "
            f"It then rose to {last:.2f}, while the training loss fell on to {training:.2f}."
        )
    return "No clear overfitting", (
        f"the held-out loss ends at {last:.2f}, against {best:.2f} at its lowest and "
        f"{training:.2f} on the training sentences. Try fewer sentences or more epochs."
    )
