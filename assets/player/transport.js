// Play, pause, step, scrub and speed, by pointer or by key. Positions are counted in snapshots.

import { between, clamp, percent, valueAt } from "./data.js";
import { el, iconButton, reducedMotion, setIcon, setText } from "./dom.js";

const FRAMES_PER_SECOND = [30, 8]; // at the start, where snapshots are dense, and at the end
const HURRIED = 3; // a real text has kept its owner waiting already
const SPEEDS = [0.25, 0.5, 1, 2, 4];
const CONTROLS = "button, a, summary, select, [role=tab], [type=checkbox], [type=radio]";

function status({ state, fraction, queued, task }) {
  if (state !== "training") return `Stopped at ${percent(fraction ?? 0)}`;
  if (queued) return "Waiting for other people's work";
  return fraction ? `${task} ${percent(fraction)}` : "Loading the engine…";
}

export class Transport {
  position = 0;
  last = 0;
  playing = false;

  /** `onMove` is told of every move, and `onTraining` of Stop and Continue. */
  constructor(onMove, onTraining) {
    this.onMove = onMove;
    this.toggler = iconButton("play", "Play (space)", () => this.toggle());
    this.toggler.classList.add("primary");
    this.scrubber = el("input", { type: "range", min: 0, ariaLabel: "Moment of training" });
    this.scrubber.oninput = () => this.seek(this.scrubber.valueAsNumber);
    const speeds = SPEEDS.map((value) =>
      el("option", { value, selected: value === 1 }, `${value}×`),
    );
    this.speed = el("select.folded", { ariaLabel: "Speed", title: "Speed" }, ...speeds);
    this.moment = el("span.moment");
    this.status = el("span", { role: "status" });
    this.bar = el("progress");
    this.stopper = el("button.plain", {
      onclick: () => onTraining(this.data.state !== "training"),
    });
    this.training = el("div.training", { hidden: true }, this.status, this.bar, this.stopper);
    const controls = [
      iconButton("reset", "Back to the start (R)", () => this.seek(0)),
      iconButton("back", "Step back (←)", () => this.step(-1)),
      this.toggler,
      iconButton("forward", "Step forward (→)", () => this.step(1)),
    ];
    this.element = el(
      "footer",
      {},
      ...controls,
      this.scrubber,
      this.moment,
      this.speed,
      this.training,
    );
  }

  load(data, last, isNewRun) {
    const resumed = this.data?.state === "stopped" && data.state !== "stopped";
    const following = resumed && this.position === this.last;
    Object.assign(this, { data, last });
    if (isNewRun) {
      const resting = data.resting ?? null;
      Object.assign(this, {
        position: resting ?? (data.opensFinished ? last : 0),
        playing: resting === null && !data.opensFinished,
        hurried: !data.synthetic,
      });
      this.seeking = resting !== null; // a link's moment may not have been trained yet
    } else if (following) {
      Object.assign(this, { playing: true, seeking: false });
      this.onMove();
    } else if (this.seeking) this.position = data.resting ?? this.position;
    // Without motion, the map simply shows the newest state until the user presses play.
    if (this.playing && reducedMotion() && (isNewRun || !this.asked)) this.position = last;
    if (isNewRun) this.asked = false;

    const training = data.state === "training";
    this.training.hidden = !data.stoppable;
    this.bar.value = data.fraction ?? 0;
    setText(this.status, status(data));
    setText(this.stopper, training ? "Stop" : "Continue");
  }

  seek(position) {
    Object.assign(this, { position: clamp(position, 0, this.last), playing: false });
    this.seeking = false;
    this.onMove();
  }

  step(frames) {
    this.seek(Math.round(this.position) + frames);
  }

  toggle() {
    if (this.playing) return this.step(0);
    if (this.position === this.last && !this.awaited) this.position = 0;
    Object.assign(this, { playing: true, hurried: false, asked: true, seeking: false });
    this.onMove();
  }

  replay() {
    this.seek(0);
    this.toggle();
  }

  /** The share of training that a link should open at, or null to play the whole run. */
  get resting() {
    const atEnd = this.position === this.last && this.data.finished;
    return this.playing || atEnd ? null : this.data.progress[this.position];
  }

  get awaited() {
    return this.data.state === "training" || (this.data.state === "done" && !this.data.finished);
  }

  /** Returns true if the position changed. */
  advance(seconds) {
    if (!this.playing) return false;
    const before = this.position;
    const pace = between(...FRAMES_PER_SECOND, valueAt(this.data.progress, before) ** 0.15);
    let rate = pace * this.speed.value * (this.hurried ? HURRIED : 1);
    // Slow down towards the newest frame, rather than halt there until the next one comes.
    if (this.awaited) rate = Math.min(rate, 1 + 6 * (this.last - before));
    this.position = Math.min(before + rate * seconds, this.last);
    if (this.position === this.last && !this.awaited) this.seek(this.last);
    return this.position !== before;
  }

  draw() {
    const { progress, timeline, headStart } = this.data;
    const [unit, count] = timeline;
    const reached = valueAt(progress, this.position) * count;
    const rounded = reached < 10 ? Number(reached.toPrecision(2)) : Math.round(reached);
    const start = headStart ? "the head start" : "untrained";
    const text = reached ? `${unit} ${rounded} of ${count}` : start;
    setText(this.moment, text);
    Object.assign(this.scrubber, {
      max: this.last,
      value: Math.round(this.position),
      ariaValueText: text,
    });
    setIcon(
      this.toggler,
      ...(this.playing ? ["pause", "Pause (space)"] : ["play", "Play (space)"]),
    );
  }

  /** Keys act wherever the focus is, unless the focused control has its own use for them. */
  onKey(event) {
    const [target] = event.composedPath();
    if (event.key === "Tab") this.tabbed = true;
    const isSlider = target.matches("[type=range], [role=slider]");
    // A control that was clicked keeps the focus, but only one that was tabbed to expects the keys.
    const isControl = target.matches(CONTROLS);
    const types = target.matches("input, textarea, [contenteditable]") && !isSlider && !isControl;
    const pressable = isControl && this.tabbed;
    if (types || event.ctrlKey || event.metaKey || event.altKey) return;
    const arrows = !isSlider && !target.matches("select, [role=tab], [role=radio], [type=radio]");
    const act = {
      " ": !pressable && (() => this.toggle()),
      arrowleft: arrows && (() => this.step(-1)),
      arrowright: arrows && (() => this.step(1)),
      r: () => this.seek(0),
    }[event.key.toLowerCase()];
    if (!act) return;
    event.preventDefault();
    event.stopPropagation();
    act();
  }
}
