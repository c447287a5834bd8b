"""The Playground's player, which has the three sliders. assets/player/playground.js draws it.

A slider's value arrives in one of the player's requests, and the finished run goes back in the
reply. So a move reruns only the player, unless other parts of the page depend on the run.
"""

from typing import Any

import streamlit as st

from w2v_core.errors import InputError
from w2v_core.settings import Settings
from w2v_core.start_file import RANDOM
from w2v_core.training.cost import estimate_seconds
from w2v_core.training.models import resolve
from w2v_core.training.run import Run
from w2v_ui.jobs.pool import Job
from w2v_ui.player.live import Screen
from w2v_ui.player.reel import Reel
from w2v_ui.playground import slider_pictures, tour, what_changed
from w2v_ui.state import arrival
from w2v_ui.state.remembering import remembered
from w2v_ui.state.view import View
from w2v_ui.state.visitor import me
from w2v_ui.widgets import current, share

PICTURES = {
    "window": slider_pictures.window,
    "k": slider_pictures.negatives,
    "exponent": slider_pictures.noise,
}
FOLLOW_SECONDS = 0.25  # a text whose slowest run takes longer than this trains on release
LONGEST_WAIT_SECONDS = 3  # for such a quick run, in a crowd


def can_follow(run: Run) -> bool:
    """Judged at the sliders' far ends, so that the answer holds for a whole drag."""
    knobs = Settings.knobs()
    slowest = {name: limits[1] for name in ("k", "window") if (limits := knobs[name].limits)}
    return estimate_seconds(run.corpus, run.settings.replace(**slowest)) <= FOLLOW_SECONDS


class SliderScreen(Screen):
    module = "playground"
    follows = False

    def load(self, run: Run, slot: str | None, view: View | None, height: int | None) -> None:
        visitor = me()
        self.settings = visitor.settings
        self.stands_alone = (
            run.corpus.synthetic
            and run.settings.start == RANDOM
            and run.settings == resolve(visitor.settings, run.corpus)  # or an error is showing
            and not (share.is_open() or arrival.has_notices())
        )
        if run is not self.run:
            self.follows = can_follow(run)
        super().load(run, slot, view, height)

    @property
    def moves(self) -> dict[str, Any]:
        """The sliders' values in the request that is still to be answered."""
        request = self.request
        asked = request.get("changes", {}) if request.get("number") != self.answered else {}
        return {name: asked[name] for name in PICTURES if name in asked}

    def obey(self) -> None:
        super().obey()
        me().change(**self.moves)

    def draw(self) -> None:
        if me().settings != self.settings and not self._page_is_stale():
            try:
                self._take(current.retrained())
            except InputError:
                st.rerun()  # the page says what is wrong
            self.settings = me().settings
        super().draw()
        me().workspace.passing = self.dragging

    def _page_state(self) -> tuple[Any, ...]:
        return *super()._page_state(), self.stands_alone or me().settings

    def _wait_for(self, job: Job[Any]) -> None:
        if self.follows and self.moves:
            self.opens_finished = job.finished.wait(LONGEST_WAIT_SECONDS)
        else:
            super()._wait_for(job)

    def _extras(self, reel: Reel) -> dict[str, Any]:
        run, before, visitor = reel.run, me().workspace.previous_run, me()
        names = [name for name in PICTURES if visitor.shows(name)]
        table = reel.frames.table
        news = remembered(
            run,
            "news",
            (id(before), run.done, table),
            lambda: what_changed.describe(before, run, table),
        )
        touring = self.request.get("touring") and run.done
        return {
            "sliders": [self._slider(name, run, before if news else None) for name in names],
            "followsDrag": self.follows,
            "news": news or what_changed.invitation(run, names),
            "hasTour": tour.suits(run),
            "tour": tour.steps(run) if touring and tour.suits(run) else None,
        }

    def _slider(self, name: str, run: Run, before: Run | None) -> dict[str, Any]:
        knob, visitor = Settings.knobs()[name], me()
        return {
            "name": name,
            "label": knob.label,
            "help": knob.help,
            "limits": knob.limits,
            "step": knob.step or 1,
            "value": visitor.value(name),
            "before": getattr(before.settings, name) if before else None,
            "automatic": getattr(visitor.settings, name) is None,
            "picture": remembered(run, name, None, lambda: PICTURES[name](run)),
        }
