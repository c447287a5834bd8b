"""What stands in for the transformer until it is here: how to get it, and who may."""

import os

import streamlit as st
from streamlit import config

from w2v_core.context import stored
from w2v_core.errors import InputError
from w2v_ui.server import launch
from w2v_ui.state.visitor import me
from w2v_ui.widgets import waiting

SLOT = "transformer_download"


def offer() -> None:
    """Only a click starts the download, and only where the visitor runs the server."""
    try:
        stored.folder()
        return
    except InputError as error:
        if os.environ.get(stored.FOLDER_VARIABLE):
            return waiting.show_error(error)
    with st.container(border=True):
        st.markdown(
            f"**This needs a small transformer, {stored.NAME}.** It is a download of "
            f"**{stored.MEGABYTES} MB** from Hugging Face, made once. After that it works offline, "
            "and your text never leaves the machine."
        )
        is_behind_proxy = config.is_manually_set("browser.serverAddress")
        if launch.serves_others() or is_behind_proxy:
            st.markdown(
                "Whoever runs this server can fetch it with the command `w2v transformer`. "
                "Then reload this page."
            )
        else:
            _download()
        st.caption(
            f"Or put `{stored.TOKENIZER}` and `{stored.WEIGHTS}` of `{stored.REPOSITORY}` in a "
            "folder, and start the app with `--transformer FOLDER`."
        )


def _download() -> None:
    jobs = me().jobs

    def start() -> None:
        jobs.start(SLOT, stored.REVISION, stored.download)

    if jobs.get(SLOT):
        start()  # which takes it up again after a visit to another page
    if jobs.stopped(SLOT):
        jobs.drop(SLOT)  # merely paused, it would go on downloading
    if jobs.get(SLOT) is None:
        label = f"Download {stored.MEGABYTES} MB"
        st.button(label, type="primary", icon=":material/download:", on_click=start)
    elif waiting.wait_for(SLOT, f"Downloading {stored.NAME}"):
        jobs.drop(SLOT)
        st.rerun()
