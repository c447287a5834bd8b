// A canvas that fills its box, redraws when asked or resized, and saves itself as PNG or SVG.

import { el, iconButton } from "./dom.js";
import { CanvasPainter, SvgPainter } from "./painters.js";
import { readTheme } from "./theme.js";

function download(blob, name) {
  const link = el("a", { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** Subclasses define paint(painter, seconds), which returns true while something still moves. */
export class Figure {
  constructor(name) {
    this.name = name;
    this.canvas = el("canvas", { role: "img" });
    const formats = ["PNG", "SVG"].map((format) =>
      el("button.format", { onclick: () => this.save(format) }, format),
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

  save(format) {
    const canvas = el("canvas");
    const painter =
      format === "SVG"
        ? new SvgPainter(this.theme, ...this.size)
        : new CanvasPainter(canvas, this.theme, ...this.size, 3);
    painter.rectangle(0, 0, ...this.size, { fill: this.theme.background });
    this.paint(painter, 0);
    const name = `${this.name.replaceAll(" ", "-")}.${format.toLowerCase()}`;
    if (format === "PNG") return canvas.toBlob((blob) => download(blob, name));
    const text = new XMLSerializer().serializeToString(painter.svg);
    download(new Blob([text], { type: "image/svg+xml" }), name);
  }
}
