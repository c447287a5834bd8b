"""The learned vectors beside those that an SVD finds in the table of best scores."""

from dataclasses import replace

import numpy as np
import streamlit as st

from w2v_core.analysis.convergence import shared_neighbours, svd_vectors, usable_shift
from w2v_core.analysis.theory import Optimum
from w2v_core.training.run import Run
from w2v_ui import own_text
from w2v_ui.inside.parts import GAP, Maps
from w2v_ui.inside.work import computed

MAP_WORDS = 150


def show(run: Run, optimum: Optimum) -> None:
    st.markdown("##### Vectors without training")
    st.markdown(
        "Put the best scores in a table, set the negative ones to 0 (“shifted positive PMI”), and "
        "squeeze it to the same dimension by singular value decomposition (SVD)."
    )
    shift = usable_shift(optimum)
    shifted, dim = replace(optimum, k=shift), run.settings.dim
    key = (run.settings, optimum.ids.tobytes())
    direct = computed("convergence_svd", run.corpus, key, lambda: svd_vectors(shifted, dim), "SVD")
    if direct is None:
        return
    ids = optimum.ids[:MAP_WORDS]
    learned, direct = run.latest.rows(ids), direct[:MAP_WORDS]
    maps = Maps(run.corpus, ids, own_text.groupings(run))
    sides = {"Learned": learned, f"SVD, shifted by log {shift}": direct}
    for column, (title, rows) in zip(st.columns(2, gap="large"), sides.items(), strict=True):
        with column:
            st.markdown(f"**{title}** &nbsp; :gray[{maps.gap(rows) * run.corpus.synthetic}]")
            maps.draw(rows, f"map_{title[:3].lower()}", height=380)
    shared, chance = shared_neighbours(learned, direct)
    st.markdown(
        f"The two share **{shared:.0%}** of each word's nearest neighbours (chance: {chance:.0%})."
    )
    if shift < optimum.k:
        empty = np.count_nonzero(optimum.scores.max(axis=1) <= 0)
        st.caption(
            f"At k = {optimum.k}, {empty} of these {len(optimum.ids)} words have no positive best "
            f"score, which would leave their rows empty. So the table is shifted by log {shift}."
        )
    if run.corpus.synthetic:
        st.caption(GAP)
