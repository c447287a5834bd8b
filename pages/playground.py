"""The front page: three sliders, and the run that they make."""

import streamlit as st

from w2v_ui import current, own_text, plain, shell
from w2v_ui.player import show_player, sliders
from w2v_ui.preparation import upload
from w2v_ui.umap_worker import WORKER

shell.enter()
WORKER.warm_up()

left, right = st.columns([1, 3.35]) if sliders.any_shown() else (st.empty(), st.container())

# The player is drawn first, so that its first frame does not wait for the rest.
with right.container(gap=None):
    with st.container(key="above_player", gap=None):
        run = current.run()
        upload.show_problems()
    show_player(run, slot=current.RUN)
    with st.container(key="under_player", gap=None):
        sliders.folded_note(run)
        if run.corpus.synthetic:
            st.caption(plain.markdown(run.corpus.caption))
        else:
            own_text.show_verdict(run)

with left.container(key="sliders"):
    sliders.show(run)

if not run.corpus.synthetic:
    st.subheader("Clusters", anchor=False)
    own_text.show_clusters(run)
    own_text.show_chosen(run)
    if run.corpus.caption:
        st.caption(plain.markdown(run.corpus.caption))

with st.expander("How to read this page"):
    st.markdown(sliders.GUIDE)
