"""The groupings of a run: the text's own, the visitor's typed lists, and the found clusters."""

import streamlit as st

from w2v_core.corpus.prepare.text import TextCorpus
from w2v_core.corpus.typed_groups import TYPED, TypedGroups, from_typed
from w2v_core.errors import InputError
from w2v_core.grouping import Grouping
from w2v_core.measures.clusters import CLUSTERS, Clusters, find_clusters
from w2v_core.notes import Notes
from w2v_core.training.run import Run
from w2v_ui.jobs.slots import RUN
from w2v_ui.state.remembering import remembered
from w2v_ui.state.visitor import me
from w2v_ui.widgets import escaped
from w2v_ui.widgets.charts import PALETTE

SOURCES = {TYPED: "my lists", "label": "labels", "file": "file names", CLUSTERS: "clusters"}


def groupings(run: Run) -> dict[str, Grouping]:
    """Every grouping of the run's words, with the one in use first."""
    if run.corpus.synthetic:
        return dict(run.corpus.groupings)
    known = dict(run.corpus.groupings)
    if isinstance(typed := _typed_groups(run), TypedGroups):
        known = {TYPED: typed.grouping, **known}
    if found := clusters(run):
        known[CLUSTERS] = found.grouping
    # More labels than colours make a poor first picture, so they wait to be picked.
    fitting = (name for name, its in known.items() if len(its.names) <= len(PALETTE))
    picked = _notes().grouping
    if picked not in known:
        picked = next(fitting, CLUSTERS)
    return {picked: known[picked], **known} if picked in known else known


def clusters(run: Run) -> Clusters | None:
    """The run's clusters, once its vectors have stopped moving."""
    visitor = me()
    job = visitor.jobs.get(RUN)
    halted = job is not None and job.work is run and (job.done or visitor.jobs.stopped(RUN))
    if not (run.done or (halted and run.latest.words_seen)):
        return None
    count = visitor.view.clusters
    key = (run.latest.words_seen, count)
    return remembered(run, CLUSTERS, key, lambda: find_clusters(run, count))


def pick_grouping(run: Run) -> None:
    """Let the visitor say which groups colour the map and feed the two cosines."""
    known = list(groupings(run))
    if len(known) < 2:
        return
    st.session_state["grouping"] = known[0]
    st.segmented_control(
        "Group words by",
        sorted(known, key=lambda name: SOURCES.get(name, name)),
        format_func=lambda name: SOURCES.get(name, name),
        required=True,
        key="grouping",
        on_change=lambda: setattr(_notes(), "grouping", st.session_state["grouping"]),
        help="Colours the map, and decides which pairs count as same and as different. A word "
        "belongs to a label or a file if it has 8 or more uses, 80% of them there "
        "(more, for a label that has most of the text). Training never sees the groups.",
    )


def type_groups() -> None:
    """A box for the visitor's own word lists."""
    notes = _notes()
    key = f"typed_groups_{id(notes)}"  # each text has its own

    def use() -> None:
        notes.groups, notes.grouping = st.session_state[key], TYPED

    with st.form("typed_groups_form", border=False):
        st.text_area(
            "One group a line",
            notes.groups,
            placeholder="family: mother father sister\nplaces: house garden town",
            max_chars=20_000,
            key=key,
        )
        st.form_submit_button("Use these groups", on_click=use)


def show_typing_problems(run: Run) -> None:
    if isinstance(run.corpus, TextCorpus) and run.corpus.label_note:
        st.caption(run.corpus.label_note)
    typed = _typed_groups(run)
    if isinstance(typed, str):
        st.warning("Your own groups are not in use. " + escaped.markdown(typed))
    elif typed and typed.missing:
        st.caption(
            "Left out of your groups, as not in the vocabulary: "
            + escaped.markdown(", ".join(typed.missing[:30]))
        )


def _notes() -> Notes:
    return me().workspace.run_text.notes


def _typed_groups(run: Run) -> TypedGroups | str | None:
    """The typed lists, or what is wrong with them."""
    text = _notes().groups.strip()

    def read() -> TypedGroups | str:
        try:
            return from_typed(run.vectors, text)
        except InputError as error:
            return str(error)

    return remembered(run, TYPED, text, read) if text else None
