"""Step 2: counts, GloVe and word2vec on the same text."""

import contextlib
from html import escape

import streamlit as st

from w2v_core.errors import InputError
from w2v_core.lessons.word_measures import plurals
from w2v_core.maps.still_map import grouped_map_words
from w2v_core.measures.quality import score_groups
from w2v_core.queries.rarity import trusted_neighbours
from w2v_core.relatives.excerpt import LEADS
from w2v_core.theory.convergence import shared_neighbours
from w2v_core.training.run import Run
from w2v_core.vectors import UnknownWord
from w2v_ui.inside.parts import Maps
from w2v_ui.relatives import parts
from w2v_ui.state.remembering import remembered
from w2v_ui.widgets import choices, escaped, word_groups

METHODS = {
    "counts": "squeezes the PPMI table",
    "glove": "fits the logs of the counts",
    "word2vec": "predicts, pair by pair",
}
FITS_ZEROS = (
    "On a text this short our GloVe also fits some pairs that never meet. As published it skips "
    "them, which does worse on short texts. "
)
MAP_WORDS, NEIGHBOURS, HEIGHT = 60, 5, 270


def show() -> None:
    parts.lead(
        "Three routes from the same pairs.",
        "GloVe (2014) counts first, then trains vectors whose dot products fit the counts. "
        "word2vec (2013) never builds the table.",
    )
    runs = parts.runs_of(*METHODS, timed=True)
    if runs is None:
        return
    corpus, ours = runs[-1].corpus, runs[-1]
    groupings = word_groups.groupings(ours)
    ids = grouped_map_words(corpus, groupings)[:MAP_WORDS]
    pictures = st.columns(len(runs), gap="medium")
    notice = st.container()
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption("Click a word on a map, or type one:", width="content")
        example = corpus.words[min(ids[:LEADS], default=0)]
        word = parts.word_box("focus", "Word", example, label_visibility="collapsed")
        parts.offer_real_text()
    try:
        focus = ours.vectors.find(word)
    except UnknownWord as error:
        notice.warning(escaped.markdown(str(error)), icon=":material/search_off:")
        focus = corpus.ids[example]

    maps = Maps(corpus, ids, groupings)
    marked = [place for place, i in enumerate(ids) if i == focus]
    # word2vec's map is drawn first, so that the others are turned to match it.
    for column, run, model in reversed(list(zip(pictures, runs, METHODS, strict=True))):
        with column, st.container(gap="xsmall"):
            st.markdown(f"**{parts.TITLES[model]}** :gray[{METHODS[model]}]")
            maps.draw(
                parts.TITLES[model],
                run.latest.rows(ids),
                f"map_{model}",
                HEIGHT,
                highlight=marked,
                on_click=lambda clicked: choices.put(focus=clicked),
            )
            near = trusted_neighbours(run.vectors, focus, NEIGHBOURS).trusted
            st.html(
                f"<p class='nearest'><b><bdi>{escape(corpus.words[focus])}</bdi></b> is nearest to "
                + ", ".join(f"<bdi>{escape(match.word)}</bdi>" for match in near)
                + "</p>"
            )
            key = run.latest.words_seen, ours.settings, ours.latest.words_seen
            scores = remembered(run, "scores", key, lambda run=run: _scores(run, ours))  # type: ignore[misc]
            st.html("".join(f"<p class='score'><b>{n}</b> {what}</p>" for n, what in scores))
    st.caption(
        f"All three have window {ours.settings.window} and {ours.settings.dim} numbers a word, and "
        "the maps are turned to match. Times are by the clock. "
        + FITS_ZEROS * bool(runs[1].settings.fit_zeros)
        + "The colours are word2vec's clusters, or your own lists." * (not corpus.groupings)
    )


def _scores(run: Run, ours: Run) -> list[tuple[str, str]]:
    """Never against clusters that one of the models found, which would flatter it."""
    corpus, scores = run.corpus, []
    for name, grouping in list(corpus.groupings.items())[:1]:
        found = score_groups(run.latest.centre, grouping.labels, corpus.counts)
        # Not the gap between cosines, which does not compare across models.
        if found.purity is not None:
            scores.append((f"{found.purity:.0%}", f"of neighbours share a {escape(name)}"))
    if not corpus.synthetic:
        with contextlib.suppress(InputError):  # no word of the text has such a form
            scores.append((f"{plurals(run.vectors):.0%}", "of words are near their -s form"))
    ids = corpus.map_words
    if run is not ours and len(ids) > 1:
        shared, chance = shared_neighbours(run.latest.rows(ids), ours.latest.rows(ids))
        scores.append((f"{shared:.0%}", f"of neighbours match word2vec's (chance {chance:.0%})"))
    time = f"{run.seconds:.1f} s" if run.seconds >= 1 else f"{1000 * run.seconds:.0f} ms"
    return [(time, "to make"), *scores]
