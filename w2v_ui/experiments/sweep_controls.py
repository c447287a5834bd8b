"""The row that says what to sweep: a setting, its values, and how many seeds."""

import streamlit as st

from w2v_core.experiments.effect import MIN_SEEDS
from w2v_core.experiments.sweep_plan import MOST_SEEDS, spell, sweepable, usual_values
from w2v_core.settings import MAIN, Settings
from w2v_ui.state.link import LONGEST_CHOICE
from w2v_ui.state.visitor import me
from w2v_ui.widgets import choices, controls, current

OPENING_SETTING, OPENING_SEEDS = "window", 5


def choose() -> tuple[str, str, int]:
    names = sweepable(current.source())
    setting = choices.one_of("sweep", names, OPENING_SETTING, dependants=["values"])
    box, values = "values", choices.text("values")
    if setting == "stop_words":  # links never carry a visitor's words
        box, values = "stop_lists", choices.text("stop_lists")
    seeds = choices.one_of("seeds", range(MIN_SEEDS, MOST_SEEDS + 1), OPENING_SEEDS)
    if not me().shows("experiment"):
        return setting, values, seeds
    _pick_setting(setting, names)
    st.text_input(
        "Values",
        placeholder=", ".join(map(spell, usual_values(setting))),
        width=260,
        max_chars=LONGEST_CHOICE,
        help="Separate them with commas.",
        **choices.bound(box, values),
    )
    st.number_input(
        "Seeds",
        MIN_SEEDS,
        MOST_SEEDS,
        width=130,
        help="Each seed gives another random start, and another set of sentences if the corpus is "
        "made up. The spread between seeds shows how much of a difference is luck.",
        **choices.bound("seeds", seeds),
    )
    return setting, values, seeds


def _pick_setting(setting: str, names: list[str]) -> None:
    def use(picked: str | None) -> None:
        if picked not in (None, setting):
            choices.put(sweep=picked, values="")

    described = Settings.knobs()[setting]
    st.segmented_control(
        "Sweep a setting",
        list(Settings().values(MAIN)),
        help="A sweep trains once for each value of a setting and each seed, and holds the other "
        f"settings still.\n\n**{setting}**: {described.help}",
        **controls.bound("sweep_shortcut", setting if described.section == MAIN else None, use),
    )
    others = [name for name in names if Settings.knobs()[name].section != MAIN]
    st.selectbox(
        "Or any other",
        others,
        index=None,
        placeholder="Choose…",
        width=200,
        **controls.bound("sweep_setting", setting if setting in others else None, use),
    )
