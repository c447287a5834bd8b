// Curves over training. They are faint beyond the scrubber, and pressing on them moves it.

import { clamp, percent, valueAt } from "./data.js";
import { Figure } from "./figure.js";

/** About `count` round numbers between two others. */
export function roundTicks(low, high, count) {
  const rough = (high - low) / count;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * [1, 2, 5, 10].find((factor) => factor * power >= rough);
  const first = Math.ceil(low / step);
  return Array.from({ length: Math.floor(high / step) - first + 1 }, (_, i) => (first + i) * step);
}

export class Curves extends Figure {
  constructor(name, seek) {
    super(name);
    const press = (event) => {
      if (!event.buttons || !this.across) return;
      const distances = this.across.map((x) => Math.abs(x - event.offsetX));
      seek(distances.indexOf(Math.min(...distances)));
    };
    this.canvas.onpointerdown = press;
    this.canvas.onpointermove = (event) => event.pointerType === "mouse" && press(event);
  }

  /** {progress, position, logTime, range, ticks, logValues, lines, levels} */
  show(chart) {
    this.chart = chart;
    this.redraw();
  }

  key() {
    const named = this.chart.lines.filter(({ name }) => name);
    return named.map(({ name, colour }) => ({ name, fill: colour(this.theme) }));
  }

  paint(painter) {
    if (!this.chart) return false;
    const { progress, position, logTime, range, ticks, logValues, lines, levels = [] } = this.chart;
    const { theme, width, height } = painter;
    const small = { size: 0.78 * theme.rem, fill: theme.muted };
    const [left, right, top, bottom] = [
      2.4 * theme.rem,
      width - 1.2 * theme.rem,
      8,
      height - 1.3 * theme.rem,
    ];
    // A logarithmic axis has no zero, so the untrained model stands just left of the first snapshot.
    const earliest = (progress[1] ?? 0.001) / 2;
    const time = (share) =>
      logTime ? 1 - Math.log(Math.max(share, earliest)) / Math.log(earliest) : share;
    const toX = (share) => left + (right - left) * time(share);
    const scale = (value) => (logValues ? Math.log(value) : value);
    const [low, high] = range.map(scale);
    const toY = (value) =>
      bottom - ((bottom - top) * (scale(clamp(value, ...range)) - low)) / (high - low);
    this.across = [...progress].map(toX);

    for (const tick of ticks) {
      painter.path(
        [
          [left, toY(tick)],
          [right, toY(tick)],
        ],
        { stroke: theme.grid },
      );
      const text = String(Number(tick.toPrecision(3))).replace("-", "−");
      painter.text(text, left - 5, toY(tick), { ...small, align: "right" });
    }
    for (const share of logTime ? [0.001, 0.01, 0.1, 1] : [0, 0.5, 1]) {
      if (logTime && share < earliest) continue;
      const text = share === 1 ? "end" : `${percent(share)}`;
      painter.path(
        [
          [toX(share), bottom],
          [toX(share), bottom + 3],
        ],
        { stroke: theme.muted },
      );
      painter.text(text, toX(share), bottom + 0.75 * theme.rem, { ...small, align: "center" });
    }
    for (const { value } of levels) {
      painter.path(
        [
          [left, toY(value)],
          [right, toY(value)],
        ],
        { stroke: theme.muted, dash: [4, 4] },
      );
    }

    const now = valueAt(this.across, position);
    painter.path(
      [
        [now, top],
        [now, bottom],
      ],
      { stroke: theme.grid, width: 1.5 },
    );
    for (const { values, colour, thickness = 2, ghost } of lines) {
      const stroke = colour(theme);
      const points = this.across.map((x, i) => [x, toY(values[i])]);
      const known = (some) => some.filter(([, y]) => Number.isFinite(y));
      painter.path(known(points), {
        stroke,
        width: 1.2,
        alpha: ghost ? 0.7 : 0.25,
        dash: ghost ? [2, 3] : [],
      });
      const head = [
        now,
        valueAt(
          points.map(([, y]) => y),
          position,
        ),
      ];
      if (!Number.isFinite(head[1])) continue;
      if (ghost) {
        painter.circle(...head, thickness + 2, { stroke, width: 1.5, alpha: 0.6 });
        continue;
      }
      const past = known([...points.slice(0, Math.floor(position) + 1), head]);
      painter.path(past, { stroke, width: thickness });
      painter.circle(...head, thickness + 1.5, { fill: stroke });
    }
    for (const { value, name, atEnd } of levels) {
      const [x, align] = atEnd ? [right - 6, "right"] : [left + 4, "left"];
      const y = toY(value) + (atEnd ? 0.7 : -0.6) * small.size;
      painter.text(name, x, y, { ...small, align, halo: true });
    }
    return false;
  }
}
