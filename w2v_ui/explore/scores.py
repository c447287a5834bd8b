"""Scores on a file of analogy questions or of similarity judgements."""

import weakref

import plotly.graph_objects as go
import streamlit as st

from w2v_core.corpus.builtin import analogies
from w2v_core.formats.questions import LIMIT_BYTES, AnalogyQuestions, read_questions
from w2v_core.measures.evaluate import AnalogyScore, SimilarityScore, evaluate
from w2v_core.steps import Steps
from w2v_ui.explore import figures, source
from w2v_ui.explore.subject import Subject
from w2v_ui.state.visitor import me
from w2v_ui.widgets import charts, escaped, upload, waiting

QUESTIONS = "questions"
MOST_SECTIONS, MOST_DOTS = 30, 5000
BUILT_IN = "the built-in questions on gender, age, royalty and capitals"
COVERAGE = "The share of the questions whose words all have a vector. The rest are skipped."


def show(subject: Subject) -> None:
    picture, side = st.columns([3, 2], gap="medium")
    with side:
        numbers = st.container()
        file = upload.attachment(
            QUESTIONS, "Score on your own file", max_upload_size=LIMIT_BYTES >> 20
        )
        st.caption(
            "Analogies in Google's format, four words a line (`man woman king queen`), or "
            "similarity judgements such as WordSim-353 (`tiger cat 7.35`). The rules are "
            "gensim's, so the scores compare with published ones."
        )
        if file:
            st.button("Back to the built-in questions", on_click=_forget_file, type="tertiary")

    def score() -> Steps[tuple[AnalogyScore | SimilarityScore, tuple[str, ...]]]:
        if file:
            questions = read_questions(file.content, file.name)
        else:
            questions = AnalogyQuestions.from_sections(analogies.questions())
        return (yield from evaluate(subject.vectors, questions)), questions.notes

    with picture:
        scored = waiting.result_of("scores", (weakref.ref(subject.vectors), file), score, "Scoring")
        if scored is None:
            return
        result, notes = scored
        if isinstance(result, AnalogyScore):
            figures_shown = _show_analogies(result)
        else:
            figures_shown = _show_similarity(result)
        st.caption(escaped.markdown(" ".join([f"On {file.name if file else BUILT_IN}.", *notes])))
    with numbers.container(horizontal=True):
        for label, (value, explanation) in figures_shown.items():
            st.metric(label, value, help=explanation)


def _forget_file() -> None:
    me().workspace.attachments.pop(QUESTIONS, None)


def _nothing_asked(total: int) -> None:
    st.info(
        f"There is nothing to score yet: each of these {total:,} questions has a word with no "
        "vector here. Upload questions in this text's own words, or try vectors that have these."
    )
    source.english_button("Score english")


def _show_analogies(score: AnalogyScore) -> dict[str, tuple[str, str]]:
    overall, sections = score.overall, score.sections[:MOST_SECTIONS]
    coverage = f"{overall.asked:,} of {overall.total:,}. {COVERAGE}"
    shown = {"Coverage": (f"{overall.coverage:.1%}", coverage)}
    if overall.accuracy is None:
        _nothing_asked(overall.total)
        return {}
    parts = {
        "right": ([s.correct for s in sections], charts.BLUE),
        "wrong": ([s.asked - s.correct for s in sections], charts.ORANGE),
        "skipped": ([s.total - s.asked for s in sections], charts.see_through(charts.GREY, 0.35)),
    }
    bars = [
        go.Bar(x=counts, name=name, orientation="h", marker_color=colour, hoverinfo="x+name")
        for name, (counts, colour) in parts.items()
    ]
    results = [f"{s.accuracy:.0%} of {s.asked:,}" if s.asked else "" for s in sections]
    bars[-1].update(text=results, textposition="outside", cliponaxis=False)
    layout = {
        "barmode": "stack",
        "legend": {"traceorder": "normal"},
        "xaxis": {"title": "questions", "range": [0, 1.25 * max(s.total for s in sections)]},
        "yaxis": figures.word_rows([section.name for section in sections]),
    }
    alt = f"Right, wrong and skipped answers by section. {overall.accuracy:.0%} are right."
    height = figures.height_for(max(len(sections), 7), row=2.0)
    charts.show(go.Figure(bars, layout), alt, key="analogy_scores", height=height)
    accuracy = f"{overall.correct:,} of the {overall.asked:,} that could be asked."
    return {"Right answers": (f"{overall.accuracy:.1%}", accuracy), **shown}


def _show_similarity(score: SimilarityScore) -> dict[str, tuple[str, str]]:
    coverage = f"{len(score.pairs):,} of {score.total:,}. {COVERAGE}"
    shown = {"Coverage": (f"{score.coverage:.1%}", coverage)}
    if not score.pairs:
        _nothing_asked(score.total)
        return {}
    some = slice(None, None, 1 + len(score.pairs) // MOST_DOTS)
    dots = go.Scatter(
        x=score.judged[some],
        y=score.cosines[some],
        text=[escaped.chart(" – ".join(pair)) for pair in score.pairs[some]],
        mode="markers",
        marker={"color": charts.see_through(charts.BLUE, 0.7), "size": 8},
        hovertemplate="%{text}<br>judged %{x}, cosine %{y:.2f}<extra></extra>",
    )
    figure = go.Figure(dots, {"xaxis_title": "score in the file", "yaxis_title": "cosine"})
    alt = f"The cosines of {len(score.pairs)} pairs of words against their scores in the file."
    charts.show(figure, alt, key="similarity_scores", height=460)
    if score.spearman is None or score.pearson is None:
        st.info("A correlation needs known pairs whose scores and cosines differ.")
        return shown
    return {
        "Spearman": (f"{score.spearman:.3f}", "1 if both put the pairs in one order; 0 by chance."),
        "Pearson": (f"{score.pearson:.3f}", "1 if the dots lie on a rising straight line."),
        **shown,
    }
