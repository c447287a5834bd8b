"""The steps of the Relatives page. Each is a module with a `show()`; only the open one runs."""

from w2v_ui.inside.work import show_alone
from w2v_ui.paths import ASSETS

STEPS = {
    "1 Count": "count",
    "2 Fit or predict": "fit",
    "3 Spell": "spell",
    "4 Read the context": "context",
}
STYLE = (ASSETS / "relatives.css").read_text(encoding="utf-8")


def open_step(title: str) -> None:
    show_alone(__name__, STEPS[title], STYLE)
