// The uses of a word, with a slider through a transformer's layers.
// w2v_ui/relatives/use_maps.py supplies a map for each layer.

import { decode } from "./data.js";
import { component, el, iconButton, reducedMotion, setText } from "./dom.js";
import { WordMap } from "./map.js";

const LAYER_MS = 700; // while it plays
const STEP_MS = 250; // after a move of the slider

class Uses {
  map = new WordMap();
  name = el("b");
  caption = el("p.depth-caption");
  slider = el("input", { type: "range", min: 0, ariaLabel: "Layer" });

  constructor(parent) {
    const play = iconButton("play", "Play through the layers", () => this.play());
    play.classList.add("primary");
    const depth = el("div.depth", {}, play, this.name, this.slider);
    const card = el("div.card", {}, this.map.element);
    this.root = el("div.w2v.still", {}, depth, this.caption, card);
    this.slider.oninput = () => this.glide(+this.slider.value, STEP_MS);
    this.slider.onchange = () => this.send({ layer: +this.slider.value });
    this.map.onPainted = () => this.tell();
    parent.append(this.root);
  }

  receive(bytes) {
    const { layer, ...data } = decode(bytes);
    if (JSON.stringify(data) === JSON.stringify(this.data)) return this.map.restyle();
    this.data = data;
    // One scale for all layers, so that points which have not parted yet look it.
    const reach = Math.max(0.05, ...data.maps.flat(2).map(Math.abs));
    this.span = 1.5 * reach;
    this.root.style.height = `${data.height}px`;
    this.map.palette = data.palette;
    this.slider.max = data.maps.length - 1;
    this.slider.value = this.depth = layer;
    this.glide(layer, 0);
    this.map.restyle();
  }

  play() {
    const last = this.data.maps.length - 1;
    this.depth = 0;
    this.glide(last, last * LAYER_MS, (depth) => (this.slider.value = Math.round(depth)));
    this.send({ layer: last });
  }

  glide(to, duration, onFrame) {
    const [from, began] = [this.depth, performance.now()];
    cancelAnimationFrame(this.frame);
    const step = () => {
      const share = duration ? Math.min((performance.now() - began) / duration, 1) : 1;
      this.depth = from + (to - from) * share;
      onFrame?.(this.depth);
      this.draw(reducedMotion() ? Math.round(this.depth) : this.depth);
      if (share < 1) this.frame = requestAnimationFrame(step);
    };
    step();
  }

  /** The sentence under the pointer, or else the layer's numbers. */
  tell() {
    const { sentences, captions } = this.data;
    const sentence = this.depth > 0 && sentences[this.map.hovered];
    setText(this.caption, sentence || captions[+this.slider.value]);
  }

  draw(depth) {
    const { words, maps, captions, colours } = this.data;
    const [below, above] = [maps[Math.floor(depth)], maps[Math.ceil(depth)]];
    const points = below.map((point, n) =>
      point.map((value, axis) => value + (above[n][axis] - value) * (depth % 1)),
    );
    const layer = +this.slider.value;
    this.name.textContent = `Layer ${layer}`;
    this.map.title = `${words.length} uses at layer ${layer}`;
    this.map.subtitle = captions[layer];
    this.map.canvas.ariaLabel = `${this.map.title}. ${captions[layer]}`;
    // Labels fanned out round the one spot would look like a spread.
    const spot = { words: [`all ${words.length} uses`], points: points.slice(0, 1) };
    const look = { highlight: new Set(), faded: new Set(), arrows: [], lines: [], labels: true };
    this.map.show({ ...look, ...(depth ? { words, points, colours } : spot), minSpan: this.span });
  }
}

export default component(Uses);
