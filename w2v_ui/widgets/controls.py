"""Widgets made from knobs. The visitor holds the values, so they survive a change of page.

`place` tells two widgets for the same knob on one page apart.
"""

from collections.abc import Callable
from typing import Any

import streamlit as st

from w2v_core.corpus import builtin
from w2v_core.knobs import Knob
from w2v_core.settings import MAIN, TEXT, Settings
from w2v_ui.state.link import KNOBS
from w2v_ui.state.visitor import me
from w2v_ui.state.workspace import OWN_TEXT
from w2v_ui.widgets import start_picker

FOLLOW_THE_TEXT = ("window", "dim", "epochs", "learning_rate", "subsample", "min_count")
OF_THE_ENGINE = ("engine", "workers")  # they change how fast a run goes, so they come last
CHOICE_NAMES: dict[Any, str] = {
    "pca": "PCA",
    "umap": "UMAP",
    "png": "PNG",
    "svg": "SVG",
    2: "2-D",
    3: "3-D",
    "skipgram": "skip-gram",
    "cbow": "CBOW",
    "glove": "GloVe",
    "fasttext": "fastText",
    "no_minus": "no minus",
    "one_table": "one table",
}


def knob(name: str, place: str = "", value: Any = None, **options: Any) -> None:
    """The widget for a knob of the settings or the view. `value` stands in for an automatic one."""
    visitor = me()
    described = KNOBS[name]
    is_setting = name in Settings.knobs()
    if not visitor.shows(name if is_setting else "view"):
        return
    if name == "start":
        return _start(place)
    automatic = getattr(visitor.settings if is_setting else visitor.view, name) is None
    if value is None or not automatic:
        value = visitor.value(name)
    if value is None:
        value = (described.choices or described.limits or ("",))[0]
    label = described.label
    if is_setting and automatic:
        label += " · automatic"  # no markup: a screen reader is given the label as it is
    key = f"knob_{place}{name}"
    value = described.kind(value)
    if is_setting and described.section != MAIN:
        key = _renewed(key, value if automatic else None)
    _widget(name, described, value, label=label, help=described.help, **options)(
        **bound(key, value, lambda new: visitor.change(**{name: _tidy(new)}))
    )


def _renewed(key: str, automatic_value: Any) -> str:
    """A new key whenever the automatic value changes.

    A fold that closes before the new value reaches it reports the old one, as if the user chose it.
    """
    last, changes = me().drawn.get(("automatic", key), (automatic_value, 0))
    if automatic_value is not None and automatic_value != last:
        last, changes = automatic_value, changes + 1
    me().drawn["automatic", key] = last, changes
    return f"{key}-{changes}" if changes else key


def _start(place: str) -> None:
    visitor, starts = me(), start_picker.starts()
    chosen = next(name for name, start in starts.items() if start == visitor.settings.start)
    st.segmented_control(
        KNOBS["start"].label,
        list(starts),
        help=KNOBS["start"].help,
        required=True,
        **bound(f"knob_{place}start", chosen, lambda name: visitor.change(start=starts[name])),
    )
    with st.expander("Or from a vectors file", type="compact"):
        start_picker.drop_zone(place)


def section(*sections: str, place: str = "", columns: int = 1) -> None:
    names = [name for each in sections for name in Settings().values(each)]
    settings(*sorted(names, key=lambda name: name in OF_THE_ENGINE), place=place, columns=columns)


def settings(*wanted: str, place: str = "", columns: int = 1) -> None:
    """These settings, and a way back to automatic for those that were set."""
    names = [name for name in wanted if me().shows(name)]
    for start in range(0, len(names), columns):
        cells = st.columns(columns) if columns > 1 else [st.container()]
        for cell, name in zip(cells, names[start : start + columns], strict=False):
            with cell:
                knob(name, place)
    back_to_automatic(*names, place=place)


def back_to_automatic(*names: str, place: str = "") -> None:
    visitor = me()
    changed = visitor.settings.changed()
    fixed = [n for n in names if n in changed and KNOBS[n].default is None and visitor.shows(n)]
    if fixed:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.caption("Back to automatic:", width="content")
            for name in fixed:
                st.button(
                    KNOBS[name].label,
                    key=f"automatic_{place}{name}",
                    icon=":material/undo:",
                    type="tertiary",
                    on_click=visitor.change,
                    kwargs={name: None},
                )


def corpus_picker(place: str = "", **options: Any) -> None:
    visitor = me()
    if not visitor.shows("corpus"):
        return
    own = visitor.workspace.own
    # The widget goes by what it displays, so another file needs another widget.
    key = f"knob_{place}corpus{own.name if own else ''}"
    st.selectbox(
        "Corpus",
        [*builtin.CORPORA, *[OWN_TEXT] * bool(own)],
        format_func=lambda name: own.name if own and name == OWN_TEXT else name,
        help="The text that the model learns from.\n\n"
        + "\n".join(f"- **{name}**: {about}" for name, about in builtin.CORPORA.items()),
        filter_mode=None,
        **options,
        **bound(key, visitor.workspace.text.source, visitor.use_source),
    )


def corpus_sections() -> tuple[str, ...]:
    """The sections of the settings that shape the visitor's corpus."""
    source = me().workspace.text.source
    return (TEXT,) if source == OWN_TEXT else builtin.sections(source)


def spelled(name: str, value: Any) -> str:
    """A setting in plain words, such as "learning rate 0.05"."""
    described = KNOBS[name]
    if name == "start":
        return f"head start from {value}"
    label = name if name == "k" else described.label.lower()
    if described.kind is bool:
        return f"{label}: {'yes' if value else 'no'}"
    if described.choices:
        return f"{label}: {CHOICE_NAMES.get(value, value)}"
    return f"{label} {value:g}" if isinstance(value, int | float) else label


def bound(key: str, value: Any, on_change: Callable[[Any], None]) -> dict[str, Any]:
    """Widget arguments that show `value` and report the user's changes."""
    # Written only when it differs: every write would snatch the widget from under the pointer.
    if key not in st.session_state or st.session_state[key] != value:
        st.session_state[key] = value
    return {
        "key": key,
        "on_change": lambda: on_change(st.session_state[key]),
        "persist_state": "session",  # or it would come back blank after being out of sight
    }


def _tidy(value: Any) -> Any:
    """A slider's steps add up to values such as 0.7500000000000001."""
    return round(value, 9) if isinstance(value, float) else value


def _widget(name: str, described: Knob, value: Any, **options: Any) -> Callable[..., Any]:
    widget: Callable[..., Any]
    if described.kind is bool:
        widget = st.toggle
    elif described.choices:
        widget = st.segmented_control
        options |= {"options": described.choices, "required": True}
        options["format_func"] = lambda choice: CHOICE_NAMES.get(choice, str(choice))
    elif described.stops:
        widget = st.select_slider
        options["options"] = sorted({*map(described.kind, described.stops), value})
        options["format_func"] = "{:g}".format
    elif described.limits:
        widget = st.number_input if name.endswith("seed") else st.slider
        low, high = map(described.kind, described.limits)
        options |= {"min_value": low, "max_value": high, "step": described.step}
    else:
        widget = st.text_input
    return lambda **binding: widget(**options, **binding)
