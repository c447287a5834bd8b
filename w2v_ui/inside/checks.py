"""The six sanity checks, run on the visitor's settings and on each broken model."""

import ast
import importlib.util
from html import escape
from pathlib import Path

import streamlit as st

from w2v_core.corpus.corpus import Corpus
from w2v_core.errors import Diverged
from w2v_core.grouping import groupings_key
from w2v_core.measures.checks import Check, check_run
from w2v_core.settings import Settings
from w2v_core.theory.variants import breakages, variant
from w2v_core.training.models import engine_of, model_of
from w2v_core.training.models.base import Model
from w2v_core.training.run import Run
from w2v_ui.inside.work import agreed, computed, from_random, on_grammar, trained_broken
from w2v_ui.jobs.slots import RUN
from w2v_ui.state.visitor import me
from w2v_ui.widgets import choices, current

YOURS = "Your settings"
MARKS = {
    True: ("✓", "passes"),
    False: ("✗", "fails"),
    None: ("–", "untested"),
    "…": ("…", "waiting"),
}


def show() -> None:
    run = current.run()
    has_topics = run.corpus.synthetic and "topic" in run.corpus.groupings
    corpus, settings = on_grammar(run)
    if has_topics:
        corpus, settings = run.corpus, from_random(run, "The broken models")
    models = {YOURS: (run.corpus, variant(run.settings))}
    models |= {name: (corpus, s) for name, s in breakages(settings).items() if name != "Intact"}
    chosen = choices.pick(
        st.pills,
        "checked",
        "Would the usual checks of a word2vec program catch a mistake? Show the details for",
        list(models),
        default=YOURS,
        required=True,
    )
    left, right = st.columns(2, gap="medium")
    with right:
        _source(models[chosen][1])
    with left:
        results = _run_all(models, chosen)
        for name, checks in results.items():
            failed = [str(n) for n, check in enumerate(checks, 1) if check.passed is False]
            if name != YOURS and not failed:
                st.markdown(f"**{name}** slips past all six checks.")
        st.caption(
            "A cross means that the check notices something wrong. A tick means only that it does "
            "not: “fooled” marks a check that passes on the very fault that it seems to look for. "
            "A dash means that it does not apply."
        )
        if not has_topics:
            st.caption("The broken models train on the built-in `grammar`.")


def _run_all(models: dict[str, tuple[Corpus, Settings]], chosen: str) -> dict[str, list[Check]]:
    """The table fills in as each model finishes."""
    table, results = st.empty(), dict[str, list[Check]]()
    for n, (name, (corpus, settings)) in enumerate(models.items()):
        if name == YOURS:
            run = _your_run()
        elif not agreed(f"Check “{name}”", corpus, [settings]):
            continue
        else:
            result = trained_broken(name, corpus, settings)
            run = result.run if result else None
        checks = _checks(f"checks_{n}", run, corpus) if run else None
        if checks is None:
            break
        results[name] = checks
        table.html(_table(list(models), results, chosen))
    return results


def _your_run() -> Run | None:
    run = current.finished_run()
    return run if run.done or isinstance(me().jobs[RUN].error, Diverged) else None


def _checks(slot: str, run: Run, corpus: Corpus) -> list[Check] | None:
    key = (run.settings, groupings_key(corpus.groupings))
    return computed(slot, corpus, key, lambda: check_run(run, corpus), "Checking")


def _table(names: list[str], results: dict[str, list[Check]], chosen: str) -> str:
    def style(name: str) -> str:
        return "chosen" if name == chosen else ""

    rows = []
    for n, check in enumerate(results.get(chosen) or next(iter(results.values()))):
        numbers = escape(check.text) if chosen in results else ""
        rows.append(f"<tr><th>{n + 1}. {escape(check.name)}<small>{numbers}</small></th>")
        for name in names:
            mark, meaning = MARKS[results[name][n].passed if name in results else "…"]
            if meaning == "passes" and (reason := results[name][n].fooled_by):
                mark, meaning = f"{mark}<small>fooled:<br>{reason}</small>", "fooled"
            rows.append(f'<td class="{meaning} {style(name)}" aria-label="{meaning}">{mark}</td>')
        rows.append("</tr>")
    heads = "".join(f'<th class="{style(name)}">{name}</th>' for name in names)
    return (
        '<div class="inside"><div class="wide"><table class="checks">'
        f"<thead><tr><th>Check</th>{heads}</tr></thead>{''.join(rows)}</table></div></div>"
    )


def _source(settings: Settings) -> None:
    model = model_of(settings)
    changed = "with_one_table" if settings.mistake == "one_table" else model.definition(settings)
    with st.container(key="model_source"):
        st.code(source_of(changed, model.defined_in), wrap_lines=True)
        if model.predicts:
            st.expander("The two tables").code(source_of("TwoTables"))
    is_twin = engine_of(settings).is_quick and len(model.engines) > 1
    tested = " The fast engine is tested against it." * is_twin
    st.caption(f"The definition, from `{model.defined_in.replace('.', '/')}.py`.{tested}")


def source_of(name: str, module: str = Model.defined_in) -> str:
    """Read from the file, because importing it would import torch, which takes seconds."""
    spec = importlib.util.find_spec(module)
    assert spec and spec.origin
    text = Path(spec.origin).read_text(encoding="utf-8")
    definition = next(node for node in ast.parse(text).body if getattr(node, "name", "") == name)
    return ast.get_source_segment(text, definition) or ""
