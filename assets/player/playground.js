// The Playground's player: the sliders beside the map, and a line or the tour above it.
// w2v_ui/playground/sliders.py is the other side.

import { component, el, setText } from "./dom.js";
import { Player } from "./player.js";
import { Slider } from "./slider.js";
import { Tour } from "./tour.js";

class Playground extends Player {
  sliders = new Map();
  column = el("div.sliders");
  line = [el("b"), el("span")];

  constructor(parent) {
    super(parent);
    this.tour = new Tour(() => this.toured());
    const line = el("p", { role: "status" }, this.line[0], " ", this.line[1]);
    this.news = el("div.news", {}, line, this.tour.opener);
    this.stage.header.after(this.news, this.tour.element);
    this.stage.spotlight = (words) => this.tour.spotlight(words);
    this.root.firstChild.prepend(this.column);
    this.root.classList.add("playground");
    this.fitInto(parent.host.closest(".st-key-first_screen"));
  }

  /** The page's lines above and below the player stay on the screen, however many they are. */
  fitInto(screen) {
    const fit = () =>
      this.root.style.setProperty("--around", `${screen.offsetHeight - this.root.offsetHeight}px`);
    if (screen) new ResizeObserver(() => requestAnimationFrame(fit)).observe(screen);
  }

  describe() {
    return { ...super.describe(), dragging: this.dragging, touring: this.tour.open };
  }

  receive(bytes) {
    super.receive(bytes);
    const { sliders, news, hasTour, tour } = this.reel.data;
    const elements = sliders.map((data) => {
      const { name } = data;
      if (!this.sliders.has(name)) this.sliders.set(name, new Slider(data, this.slid(name)));
      this.sliders.get(name).show(data, this.server.awaits(name));
      return this.sliders.get(name).element;
    });
    // Putting a slider back in its place would take it from under the thumb.
    const { children } = this.column;
    if (elements.length !== children.length || elements.some((each, i) => each !== children[i]))
      this.column.replaceChildren(...elements);
    this.column.hidden = !elements.length;

    this.line.forEach((part, i) => setText(part, news[i]));
    this.news.firstChild.ariaBusy = !!this.dragging; // a screen reader hears only the outcome
    this.tour.load(hasTour, tour);
    this.showTour();
  }

  /** What a slider calls with each value, and with whether it is still held. */
  slid(name) {
    return (value, held) => {
      if (held && !this.reel.data.followsDrag) return;
      this.stage.dragged = this.dragging = held;
      if (held) this.server.offer({ [name]: value });
      else this.server.ask({ [name]: value });
    };
  }

  toured() {
    const { open, step } = this.tour;
    if (open && !step) this.server.ask();
    if (step?.replays) this.transport.replay();
    else if (step) this.transport.seek(this.reel.last);
    this.showTour();
    this.wake();
  }

  showTour() {
    const { step } = this.tour;
    this.news.hidden = !!step;
    this.tour.draw();
    for (const [name, { element }] of this.sliders)
      element.classList.toggle("toured", name === step?.slider);
  }

  onKey(event) {
    if (event.key === "Escape" && this.tour.open) this.tour.go(-1);
    super.onKey(event);
  }
}

export default component(Playground);
