"""The page's top row, which says where the vectors come from."""

import io
import weakref

import streamlit as st

from w2v_core import english, formats
from w2v_core.notes import Notes
from w2v_core.settings import Settings
from w2v_ui.explore.subject import Subject
from w2v_ui.server import launch
from w2v_ui.state.visitor import me
from w2v_ui.state.workspace import OPENING_CORPUS, OWN_TEXT
from w2v_ui.widgets import choices, controls, current, escaped, run_settings, upload, waiting

RUN, ENGLISH, FILE = "run", english.NAME, "file"
VECTORS = "vectors"
OFFERED = ("grammar", "analogies", "speeches")
NAMES = {OWN_TEXT: "your text", FILE: "vectors file"}
UPLOADED_WORDS = 100_000
UPLOADED_NUMBERS = 60_000_000  # a small gzipped file can hold a great many


class Shelf:
    """The vectors that need no training: general English, and a file of the visitor's own."""

    def __init__(self) -> None:
        self.shown, self.since = RUN, _situation(RUN)
        self.english_typed: dict[str, str] = {}
        self.file: Subject | None = None  # the last that could be read
        self.served_notes = Notes()
        if _serves_file():
            self.show(FILE)
        elif _is_untouched():
            self.show(ENGLISH)

    def show(self, kind: str) -> None:
        self.shown, self.since = kind, _situation(kind)


def _situation(kind: str) -> object:
    """A file stays on show until another text is chosen, and English until a slider moves too."""
    workspace = me().workspace
    return weakref.ref(workspace.text), workspace.settings if kind == ENGLISH else None


def _serves_file() -> bool:
    """A link that names a tool was made on other vectors, so it wins over the server's file."""
    return bool(launch.OPTIONS.vectors) and "tool" not in me().choices


def _is_untouched() -> bool:
    workspace = me().workspace
    is_opening = workspace.source == OPENING_CORPUS and len(workspace.texts) == 1
    has_moved = workspace.settings.changed() or workspace.previous_run
    return is_opening and not has_moved and not workspace.holds_files


def _shown() -> str:
    shelf, linked = me().workspace.part(Shelf), me().choices.pop(VECTORS, None)
    if linked == ENGLISH:
        shelf.show(ENGLISH)
    elif linked:
        shelf.show(FILE if _serves_file() else RUN)
    elif shelf.since != _situation(shelf.shown):
        shelf.show(RUN)
    choices.on_screen(VECTORS, ENGLISH if shelf.shown == ENGLISH else "")
    return shelf.shown


def choose() -> Subject | None:
    """Draw the top row. There is no subject while a file is still to be uploaded."""
    visitor, shown = me(), _shown()
    row = st.container(horizontal=True, vertical_alignment="center")
    if visitor.shows("corpus"):
        sources = dict.fromkeys(
            [
                ENGLISH,
                *OFFERED,
                visitor.workspace.text.source,
                *[OWN_TEXT] * bool(visitor.workspace.own),
                FILE,
            ]
        )
        row.segmented_control(
            "Vectors to explore",
            sources,
            format_func=lambda source: NAMES.get(source, source),
            required=True,
            wrap=True,
            label_visibility="collapsed",
            **controls.bound(
                "explore_source", visitor.workspace.text.source if shown == RUN else shown, _switch
            ),
        )
    if shown == ENGLISH:
        return _english_subject(row)
    if shown == FILE:
        return _file_subject(row)
    current.run()
    with row:
        if visitor.workspace.text.source == "speeches" and visitor.shows("first_year", "last_year"):
            _years()
        with st.container(horizontal=True, horizontal_alignment="right"):
            run_settings.run_button()
    return _run_subject()


def _switch(source: str) -> None:
    me().workspace.part(Shelf).show(source if source in (ENGLISH, FILE) else RUN)
    if source not in (ENGLISH, FILE):
        me().use_source(source)


def english_button(label: str, **words: str) -> None:
    """Go to general English, with these words in its boxes."""
    if me().shows("corpus"):
        icon, chosen = ":material/arrow_forward:", {VECTORS: ENGLISH, **words}
        st.button(label, type="tertiary", icon=icon, on_click=choices.put, kwargs=chosen)


def _years() -> None:
    visitor = me()
    earliest, latest = map(int, Settings.knobs()["first_year"].limits or ())
    years = (visitor.settings.first_year or earliest, visitor.settings.last_year or latest)
    st.slider(
        "Years",
        earliest,
        latest,
        label_visibility="collapsed",
        width=240,
        **controls.bound(
            "explore_years",
            tuple(sorted(years)),
            lambda new: visitor.change(first_year=new[0], last_year=new[1]),
        ),
    )


def _run_subject() -> Subject:
    run, text = current.finished_run(), me().workspace.run_text
    subject: Subject | None = me().drawn.get("subject")
    if subject is None or subject.run is not run or subject.vectors.matrix is not run.latest.centre:
        subject = Subject(run.corpus.name, run.vectors, text.notes.typed, run, not text.private)
        me().drawn["subject"] = subject
    return subject


def _english_subject(row: st.delta_generator.DeltaGenerator) -> Subject:
    vectors, typed = english.vectors(), me().workspace.part(Shelf).english_typed
    row.caption(f"General English: {len(vectors):,} words. {english.CREDIT}")
    return me().drawn.setdefault(ENGLISH, Subject(ENGLISH, vectors, typed, built_in=True))


def _file_subject(row: st.delta_generator.DeltaGenerator) -> Subject | None:
    place, shelf = st.empty(), me().workspace.part(Shelf)
    loaded = _load(shelf)
    if loaded and (shelf.file is None or shelf.file.vectors is not loaded.vectors):
        shelf.file = loaded
    subject = shelf.file
    # Each new file gives the panel a new key, which closes it, or it would cover that file's error.
    key, icon = f"open_another_{me().workspace.drops}", ":material/folder_open:"
    with row.popover("Open another", icon=icon, key=key) if subject else place.container():
        upload.attachment(
            VECTORS,
            "Vectors trained elsewhere: word2vec, GloVe, fastText .vec, a CSV of words and "
            "numbers, or the Embedding Projector's zip",
        )
        st.caption(
            f"The first {UPLOADED_WORDS:,} words are read. For a file too large to upload, "
            "start the app with `w2v app --vectors FILE`."
        )
    if subject:
        vectors = subject.vectors
        about = f"{subject.name}: {len(vectors):,} words of {vectors.dim} numbers."
        row.caption(escaped.markdown(" ".join([about, *vectors.notes])))
    return subject


def _load(shelf: Shelf) -> Subject | None:
    if file := me().workspace.attachments.get(VECTORS):
        name, notes = file.name, file.notes
        content = io.BytesIO(file.content)
        steps = formats.read_vectors(content, name, UPLOADED_WORDS, UPLOADED_NUMBERS)
    elif path := launch.OPTIONS.vectors:
        name, notes = path.name, shelf.served_notes
        steps = formats.open_vectors(path, launch.OPTIONS.vectors_limit)
    else:
        return None
    vectors = waiting.result_of(VECTORS, file or name, lambda: steps, "Reading vectors")
    return Subject(name, vectors, notes.typed) if vectors else None
