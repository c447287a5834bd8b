"""The run's settings in a line, and the button that opens them on pages without sliders."""

import streamlit as st

from w2v_core.settings import MAIN, MODEL, TRAINING, Settings
from w2v_core.training.models import in_use, model_of
from w2v_ui.state.link import KNOBS
from w2v_ui.state.visitor import me
from w2v_ui.widgets import controls, escaped


def run_button() -> None:
    """The current run in a line, and a button for its settings, for pages without sliders."""
    visitor = me()
    name = visitor.workspace.run.corpus.name if visitor.workspace.run else visitor.workspace.source
    values = " · ".join(f"{n} {visitor.value(n)}" for n in in_use(visitor.settings, MAIN))
    if visitor.settings.model != Settings().model:
        values = f"{model_of(visitor.settings).title} · {values}"
    if folded := folded_changes(without="model"):
        values += f" · {folded[0]}" if len(folded) == 1 else f" · {len(folded)} more changed"
    row = st.container(
        key="run_summary", horizontal=True, vertical_alignment="center", width="content", wrap=False
    )
    row.caption(escaped.markdown(f"{name[:30]} · {values}"), width="content")
    if not visitor.shows("corpus", *Settings.knobs()):
        return
    # The values stay out of the label, since a popover whose label changes is a new, closed one.
    popover = row.popover("Settings", icon=":material/tune:", key="run_button", on_change="rerun")
    if popover.open:
        with popover, st.container(width=520):
            controls.corpus_picker("bar_")
            controls.section(MAIN, place="bar_", columns=3)
            with st.expander("More settings"):
                sections = *controls.corpus_sections(), TRAINING, MODEL
                controls.section(*sections, place="bar_", columns=2)


def folded_changes(without: str = "") -> list[str]:
    """The folded-away settings that were changed, in words, as they may explain an odd picture."""
    visitor = me()
    changed = visitor.settings.changed()
    return [
        controls.spelled(name, value)
        for name, value in in_use(
            visitor.settings, TRAINING, MODEL, *controls.corpus_sections()
        ).items()
        if name in changed.keys() - {without}
        and (name not in visitor.workspace.borrowed or KNOBS[name].default is not None)
    ]
