// Ranked words as bars. w2v_ui/explore/figures.py supplies the data.
// A Plotly chart is rebuilt for each new answer, which alone takes longer than finding it.

import { decode } from "./data.js";
import { component, el } from "./dom.js";
import { Figure } from "./figure.js";

// Heights in rem, so that large type scales them.
const [ROW, HEADING] = [2, 2];
const FADED = 0.5;

class Bars extends Figure {
  /** {words, series: [{name, values, texts, colours}], range, measure, columns, faded} */
  show(chart) {
    this.chart = chart;
    this.restyle();
  }

  paint(painter) {
    if (!this.chart) return false;
    const { words, series, range, measure, columns, faded } = this.chart;
    const { theme, width, height } = painter;
    const { rem } = theme;
    const [large, small] = [{ size: rem }, { size: 0.87 * rem, fill: theme.muted }];
    const widest = Math.max(...words.map((word) => painter.measure(word, large)));
    const room = Math.min(widest, (0.45 - 0.06 * columns.length) * width);
    let edge = width;
    const ends = columns.toReversed().map(({ name, texts }) => {
      const end = edge;
      edge -= Math.max(...[name, ...texts].map((text) => painter.measure(text, small))) + 0.8 * rem;
      return end;
    });
    ends.reverse();
    const [left, right] = [room + 0.6 * rem, edge - (columns.length ? 2.2 : 3) * rem];
    const [top, bottom] = [series.length > 1 ? HEADING * rem : 0, height - HEADING * rem];
    const toX = (value) => left + ((right - left) * (value - range[0])) / (range[1] - range[0]);
    const pitch = (bottom - top) / words.length;
    const thickness = (0.78 * pitch) / series.length;

    words.forEach((word, row) => {
      const middle = top + pitch * (row + 0.5);
      const label = painter.shorten(word, large, room);
      const alpha = faded.includes(row) ? FADED : 1;
      painter.text(label, room, middle, { ...large, align: "right", alpha });
      columns.forEach(({ texts }, n) =>
        painter.text(texts[row], ends[n], middle, { ...small, align: "right" }),
      );
      series.forEach(({ values, texts, colours }, n) => {
        const y = middle + thickness * (n - series.length / 2);
        const [zero, end] = [toX(0), toX(values[row])];
        if (series.length === 1) {
          painter.rectangle(left, y, right - left, thickness, { fill: theme.grid, alpha: 0.5 });
        }
        painter.rectangle(zero, y, end - zero, thickness, { fill: colours[row], alpha });
        const x = series.length === 1 ? right : Math.max(zero, end);
        painter.text(texts[row], x + 0.35 * rem, y + thickness / 2, small);
      });
    });

    columns.forEach(({ name }, n) =>
      painter.text(name, ends[n], bottom + rem, { ...small, align: "right" }),
    );
    const caption = painter.shorten(measure, small, width);
    const length = painter.measure(caption, small);
    const start = range[0] === -range[1] ? toX(0) - length / 2 : left; // it names both directions
    const x = Math.max(0, Math.min(start, width - length));
    painter.text(caption, x, bottom + rem, small);
    if (series.length > 1) this.paintLegend(painter, large);
    return false;
  }

  paintLegend(painter, style) {
    const { series } = this.chart;
    const { rem } = painter.theme;
    let x = 0;
    for (const { name, colours } of series) {
      const text = painter.shorten(name, style, painter.width / series.length - 2.2 * rem);
      painter.rectangle(x, 0.5 * rem, 0.8 * rem, 0.8 * rem, { fill: colours[0] });
      painter.text(text, x + 1.1 * rem, 0.9 * rem, style);
      x += painter.measure(text, style) + 2.2 * rem;
    }
  }
}

class BarChart {
  bars = new Bars("chart");
  // Unseen rows over the bars, for the pointer, the keyboard and screen readers.
  rows = el("div.bar-rows");

  constructor(parent) {
    this.bars.canvas.after(this.rows);
    this.root = el("div.w2v.still", {}, this.bars.element);
    parent.append(this.root);
  }

  receive(bytes) {
    const data = decode(bytes);
    const { words, series, hints, clickable } = data;
    const legend = series.length > 1 ? HEADING : 0;
    this.root.style.height = `${legend + words.length * ROW * (legend ? 1.15 : 1) + HEADING}rem`;
    this.rows.style.inset = `${legend}rem 0 ${HEADING}rem`;
    // The time makes a second click on one word a new request.
    const pick = (word) => clickable && this.send({ word, at: Date.now() });
    const row = (word, i) =>
      el(clickable ? "button" : "div", { title: hints[i], onclick: () => pick(word) }, word);
    this.rows.replaceChildren(...words.map(row));
    this.bars.name = data.name;
    this.bars.title = data.title;
    this.bars.canvas.ariaLabel = data.description;
    this.bars.show(data);
  }
}

export default component(BarChart);
