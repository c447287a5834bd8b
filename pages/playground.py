"""The front page: three sliders, and the run that they make."""

import streamlit as st

from w2v_ui import shell
from w2v_ui.jobs.slots import RUN
from w2v_ui.jobs.umap_worker import WORKER
from w2v_ui.player import show_player
from w2v_ui.playground import automatic_note, cluster_list, head_start, sliders
from w2v_ui.widgets import current, escaped, trust

shell.enter()
WORKER.warm_up()

left, right = st.columns([1, 3.35]) if sliders.any_shown() else (st.empty(), st.container())

# The player is drawn first, so that its first frame does not wait for the rest.
with right.container(gap=None):
    with st.container(key="above_player", gap=None):
        run = current.run()
    show_player(run, slot=RUN)
    with st.container(key="under_player", gap=None):
        sliders.folded_note(run)
        head_start.say_what_is_borrowed(run)
        if run.corpus.synthetic:
            st.caption(escaped.markdown(run.corpus.caption))
        else:
            trust.show_verdict(run)

with left.container(key="sliders"):
    sliders.show(run)

head_start.show_moves(run)

if not run.corpus.synthetic:
    st.subheader("Clusters", anchor=False)
    cluster_list.show_clusters(run)
    automatic_note.show_chosen(run)
    if run.corpus.caption:
        st.caption(escaped.markdown(run.corpus.caption))

with st.expander("How to read this page"):
    st.markdown(sliders.GUIDE)
