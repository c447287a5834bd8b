// The small things on a map: markers, arrows, axes and the legend.

const polygon = (corners, reach, turn = 0) =>
  Array.from({ length: corners }, (_, i) => {
    const angle = (2 * Math.PI * (i + turn)) / corners;
    return [reach * Math.sin(angle), -reach * Math.cos(angle)];
  });

// Of about equal area. The first shape is a circle.
const SHAPES = [
  null,
  polygon(3, 1.4),
  polygon(4, 1.25, 0.5),
  polygon(4, 1.3),
  polygon(3, 1.4, 0.5),
];

const MOST_IN_LEGEND = 20;

export function marker(painter, x, y, radius, shape, style) {
  const corners = SHAPES[Math.max(shape, 0) % SHAPES.length];
  if (!corners) return painter.circle(x, y, shape < 0 ? 0.7 * radius : radius, style);
  painter.path(
    corners.map(([dx, dy]) => [x + dx * radius, y + dy * radius]),
    style,
  );
}

export function arrow(painter, from, to, gap, colour) {
  const angle = Math.atan2(to[1] - from[1], to[0] - from[0]);
  const back = (distance, turn = 0) => [
    to[0] - gap * Math.cos(angle) - distance * Math.cos(angle + turn),
    to[1] - gap * Math.sin(angle) - distance * Math.sin(angle + turn),
  ];
  if (Math.hypot(to[0] - from[0], to[1] - from[1]) < gap + 8) return;
  painter.path([from, back(8)], { stroke: colour, width: 2 });
  painter.path([back(0), back(12, 0.4), back(12, -0.4)], { fill: colour });
}

/** A grid under a 3-D map, which shows how it is turned. */
export function floor(painter, project, { centre: [x, y, z], radius }) {
  const reach = 0.7 * radius;
  for (let i = -3; i <= 3; i++) {
    const step = (reach * i) / 3;
    const rails = [
      [
        [x + step, y - reach, z - reach],
        [x + step, y - reach, z + reach],
      ],
      [
        [x - reach, y - reach, z + step],
        [x + reach, y - reach, z + step],
      ],
    ];
    for (const rail of rails) painter.path(rail.map(project), { stroke: painter.theme.grid });
  }
}

/** Lines through zero, named at the canvas's edges. Returns the boxes that the names fill. */
export function axes(painter, [x, y], [across, up], bottom) {
  const { theme, width } = painter;
  const style = { size: 0.85 * theme.rem, fill: theme.muted, bold: true, halo: true };
  painter.path(
    [
      [0, y],
      [width, y],
    ],
    { stroke: theme.grid, width: 1.5 },
  );
  painter.path(
    [
      [x, 0],
      [x, bottom],
    ],
    { stroke: theme.grid, width: 1.5 },
  );
  const names = [
    [`horizontal: ${across}`, bottom - style.size, (length) => width - 8 - length / 2],
    [`vertical: ${up}`, style.size, (length) => 8 + length / 2],
  ];
  return names.map(([name, textY, middle]) => {
    const length = painter.measure(name, style);
    painter.text(name, middle(length), textY, { ...style, align: "center" });
    return [middle(length), textY, length, 1.2 * style.size];
  });
}

/** Round numbers along the bottom and left edges. Returns the boxes that they fill. */
export function ticks(painter, project, bottom) {
  const { theme, width } = painter;
  const style = { size: 0.75 * theme.rem, fill: theme.muted, halo: true, align: "center" };
  const [zero, one] = [project([0, 0]), project([1, 1])];
  const [low, side] = [bottom - 2.1 * theme.rem, 1.4 * theme.rem]; // clear of the axes' names
  const ranges = [
    [3 * theme.rem, width - side],
    [2.2 * theme.rem, low - theme.rem],
  ];
  return ranges.flatMap((range, axis) => {
    const scale = one[axis] - zero[axis];
    const [from, to] = range.map((pixel) => (pixel - zero[axis]) / scale).toSorted((a, b) => a - b);
    const least = ((axis ? 3 : 5) * theme.rem) / Math.abs(scale);
    const power = 10 ** Math.floor(Math.log10(least));
    const step = power * [1, 2, 5, 10].find((factor) => factor * power >= least);
    const boxes = [];
    for (let n = Math.ceil(from / step); n * step <= to; n++) {
      const text = String(Number((n * step).toPrecision(6))).replace("-", "−");
      const pixel = zero[axis] + n * step * scale;
      const [x, y] = axis ? [side, pixel] : [pixel, low];
      painter.text(text, x, y, style);
      boxes.push([x, y, painter.measure(text, style), style.size]);
    }
    return boxes;
  });
}

/** A legend's entries for the groups that colour a map, and those that shape its markers. */
export function groupKey(theme, { colours, shapes }) {
  return [
    ...(colours?.names ?? [])
      .slice(0, MOST_IN_LEGEND)
      .map((name, i) => ({ name, fill: theme.colour(i) })),
    ...(shapes?.names ?? []).map((name, shape) => ({ name, shape, fill: theme.muted })),
  ];
}

/** Lays entries out in rows. Returns their height, and a function that draws them from a given y. */
export function legend(ruler, entries) {
  const { theme, width } = ruler;
  const style = { size: 0.85 * theme.rem };
  let [left, rows] = [10, 1];
  for (const entry of entries) {
    entry.name = ruler.shorten(entry.name, style, 12 * theme.rem);
    const length = ruler.measure(entry.name, style) + 1.9 * style.size;
    if (entry.shape === 0 && left > 10) left += style.size;
    if (left + length > width && left > 10) [left, rows] = [10, rows + 1];
    Object.assign(entry, { x: left, row: rows - 1 });
    left += length;
  }
  const line = 1.45 * style.size;
  const needed = entries.length ? rows * line + 6 : 0;
  const draw = (painter, top) => {
    if (needed) painter.rectangle(0, top, width, needed, { fill: theme.background });
    for (const { name, shape, fill, x, row } of entries) {
      const [y, radius] = [top + (row + 0.6) * line, 0.33 * style.size];
      if (shape === undefined)
        painter.rectangle(x, y - 0.6 * radius, 2.2 * radius, 1.2 * radius, { fill });
      else marker(painter, x + radius, y, radius, shape, { fill });
      painter.text(name, x + style.size, y, style);
    }
  };
  return { height: needed, draw };
}
