// The cards beside the map: the loss, and the same and different cosines of each grouping.

import { Curves, roundTicks } from "./curves.js";
import { decimal, valueAt } from "./data.js";
import { el, setText } from "./dom.js";

const [PULL, PUSH] = ["#1f7fc4", "#d55e00"];
const SMALLEST_EXCESS = 0.001;

function keyed(name, colour, title) {
  const value = el("b");
  const entry = el("span.key", { title }, name, " ", value);
  entry.style.setProperty("--colour", colour);
  return Object.assign(entry, { reading: value });
}

function tick(text, title, change) {
  const box = el("input", { type: "checkbox", onchange: () => change(box.checked) });
  return Object.assign(el("label.folded", { title }, box, text), { box });
}

export class LossCard {
  heading = el("h3");
  total = el("b.total");
  positive = keyed(
    "true pairs",
    PULL,
    "The positive part: the cost of true pairs that score too low",
  );
  negative = keyed(
    "negatives",
    PUSH,
    "The negative part: the cost of random pairs that score too high",
  );

  constructor(seek, change) {
    this.curves = new Curves("loss curve", seek);
    this.logTime = tick("log time", "Stretch the start of training, where most happens", (on) =>
      change({ log_time: on }),
    );
    this.excess = tick("above floor", "Show only what is left to learn, on a log scale", (on) =>
      change({ above_floor: on }),
    );
    this.parts = el("div.keys", {}, this.positive, this.negative);
    const header = el("header", {}, this.heading, this.total, this.logTime, this.excess);
    this.element = el("section.card.loss", {}, header, this.parts, this.curves.element);
  }

  draw({ loss, progress }, position, { log_time = true, above_floor = false }) {
    const { total, positive, floor, hasParts } = loss;
    const [sum, part] = [total, positive].map((series) => Number(valueAt(series, position).toFixed(2)));
    setText(this.heading, loss.name);
    this.heading.title = loss.about;
    setText(this.total, decimal(sum));
    setText(this.positive.reading, decimal(part));
    setText(this.negative.reading, decimal(sum - part)); // so that the parts add up as shown
    this.logTime.box.checked = log_time;
    this.excess.box.checked = above_floor;
    this.excess.hidden = floor === null;
    this.parts.hidden = !hasParts;
    const chart = floor !== null && above_floor ? aboveFloor(loss) : whole(loss);
    this.curves.show({ progress, position, logTime: log_time, ...chart });
    this.curves.title = `Loss${chart.logValues ? " above its floor" : ""} over training`;
    this.curves.canvas.ariaLabel =
      `The loss goes from ${decimal(total[0])} to ${decimal(total.at(-1))}` +
      (floor === null ? "." : `; its floor is ${decimal(floor)}.`);
  }
}

const totalLine = (values) => ({ name: "loss", values, colour: (theme) => theme.text, thickness: 2.5 });

function whole({ total, positive, negative, untrained, floor, hasParts }) {
  const top = 1.04 * Math.max(...total, untrained, 0.01);
  const parts = [
    { name: "true pairs", values: positive, colour: () => PULL },
    { name: "negatives", values: negative, colour: () => PUSH },
  ];
  const levels = [{ value: untrained, name: `untrained ${decimal(untrained)}`, atEnd: true }];
  if (floor !== null) levels.push({ value: floor, name: `floor ${decimal(floor)}` });
  const lines = [...(hasParts ? parts : []), totalLine(total)];
  return { range: [0, top], ticks: roundTicks(0, top, 5), lines, levels };
}

function aboveFloor({ total, untrained, floor }) {
  // A snapshot's loss is the mean of a sample, so luck can put it under the floor.
  const excess = total.map((loss) => Math.max(loss - floor, SMALLEST_EXCESS));
  const range = [Math.min(...excess, 0.1), 1.3 * Math.max(...excess, 0.1)];
  const ticks = [0.001, 0.01, 0.1, 1, 10, 100].filter(
    (value) => value >= range[0] && value <= range[1],
  );
  const levels = [
    { value: Math.max(untrained - floor, SMALLEST_EXCESS), name: "untrained", atEnd: true },
  ];
  return { range, ticks, logValues: true, lines: [totalLine(excess)], levels };
}

const COSINE_COLOURS = ["#009e73", "#8877dd"];
const SINGULAR = { clusters: "cluster", lists: "list", typed: "list" };

export class CosineCard {
  constructor(name, seek) {
    const noun = SINGULAR[name] ?? name;
    this.name = name;
    this.curves = new Curves(`${noun} cosines`, seek);
    this.labels = [`Same ${noun}`, `Different ${noun}`];
    this.figures = this.labels.map((label, i) => {
      const [value, change] = [el("b"), el("span.change")];
      const title = `The mean cosine of two words: ${label.toLowerCase()}. 1 is the same direction, 0 is unrelated.`;
      const element = el(
        "div.number",
        { title },
        el("h3", {}, label, el("small", {}, " cosine")),
        value,
        change,
      );
      element.style.setProperty("--colour", COSINE_COLOURS[i]);
      return { element, value, change };
    });
    const numbers = el("div.numbers", {}, ...this.figures.map((figure) => figure.element));
    this.element = el("section.card.cosines", {}, numbers, this.curves.element);
    this.element.dataset.grouping = name;
  }

  draw({ now, before, change }, progress, position, logTime) {
    this.figures.forEach((figure, i) => {
      setText(figure.value, decimal(valueAt(now[i], position)));
      const moved = change ? valueAt(change[i], position) : NaN;
      const sign = Math.abs(moved) < 0.005 ? "±" : moved > 0 ? "▲" : "▼";
      setText(
        figure.change,
        Number.isFinite(moved) ? `${sign}${decimal(Math.abs(moved))}\nvs last run` : "",
      );
    });
    const line = (ghost) => (values, i) => ({
      name: ghost ? "" : this.labels[i],
      values,
      ghost,
      colour: () => COSINE_COLOURS[i],
      thickness: 2.5,
    });
    const lines = [...(before ?? []).map(line(true)), ...now.map(line(false))];
    const lowest = Math.min(
      0,
      ...lines.flatMap(({ values }) => [...values].filter(Number.isFinite)),
    );
    const ticks = roundTicks(lowest, 1, 3);
    this.curves.show({ progress, position, logTime, range: [lowest, 1], ticks, lines });
    this.curves.title = `Mean cosine over training${before ? " (dotted: the last run)" : ""}`;
    const [same, different] = now.map((values) => decimal(values.at(-1)));
    this.curves.canvas.ariaLabel = `Cosines by ${this.name} over training. They end at same ${same}, different ${different}.`;
  }
}
