"""The Compare tab: a pinned run beside the current one."""

from collections.abc import Mapping

import streamlit as st

from w2v_core.experiments.compare import Summary, differences, neighbour_changes
from w2v_core.experiments.sweep_report import Quantity
from w2v_core.grouping import groupings_key
from w2v_core.measures.clusters import CLUSTERS
from w2v_core.settings import MAIN, Settings
from w2v_core.training.run import Run
from w2v_ui.experiments import figures
from w2v_ui.paths import ROOT
from w2v_ui.state.remembering import remembered
from w2v_ui.state.visitor import me
from w2v_ui.widgets import charts, choices, controls, current, escaped, word_groups

MAP_HEIGHT = 410
CHANGED_WORDS = 8


class Pin:
    summary: Summary | None = None
    text: tuple[str, int | None] = ("", None)  # its name, and which drop it came in


def show() -> None:
    workspace = me().workspace
    pinned = workspace.part(Pin)
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        for name in Settings().values(MAIN):
            controls.knob(name)
        pin = st.button(
            "Pin this run",
            icon=":material/push_pin:",
            help="Keeps the current run on the left, to compare the next ones with.",
        )
    with st.container():
        run = current.finished_run()
    if not run.latest.words_seen:
        return
    text = (run.corpus.name, workspace.drops if workspace.run_text.private else None)
    if pin or pinned.summary is None:
        pinned.text = text
        earlier = workspace.previous_run  # on arrival, show what the visitor's last change did
        just_changed = not pin and earlier and earlier.corpus.digest == run.corpus.digest
        pinned.summary = _summary(earlier if earlier and just_changed else run, None)
    if pinned.text != text:
        st.info(
            f"The pinned run is of an earlier text, **{escaped.markdown(pinned.text[0])}**. "
            "Press **Pin this run** to compare settings on the present one. To see how two texts "
            "use their words, drop in both together on Your text, and open its Compare.",
            icon=":material/history:",
        )
        if st.button("Compare two texts", icon=":material/compare_arrows:"):
            choices.put(step="Compare")
            st.switch_page(ROOT / "pages" / "your_text.py")
    _both(pinned.summary, _summary(run, pinned.summary))


def _summary(run: Run, pinned: Summary | None) -> Summary:
    groupings = word_groups.groupings(run)
    # Each run finds clusters of its own. Colours and gaps compare only if both use the same.
    if pinned and CLUSTERS in groupings and (lent := pinned.lend(CLUSTERS, run.corpus)):
        groupings[CLUSTERS] = lent
    key = (run.latest.words_seen, groupings_key(groupings))
    return remembered(run, "summary", key, lambda: Summary.of(run, groupings))


def _both(pinned: Summary, now: Summary) -> None:
    changed, followed = differences(pinned, now)
    maps = [pinned.map, now.map.turned_to(pinned.map)]
    shared = [name for name in now.groupings if name in pinned.groupings]
    grouping = shared[0] if shared else ""
    *places, curves = st.columns([4, 4, 3])
    for side, (name, summary) in enumerate({"Pinned": pinned, "Now": now}.items()):
        named = [_in_words(n, pair[side]) for n, pair in changed.items()]
        title = ", ".join(named[:2]) + (", …" if len(named) > 2 else "")
        if summary.progress[-1] < 1:
            name += f" (stopped at {summary.progress[-1]:.0%})"
        with places[side]:
            figures.draw_map(
                maps[side],
                grouping,
                maps,
                key=f"compare_map_{side}",
                height=MAP_HEIGHT,
                title=f"{name}: {title}" if title else name,
            )
    with curves:
        notes = _curves(pinned, now, grouping)
    if followed:
        notes.insert(0, f"These automatic settings followed: {_listed(followed)}.")
    if len(changed) > 2:
        notes.insert(0, f"You changed: {_listed(changed)}.")
    st.caption(" ".join(["The maps share a scale, and are turned to match.", *notes]))
    if not changed and pinned.neighbours == now.neighbours:
        st.info("This run is pinned. Now move a slider.", icon=":material/push_pin:")
    else:
        _changed_words(pinned, now)


def _listed(changes: Mapping[str, tuple[object, object]]) -> str:
    pairs = (f"{_in_words(n, old)} → {_in_words(n, new)}" for n, (old, new) in changes.items())
    return escaped.markdown("; ".join(pairs))


def _in_words(name: str, value: object) -> str:
    if value is None:
        return f"{Settings.knobs()[name].label.lower()}: automatic"
    if name == "corpus":
        return str(value)[:30]
    if name == "stop_words":
        return f"stop words: {figures.value_label(value)}"
    return controls.spelled(name, value)


def _curves(pinned: Summary, now: Summary, grouping: str) -> list[str]:
    """Returns what a reader needs to be told about them."""
    both, notes = {"pinned": pinned, "now": now}, ["The curves follow training from start to end."]
    floors = pinned.way_to_floor is not None and now.way_to_floor is not None
    loss = "way_to_floor" if floors else "loss_removed"
    curves = {name: (s.progress, getattr(s, loss)) for name, s in both.items()}
    figure = figures.training_curves("Fall in loss" if floors else "Loss removed", curves)
    figure.update_yaxes(tickformat=".0%", hoverformat=".0%")
    alt = f"The {Quantity(loss).name} during training, for both runs."
    charts.show(figure, alt, key="compare-loss", height=MAP_HEIGHT // 2)
    if floors:
        notes.append("The fall in loss is 100% at the lowest loss that a run's settings allow.")
    else:
        notes.append("The lowest possible loss is unknown here, and it moves with the settings.")
    if grouping:
        name = Quantity("gap", grouping).name
        curves = {side: (s.progress, s.gaps[grouping]) for side, s in both.items()}
        figure = figures.training_curves(name.capitalize(), curves).update_layout(showlegend=False)
        alt = f"The {name} during training, for both runs."
        charts.show(figure, alt, key="compare-gap", height=MAP_HEIGHT // 2 - 20)
        notes.append("The gap is the mean cosine within groups, less that between groups.")
    if grouping == CLUSTERS:
        lent = pinned.groupings[CLUSTERS].names == now.groupings[CLUSTERS].names
        finder = "the pinned run" if lent else "each run itself"
        notes.append(f"The groups are clusters found in {finder}, which flatters its gap.")
    return notes


def _changed_words(pinned: Summary, now: Summary) -> None:
    changes = neighbour_changes(pinned, now)
    if not changes:
        st.caption("The two runs have too few words in common to compare their neighbours.")
        return
    share = sum(c.kept for c in changes) / sum(len(c.before) for c in changes)
    st.markdown(
        f"**Whose neighbours changed most.** On average a word kept {share:.0%} of its "
        f"{len(changes[0].before)} nearest."
        + " A new seed alone changes some: try it."
        * me().shows("seed")
    )

    def listed(words: list[str], others: list[str]) -> str:
        return ", ".join(
            f":gray[{escaped.markdown(word)}]" if word in others else escaped.markdown(word)
            for word in words
        )

    st.table(
        [
            {
                "Word": f"**{escaped.markdown(change.word)}**",
                "Nearest when pinned": listed(change.before, change.after),
                "Nearest now": listed(change.after, change.before),
            }
            for change in changes[:CHANGED_WORDS]
        ],
        border="horizontal",
    )
