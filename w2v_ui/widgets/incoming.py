"""Read the files that a visitor has just brought, on any page, and say how it went."""

import streamlit as st

from w2v_core.project import open_files
from w2v_ui.jobs.slots import READING
from w2v_ui.state import link
from w2v_ui.state.visitor import me
from w2v_ui.state.workspace import Text
from w2v_ui.widgets import escaped, waiting

PROBLEMS_SHOWN = 3


def show() -> None:
    """Draws one element, which is usually empty, so that the page below it never moves."""
    workspace, place = me().workspace, st.empty()
    with place:
        if workspace.incoming:
            _read(workspace.incoming)
        else:
            me().jobs.drop(READING)
    if workspace.incoming:
        with place.container(horizontal=True, vertical_alignment="center"):
            waiting.show_state(READING, "Reading")
            name = escaped.markdown(workspace.text.name)
            st.button(f"Carry on with {name}", on_click=workspace.go_back)
    elif workspace.refusal or workspace.left_out:
        with place.container(horizontal=True, vertical_alignment="center"):
            _show_problems(workspace.refusal, workspace.left_out)
            st.button("Dismiss", on_click=workspace.dismiss_problems)


def _read(text: Text) -> None:
    visitor, workspace = me(), me().workspace
    job = visitor.job(READING, text, lambda: open_files(text.files, text.options))
    waiting.follow(READING, "Reading")
    if not job.done or workspace.incoming is not text:
        return
    visitor.jobs.drop(READING)
    if job.result is None:  # a refused upload is let go of at once
        workspace.incoming, workspace.refusal = None, str(job.error)
    elif job.result.run or isinstance(job.result.source, str):
        link.open_project(visitor, job.result)
        st.rerun()  # its view may change the whole page
    else:
        text.reading = job.result.source
        workspace.left_out += job.result.source.problems
        visitor.use_text(text)


def _show_problems(refusal: str, left_out: list[str]) -> None:
    lines = [f"Left out {problem}" for problem in left_out[:PROBLEMS_SHOWN]]
    if more := left_out[PROBLEMS_SHOWN:]:
        lines.append(f"And {len(more):,} more: see Files, on the Your text page.")
    if refusal:
        waiting.show_error(" ".join([refusal, *lines]))
    else:
        st.warning("  \n".join(map(escaped.markdown, lines)), icon=":material/unknown_document:")
