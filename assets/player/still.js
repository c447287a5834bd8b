// A map that does not move. w2v_ui/player/still.py supplies the data.

import { decode } from "./data.js";
import { component, el } from "./dom.js";
import { WordMap } from "./map.js";

const REGIONS_STRETCH = 2; // long distances mean little there, so the map may fill its box

class StillMap {
  map = new WordMap();
  title = el("h3");

  constructor(parent) {
    this.root = el("div.w2v.still", {}, this.title, el("div.card", {}, this.map.element));
    this.map.onPainted = () => (this.root.dataset.labels = this.map.placed.length);
    parent.append(this.root);
  }

  receive(bytes) {
    const data = decode(bytes);
    const { words, dimensions } = data;
    const points = words.map((_, i) => [
      ...data.points.subarray(i * dimensions, (i + 1) * dimensions),
    ]);
    this.title.textContent = data.title;
    this.title.hidden = !data.title;
    this.root.style.height = `${data.height}px`;
    this.map.palette = data.palette;
    this.map.canvas.ariaLabel = data.description;
    this.map.title = data.title || data.description;
    this.map.subtitle = data.title && data.description;
    // The time makes a second click on one word a new request.
    const pick = (word) => word >= 0 && this.send({ word: words[word], at: Date.now() });
    this.map.onPick = data.clickable ? pick : null;
    this.map.onPickGroup = data.regions ? (group) => this.send({ group, at: Date.now() }) : null;
    if (words.join() !== this.map.scene?.words.join() && data.regions) this.map.camera.reset();
    this.map.show({
      ...data,
      points,
      named: data.regions ? data.colours : null,
      stretch: data.axes ? Infinity : data.regions ? REGIONS_STRETCH : 1,
      highlight: new Set(data.highlight),
      faded: new Set(data.faded),
    });
    this.map.restyle();
  }
}

export default component(StillMap);
