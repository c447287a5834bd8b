"""The Phrases tab: candidates in rank order, with the cut-off drawn among them."""

from html import escape

import numpy as np
import streamlit as st

from w2v_core.corpus.prepare.phrases import DISCOUNT, NAME_ALLOWANCE
from w2v_core.corpus.prepare.preview import example
from w2v_core.corpus.prepare.receipt import Phrase, Receipt
from w2v_core.corpus.prepare.text import TextCorpus
from w2v_ui.widgets import controls
from w2v_ui.your_text.preparation.sentences import example_number, show_sentence

PASS_NAMES = ("Pairs", "Second pass", "Third pass")
LISTED = 5000


def show_phrases(corpus: TextCorpus) -> None:
    receipt = corpus.receipt
    ranking, settings = st.columns([1, 1], gap="medium")
    with settings:
        st.markdown(
            "Some pairs, such as *New York*, act as one word. A pair's **score** is how many "
            "times more often it occurs than chance would put its words together.",
            help=f"score = (count of the pair − {DISCOUNT}) × words in the text ÷ (count of the "
            f"first word × count of the second). The discount of {DISCOUNT} keeps a pair that was "
            "seen a few times by luck from passing. A name, two words that keep their capitals, "
            f"needs only 1/{NAME_ALLOWANCE} of the cut-off, since a common title "
            "holds its score down.",
        )
        controls.knob("phrase_threshold", value=receipt.phrase_threshold)
        controls.knob("phrases")
        controls.back_to_automatic("phrase_threshold")
        sentence = example(receipt, example_number(), "glued" if receipt.glued else None)
        shown = [(word, "glued" if fate == "glued" else "kept") for word, fate in sentence.words]
        show_sentence(corpus, sentence, shown, "Glued phrases are green.")
    with ranking:
        _show_ranking(receipt)


def _show_ranking(receipt: Receipt) -> None:
    passes = range(len(receipt.candidates))
    if not passes:
        st.info("Phrases are turned off. Set one pass or more to see the candidates.")
        return
    with st.container(horizontal=True, horizontal_alignment="distribute"):
        which = st.segmented_control(
            "Pass",
            passes,
            default=0,
            required=True,
            format_func=PASS_NAMES.__getitem__,
            label_visibility="collapsed",
        )
        listing = st.popover("More pairs", type="tertiary", key="phrase_list", on_change="rerun")
    if not len(receipt.candidates[which].scores):
        st.info(f"No pair {'with a phrase in it ' * bool(which)}occurs more than {DISCOUNT} times.")
        return
    st.html(_table(receipt, which))
    st.caption("Shown: the best, the most used, and those nearest the cut-off.")
    if listing.open:
        listing.dataframe(
            [phrase._asdict() for phrase in receipt.phrases(which, slice(LISTED))],
            column_config={
                "text": "Pair",
                "together": "Uses",
                "score": st.column_config.NumberColumn("Score", format="%.1f"),
                "glued": "Glued",
                "is_name": "Name",
                "cut_off": None,
            },
            width=480,
            alt=f"The best {LISTED:,} phrase candidates",
        )


def _table(receipt: Receipt, which: int) -> str:
    """The best pairs, those on either side of the cut-off, and the most used of each side."""
    candidates, glued = receipt.candidates[which], receipt.glued_count(which)
    cut = int(np.count_nonzero(candidates.scores >= receipt.phrase_threshold))
    total = len(candidates.scores)
    names = cut + np.flatnonzero(candidates.passing(receipt.phrase_threshold)[cut:])
    ranks = {
        *names[np.argsort(-candidates.together[names])[:1]].tolist(),
        *range(2),
        *range(cut - 2, cut + 2),
        *np.argsort(-candidates.together[:cut])[:3].tolist(),
        *(cut + np.argsort(-candidates.together[cut:])[:2]).tolist(),
    }
    rows = {
        rank: _row(
            rank,
            receipt.phrases(which, slice(rank, rank + 1))[0],
            candidates.scores[0],
            rank in names,
        )
        for rank in sorted(ranks)
        if 0 <= rank < total
    }
    below = (
        f"only {glued - cut:,} names below" if glued > cut else f"{total - cut:,} left apart below"
    )
    line = (
        f'<tr class="cut"><td colspan="5">cut-off {receipt.phrase_threshold:,.0f}: '
        f"{cut:,} glued above, {below}</td></tr>"
    )
    return (
        '<table class="ranking"><tr><th>Rank</th><th>Pair</th><th>Uses</th><th>Score</th><th></th>'
        f"</tr>{''.join(row for rank, row in rows.items() if rank < cut)}{line}"
        f"{''.join(row for rank, row in rows.items() if rank >= cut)}</table>"
    )


def _row(rank: int, phrase: Phrase, best: float, glued_as_name: bool) -> str:
    length = np.log1p(phrase.score) / np.log1p(best)
    score = f"{phrase.score:,.{0 if phrase.score >= 1000 else 1}f}"
    return (
        f'<tr class="{"above" if phrase.glued else "below"}"><td>{rank + 1:,}</td>'
        f"<td><bdi>{escape(phrase.text)}</bdi>{' (name)' * glued_as_name}</td>"
        f"<td>{phrase.together:,}</td><td>{score}</td>"
        f'<td><div class="bar" style="width:{length:.0%}"></div></td></tr>'
    )
