"""What the Share button opens: a link to exactly this picture, and its QR code."""

from urllib.parse import urlencode

import segno
import streamlit as st

from w2v_ui import controls, links, network
from w2v_ui.visitor import me

LONGEST_SCANNABLE_LINK = 1200
GROUP_LABELS = {"corpus": "Corpus", "view": "Map options"}


def show() -> None:
    visitor = me()
    link_place = st.container(width=400)
    parameters = st.query_params.to_dict() | links.parameters(visitor, resolved=True)
    if visitor.view.controls == "all":
        if st.toggle("Hide all controls but a few", key="share_hides"):
            chosen = st.multiselect(
                "Controls that the link shows",
                links.CONTROLS,
                default=["k", "window", "exponent"],
                format_func=lambda name: GROUP_LABELS.get(name) or links.KNOBS[name].label,
                width=400,
            )
            parameters["controls"] = ",".join(chosen) or "none"
    else:
        st.button("Show all controls", on_click=visitor.change, kwargs={"controls": "all"})
    controls.knob("pictures", "share_")

    address = network.for_others(st.context.url or "")
    link = f"{address}?{urlencode(parameters, safe=',')}"
    with link_place:
        if len(link) <= LONGEST_SCANNABLE_LINK:
            code = segno.make(link, error="l").png_data_uri(scale=8, border=3)
            st.image(code, width=300, alt="QR code of the link")
        st.code(link, language=None)
        if visitor.private:
            st.warning(
                "This run uses your own text, which a link never carries. "
                "Whoever opens it gets your settings, and must bring the text."
            )
        if network.is_local(link):
            st.caption(
                "This link works on this computer only. To serve a class, start the app with "
                "`w2v app --classroom`."
            )
