// The player: takes frames from the server, and keeps the map and the curves on the scrubber.
//
// The root element says what is on screen, for tests and benchmarks: data-run (new for each run),
// data-corpus, data-k, data-window, data-exponent, data-state (training, stopped, failed or done),
// data-frame, data-frames, data-projection, data-labels and data-still. Its `player` is this object.

import { decode } from "./data.js";
import { component, el } from "./dom.js";
import { CosineCard, LossCard } from "./readouts.js";
import { Reel } from "./reel.js";
import { Reporter } from "./reporter.js";
import { Server } from "./server.js";
import { Stage } from "./stage.js";
import { Transport } from "./transport.js";

const HOLD_MS = 300; // about as long as a new run takes to arrive

export class Player {
  reel = new Reel();
  cosines = [];
  listening = new AbortController();

  constructor(parent) {
    this.server = new Server(
      (request) => this.send(request),
      () => this.describe(),
    );
    this.transport = new Transport(
      () => this.moved(),
      (training) => this.server.ask({ training }),
    );
    this.seek = (frame) => this.transport.seek(frame);
    this.stage = new Stage((changes) => this.change(changes));
    this.stage.element.append(this.transport.element);
    this.loss = new LossCard(this.seek, (changes) => this.change(changes));
    this.side = el("aside", {}, this.loss.element);
    this.root = el("div.w2v.player", {}, el("div.layout", {}, this.stage.element, this.side));
    this.root.player = this;
    this.stage.onFold = (open) => this.root.classList.toggle("unfolded", open);
    const tell = (changes) => this.send && this.server.ask(changes);
    this.reporter = new Reporter(this.transport, this.stage.map, tell);
    this.stage.map.onCamera = () => this.moved();
    this.stage.map.onPainted = () => this.announce();
    // Streamlit's own shortcuts cannot see that these keys are being typed into a box.
    this.stage.search.onkeydown = (event) => event.stopPropagation();
    parent.append(this.root);

    const options = { capture: true, signal: this.listening.signal };
    addEventListener("keydown", (event) => this.onKey(event), options);
    addEventListener("pointerdown", (event) => this.pressed(event), options);
    for (const ending of ["pointerup", "pointercancel"]) {
      addEventListener(
        ending,
        () => this.held && setTimeout(() => this.release(), HOLD_MS),
        options,
      );
    }
    matchMedia("(prefers-color-scheme: dark)").addEventListener(
      "change",
      () => this.restyle(),
      options,
    );
  }

  /** What every request says. */
  describe() {
    return { run: this.reel.data?.run, reel: this.reel.data?.id, have: this.reel.frames.length };
  }

  onKey(event) {
    if (!this.reel.data || !this.inView) return;
    const escapes = event.key === "Escape" && !document.querySelector("[role=dialog]");
    if (escapes && this.stage.view.word) this.change({ word: "" });
    this.transport.onKey(event);
  }

  /** Drawing waits while one of the page's sliders is in use, so that the slider stays quick. */
  pressed({ target }) {
    this.transport.tabbed = false;
    if (target.closest?.(".stSlider")) this.held = true;
  }

  release() {
    this.held = false;
    if (this.reel.data) this.wake();
  }

  get inView() {
    const { top, bottom } = this.root.getBoundingClientRect();
    return top < 0.7 * innerHeight && bottom > 0.3 * innerHeight;
  }

  get figures() {
    return [
      this.stage.map,
      this.stage.heatmap,
      this.loss.curves,
      ...this.cosines.map((card) => card.curves),
    ];
  }

  receive(bytes) {
    const data = decode(bytes);
    const isNewRun = data.run !== this.reel.data?.run;
    const isNextRun = isNewRun && data.follows === this.reel.data?.run;
    if (!this.reel.receive(data)) return this.server.ask();
    // Ask soon while the first frames are about to run out, and less often after that.
    this.server.heard(data, this.reel.frames.length < 30 || data.umap?.busy ? 200 : 500);
    if (isNewRun) this.reporter.newRun(data);
    if (isNextRun) this.stage.map.follow();
    // A clicked word was a passing look. Left chosen, it would dim every later run's map.
    if (isNextRun && this.stage.chosenBy === "click" && data.view.word)
      this.server.ask({ word: "" });
    this.transport.load(data, this.reel.last, isNewRun);
    const view = { ...data.view, ...this.server.changes };
    this.stage.configure(data, view);
    this.reporter.heard(view);

    const names = data.cosines.map(({ name }) => name);
    if (names.join() !== this.cosines.map(({ name }) => name).join()) {
      this.cosines = names.map((name) => new CosineCard(name, this.seek));
    }
    const cards = this.cosines.length
      ? this.cosines.map((card) => card.element)
      : [this.noGroups()];
    if (cards[0] !== this.side.children[1]) this.side.replaceChildren(this.loss.element, ...cards);
    this.root.style.setProperty("--height", data.height ? `${data.height}px` : "");
    if (!this.stage.dragged) this.restyle();
    this.release();
  }

  noGroups() {
    const note =
      "Same and different cosines need groups of words. Clusters are found when training ends.";
    return el("section.card.cosines", {}, el("p", {}, note));
  }

  restyle() {
    for (const figure of this.figures) figure.restyle();
  }

  change(changes) {
    this.stage.configure(this.reel.data, { ...this.stage.view, ...changes });
    if (this.send) this.server.ask(changes);
    this.wake();
  }

  moved() {
    this.reporter.moved();
    this.wake();
  }

  wake() {
    this.root.dataset.still = false;
    this.waiting ||= requestAnimationFrame((now) => this.tick(now));
  }

  tick(now) {
    this.waiting = 0;
    if (this.held) return;
    const { transport, reel } = this;
    transport.advance(this.busy ? Math.min(now - this.tickedAt, 250) / 1000 : 1 / 60);
    const { position } = transport;
    const moving = transport.playing && position < reel.last;
    const gliding = this.stage.draw(reel, position, transport.playing);
    transport.draw();
    this.loss.draw(reel.data, position, this.stage.view);
    for (const figure of this.figures) figure.subtitle = reel.data.title;
    for (const figure of [this.stage.map, this.stage.heatmap])
      figure.subtitle += `; ${transport.moment.textContent}`;
    const logTime = this.loss.logTime.box.checked;
    this.cosines.forEach((card, i) =>
      card.draw(reel.data.cosines[i], reel.data.progress, position, logTime),
    );
    Object.assign(this, {
      tickedAt: now,
      busy: moving || gliding,
      drawn: { data: reel.data, position },
    });
    if (this.busy) this.wake();
    for (const figure of this.figures) figure.drawNow();
    if (this.stage.map.element.hidden) this.announce();
  }

  announce() {
    const { data, position } = this.drawn;
    const { map, projection } = this.stage;
    const settling = !map.element.hidden && map.labels.moving;
    Object.assign(this.root.dataset, {
      run: data.run,
      corpus: data.corpus,
      ...data.settings,
      state: data.state === "done" && !data.finished ? "training" : data.state,
      frame: Math.floor(position),
      frames: data.progress.length,
      projection,
      labels: map.placed.length,
      still: !(this.busy || this.waiting || settling || this.transport.playing),
    });
  }

  close() {
    this.listening.abort();
    this.server.close();
    this.reporter.close();
    cancelAnimationFrame(this.waiting);
  }
}

export default component(Player);
