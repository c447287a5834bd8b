"""Step 1: from sentences to a table of counts, to PPMI, to vectors."""

from collections.abc import Sequence

import numpy as np
import streamlit as st

from w2v_core.arrays import Floats
from w2v_core.relatives.excerpt import DIRECTIONS, Excerpt, excerpt
from w2v_core.settings import Resolved
from w2v_core.training.models import resolve
from w2v_ui.inside.work import agreed, computed
from w2v_ui.player.component import last_request, mount
from w2v_ui.relatives import by_hand, factorisation, parts
from w2v_ui.widgets import charts, choices, current, escaped

STAGES = {"sentences": "Pairs", "counts": "Counts", "ppmi": "PPMI", "svd": "SVD"}
KEY = "count_table"


def show() -> None:
    parts.lead(
        "Before word2vec, people counted.",
        "A word's row of counts is already a vector: words that keep the same company have rows "
        "that look alike.",
    )
    run = current.run()
    corpus, settings = run.corpus, resolve(parts.settings_for("counts"), run.corpus)
    if run.settings.model != "counts":
        settings = resolve(settings.replace(smoothing=1.0), corpus)  # as in the textbooks
    if not agreed("Count the pairs", corpus, [settings]):
        return
    found = computed("excerpt", corpus, settings, lambda: excerpt(corpus, settings), "Counting")
    if found is None:
        return
    words, table = st.columns([2, 3], gap="medium")
    with words:
        stage = choices.pick(
            st.segmented_control,
            "stage",
            "Stage",
            STAGES,
            "sentences",
            STAGES.__getitem__,
            required=True,
            label_visibility="collapsed",
            width="stretch",
        )
        picked = _picked(found, stage)
        if stage == "sentences":
            read = _sentences(found, settings)
        else:
            by_hand.STAGES[stage](found, settings, len(corpus.words), *picked)
    with table:
        if stage == "sentences":
            counts = np.zeros_like(found.sentences[0].pairs) + sum(read)
            _table(found, counts, "Pairs so far", fresh=read[-1] > 0 if read else None)
        elif stage == "svd":
            _table(found, found.vectors[:, :DIRECTIONS], "Each word's vector", picked, False)
        else:
            field, title = ("ppmi", "PPMI") if stage == "ppmi" else ("together", "Times met")
            values = np.array([[getattr(cell, field) for cell in row] for row in found.cells])
            _table(found, values, title, picked)
    if stage == "svd":
        factorisation.show()


def _sentences(found: Excerpt, settings: Resolved) -> list[Floats]:
    """The pairs of the sentences that have been clicked, with the newest last."""
    st.markdown(
        f"Click a sentence. Any two of its words that are at most {settings.window} apart (the "
        "window) add 1 to their cells. The table has the words in bold."
        + " Rare words are left out, and long sentences cut short."
        * (not current.run().corpus.synthetic)
    )
    places = [str(n) for n in range(len(found.sentences))]
    read = [n for n in dict.fromkeys(choices.text("read") or "0") if n in places]
    with st.container(key="count_sentences", gap="xsmall"):
        for n, sentence in zip(places, found.sentences, strict=True):
            marked = (
                f"**{escaped.markdown(word)}**" if word in found.words else escaped.markdown(word)
                for word in sentence.words
            )
            after = [other for other in read if other != n] if n in read else [*read, n]
            st.button(
                " ".join(marked),
                key=f"count_sentence_{n}",
                icon=f":material/{'check_box' if n in read else 'check_box_outline_blank'}:",
                width="stretch",
                wrap=True,
                on_click=choices.put,
                kwargs={"read": "".join(after) or "none"},
            )
    st.button(
        f"Count all {current.run().corpus.sentence_count:,} sentences",
        type="primary",
        on_click=choices.put,
        kwargs={"stage": "counts"},
    )
    return [found.sentences[int(n)].pairs for n in read]


def _picked(found: Excerpt, stage: str) -> tuple[int, int]:
    """The cell that was clicked, or else the first word and a word that it often meets."""
    columns = len(found.terms[0]) if stage == "svd" else len(found.words)
    row, _, column = parts.typed("cell", "").partition(",")
    if not (row.isdecimal() and column.isdecimal()):
        row, column = "0", "2"
    return min(int(row), len(found.words) - 1), min(int(column), columns - 1)


def _table(
    found: Excerpt,
    values: Floats,
    title: str,
    picked: Sequence[int] | None = None,
    has_word_columns: bool = True,
    fresh: np.ndarray | None = None,
) -> None:
    is_whole = bool((values % 1 == 0).all())
    sizes = np.sqrt(values) if is_whole else abs(values)  # or "the" would leave the rest white
    spell = by_hand.short_count if is_whole else by_hand.decimal
    data = {
        "title": title,
        "rows": found.words,
        "columns": found.words if has_word_columns else list(range(1, values.shape[1] + 1)),
        "slanted": has_word_columns,
        "texts": [[spell(value) if value else "0" for value in row] for row in values],
        "shades": (np.sign(values) * sizes / (sizes.max() or 1)).tolist(),
        "colours": [charts.BLUE, charts.RED],
        "picked": picked,
        "fresh": [] if fresh is None else np.argwhere(fresh).tolist(),
    }
    mount("table", data, KEY, lambda: choices.put(cell=last_request(KEY).get("cell", "")))
