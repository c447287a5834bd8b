"""One update in two beats, so that a teacher can ask the class before showing the answer."""

import inspect

import streamlit as st

from w2v_core import word2vec
from w2v_core.corpus.sizes import two_digits
from w2v_core.errors import InputError
from w2v_core.theory.update import Example, Update, draw_example, first_clear_example, take_step
from w2v_core.training.run import Run, Snapshot
from w2v_ui.inside import update_rule, update_text
from w2v_ui.inside.parts import scrubber
from w2v_ui.inside.update_plane import magnification, plane
from w2v_ui.inside.work import standard_run
from w2v_ui.state.remembering import remembered
from w2v_ui.state.visitor import me
from w2v_ui.widgets import charts, choices, escaped, waiting

BEATS = ("1. Score the pair", "2. Move the vectors")
OPENS_AT = 0.2  # scores have spread out by then, and the learning rate is still high


def show() -> None:
    run = standard_run("update")
    if run is None:
        return
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        beat = choices.pick(
            st.segmented_control,
            "beat",
            "Beat",
            BEATS,
            BEATS[0],
            required=True,
            label_visibility="collapsed",
        )
        st.button("Another pair", icon=":material/casino:", on_click=_another_pair)
        snapshot = scrubber(run, "moment", OPENS_AT)
    try:
        example = draw_example(run.corpus, run.settings, _opening_pair(run) + _pair_number())
    except InputError as error:
        waiting.show_error(error)
        return
    rate, about_rate = _rate(run, snapshot)
    update, words = take_step(snapshot, example, rate), run.corpus.words

    st.html(update_text.sentence(words, example))
    left, right = st.columns([6, 5], gap="medium")
    moved = beat == BEATS[1]
    with left:
        if moved:
            st.html(update_rule.rule(update) + update_rule.first_numbers(words, example, update))
        else:
            st.html(update_text.scores(words, example, update))
        st.markdown(_answer(run, example, update) if moved else _question(run))
    with right:
        alt = "The centre word, the true word and the negatives as points in a plane"
        alt += ", with an arrow for each one's move." if moved else "."
        figure = plane(words, example, update, moved)
        charts.show(figure, alt, key="one_update", height=350 if me().view.large else 410)
        times = magnification(update)
        if not moved:
            st.caption("A flat slice through the space of vectors, laid along v.")
        elif times > 1:
            st.caption(f"Arrows are {times:,.0f} times their real length. {about_rate}")
        else:
            st.caption(about_rate)
    with st.expander(f"Do it by hand: the rule, and all {len(update.v)} numbers of each vector"):
        st.html(update_rule.rule(update) + update_rule.all_numbers(words, example, update, moved))
    if moved:
        st.html(update_text.tables(words, example, update))
    with st.expander("The whole algorithm, in 100 lines of numpy"):
        st.caption("The update above is `step`. This is the file `w2v_core/word2vec.py`.")
        st.code(inspect.getsource(word2vec), line_numbers=True)


def _opening_pair(run: Run) -> int:
    """Chosen at the opening moment, so that the pair stays while the scrubber moves."""
    whole = all(snapshot.ids is None for snapshot in run.snapshots)
    snapshot = min(run.snapshots, key=lambda s: abs(s.progress - OPENS_AT)) if whole else run.latest
    rate, _ = _rate(run, snapshot)
    return remembered(
        run,
        "opening pair",
        snapshot.progress,
        lambda: first_clear_example(run.corpus, run.settings, snapshot, rate),
    )


def _pair_number() -> int:
    number = choices.text("pair")
    return int(number) if number.isdecimal() and len(number) < 10 else 0


def _another_pair() -> None:
    choices.put(pair=_pair_number() + 1, beat=BEATS[0])


def _rate(run: Run, snapshot: Snapshot) -> tuple[float, str]:
    """Rounded, so that the step is the one that a reader works out from the page."""
    rate = two_digits(run.engine.rate_at(run.settings, snapshot.progress))
    if run.engine.uses_adam:
        return rate, f"A plain gradient step at rate {rate:.2g}; this run itself used Adam."
    if rate > 0:
        return rate, f"The learning rate at this point is {rate:.2g}."
    rate = two_digits(run.engine.rate_at(run.settings, run.snapshots[-2].progress))
    return rate, f"The learning rate ends at 0, so this uses a late one, {rate:.2g}."


def _question(run: Run) -> str:
    rows = 2 * len(run.corpus.words)
    return f"**Ask first:** how many of the {rows:,} rows will change? Which u moves most?"


def _answer(run: Run, example: Example, update: Update) -> str:
    furthest = example.contexts[((update.u_after - update.u) ** 2).sum(axis=1).argmax()]
    changed = len(update_text.changed_rows(example, update)) + (update.v_after != update.v).any()
    rose = (update.scores_after[1:] > update.scores[1:]).any()
    return (
        f"**{changed} of {2 * len(run.corpus.words):,} rows changed** (at most k + 2 can). "
        f"The u of **{escaped.markdown(run.corpus.words[furthest])}** moved furthest. "
        f"The loss went from {update.terms.sum():.3f} to {update.loss_after:.3f}."
        + (" A negative's score can still rise, because v moves as well." if rose else "")
    )
