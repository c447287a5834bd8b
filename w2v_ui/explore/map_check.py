"""How faithful the map is, and which words it places badly."""

import html
import weakref

import streamlit as st

from w2v_core.arrays import Floats
from w2v_core.maps.faithfulness import Faithfulness, faithfulness
from w2v_core.maps.projection import COLLAPSED, spread
from w2v_core.steps import Steps
from w2v_ui.explore import figures, flat_map
from w2v_ui.explore.subject import Subject
from w2v_ui.jobs.umap_worker import WORKER
from w2v_ui.player.still import word_map
from w2v_ui.state.visitor import me
from w2v_ui.widgets import charts, choices, controls, waiting

SIZES = (100, 300, 1000, 2000)
WORST = 5
GRADES = ("well placed", "badly placed")


def show(subject: Subject) -> None:
    view = me().view
    WORKER.warm_up()
    method = flat_map.projection(subject, view)
    picture, side = st.columns([3, 2], gap="medium")
    numbers = side.container()
    with side:
        ids = flat_map.first_words(subject, _options(subject, method))
    rows = flat_map.rows_of(subject, ids, view)

    def judge() -> Steps[tuple[Floats, Faithfulness]]:
        points = yield from flat_map.layout(rows, method, view)
        return points, faithfulness(rows, points)

    options = (view.table, view.axes, view.umap_neighbours, view.umap_distance)
    with picture:
        key = (weakref.ref(subject.vectors), len(ids), method, options)
        judged = waiting.result_of("map_check", key, judge, "Laying out the map")
        if judged is None:
            return
        points, found = judged
        words = [subject.vectors.words[i] for i in ids]
        picked = _draw(words, points, found)
        if spread(rows) < COLLAPSED:
            st.caption("These vectors are almost identical, so their layout says little.")
    with numbers:
        _show_scores(found)
        st.caption(
            "This judges the flattening, not the vectors. No flat picture keeps every neighbour, "
            "so read a map by its regions, and look up a word's own neighbours."
        )
    worst = [i for i in found.worst(WORST).tolist() if i != picked]
    if picked is not None:
        side.html(_compare(words, found, picked, charts.BLUE))
    side.markdown("**Placed worst**" if worst else "No word has a false neighbour.")
    if worst:
        side.html("".join(_compare(words, found, i, charts.RED) for i in worst))


def _options(subject: Subject, method: str) -> int:
    """Draw the controls, and return how many words to map."""
    usual, most = len(subject.map_words), min(len(subject.vectors), SIZES[-1])
    sizes = sorted({usual, most, *(size for size in SIZES if size < most)})
    count = choices.one_of("map_size", sizes, usual)
    left, right = st.columns(2, gap="medium")
    with left:
        controls.knob("projection", "explore_", value=method)
    if len(sizes) > 1:
        right.select_slider(
            "Words on the map",
            sizes,
            **choices.bound("map_size", count),
        )
    if method == "umap":
        for cell, name in zip(
            st.columns(2, gap="medium"), ("umap_neighbours", "umap_distance"), strict=True
        ):
            with cell:
                controls.knob(name, "explore_")
    return count


def _draw(words: list[str], points: Floats, found: Faithfulness) -> int | None:
    """Draw the map, and return the place in `words` of the word last clicked."""
    clicked = me().drawn.get("map_word")
    picked = words.index(clicked) if clicked in words else None
    joined = found.worst(1).tolist() if picked is None else [picked]
    word_map(
        words,
        points,
        (found.kept < 1 / 3).astype(int),
        GRADES,
        key="faithfulness",
        height=490,
        min_span=4 * COLLAPSED,
        highlight=joined,
        lines=[(i, j) for i in joined for j in found.real[i].tolist()],
        on_click=lambda word: me().drawn.update(map_word=word),
        description=f"A map of {len(words)} words, coloured by how many neighbours each keeps.",
    )
    st.caption(
        f"A word is badly placed if under a third of its real {found.count} nearest (by cosine, "
        "among these words) are beside it. Dashed lines lead to one word's; click another."
    )
    return picked


def _show_scores(found: Faithfulness) -> None:
    left, right = st.columns(2, gap="medium")
    left.metric(
        "Neighbours kept",
        f"{found.kept.mean():.0%}",
        help=f"How many of a word's {found.count} real neighbours are also its nearest on the map, "
        f"on average. Words scattered at random would keep {found.chance:.0%}.",
    )
    right.metric(
        "Trustworthiness",
        f"{found.trustworthiness:.2f}",
        help="1 if all that looks close really is close. A random map scores about 0.5.",
    )


def _compare(words: list[str], found: Faithfulness, i: int, colour: str) -> str:
    word, strangers, missed = (
        html.escape(", ".join(words[j] for j in some))
        for some in ([i], found.strangers(i)[:2], found.missed(i)[:2])
    )
    verdict = f"is put near <i>{strangers}</i> instead of <i>{missed}</i>"
    return figures.card(
        f"<b>{word}</b> {verdict if strangers else 'keeps every neighbour'}", colour
    )
