"""The learned vectors beside those that an SVD finds in the table of best scores."""

from dataclasses import replace

import streamlit as st

from w2v_core.theory.convergence import empty_rows, shared_neighbours, svd_vectors
from w2v_core.training.run import Run
from w2v_ui.inside.parts import Maps
from w2v_ui.inside.work import computed, optimum_of
from w2v_ui.widgets import choices, word_groups

MAP_WORDS = 80


def show(run: Run) -> None:
    optimum = optimum_of("convergence_table", run, run.corpus.map_words)
    if optimum is None:
        return
    st.markdown("##### Vectors without training")
    st.markdown(
        "Put the best scores in a table, set the negative ones to 0 (at exponent 1, this is "
        "“shifted positive PMI”), and squeeze it to the same dimension by singular value "
        "decomposition (SVD)."
    )
    # The run's own k, unless that would empty much of the table.
    suits = optimum.k if empty_rows(optimum) <= len(optimum.ids) / 10 else 1
    shift = choices.pick(
        st.segmented_control,
        "shift",
        "Shift the table by log k, with",
        sorted({1, 2, 5, optimum.k}),
        default=suits,
        required=True,
        label="k = {}".format,
    )
    shifted, dim = replace(optimum, k=shift), run.settings.dim
    key = (run.settings, shift, optimum.ids.tobytes())
    direct = computed("convergence_svd", run.corpus, key, lambda: svd_vectors(shifted, dim), "SVD")
    if direct is None:
        return
    ids = optimum.ids[:MAP_WORDS]
    learned = run.latest.rows(optimum.ids)
    maps = Maps(run.corpus, ids, word_groups.groupings(run))
    sides = {"Learned": learned[:MAP_WORDS], "SVD": direct[:MAP_WORDS]}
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
            )
