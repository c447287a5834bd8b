"""The page's top row, which says where the vectors come from."""

import io
import weakref
from typing import Any

import streamlit as st

from w2v_core import formats
from w2v_core.notes import Notes
from w2v_core.settings import Settings
from w2v_ui.explore.subject import Subject
from w2v_ui.server import launch
from w2v_ui.state.visitor import me
from w2v_ui.state.workspace import OWN_TEXT, Text
from w2v_ui.widgets import controls, current, escaped, upload, waiting

FILE, VECTORS = "file", "vectors"
OFFERED = ("grammar", "analogies", "speeches")
NAMES = {OWN_TEXT: "your text", FILE: "vectors file"}
UPLOADED_WORDS = 100_000
UPLOADED_NUMBERS = 60_000_000  # a small gzipped file can hold a great many


class OpenFile:
    """The file of vectors, which stays on show until the visitor chooses another text."""

    def __init__(self) -> None:
        # A link that names a tool was made on a built-in corpus, so it wins over the server's file.
        opens = launch.OPTIONS.vectors and "tool" not in me().choices
        self.since = _text() if opens else None
        self.subject: Subject | None = None  # the last that could be read
        self.served_notes = Notes()


def choose() -> Subject | None:
    """Draw the top row. There is no subject while a file is still to be uploaded."""
    visitor = me()
    from_file = visitor.workspace.part(OpenFile).since == _text()
    row = st.container(horizontal=True, vertical_alignment="center")
    if visitor.shows("corpus"):
        sources = dict.fromkeys(
            [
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
                "explore_source", FILE if from_file else visitor.workspace.text.source, _switch
            ),
        )
    if from_file:
        return _file_subject(row)
    current.run()
    with row:
        if visitor.workspace.text.source == "speeches" and visitor.shows("first_year", "last_year"):
            _years()
        with st.container(horizontal=True, horizontal_alignment="right"):
            controls.run_button()
    return _run_subject()


def _text() -> weakref.ref[Text]:
    return weakref.ref(me().workspace.text)


def _switch(source: str) -> None:
    me().workspace.part(OpenFile).since = _text() if source == FILE else None
    if source != FILE:
        me().use_source(source)


def analogies_button(label: str, **options: Any) -> None:
    if me().shows("corpus"):
        icon = ":material/arrow_forward:"
        st.button(label, on_click=_switch, args=("analogies",), icon=icon, **options)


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


def _file_subject(row: st.delta_generator.DeltaGenerator) -> Subject | None:
    place, opened = st.empty(), me().workspace.part(OpenFile)
    loaded = _load(opened)
    if loaded and (opened.subject is None or opened.subject.vectors is not loaded.vectors):
        opened.subject = loaded
    subject = opened.subject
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


def _load(opened: OpenFile) -> Subject | None:
    if file := me().workspace.attachments.get(VECTORS):
        name, notes = file.name, file.notes
        content = io.BytesIO(file.content)
        steps = formats.read_vectors(content, name, UPLOADED_WORDS, UPLOADED_NUMBERS)
    elif path := launch.OPTIONS.vectors:
        name, notes = path.name, opened.served_notes
        steps = formats.open_vectors(path, launch.OPTIONS.vectors_limit)
    else:
        return None
    vectors = waiting.result_of(VECTORS, file or name, lambda: steps, "Reading vectors")
    return Subject(name, vectors, notes.typed) if vectors else None
