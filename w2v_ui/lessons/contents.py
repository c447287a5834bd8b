"""Which lesson is open, and what the visitor has predicted so far."""

from dataclasses import dataclass, field
from pathlib import Path

import streamlit as st

from w2v_core.errors import InputError
from w2v_core.lessons.lesson import Lesson, lesson_files, read_lesson
from w2v_ui.classroom import desk
from w2v_ui.paths import ASSETS
from w2v_ui.server import launch
from w2v_ui.state.visitor import me
from w2v_ui.widgets import choices, controls
from w2v_ui.widgets.waiting import show_error

FOLDER = ASSETS / "lessons"
# Streamlit keeps the scroll position. The comment makes it a new script, which runs once.
TO_THE_TOP = "<script>/* {} */ document.querySelector('.stMain').scrollTo(0, 0)</script>"


@dataclass
class Notebook:
    """By lesson, not by name, so that a lesson starts afresh when its file is edited."""

    HOLDS_NO_TEXT = True

    predictions: dict[Lesson, int] = field(default_factory=dict)
    repeats: dict[Lesson, int] = field(default_factory=dict)

    def forget(self, lesson: Lesson) -> None:
        self.predictions.pop(lesson, None)


def notebook() -> Notebook:
    return me().workspace.part(Notebook)


def files() -> dict[str, Path]:
    """The built-in lessons, then those of `w2v app --lessons`."""
    return lesson_files(FOLDER, *launch.OPTIONS.lesson_folders)


def turn_to(name: str) -> None:
    choices.put(lesson=name)


def following(name: str, step: int = 1) -> str | None:
    """The next lesson's name or, with a step of -1, the one before."""
    names = list(files())
    place = names.index(name) + step
    return names[place] if 0 <= place < len(names) else None


def choose() -> tuple[str, Lesson | None]:
    """Draw the list of lessons and return the open one. A broken file spoils only itself."""
    lessons = {name: _read(path) for name, path in files().items()}
    name = choices.text("lesson")
    notice = st.empty()
    if name and name not in lessons:
        notice.warning("This link names a lesson that is not here, so the first one is open.")
    name = name if name in lessons else next(iter(lessons))
    turn_to(name)
    choices.on_screen("lesson", name)

    lesson = lessons[name]
    titles = {
        key: f"{n}. {read.title if isinstance(read, Lesson) else f'{key} (broken)'}"
        for n, (key, read) in enumerate(lessons.items(), 1)
    }
    with st.container(horizontal=True, vertical_alignment="center"):
        st.selectbox(
            "Lesson",
            list(titles),
            format_func=titles.__getitem__,
            label_visibility="collapsed",
            filter_mode=None,
            width=360,
            # The browser answers with a title, so an edited title needs a new widget.
            **controls.bound(f"lesson_{hash(tuple(titles.values()))}", name, turn_to),
        )
        for label, icon, step in (("Previous", "arrow_back", -1), ("Next", "arrow_forward", 1)):
            other = following(name, step)
            st.button(
                label,
                icon=f":material/{icon}:",
                type="tertiary",
                disabled=other is None,
                on_click=turn_to,
                args=(other,),
            )
        desk.start_button("lesson_start")
        stage = list(lessons).index(name), lesson in notebook().predictions
        st.html(TO_THE_TOP.format(stage), width="content", unsafe_allow_javascript=True)
    if isinstance(lesson, InputError):
        show_error(lesson)
        st.button("Read the file again", icon=":material/refresh:")
        return name, None
    return name, lesson


def _read(path: Path) -> Lesson | InputError:
    try:
        return read_lesson(path)
    except InputError as error:
        return error
