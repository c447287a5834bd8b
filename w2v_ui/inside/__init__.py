"""The sections of the Inside page. Each is a module with a `show()`; only the open one runs."""

from w2v_ui.inside.work import show_alone
from w2v_ui.paths import ASSETS

SECTIONS = {
    "One update": "update",
    "Noise": "noise",
    "Convergence": "convergence",
    "Why not softmax": "objectives",
    "Skip-gram or CBOW": "architectures",
    "Break it": "breakage",
    "Six checks": "checks",
}
STYLE = (ASSETS / "inside.css").read_text(encoding="utf-8")


def open_section(title: str) -> None:
    show_alone(__name__, SECTIONS[title], STYLE)
