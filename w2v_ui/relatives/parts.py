"""What the steps share: a run of each model on the visitor's text, and the boxes to type in."""

from typing import Any

import streamlit as st

from w2v_core.settings import Settings
from w2v_core.start_file import RANDOM
from w2v_core.training.models import RELATIVES, model_of
from w2v_core.training.run import Run
from w2v_ui.inside.work import agreed, trained
from w2v_ui.state.visitor import me
from w2v_ui.widgets import choices, current, waiting

TITLES = {model: model_of(Settings(model=model)).title for model in ("word2vec", *RELATIVES)}
LONGEST_WORD = 40


def lead(heading: str, sentence: str) -> None:
    with st.container(key="relatives_lead"):
        st.markdown(f"**{heading}** {sentence}")


def settings_for(model: str) -> Settings:
    """The visitor's own if they are for this model. Any other gets their window and dimension."""
    run = current.run()
    if run.settings.model == model and run.settings.start == RANDOM:
        return run.chosen
    shared = {name: getattr(run.settings, name) for name in ("window", "dim", "seed")}
    return Settings(model=model, **shared)


def runs_of(*models: str, timed: bool = False) -> list[Run] | None:
    own = current.run()
    # A made-up corpus's run is so short that its snapshots, or a server's start, swamp its time.
    afresh = timed and own.corpus.synthetic
    others = {m: s for m in models if (s := settings_for(m)) is not own.chosen or afresh}
    action = "Run " + " and ".join(TITLES[model] for model in others)
    if others and not agreed(action, own.corpus, others.values()):
        return None
    runs = []
    for model in models:
        if model not in others:
            runs.append(current.finished_run())
        elif result := trained(model, own.corpus, others[model], TITLES[model]):
            if result.blew_up:
                waiting.show_error(f"{TITLES[model]} blew up on this text. Try other settings.")
                return None
            runs.append(result.run)
        else:
            return None
    return runs


def typed(name: str, example: str) -> str:
    """What the visitor typed for this text. Another text opens on its own example."""
    visitor = me()
    about = visitor.workspace.run_text.name
    if visitor.drawn.setdefault(("typed for", name), about) != about:
        visitor.drawn["typed for", name] = about
        choices.put(**{name: ""})
    return choices.text(name).strip()[:LONGEST_WORD] or example


def word_box(name: str, label: str, example: str, **look: Any) -> str:
    word = typed(name, example)
    options: dict[str, Any] = {"autocomplete": "off", "width": 220, **look}
    st.text_input(label, **options, **choices.bound(name, word))
    return word


def offer_real_text() -> None:
    visitor = me()
    if current.run().corpus.synthetic and visitor.shows("corpus"):
        st.button(
            "Try it on real text",
            help="Changes the corpus to `speeches`: the State of the Union addresses.",
            icon=":material/menu_book:",
            type="tertiary",
            on_click=visitor.use_source,
            args=("speeches",),
        )
