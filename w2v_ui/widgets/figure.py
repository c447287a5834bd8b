"""A figure that was drawn as SVG, with words to click and buttons that save it."""

from collections.abc import Callable
from html import escape

from w2v_core.comparison.drawing import Figure
from w2v_ui.widgets import clickable


def show(
    figure: Figure, key: str, on_word: Callable[[str], None] = lambda _: None, titled: bool = False
) -> None:
    buttons = "".join(
        f'<button data-save="{figure.name}.{kind.lower()}" '
        f'title="Save it with its title, sides and method">{kind}</button>'
        for kind in ("PNG", "SVG")
    )
    title = f"<b>{escape(figure.title)}</b>" * titled
    clickable.show(
        f'<figure data-picture="{escape(figure.standalone())}">{title}{figure.inline()}'
        f"<footer>Save as {buttons}</footer></figure>",
        key,
        on_word,
    )
