"""The learned vectors beside those that an SVD finds in the table of best scores."""

from dataclasses import replace

import streamlit as st

from w2v_core.theory.convergence import empty_rows, shared_neighbours, svd_vectors
from w2v_ui.inside.parts import Maps
from w2v_ui.inside.work import computed, optimum_of, standard_run
from w2v_ui.widgets import choices, word_groups

MAP_WORDS = 80


def show() -> None:
    st.markdown("##### word2vec heads for nearly the same table")
    st.markdown(
        "Its best score for a pair is the PMI less log k, where k is the number of negatives (see "
        "*Inside*, *Convergence*). Set the negative scores to 0, which gives “shifted PPMI”, and "
        "an SVD finds vectors like the learned ones, with no training."
    )
    run = standard_run("factorisation", needs_negatives=True)
    if run is None:
        return
    optimum = optimum_of("factorisation_table", run, run.corpus.map_words)
    if optimum is None:
        return
    # The run's own k, unless that would empty much of the table.
    suits = optimum.k if empty_rows(optimum) <= len(optimum.ids) / 10 else 1
    shift = choices.pick(
        st.segmented_control,
        "shifted",
        "Shift the table by log k, with",
        sorted({1, 2, 5, optimum.k}),
        default=suits,
        required=True,
        label="k = {}".format,
    )
    shifted, dim = replace(optimum, k=shift), run.settings.dim
    key = (run.settings, shift, optimum.ids.tobytes())
    direct = computed(
        "factorisation_svd", run.corpus, key, lambda: svd_vectors(shifted, dim), "SVD"
    )
    if direct is None:
        return
    ids = optimum.ids[:MAP_WORDS]
    learned = run.latest.rows(optimum.ids)
    maps = Maps(run.corpus, ids, word_groups.groupings(run))
    sides = {"word2vec": learned[:MAP_WORDS], "SVD": direct[:MAP_WORDS]}
    for column, (title, rows) in zip(st.columns(2, gap="large"), sides.items(), strict=True):
        with column:
            maps.heading(title, rows)
            maps.draw(title, rows, f"map_{title.lower()}", height=380)
    shared, chance = shared_neighbours(learned, direct)
    st.markdown(
        f"The two share **{shared:.0%}** of each word's nearest neighbours (chance: {chance:.0%})."
    )
    if len(optimum.ids) < len(run.corpus.words):
        st.caption(f"The table holds {len(optimum.ids)} of the map's words, not the whole text's.")
    for table in {shift: shifted, optimum.k: optimum}.values():
        if empty := empty_rows(table):
            st.caption(
                f"At k = {table.k}, {empty} of these {len(optimum.ids)} words have no positive "
                "best score, which leaves their rows of the table empty."
                + f" So the SVD here uses k = {shift}, though word2vec trained with k = {table.k}."
                * (table.k != shift)
            )
