// The chosen word's nearest neighbours, in a strip under the map, where it covers no word.

import { decimal } from "./data.js";
import { el, iconButton } from "./dom.js";

export class Neighbours {
  list = el("div");

  /** `pick` is given a word's place on the map, or −1 to close the strip. */
  constructor(pick) {
    this.pick = pick;
    const close = iconButton("close", "Close the neighbours (Esc)", () => pick(-1));
    this.element = el("div.neighbours", { hidden: true }, this.list, close);
  }

  show(focus, words, guestsFrom) {
    const { word, neighbours, cosines, problem, whole } = focus ?? {};
    const listed = JSON.stringify([words[word], neighbours, cosines, problem]);
    if (listed === this.listed) return;
    this.listed = listed;
    this.element.hidden = !focus;
    if (!focus) return;
    if (problem) return this.list.replaceChildren(el("p", { role: "status" }, problem));
    const near = neighbours ?? [];
    const entry = (other, i) =>
      el(
        "button",
        { onclick: () => this.pick(other) },
        el("bdi", {}, words[other]),
        el("span", {}, decimal(cosines[i])),
      );
    const note = [
      near.length && `Nearest by cosine${whole ? "" : ", of the map's words"}`,
      neighbours?.length === 0 && "Kept only for the end of training",
      [word, ...near].some((each) => each >= guestsFrom) && "○ placed by its neighbours",
    ];
    this.list.replaceChildren(
      el("header", {}, el("h3", {}, words[word]), el("small", {}, note.filter(Boolean).join(" · "))),
      el("div.entries", {}, ...near.map(entry)),
    );
  }
}
