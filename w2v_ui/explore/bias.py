"""The association test: do two groups of words lean towards different ends?"""

from collections.abc import Sequence

import numpy as np
import streamlit as st

from w2v_core.numerals import printed
from w2v_core.queries import word_lists
from w2v_core.queries.association import Association, association_test, effect_size
from w2v_core.queries.stability import spread
from w2v_core.vectors import Vectors
from w2v_ui.explore import examples, figures, how_sure, source, typed
from w2v_ui.explore.subject import Subject
from w2v_ui.state.remembering import remembered
from w2v_ui.widgets import charts, escaped

BOXES = {
    "group_1": "First group",
    "group_2": "Second group",
    "end_1": "First end",
    "end_2": "Second end",
}
CHANCE = 0.05
LIMITS = (
    "This shows how the training text uses these words. It does not show what is true of people, "
    "what the writers believe, or that other lists would agree."
)


def show(subject: Subject) -> None:
    offered = remembered(subject, "bias", None, lambda: examples.word_lists(subject))
    opening = next(iter(offered.values()), None) or ["", "", *examples.plain_ends(subject)]
    side, picture = st.columns([3, 7], gap="medium")
    with side:
        asked = [
            typed.long_text(subject, name, label, example, height="content")
            for (name, label), example in zip(BOXES.items(), opening, strict=True)
        ]
    with picture:
        if len(offered) > 1:
            _offer(subject, offered, asked)
        if not all(asked):
            st.info(
                "These vectors have too few words of the published lists. "
                * (not offered)
                + "The test needs two groups of words, such as two kinds of job, and two ends, "
                "such as *he* and *she*."
            )
            if not offered:
                source.english_button("See the test on english")
            return
        known, subject = subject, typed.with_built_words(subject, *asked)
        lists = [typed.words(subject, *box) for box in zip(BOXES, asked, strict=True)]
        found = remembered(
            known, "test", tuple(asked), lambda: association_test(subject.vectors.directions, lists)
        )
        _show_result(subject, lists, found)
        draw_leans(subject.vectors, lists, found)
        is_published = asked in offered.values() and not (
            subject.corpus and subject.corpus.synthetic
        )
        st.caption(
            "A word's lean is its mean cosine with the first end, less that with the second. "
            f"**{LIMITS}** The test is by {word_lists.PAPER}. {word_lists.CREDIT * is_published}"
        )


def _offer(subject: Subject, offered: dict[str, list[str]], asked: list[str]) -> None:
    with st.container(horizontal=True):
        for title, lists in offered.items():
            st.button(
                title,
                type="tertiary",
                icon=":material/check:" if lists == asked else ":material/lightbulb:",
                on_click=typed.put,
                args=(subject,),
                kwargs=dict(zip(BOXES, lists, strict=True)),
            )


def _named(vectors: Vectors, ids: Sequence[int]) -> str:
    return ", ".join(vectors.words[i] for i in ids[:2]) + "…" * (len(ids) > 2)


def _show_result(subject: Subject, lists: list[list[int]], found: Association) -> None:
    # It speaks of whole groups, as the words that head a list may lean the other way.
    leans = f"leans further towards *{escaped.markdown(_named(subject.vectors, lists[2]))}*"
    if found.effect_size < 0:
        verdict = f"If anything, the second group {leans} than the first. Swap the ends to test it."
    else:
        doubt = ", but that could be chance" * (found.p >= CHANCE)
        verdict = f"On average, the first group {leans} than the second{doubt}."
    about = ""
    if resamples := how_sure.resamples(subject, [i for ids in lists for i in ids]):
        sizes = resamples.each(lambda table: effect_size(table, lists))
        same = np.count_nonzero(sizes * found.effect_size > 0)
        about = f"The effect has this sign in {same} of {len(sizes)} resamples of the text, "
        about += f"with a standard deviation of {spread(sizes):.2f}.{how_sure.caveat(subject)}"
    words, size, p = st.columns([7, 2, 2], vertical_alignment="center")
    words.markdown(f"**{verdict}**  \n:gray[{about}]" if about else f"**{verdict}**")
    size.metric(
        "Effect size",
        printed(found.effect_size),
        help="The gap between the two groups' mean leans, in standard deviations of all the "
        "leans. 0 is no gap, and 0.8 counts as large.",
    )
    p.metric(
        "Permutation p",
        f"{found.p:.2g}" if found.p >= 0.001 else "< 0.001",
        help=f"The share of {'all ' * found.is_exact}{found.deals:,} ways to deal these words into "
        f"two groups that give at least this gap, in this direction. Here it is {found.p:.2g}.",
    )


def draw_leans(
    vectors: Vectors, lists: Sequence[Sequence[int]], found: Association, key: str = "leans"
) -> None:
    reach = float(np.abs(np.concatenate(found.leans)).max())
    measure = f"← {_named(vectors, lists[3])}    {_named(vectors, lists[2])} →"
    for n, column in enumerate(st.columns(2, gap="medium")):
        order = np.argsort(-found.leans[n])
        words, leans = [vectors.words[lists[n][i]] for i in order], found.leans[n][order].tolist()
        texts = [printed(lean, "+.2f") for lean in leans]
        series = [{"values": leans, "texts": texts, "colours": [charts.colour(n)] * len(words)}]
        hints = [f"{word}: {text}" for word, text in zip(words, texts, strict=True)]
        with column:
            figures.bars(
                words,
                series,
                (-reach, reach),
                measure,
                hints,
                key=f"{key}_{n}",
                title=f"How {_named(vectors, lists[n])} lean",
            )
