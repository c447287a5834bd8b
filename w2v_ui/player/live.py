"""The player on a page, and its conversation with the browser.

The browser sends a numbered request whenever the user changes something, and every so often while
there is more to come. Each reply echoes the number, so a slow server is never asked twice.
"""

from typing import Any

import numpy as np
import streamlit as st

from w2v_core.corpus.typed_groups import typed_ids
from w2v_core.training.run import Run
from w2v_ui.jobs.pool import Job
from w2v_ui.player.component import last_request, mount
from w2v_ui.player.details import Focus, heatmap
from w2v_ui.player.reel import Reel, usable
from w2v_ui.player.status import status_of
from w2v_ui.player.umap_frames import UmapView
from w2v_ui.state import arrival, link
from w2v_ui.state.view import CAMERA, CURVES, View
from w2v_ui.state.visitor import me
from w2v_ui.widgets import share, trust, word_groups

FRAGMENT = "player"
FIRST_WAIT_SECONDS = 0.08  # a run that ends this soon goes out whole, in one reply
FRAMES_SECONDS = 0.08  # the most CPU time that a reply spends on making frames
BROWSER_KNOBS = ("projection", "axes", "table", "word", "heatmap", *View().values(CAMERA, CURVES))


def show_player(
    run: Run,
    *,
    key: str = "player",
    slot: str | None = None,
    view: View | None = None,
    height: int | None = None,
    kind: "type[Screen] | None" = None,
) -> None:
    """Play a run, which may still be training in the visitor's job `slot`.

    Given a `view`, the player starts from it and keeps its changes to itself. Otherwise it follows
    the visitor's view, and records where the scrubber rests. With no `height` it fills the screen.
    """
    screen = me().drawn.setdefault(f"player {key}", (kind or Screen)(key))
    screen.load(run, slot, view, height)
    _fragment(key)


@st.fragment(key=FRAGMENT)
def _fragment(key: str) -> None:
    # Streamlit holds on to a fragment's arguments, so the run is looked up, not passed in.
    if screen := me().drawn.get(f"player {key}"):
        screen.draw()
    else:
        st.rerun()


class Screen:
    """One player's state between reruns."""

    module = "player"  # in assets/player/

    def __init__(self, key: str) -> None:
        self.key = key
        self.run: Run | None = None
        self.reel: Reel | None = None
        self.focus: Focus | None = None
        self.umap = UmapView()
        self.given_view: View | None = None
        self.own_view: View | None = None
        self.resting: float | None = None
        self.opens_finished = False  # and not by playing from the start
        self.request: dict[str, Any] = {}
        self.answered: int | None = None  # the number of the last request

    def load(self, run: Run, slot: str | None, view: View | None, height: int | None) -> None:
        if view != self.given_view:
            self.given_view = self.own_view = view
        self.slot, self.height = slot, height
        self.request = last_request(self.key)  # after a reload, the last one no longer holds
        self._take(run)
        if run is me().workspace.run and not view:
            self.resting = me().view.paused
        self.page_saw = self._page_state()

    def _take(self, run: Run) -> None:
        if run is not self.run:
            self.run, self.resting, self.opens_finished = run, None, False
            if job := me().jobs.get(self.slot or ""):
                self._wait_for(job)

    def _wait_for(self, job: Job[Any]) -> None:
        job.finished.wait(FIRST_WAIT_SECONDS)
        # In a crowd, a reply with nothing trained would only cost a second request.
        while not job.seconds and not job.running and not job.queued:
            job.finished.wait(FIRST_WAIT_SECONDS / 4)

    @property
    def dragging(self) -> bool:
        """While a slider is held, only the picture is kept up to date."""
        return bool(self.request.get("dragging"))

    @property
    def view(self) -> View:
        assert self.run
        return usable(self.own_view or me().view, self.run)

    def _page_state(self) -> tuple[Any, ...]:
        """What the rest of the page depends on: the table, and a real text's clusters."""
        assert self.run
        return me().view.table, self.run.done and not self.run.corpus.synthetic

    def _page_is_stale(self) -> bool:
        return self._page_state() != self.page_saw and not self.dragging

    def on_request(self) -> None:
        arrival.greet(me().page)  # a copy of this tab may have taken the visitor over
        self.request, before = last_request(self.key), me().view
        self.obey()
        if me().view != before and share.is_open():
            st.rerun([FRAGMENT, share.KEY])

    def obey(self) -> None:
        request, visitor = self.request, me()
        asked = request.get("changes", {})
        changes = {name: asked[name] for name in BROWSER_KNOBS if name in asked}
        if self.own_view:
            self.own_view = self.own_view.replace(**changes)
        else:
            visitor.change(**changes)
        if self.reel is None or request.get("run") != self.reel.run_id:
            return
        if "resting" in asked:
            self.resting = asked["resting"]
            if self.run is visitor.workspace.run and not self.own_view:
                visitor.change(paused=self.resting and float(f"{self.resting:.3g}"))
        if self.slot and "training" in asked:
            (visitor.jobs.resume if asked["training"] else visitor.jobs.stop)(self.slot)

    def draw(self) -> None:
        if self._page_is_stale():
            st.rerun()
        assert self.run
        view, request = self.view, self.request
        # Read before the frames, so that none is missed when training ends.
        status = status_of(self.run, self.slot or "")
        groupings = word_groups.groupings(self.run)
        last, reel = self.reel, self._reel(typed_ids(groupings))
        reel.passing = dragging = self.dragging
        reel.catch_up(np.inf if self.opens_finished else FRAMES_SECONDS)
        self._record_turn(reel.turn)
        if not dragging:  # browsers limit how often a page may change its address
            link.write_address_bar()
        behind = len(reel.frames) < len(reel.run.snapshots)
        start = request.get("have", 0) if request.get("reel") == reel.id else 0
        moving = status["state"] == "training" or behind or (dragging and reel is not last)
        umap = self.umap.data(reel, view, None if moving else reel.frame_at(self.resting), dragging)
        faded = np.empty(0, int) if dragging else trust.faded(reel.run)
        data = reel.data(groupings, start) | status | self._extras(reel)
        data |= {
            "reply": request.get("number", 0),
            "more": status["state"] == "training" or behind or bool(umap and umap.get("busy")),
            "opensFinished": self.opens_finished,
            "resting": None if self.resting is None else reel.frame_at(self.resting),
            "view": {name: getattr(view, name) for name in BROWSER_KNOBS},
            "showsControls": me().shows("view"),
            "height": self.height,
            "faded": np.flatnonzero(np.isin(reel.frames.ids, faded)).tolist(),
            "umap": umap,
            "focus": self._focus(reel),
            "heatmap": heatmap(reel, groupings) if view.heatmap else None,
        }
        mount(self.module, data, self.key, self.on_request)
        self.answered = request.get("number")
        if self._page_is_stale():  # training ended just now
            st.rerun()

    def _extras(self, reel: Reel) -> dict[str, Any]:
        """For a player that shows more than the run."""
        return {}

    def _reel(self, added: tuple[int, ...]) -> Reel:
        assert self.run
        reel, wanted = self.reel, (self.run, self.view.table, self.view.axes, added)
        if not reel or (reel.run, reel.frames.table, reel.frames.axes, reel.frames.added) != wanted:
            reel = self.reel = Reel(self.run, self.view, before=reel, added=added)
            self.focus, self.umap = None, UmapView()
        return reel

    def _record_turn(self, turn: str) -> None:
        if turn == self.view.turn:
            return
        if self.own_view:
            self.own_view = self.own_view.replace(turn=turn)
            return
        me().change(turn=turn)
        if share.is_open():
            st.rerun()

    def _focus(self, reel: Reel) -> dict[str, Any] | None:
        if not self.view.word:
            return None
        if self.focus is None or self.focus.typed != self.view.word:
            self.focus = Focus(reel, self.view.word)
        return self.focus.data()
