"""The page's top row, which says where the vectors come from."""

import io
import os
from pathlib import Path
from typing import Any

import streamlit as st

from w2v_core import formats
from w2v_core.settings import Settings
from w2v_core.vectors import Vectors
from w2v_ui.explore.subject import Subject
from w2v_ui.explore.typed import TOOL, kept, upload
from w2v_ui.jobs import memory
from w2v_ui.state.visitor import OWN_TEXT, me
from w2v_ui.widgets import controls, current, escaped, waiting

FILE = "file"
OFFERED = ("grammar", "analogies", "speeches")
NAMES = {OWN_TEXT: "your text", FILE: "vectors file"}
UPLOADED_WORDS = 100_000
UPLOADED_NUMBERS = 60_000_000  # a small gzipped file can hold a great many


def choose() -> Subject | None:
    """Draw the top row. There is no subject while a file is still to be uploaded."""
    visitor = me()
    # A link that names a tool was made on a built-in corpus, so it wins over the server's file.
    opens_on_file = served_file() and TOOL not in st.query_params
    kept().setdefault("file_since", _text() if opens_on_file else None)
    from_file = kept()["file_since"] == _text()
    row = st.container(horizontal=True, vertical_alignment="center")
    if visitor.shows("corpus"):
        sources = dict.fromkeys([*OFFERED, visitor.source, *[OWN_TEXT] * bool(visitor.files), FILE])
        row.segmented_control(
            "Vectors to explore",
            sources,
            format_func=lambda source: NAMES.get(source, source),
            required=True,
            wrap=True,
            label_visibility="collapsed",
            **controls.bound("explore_source", FILE if from_file else visitor.source, _switch),
        )
    if from_file:
        return _file_subject(row)
    current.run()
    with row:
        if visitor.source == "speeches" and visitor.shows("first_year", "last_year"):
            _years()
        with st.container(horizontal=True, horizontal_alignment="right"):
            controls.run_button()
    return _run_subject()


def _text() -> tuple[str, int]:
    """A file stays on show until the visitor chooses another text, on any page."""
    return me().source, me().upload_number


def _switch(source: str) -> None:
    kept()["file_since"] = _text() if source == FILE else None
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
    visitor, run = me(), current.finished_run()
    subject: Subject | None = kept().get("subject")
    if subject is None or subject.run is not run or subject.vectors.matrix is not run.latest.centre:
        origin = (OWN_TEXT, visitor.upload_number) if visitor.run_is_own else run.corpus.name
        subject = Subject(run.corpus.name, run.vectors, origin, run, not visitor.run_is_own)
        kept()["subject"] = subject
    return subject


def served_file() -> Path | None:
    """The file given to `w2v app --vectors`."""
    return Path(path) if (path := os.environ.get("W2V_VECTORS")) else None


def _file_subject(row: st.delta_generator.DeltaGenerator) -> Subject | None:
    place = st.empty()
    loaded = _load()
    subject: Subject | None = kept().get("file_subject")
    if loaded and (subject is None or subject.vectors is not loaded[1]):
        subject = kept()["file_subject"] = Subject(*loaded, origin=(FILE, loaded[0]))
    with (
        row.popover("Open another", icon=":material/folder_open:") if subject else place.container()
    ):
        upload(
            "vectors_file",
            "Vectors trained elsewhere: word2vec text or binary, GloVe or fastText .vec, "
            "gzipped or not",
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


def _load() -> tuple[str, Vectors] | None:
    if file := kept().get("vectors_file"):
        name = file.name
        reading = formats.read_vectors(
            io.BytesIO(file.content), name, UPLOADED_WORDS, UPLOADED_NUMBERS
        )
        # The table and its unit vectors take about twice a binary file, where text takes twelve.
        key, steps = file.id, memory.with_room_for(len(file.content) // 4, reading)
    elif path := served_file():
        limit = int(os.environ.get("W2V_VECTORS_LIMIT", UPLOADED_WORDS))
        name, key, steps = path.name, path, formats.open_vectors(path, limit)
    else:
        return None
    vectors = waiting.result_of("vectors", key, lambda: steps, "Reading vectors", shared=not file)
    return (name, vectors) if vectors else None
