// The cosine of every word with every other, at the scrubber's position.

import { between, decimal } from "./data.js";
import { Figure } from "./figure.js";
import { groupKey } from "./marks.js";
import { mix } from "./theme.js";

const SHADES = 20; // on each side of zero

export class Heatmap extends Figure {
  constructor() {
    super("heatmap");
    this.canvas.ariaLabel =
      "A table of the cosine between every two words, with each group's words side by side.";
    this.canvas.onpointermove = this.canvas.onpointerdown = (event) => {
      this.pointer = [event.offsetX, event.offsetY];
      this.redraw();
    };
    this.canvas.onpointerleave = () => ((this.pointer = null), this.redraw());
  }

  show(data, position) {
    Object.assign(this, { data, position });
    this.redraw();
  }

  key() {
    return groupKey(this.theme, { colours: this.data.colours });
  }

  cosine(row, column) {
    const { words, cosines } = this.data.heatmap;
    const at = (frame) => cosines[(frame * words.length + row) * words.length + column] / 100;
    return between(at(Math.floor(this.position)), at(Math.ceil(this.position)), this.position % 1);
  }

  paint(painter) {
    if (!this.data?.heatmap) return false;
    const { theme, width, height } = painter;
    const { heatmap, words, colours } = this.data;
    const count = heatmap.words.length;
    const [left, below, scale] = [5.5 * theme.rem, 4.2 * theme.rem, 4 * theme.rem];
    const down = (height - below - 6) / count;
    const across = Math.min((width - left - scale) / count, 1.5 * down);
    const [x, y] = [left + (width - left - scale - across * count) / 2, 6];
    const shades = Array.from({ length: 2 * SHADES + 1 }, (_, i) =>
      mix(theme.background, i < SHADES ? "#d55e00" : theme.ink(0), Math.abs(i / SHADES - 1)),
    );
    const shade = (cosine) => ({ fill: shades[Math.round((cosine + 1) * SHADES)] });

    heatmap.words.forEach((word, row) => {
      for (let column = 0; column < count; column++) {
        const cell = [x + column * across, y + row * down, across + 0.5, down + 0.5];
        painter.rectangle(...cell, shade(this.cosine(row, column)));
      }
      const fill = colours ? theme.ink(colours.labels[word]) : theme.text;
      const style = { size: Math.min(0.95 * theme.rem, down, across), align: "right", fill };
      painter.text(
        painter.shorten(words[word], style, left - 8),
        x - 4,
        y + (row + 0.5) * down,
        style,
      );
      const foot = [x + (row + 0.5) * across, y + count * down + 4];
      painter.text(painter.shorten(words[word], style, below - 6), ...foot, {
        ...style,
        upright: true,
      });
    });

    const [barX, barY, step] = [
      x + count * across + theme.rem,
      height / 4,
      height / 2.5 / shades.length,
    ];
    shades.forEach((fill, i) =>
      painter.rectangle(barX, barY + (2 * SHADES - i) * step, 10, step + 0.5, { fill }),
    );
    ["1", "0", "−1"].forEach((text, i) => {
      painter.text(text, barX + 15, barY + (i * SHADES + 0.5) * step, { size: 0.85 * theme.rem });
    });
    if (this.pointer)
      this.paintReading(painter, (this.pointer[1] - y) / down, (this.pointer[0] - x) / across);
    return false;
  }

  paintReading(painter, ...cell) {
    const [row, column] = cell.map(Math.floor);
    const [first, second] = [row, column].map((i) => this.data.words[this.data.heatmap.words[i]]);
    if (first === undefined || second === undefined) return;
    const { theme } = painter;
    const text = `${first} · ${second}  ${decimal(this.cosine(row, column))}`;
    const style = { size: theme.rem, bold: true };
    const width = painter.measure(text, style) + 12;
    const x = Math.min(this.pointer[0] + 10, painter.width - width);
    const y = this.pointer[1] + theme.rem;
    painter.rectangle(x, y, width, 1.6 * theme.rem, {
      fill: theme.background,
      stroke: theme.muted,
    });
    painter.text(text, x + 6, y + 0.8 * theme.rem, style);
  }
}
