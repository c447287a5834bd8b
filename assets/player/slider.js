// One of the Playground's sliders, with its picture. It is the browser's own range input, so
// keyboards, touch and screen readers work as they do everywhere.

import { el, setText } from "./dom.js";

/** A word in the colours of its kind, or plain text as it is. */
export function chip(part) {
  if (typeof part === "string") return part;
  const element = el(`bdi.${part.kind}`, {}, part.text);
  element.style.setProperty("--chance", part.chance);
  return element;
}

export const chips = (parts) => el(`div.words${parts.length > 13 ? ".many" : ""}`, {}, ...parts.map(chip));

function bars(heights, order) {
  const ariaLabel = "Each word's share of the text and of the negatives, commonest first";
  const each = heights.map(([text, drawn]) => el("i", { style: `--text:${text}%;--drawn:${drawn}%` }));
  return [el("div.bars", { role: "img", ariaLabel }, ...each), el("div.order", {}, order)];
}

export class Slider {
  value = el("b", { ariaHidden: true });
  automatic = el("small", { title: "It follows the corpus until you set it" }, "automatic");
  mark = el("i.mark", { title: "The last run's value" });
  picture = el("div.w2v-picture");

  /** `report` gets each new value, and whether the thumb is still held. */
  constructor({ name, label, help, limits: [min, max], step }, report) {
    this.input = el("input", { type: "range", min, max, step, ariaLabel: label });
    this.input.ariaDescription = help;
    this.input.oninput = () => {
      this.moved = this.held;
      this.showValue();
      report(this.input.valueAsNumber, !!this.held);
    };
    // A drag that ends where it began gives no change event, so the pointer is watched instead.
    this.input.onpointerdown = () => {
      const holding = new AbortController();
      const release = () => {
        const { moved } = this;
        holding.abort();
        this.held = this.moved = false;
        if (moved) report(this.input.valueAsNumber, false);
      };
      this.held = true;
      for (const ending of ["pointerup", "pointercancel", "contextmenu"])
        addEventListener(ending, release, { capture: true, signal: holding.signal });
    };

    const explanation = el("p.help", { hidden: true }, help);
    const explain = () => (asker.ariaExpanded = !(explanation.hidden = !explanation.hidden));
    const asker = el("button.asker", { title: help, ariaExpanded: false, onclick: explain }, "?");
    asker.ariaLabel = `Explain ${label}`;
    const heading = el("div.heading", {}, el("h3", {}, label), this.value, this.automatic, asker);
    const track = el("div.track", {}, this.mark, this.input);
    this.element = el("div.slider", {}, heading, track, el("div.below", {}, this.picture, explanation));
    this.element.dataset.slider = name;
  }

  /** The server's value wins, unless it has yet to hear the user's. */
  show({ value, before, automatic, limits: [min, max], picture }, unheard) {
    if (!this.held && !unheard) this.input.value = value;
    this.showValue();
    this.automatic.hidden = !automatic;
    this.mark.hidden = before === null || before === value;
    this.mark.style.setProperty("--share", (before - min) / (max - min));

    const drawn = JSON.stringify(picture);
    if (drawn === this.drawn) return;
    this.drawn = drawn;
    this.picture.replaceChildren(
      ...(picture.chips ? [chips(picture.chips)] : []),
      ...(picture.bars ? bars(picture.bars, picture.order) : []),
      el("p", {}, ...picture.caption.map(chip)),
    );
  }

  showValue() {
    const { value, min, max, style } = this.input;
    setText(this.value, value.replace("-", "−"));
    style.setProperty("--share", (value - min) / (max - min));
  }
}
