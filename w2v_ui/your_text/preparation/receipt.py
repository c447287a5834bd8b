"""What became of every word that was read."""

import streamlit as st

from w2v_core.corpus.prepare.text import TextCorpus


def show_shares(corpus: TextCorpus) -> None:
    """One bar: every word that was read is in exactly one of its parts."""
    receipt = corpus.receipt
    parts = {
        "kept": (receipt.kept, "go to training"),
        "glued": (receipt.glued, "glued to the word before"),
        "rare": (receipt.rare, "too rare"),
        "filtered": (receipt.filtered, "removed"),
    }
    shown = [(fate, count, meaning) for fate, (count, meaning) in parts.items() if count]
    bar = "".join(f'<div class="{fate}" style="flex:{count}"></div>' for fate, count, _ in shown)
    key = "".join(
        f'<span><i class="{fate}"></i><b>{count:,}</b> {meaning}</span>'
        for fate, count, meaning in shown
    )
    sentences = len(receipt.tokens.offsets) - 1
    st.html(
        f'<div class="shares" aria-hidden="true">{bar}</div><p class="shares-key"><span>'
        f"<b>{receipt.read:,}</b> words in {sentences:,} sentence{'s' * (sentences != 1)}:</span>"
        f"{key}</p>"
    )
