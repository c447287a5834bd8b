"""What the Share button opens: a link to exactly this picture, and its QR code."""

from urllib.parse import urlencode

import segno
import streamlit as st

from w2v_ui.server import launch, network
from w2v_ui.state import link
from w2v_ui.state.view import PAGE
from w2v_ui.state.visitor import me
from w2v_ui.widgets import controls

KEY = "share"
LONGEST_SCANNABLE_LINK = 1200
GROUP_LABELS = {"corpus": "Corpus", "view": "Map options", "experiment": "Experiment options"}


def is_open() -> bool:
    """Whether the panel is open and already drawn, so that `st.rerun(KEY)` can redraw it."""
    return bool(st.session_state.get(KEY)) and KEY in me().this_rerun


def show() -> None:
    me().this_rerun[KEY] = me().view.values(PAGE)
    _panel()


@st.fragment(key=KEY)
def _panel() -> None:
    visitor = me()
    if visitor.view.values(PAGE) != visitor.this_rerun.get(KEY):
        st.rerun()  # the rest of the page depends on those
    picture, words = st.container(width=640).columns([6, 5])
    link_place = words.container()
    with words:
        parameters = link.parameters(visitor, resolved=True)
        parameters |= _hidden_controls()
        parameters.pop("large", None)  # it suits the projector, not the class's phones
        controls.knob("pictures", "share_")

    address = network.for_others(st.context.url or "")
    url = f"{address}?{urlencode(parameters, safe=',')}"
    if len(url) <= LONGEST_SCANNABLE_LINK:
        with picture:
            qr_code(url, "QR code of the link")
    else:
        picture.caption("This link is too long for a QR code.")
    with link_place:
        st.code(url, language=None)
        text, served = visitor.workspace.text, launch.OPTIONS.project
        if text.files and not (served and text.files is served.files):
            st.warning(
                "This run uses your own text, which a link never carries. "
                "Whoever opens it gets your settings, and must bring the text."
            )
        if visitor.workspace.uses_start_file:
            st.warning("A link never carries your vectors file, so this one starts from random.")
        if network.is_local(url):
            st.caption("For this computer only. `w2v app --classroom` lets others in.")


def qr_code(url: str, description: str) -> None:
    code = segno.make(url, error="l").png_data_uri(scale=10, border=3)
    st.image(code, width="stretch", alt=description)


def _hidden_controls() -> dict[str, str]:
    if me().view.controls != "all":
        st.button("Show all controls", on_click=me().change, kwargs={"controls": "all"})
    elif st.toggle("Hide all controls but a few", key="share_hides"):
        chosen = st.multiselect(
            "Controls that the link shows",
            link.CONTROLS,
            wrap=True,
            default=["k", "window", "exponent"],
            format_func=lambda name: GROUP_LABELS.get(name) or link.KNOBS[name].label,
        )
        return {"controls": ",".join(chosen) or "none"}
    return {}
