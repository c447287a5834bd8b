// The guided tour. It opens only when asked. w2v_ui/playground/tour.py writes its steps.

import { el, setText } from "./dom.js";
import { chips } from "./slider.js";

export class Tour {
  place = -1;
  steps = null;
  title = el("b");
  text = el("span");
  words = el("div");

  constructor(onMove) {
    this.onMove = onMove;
    const button = (text, onclick) => el("button.plain", { onclick }, text);
    this.opener = button("Take the tour", () => this.go(0));
    this.back = button("Back", () => this.go(this.place - 1));
    this.next = button("Next", () => this.go(this.place + 1));
    this.next.classList.add("primary");
    this.skip = button("Skip", () => this.go(-1));
    const said = el("p", { role: "status" }, this.title, " ", this.text);
    const row = el("div.row", {}, this.words, this.skip, this.back, this.next);
    this.element = el("div.tour", { role: "group", ariaLabel: "Tour", hidden: true }, said, row);
  }

  get open() {
    return this.place >= 0;
  }

  get step() {
    return this.steps?.[this.place];
  }

  go(place) {
    this.place = place === this.steps?.length ? -1 : place;
    if (!this.open) this.steps = null;
    this.onMove();
    if (!this.open) this.opener.focus({ preventScroll: true });
  }

  /** `steps` is null while a run trains, and the last run's stay meanwhile. */
  load(available, steps) {
    this.opener.hidden = !available;
    if (!available) this.place = -1;
    const arrived = this.open && steps && !this.steps;
    this.steps = this.open ? (steps ?? this.steps) : null;
    if (arrived) this.onMove();
  }

  draw() {
    const { step, place, steps } = this;
    const opening = step && this.element.hidden;
    this.element.hidden = !step;
    setText(this.opener, this.open && !step ? "One moment…" : "Take the tour");
    if (!step) return;
    const isLast = place === steps.length - 1;
    setText(this.title, `${place + 1} of ${steps.length}. ${step.title}.`);
    setText(this.text, step.text);
    setText(this.next, isLast ? "Done" : "Next");
    this.words.replaceChildren(chips(step.chips));
    this.back.hidden = place === 0;
    this.skip.hidden = isLast;
    if (opening) this.next.focus({ preventScroll: true });
  }

  /** What the step adds to the scene of a map of these words. */
  spotlight(words) {
    const lit = (this.step?.lit ?? []).map((word) => words.indexOf(word));
    const [centre, ...others] = lit;
    const shown = lit.filter((word) => word >= 0);
    if (!shown.length) return {};
    const joined = others.filter((word) => centre >= 0 && word >= 0).map((word) => [centre, word]);
    const { links } = this.step;
    return { highlight: new Set(shown), dimmed: true, spokes: [], ...(links && { [links]: joined }) };
  }
}
