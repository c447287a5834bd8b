"""Users' text stays text. Anything a user wrote goes through one of these before it is shown."""

import html
import re


def markdown(text: str) -> str:
    r"""For st.markdown, captions, alerts and widget labels.

    Streamlit also turns `:smile:`, `->` and web addresses into other things after it has undone
    the escapes, so an invisible word joiner breaks those up.
    """
    broken_up = re.sub(r"(?i)(:(?=\S)|@|www(?=\.)|-(?=[->])|[<>~](?=[-=]))", "\\1\u2060", text)
    return re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", " ".join(broken_up.split()))


def chart(text: str) -> str:
    """For Plotly's labels, ticks and hover text, which read a subset of HTML."""
    return html.escape(text, quote=False).replace("$", "&#36;").replace("%", "&#37;")
