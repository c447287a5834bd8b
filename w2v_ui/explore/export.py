"""Downloads: the vectors, tables, the animation, and the code that trains the run again.

Each file is made only when its button is pressed, in another thread, from one fixed snapshot.
"""

from collections.abc import Callable

import numpy as np
import streamlit as st

from w2v_core import english
from w2v_core.formats import save, tables
from w2v_core.formats.snippet import snippet
from w2v_core.measures.clusters import CLUSTERS
from w2v_core.reporting.word_clusters import every_words_cluster
from w2v_core.steps import finish
from w2v_core.training.run import Run
from w2v_ui.explore import examples, flat_map
from w2v_ui.explore.subject import Subject
from w2v_ui.jobs.slots import CORPUS
from w2v_ui.player.export import animation_html
from w2v_ui.state.visitor import me
from w2v_ui.widgets import controls, escaped
from w2v_ui.widgets.project import file_stem
from w2v_ui.widgets.upload import PASTED


def show(subject: Subject) -> None:
    vectors, run, view = subject.vectors, subject.run, me().view
    groupings = subject.groupings()
    others = {name: grouping for name, grouping in groupings.items() if name != CLUSTERS}
    planted = next(iter(others.values()), None) if run and run.corpus.synthetic else None
    method = flat_map.projection(subject, view)
    stem = file_stem(subject.name)

    def offer(label: str, name: str, make: Callable[[], bytes | str]) -> None:
        st.download_button(
            label, make, f"{stem}-{name}", icon=":material/download:", on_click="ignore"
        )

    def spreadsheet(ids: np.ndarray, how: str) -> bytes:
        points = finish(flat_map.layout(flat_map.rows_of(subject, ids, view), how, view))
        found = groupings.get(CLUSTERS)
        clusters = planted or every_words_cluster(vectors, subject.map_words, view.clusters, found)
        return tables.spreadsheet(vectors, ids, points, clusters, others)

    files, code = st.columns([3, 2], gap="large")
    with files:
        with _row("Vectors", "For gensim and most other tools. This page opens them again."):
            offer("word2vec text", "vectors.txt", lambda: b"".join(save.text_format(vectors)))
            offer("word2vec binary", "vectors.bin", lambda: b"".join(save.binary_format(vectors)))
        with _row("Embedding Projector", "Unzip, and load vectors.tsv and metadata.tsv into it."):
            offer(
                "Both TSV files",
                "projector.zip",
                lambda: tables.zipped(tables.projector_files(vectors, groupings)),
            )
        with _row("Spreadsheet", "Word, count, cluster and coordinates, as CSV."):
            on_map, everything = subject.map_words, np.arange(len(vectors))
            label = f"The map's {len(on_map):,} words ({method.upper()})"
            offer(label, "map.csv", lambda: spreadsheet(on_map, method))
            if len(everything) > len(on_map):
                label = f"All {len(everything):,} words (PCA)"
                offer(label, "words.csv", lambda: spreadsheet(everything, "pca"))
        if run:
            with _row("For slides", "The training as a PCA map, in one file that plays offline."):
                offer(
                    "Animation (PCA)", "training.html", lambda: animation_html(run, view, groupings)
                )
        if subject.built_in and not run:
            st.caption(f"Keep this credit, and its licence, with any copy: {english.CREDIT}")
        _row("Charts", "Point at one and press its arrow or camera. Share sets PNG or SVG.")
    if run:
        with code:
            _show_snippet(run, examples.word(subject))


def _row(title: str, about: str) -> st.delta_generator.DeltaGenerator:
    st.markdown(f"**{title}** &ensp; :gray[{about}]")
    return st.container(horizontal=True)


def _show_snippet(run: Run, word: str) -> None:
    workspace = me().workspace
    text, prepared = workspace.run_text, me().jobs[CORPUS].result
    st.markdown("**Train it again in Python**")
    # By digest, since a shared run may hold somebody else's copy of the corpus.
    if prepared is None or prepared.digest != run.corpus.digest:
        st.info("The text or its settings have changed since this run. Mend those to get the code.")
        return
    if text.files:
        names, options = [name for name, _ in text.files], text.options
        code = snippet(run, names, controls.corpus_sections(), word, options)
    else:
        code = snippet(run, run.corpus.name, controls.corpus_sections(), word)
    st.code(code, language="python")
    notes = ["On the same computer it gives exactly these vectors."]
    if not run.done:
        notes = ["This run ended early, and the code trains on to the end."]
    elif run.settings.workers > 1:
        notes = [
            "With more than one worker, runs differ slightly. Use one to repeat a run exactly."
        ]
    if text.files and text.files[0][0] == PASTED:
        notes.append(f"First save your text beside it, as a UTF-8 file named “{PASTED}” (no .txt).")
    elif text.files:
        notes.append("Run it in the folder that holds your files.")
    st.caption(escaped.markdown(" ".join(notes)))
