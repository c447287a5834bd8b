// A canvas that fills its box, redraws when asked or resized, and saves itself as PNG or SVG.

import { el, iconButton } from "./dom.js";
import { CanvasPainter } from "./painters.js";
import { save } from "./saving.js";
import { readTheme } from "./theme.js";

/**
 * Subclasses define paint(painter, seconds), which returns true while something still moves.
 * A saved picture also shows `title`, `subtitle` and `key()`.
 */
export class Figure {
  constructor(name) {
    this.name = this.title = name;
    this.canvas = el("canvas", { role: "img" });
    const formats = ["PNG", "SVG"].map((format) =>
      el("button.format", { onclick: () => save(this, format) }, format),
    );
    const opener = iconButton("save", `Save the ${name}`, () => saver.classList.toggle("open"));
    const saver = el("div.saver", {}, ...formats, opener);
    this.tools = el("div.tools", {}, saver);
    this.element = el("div.figure", {}, this.canvas, this.tools);
    new ResizeObserver(([{ contentRect }]) => {
      this.size = [contentRect.width, contentRect.height];
      this.restyle();
    }).observe(this.element);
    document.fonts.ready.then(() => this.redraw());
  }

  restyle() {
    this.theme = null;
    this.redraw();
  }

  redraw() {
    this.waiting ||= requestAnimationFrame(() => this.drawNow());
  }

  drawNow() {
    cancelAnimationFrame(this.waiting);
    this.waiting = 0;
    if (!this.element.isConnected || !this.size?.[0] || !this.size[1]) return;
    this.theme ??= readTheme(this.element, this.palette);
    const now = performance.now();
    const seconds = this.moving ? (now - this.drawnAt) / 1000 : 1 / 60;
    const painter = new CanvasPainter(this.canvas, this.theme, ...this.size, devicePixelRatio);
    this.drawnAt = now;
    this.moving = this.paint(painter, seconds);
    if (this.moving) this.redraw();
  }

  /** Entries for a legend, where the page explains the colours and the canvas does not. */
  key() {
    return [];
  }
}
