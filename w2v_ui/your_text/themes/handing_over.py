"""Downloads. Each file is made only when its button is pressed, in another thread."""

from collections.abc import Callable

import streamlit as st

from w2v_core.comparison.report import section
from w2v_core.reporting.report import report_html
from w2v_core.reporting.spreadsheet import as_csv, as_xlsx, too_much_for_xlsx, with_themes
from w2v_ui.state.remembering import remembered
from w2v_ui.widgets.project import file_stem
from w2v_ui.your_text import comparison
from w2v_ui.your_text.shown import Shown
from w2v_ui.your_text.themes.found import Found


def show(shown: Shown, found: Found) -> None:
    fold = st.popover("Download", icon=":material/download:", key="hand_over", on_change="rerun")
    if not fold.open:
        return
    themes = found.themes
    noun = themes.passages.noun

    def offer(label: str, suffix: str, make: Callable[[], bytes], problem: str = "") -> None:
        name = f"{file_stem(shown.reading.name)}-themes{suffix}"
        st.download_button(
            label, make, name, on_click="ignore", disabled=bool(problem), help=problem or None
        )

    def report() -> bytes:
        more = [section(compared.with_known_words())] if compared else []
        return report_html(found.map, found.breakdowns, more).encode(errors="replace")

    with fold, st.container(width=360, gap="xsmall"):
        yours = "Your table" if noun == "row" else "A table"
        st.markdown(f"**{yours}**, with every {noun} in order, and its theme and strength.")
        problem = remembered(
            themes.passages, "xlsx", 0, lambda: too_much_for_xlsx(with_themes(themes))
        )
        with st.container(horizontal=True):
            offer("Excel (xlsx)", ".xlsx", lambda: as_xlsx(with_themes(themes)), problem)
            offer("CSV", ".csv", lambda: as_csv(with_themes(themes)))
        with st.container(gap=None):
            compared = comparison.as_last_chosen(shown)
        st.markdown(
            "**A report** that opens offline: map, themes, breakdowns, quotations, "
            f"{'your comparison, ' * bool(compared)}methods."
        )
        offer("Report (HTML)", ".html", report)
        st.caption("To carry on later with your edits, use **Project** at the top.")
