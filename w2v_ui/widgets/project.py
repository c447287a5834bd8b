"""What the Project button opens: save the visitor's work, open it again, or forget it."""

import copy
import io
import re
from pathlib import PurePath

import streamlit as st

from w2v_core.formats.project_file import SUFFIX
from w2v_core.project import Project
from w2v_core.training.models import resolve
from w2v_ui.state import link, visitors
from w2v_ui.state.visitor import me
from w2v_ui.widgets import escaped, tab, upload


def show() -> None:
    workspace = me().workspace
    with st.container(width=380):
        st.markdown(f"**{escaped.markdown(workspace.corpus_text.name)}**")
        save_button()
        upload.drop_zone(
            "project",
            f"Open a project ({SUFFIX})",
            lambda files: me().workspace.bring(files),
        )
        forget_button()


def save_button() -> None:
    project = _current()
    text = me().workspace.corpus_text

    def contents() -> bytes:  # made only when the button is pressed, in another thread
        project.write(file := io.BytesIO())
        return file.getvalue()

    st.download_button(
        "Save project, with your text in it" if text.files else "Save project",
        contents,
        file_stem(text.name) + SUFFIX,
        icon=":material/download:",
        type="primary",
        on_click="ignore",
    )
    st.caption(
        f"One file with {'the whole text, ' * bool(text.files)}the settings, your groups, the view "
        "and these very vectors. Drop it in here to carry on."
    )


def forget_button() -> None:
    """Says for how long the visitor's files are kept, if they have brought any."""
    if me().workspace.holds_files:
        st.button("Forget my text", icon=":material/delete:", on_click=_forget)
        st.caption(
            f"Your files stay in the server's memory {visitors.how_long_kept()}, "
            "so a reload of this tab loses nothing."
        )


def file_stem(name: str) -> str:
    """A text's name, as the start of the name of a download."""
    return re.sub(r"[^\w-]+", "-", PurePath(name).stem)[:40].strip("-") or "words"


def _current() -> Project:
    """The run on screen, with what made it. On a page that needs no run, it is still to train."""
    visitor = me()
    workspace, settings = visitor.workspace, visitor.settings
    run = workspace.run if workspace.run_text is workspace.corpus_text else None
    text = workspace.corpus_text
    is_saved = text.saved and (run, settings) == (text.saved.run, text.saved.settings)
    if run and not is_saved and resolve(settings, run.corpus) != run.settings:
        settings = run.chosen  # the newest settings did not work
    notes, view = copy.deepcopy(text.notes), link.view_parameters(visitor)
    source = text.reading or text.source
    return Project(source, text.files, text.options, settings, notes, view, run=run)


def _forget() -> None:
    me().forget_text()
    for key in st.session_state.keys() - {"visitor", "arrival", tab.KEY}:
        del st.session_state[key]  # a widget may still hold pasted text or typed words
    st.toast("Your text, and all that was made from it, is forgotten.")
