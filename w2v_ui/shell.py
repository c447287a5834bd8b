"""What surrounds every page: navigation, the link in the address bar, Share and large type."""

import functools
import importlib
import sys
import threading

import streamlit as st
from threadpoolctl import threadpool_limits

from w2v_core.memory import BUDGET
from w2v_ui.classroom import desk, live
from w2v_ui.jobs import warming
from w2v_ui.paths import ASSETS, ROOT
from w2v_ui.server import launch, network
from w2v_ui.state import arrival, link, visitors
from w2v_ui.state.visitor import me
from w2v_ui.widgets import choices, escaped, incoming, project, share, tab

PAGES = {
    "playground": ("Playground", "scatter_plot"),
    "your_text": ("Your text", "upload_file"),
    "experiments": ("Experiments", "science"),
    "inside": ("Inside", "settings"),
    "explore": ("Explore", "explore"),
    "relatives": ("Relatives", "history"),
    "lessons": ("Lessons", "school"),
}
STYLE = (ASSETS / "shell.css").read_text(encoding="utf-8")
LARGE_TYPE = "html { font-size: 20px !important; }"
LOGO = str(ASSETS / "logo.svg")

WARM_AFTER_SECONDS = 3  # the first picture comes first

_drawing = threading.local()


def enter() -> None:
    """Every script calls this first, because a cold link to a page skips app.py."""
    if getattr(_drawing, "page", False):
        return
    _start_once()
    st.set_page_config(page_title="Word2Vec Playground", page_icon=LOGO, layout="wide")
    page = st.navigation([_page(name) for name in PAGES], position="top")
    is_new = "visitor" not in st.session_state
    arrived = arrival.greet(page.url_path)
    visitor = me()
    visitor.this_rerun.clear()
    if launch.OPTIONS.vectors and is_new and not (page.url_path or arrived.by_link):
        st.switch_page(_page("explore"))
    visitor.turn_to(page.url_path)
    st.logo(LOGO)
    st.html(f"<style>{STYLE}{LARGE_TYPE if visitor.view.large else ''}</style>")
    toolbar = st.container(key="toolbar", horizontal=True, width="content", wrap=False)
    with toolbar:
        tab.mount(arrived.meet, arrived.asking, arrived.waiting)
        if arrived.waiting:
            st.stop()
        live.attend(turn_to=lambda name: st.switch_page(_page(name or "playground")))
        desk.menu()
        st.button(
            "Normal type" if visitor.view.large else "Large type",
            key="large_type",
            icon=":material/format_size:",
            type="tertiary",
            on_click=visitor.change,
            kwargs={"large": not visitor.view.large},
        )
        # A new drop gives the fold a new key, which closes it.
        saving = st.popover(
            "Project",
            icon=":material/save:",
            type="tertiary",
            key=f"project_{visitor.workspace.drops}",
            on_change="rerun",
        )
        sharing = st.popover(
            "Share", icon=":material/qr_code_2:", type="tertiary", key="share", on_change="rerun"
        )
    notice_place = st.empty()
    if notices := arrived.due_notices():
        notice_place.warning(escaped.markdown(" ".join(notices)), icon=":material/link_off:")
    link.write_address_bar()
    incoming.show()
    if saving.open:
        with saving:
            project.show()
    if sharing.open:
        with sharing:
            share.show()
    if page.url_path:
        # Plotly crashes if it finds pandas half imported by another thread. The Playground has no
        # Plotly chart, so it does not wait.
        importlib.import_module("pandas")
    _drawing.page = True
    try:
        page.run()
    finally:
        _drawing.page = False
    choices.forget_undrawn()
    link.write_address_bar()
    st.stop()


def _page(name: str) -> st.Page:
    title, icon = PAGES[name]
    script = ROOT / "pages" / f"{name}.py"
    return st.Page(script, title=title, icon=f":material/{icon}:", default=name == "playground")


@functools.cache
def _start_once() -> None:
    network.stay_offline()
    sys.setswitchinterval(0.02)  # thirty reruns at once end sooner if they interrupt less
    threadpool_limits(1)  # visitors share the cores; idle BLAS threads would spin on them
    if st.runtime.exists():
        BUDGET.reclaimers.append(visitors.free_longest_gone)
        threading.Thread(target=visitors.clear_up_forever, daemon=True).start()
        warmer = threading.Timer(WARM_AFTER_SECONDS, warming.get_ready)
        warmer.daemon = True
        warmer.start()
