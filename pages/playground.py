"""The front page: three sliders, and the run that they make."""

import streamlit as st

from w2v_ui import shell
from w2v_ui.jobs.slots import RUN
from w2v_ui.jobs.umap_worker import WORKER
from w2v_ui.player import show_player
from w2v_ui.playground import automatic_note, cluster_list, head_start, top_row
from w2v_ui.playground.sliders import SliderScreen
from w2v_ui.widgets import current, escaped, trust

shell.enter()
WORKER.warm_up()

with st.container(key="first_screen", gap=None):
    with st.container(key="top_row", horizontal=True, vertical_alignment="center"):
        with st.container(key="lead"):
            top_row.lead()
        choices = st.container(key="choices", horizontal=True, width="content", gap="xsmall")
    with st.container(key="above_player", gap=None):
        run = current.run()
    show_player(run, slot=RUN, kind=SliderScreen)
    with st.container(key="under_player", horizontal=True):
        with st.container(gap=None):
            top_row.folded_note(run)
            head_start.say_what_is_borrowed(run)
            if run.corpus.synthetic:
                st.caption(escaped.markdown(run.corpus.caption))
            else:
                trust.show_verdict(run)
        top_row.guide()

with choices:  # after the player, so that its first frame does not wait for them
    top_row.show_choices(run)

head_start.show_moves(run)

if not run.corpus.synthetic:
    st.subheader("Clusters", anchor=False)
    cluster_list.show_clusters(run)
    automatic_note.show_chosen(run)
    if run.corpus.caption:
        st.caption(escaped.markdown(run.corpus.caption))
