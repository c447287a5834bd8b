"""Put one of the modules in assets/player/ on the page, and hand it data.

The modules are served as static files. The data goes over the visitor's own websocket.
"""

import base64
import hashlib
import json
from collections.abc import Callable
from typing import Any

import numpy as np
import streamlit as st
from streamlit.components.v1 import declare_component

from w2v_ui.paths import ASSETS

FOLDER = ASSETS / "player"
STYLE = "\n".join(path.read_text("utf-8") for path in sorted(FOLDER.glob("*.css")))

LOADER = (FOLDER / "loader.js").read_text("utf-8")


def encode(data: dict[str, Any]) -> str:
    """JSON, in which a numpy array is its raw bytes. data.js reads it."""

    def pack(array: np.ndarray) -> dict[str, str]:
        return {"dtype": array.dtype.name, "bytes": base64.b64encode(array.tobytes()).decode()}

    return json.dumps(data, default=pack, separators=(",", ":"), allow_nan=False)


@st.cache_resource(show_spinner=False)
def _serve_folder() -> str:
    """Browsers keep these files, so their address changes whenever they do."""
    contents = b"".join(path.read_bytes() for path in sorted(FOLDER.iterdir()))
    return declare_component(hashlib.sha256(contents).hexdigest()[:10], path=FOLDER).name


def mount(
    module: str, data: dict[str, Any], key: str, on_request: Callable[[], None] = lambda: None
) -> None:
    """What the module last asked for is in `last_request(key)`."""
    loader = f'{LOADER}export default lazily("component/{_serve_folder()}", "{module}.js");'
    component = st.components.v2.component(module, js=loader, css=STYLE)
    component(key=key, data=encode(data).encode(), on_request_change=on_request)


def last_request(key: str) -> dict[str, Any]:
    return st.session_state.get(key, {}).get("request") or {}
