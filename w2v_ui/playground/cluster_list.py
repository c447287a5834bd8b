"""The clusters as a list of cards: name, typical words and example sentences."""

import html

import streamlit as st

from w2v_core.corpus.corpus import Corpus
from w2v_core.corpus.sizes import TINY_TEXT
from w2v_core.measures.clusters import CLUSTERS, Clusters, example_sentences
from w2v_core.reporting.quotations import excerpt
from w2v_core.training.run import Run
from w2v_ui.state.remembering import remembered
from w2v_ui.state.visitor import me
from w2v_ui.widgets import charts, clickable, concordance, controls, word_groups
from w2v_ui.widgets.trust import faded

SHOWN_WORDS = 14


def show_clusters(run: Run) -> None:
    if me().shows("view"):
        with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
            controls.knob("clusters", width=260)
            with st.popover("Type your own groups", icon=":material/edit:"):
                word_groups.type_groups()
            word_groups.pick_grouping(run)
        word_groups.show_typing_problems(run)
    clusters = word_groups.clusters(run)
    if clusters is None:
        st.caption("The clusters appear when training ends.")
        return
    st.caption(
        "A cluster is a set of words with similar vectors, found in all "
        f"{run.settings.dim} dimensions and not on the map. The tightest come first: tightness "
        "is 1 for identical directions, and about 0 or below for unrelated words. The two halves "
        "of the text do not agree on a faded word. Click a word for all its uses."
    )
    if (size := len(run.corpus.tokens)) < TINY_TEXT:
        st.info(
            f"This text is too short for its clusters to mean anything: {size:,} words go to "
            "training. A rough map takes about 20,000, and a good one a whole novel."
        )
    examples = remembered(run, "examples", clusters, lambda: _examples(run.corpus, clusters))
    on_map = next(iter(word_groups.groupings(run))) == CLUSTERS
    doubtful = set(faded(run).tolist())
    cards = [
        _card(run.corpus, clusters, n, examples[n], doubtful, charts.colour(n if on_map else -1))
        for n in range(len(examples))
    ]
    clickable.show(f'<ol class="clusters">{"".join(cards)}</ol>', "clusters", concordance.open_for)
    concordance.dialog(run.corpus)


def _card(
    corpus: Corpus, clusters: Clusters, n: int, examples: str, doubtful: set[int], colour: str
) -> str:
    members, name = clusters.members[n], clusters.grouping.names[n]
    words = " ".join(
        clickable.word_button(corpus.words[i], "faded" if i in doubtful else "")
        for i in members[:SHOWN_WORDS]
    )
    return (
        f'<li style="border-left-color: {colour}">'
        f'<strong dir="auto">{html.escape(name)}</strong>'
        f"<small>{len(members)} words · tightness {clusters.tightness[n]:.2f}</small>"
        f'<p class="words">{words}</p>{examples}</li>'
    )


def _examples(corpus: Corpus, clusters: Clusters) -> list[str]:
    return [
        "".join(
            excerpt(
                corpus.sentence_text(i),
                [corpus.words[word] for word in members[:SHOWN_WORDS]],
                corpus.sentence_source(i),
            )
            for i in sentences
        )
        for members, sentences in zip(
            clusters.members, example_sentences(corpus, clusters), strict=True
        )
    ]
