// A small table of shaded numbers, whose cells can be clicked. w2v_ui/relatives/count.py fills it.

import { decode } from "./data.js";
import { component, el, reducedMotion } from "./dom.js";

const DARKEST = 60; // percent; the numbers must stay readable

class Table {
  root = el("div.w2v.shaded");

  constructor(parent) {
    parent.append(this.root);
  }

  receive(bytes) {
    const data = decode(bytes);
    const { title, rows, columns, picked, fresh } = data;
    const heading = (text, scope, isPicked) =>
      el(isPicked ? "th.picked" : "th", { scope, title: text }, el("bdi", {}, text));
    const cells = rows.map((_, row) => columns.map((__, column) => this.cell(data, row, column)));
    const tops = columns.map((text, column) => heading(text, "col", column === picked?.[1]));
    const lines = rows.map((text, row) =>
      el("tr", {}, heading(text, "row", row === picked?.[0]), ...cells[row]),
    );
    const hadFocus = this.root.matches(":focus-within");
    const head = el(data.slanted ? "thead.slanted" : "thead");
    head.append(el("tr", {}, el("td", {}, title), ...tops));
    this.root.replaceChildren(el("table", {}, head, el("tbody", {}, ...lines)));
    if (hadFocus) this.root.querySelector("td.picked button")?.focus();

    fresh.forEach(([row, column], n) => {
      cells[row][column].classList.add("fresh");
      const timing = { duration: 250, delay: (600 * n) / fresh.length, fill: "backwards" };
      if (!reducedMotion()) cells[row][column].animate({ opacity: [0, 1] }, timing);
    });
  }

  cell({ rows, columns, texts, shades, colours, picked }, row, column) {
    const [text, shade] = [texts[row][column], shades[row][column]];
    const ariaLabel = `${rows[row]}, ${columns[column]}: ${text}`;
    const onclick = () => this.send({ cell: `${row},${column}`, at: Date.now() });
    const cell = el("td", {}, picked ? el("button", { ariaLabel, onclick }, text) : text);
    const strength = `${DARKEST * Math.abs(shade)}%`;
    cell.style.background = `color-mix(in srgb, ${colours[+(shade < 0)]} ${strength}, transparent)`;
    cell.classList.toggle("zero", !shade);
    cell.classList.toggle("picked", row === picked?.[0] && column === picked[1]);
    return cell;
  }
}

export default component(Table);
