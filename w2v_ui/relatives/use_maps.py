"""word2vec's one point, the transformer's points through the layers, and the sentences."""

from collections.abc import Sequence
from html import escape
from itertools import zip_longest

import numpy as np
import streamlit as st

from w2v_core.arrays import Ints
from w2v_core.context import Placed, Use, senses
from w2v_core.corpus.lexicon import grammar_words
from w2v_core.cosines import group_cosines
from w2v_core.grouping import NO_GROUP
from w2v_core.maps.projection import flatten
from w2v_core.reporting.quotations import cited
from w2v_core.vectors import Vectors
from w2v_ui.player.component import last_request, mount
from w2v_ui.player.reel import groups
from w2v_ui.player.still import word_map
from w2v_ui.relatives import STYLE, getting
from w2v_ui.state import link
from w2v_ui.widgets import charts, choices, escaped

HEIGHT = 440
FEW_USES = 16  # up to here, a point's label has room for words
SHOWN = 36  # characters on each side, of the use under the pointer
KEY = "use_map"


def side_by_side(
    vectors: Vectors, trained_on: str, word: str, uses: Sequence[Use], placed: Placed | None
) -> None:
    """Without the transformer, its place says how to get it."""
    given = senses.given_senses(uses)
    labels = np.full(len(uses), NO_GROUP) if given is None else given
    if given is None and placed:
        labels = senses.found_senses(placed)
    one, each, sentences = st.columns([3, 5, 4], gap="medium")
    with one, st.container(gap="xsmall"):
        st.markdown("**word2vec** :gray[one point]")
        _one_point(vectors, trained_on, word, uses, labels)
    with sentences, st.container(gap="xsmall"):
        colours = "coloured by sense" if given is not None else "split in two by layer 6"
        has_colours = labels.max() > 0
        st.markdown(
            f"**{len(uses)} use{'s' * (len(uses) > 1)}**" + f" :gray[{colours}]" * int(has_colours),
            help="The machine always splits the uses in two, even if the word has one sense. "
            "Read them to see what divides them."
            if given is None and has_colours
            else None,
        )
        listed(uses, labels)
    with each, st.container(gap="xsmall"):
        st.markdown("**Transformer** :gray[a point for each use]")
        if placed:
            _through_layers(placed, labels)
        else:
            getting.offer()


def _one_point(
    vectors: Vectors, trained_on: str, word: str, uses: Sequence[Use], labels: Ints
) -> None:
    if (found := vectors.id_of(word)) is None:
        st.info(escaped.markdown(f"word2vec has no vector for “{word}” in {trained_on}."))
        return
    near = senses.companions(vectors, found, uses, labels)
    ids = [found, *near]
    word_map(
        [vectors.words[i] for i in ids],
        flatten(vectors.matrix[ids])[0],
        np.array([NO_GROUP, *near.values()]),
        key="one_point",
        height=HEIGHT - 70,
        highlight=[0],
        legend=False,
        description=f"The one point of “{word}”, among words from its sentences.",
    )
    st.caption(escaped.markdown(f"Among words of its sentences. Trained on {trained_on[:40]}."))


@st.fragment
def _through_layers(placed: Placed, labels: Ints) -> None:
    maps = senses.layer_maps(placed)
    last = len(maps) - 1
    data = {
        "words": [_label(n, use, len(placed.uses)) for n, use in enumerate(placed.uses, 1)],
        "sentences": [f"{use.before[-SHOWN:]}{use.word}{use.after[:SHOWN]}" for use in placed.uses],
        "maps": maps.round(4).tolist(),
        "captions": [_caption(placed, labels, layer) for layer in range(len(maps))],
        "layer": choices.one_of("layer", range(len(maps)), last),
        "colours": groups(labels, ()),
        "palette": charts.PALETTE,
        "height": HEIGHT,
    }
    mount("uses", data, KEY, lambda: choices.put(layer=last_request(KEY).get("layer", last)))
    link.write_address_bar()


def _label(number: int, use: Use, count: int) -> str:
    """Its number, and the nearest word that says something.

    >>> _label(9, Use("Ducks on the ", "bank", " and in the reeds."), count=12)
    '9 Ducks … bank'
    """
    if count > FEW_USES:
        return str(number)
    before, after = use.before.split()[::-1], use.after.split()
    for distance, sides in enumerate(zip_longest(before, after, fillvalue="")):
        left, right = (side.strip(senses.PUNCTUATION) for side in sides)
        gap = " … " if distance else " "
        for other, words in ((left, [left, use.word]), (right, [use.word, right])):
            if other and other.lower() not in grammar_words("en"):
                return f"{number} {gap.join(words)}"
    return f"{number} {use.word}"


def _caption(placed: Placed, labels: Ints, layer: int) -> str:
    if layer == 0:
        return "Before any layer, every use is the same row of a table."
    if (cosines := group_cosines(placed.vectors[layer], labels)) is None:
        return "Each layer mixes more of the sentence into the word's vector."
    return f"Mean cosine: {cosines.same:.2f} within a colour, {cosines.different:.2f} between them."


def listed(uses: Sequence[Use], labels: Ints | None = None) -> None:
    labels = np.array([use.group for use in uses]) if labels is None else labels
    kinds = np.unique(labels)
    # Where they must scroll, each colour has its own list, so that all of them are in view.
    height = HEIGHT // len(kinds) if len(uses) > FEW_USES else HEIGHT
    lists = (
        f"<ol tabindex='0' style='max-height:{height - 10}px;--colour:{charts.colour(kind)}'>"
        + "".join(_item(n + 1, uses[n]) for n in np.flatnonzero(labels == kind).tolist())
        + "</ol>"
        for kind in kinds
    )
    st.html(f"<style>{STYLE}</style>")
    st.html(f"<div class='uses'>{''.join(lists)}</div>")


def _item(number: int, use: Use) -> str:
    before, word, after = map(escape, use[:3])
    return f"<li value='{number}' dir='auto'>{before}<b>{word}</b>{after}{cited(use.source)}</li>"
