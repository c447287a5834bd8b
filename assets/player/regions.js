// A tinted region under each named group. Where groups mingle their regions overlap, as they should.

// As in w2v_core/reporting/map_picture.py.
const REACH = 1.5; // times the median distance from the group's middle word
const WIDEST = 0.7; // of the map, for a group with all its words; a small group gets less
const CIRCLE = Array.from({ length: 20 }, (_, i) => (2 * Math.PI * i) / 20);
const PADDING = 0.85; // rem

const distance = (a, b) => Math.sqrt((a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2);

/** For each group, its words without the strays, which would stretch its region over the others. */
export function heartsOf({ names, labels }, dots) {
  const groups = names.map(() => []);
  labels.forEach((group, word) => dots[word] && groups[group]?.push(word));
  const span = (axis) => {
    const values = dots.map((dot) => dot[axis]);
    return Math.max(...values) - Math.min(...values);
  };
  const widest = WIDEST * Math.max(span(0), span(1));
  return groups.map((words) => {
    const total = (a) => words.reduce((sum, b) => sum + distance(dots[a], dots[b]), 0);
    const totals = words.map(total);
    const middle = dots[words[totals.indexOf(Math.min(...totals))]];
    const away = words.map((word) => distance(dots[word], middle));
    const usual = away.toSorted((a, b) => a - b)[(away.length - 1) >> 1];
    const reach = Math.min(REACH * usual, widest * Math.sqrt(words.length / dots.length));
    return words.filter((_, i) => away[i] <= reach);
  });
}

/** The convex hull, by Andrew's monotone chain. */
function hull(points) {
  const turn = (a, b, c) => (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
  const half = (sorted) => {
    const chain = [];
    for (const point of sorted) {
      while (chain.length > 1 && turn(chain.at(-2), chain.at(-1), point) <= 0) chain.pop();
      chain.push(point);
    }
    return chain.slice(0, -1);
  };
  const sorted = points.toSorted((a, b) => a[0] - b[0] || a[1] - b[1]);
  return points.length < 3 ? points : [...half(sorted), ...half(sorted.toReversed())];
}

export function paintRegions(painter, { scene, dots, hearts }) {
  const { theme } = painter;
  const padding = Math.min(PADDING * theme.rem, painter.width / 50);
  const around = ([x, y]) => CIRCLE.map((a) => [x + padding * Math.cos(a), y + padding * Math.sin(a)]);
  hearts.forEach((words, group) => {
    if (!words.length) return;
    const outline = hull(hull(words.map((word) => dots[word])).flatMap(around));
    // With a legend, the colours belong to another grouping.
    const colour = theme.colour(scene.legend ? -1 : group);
    const picked = scene.pickedGroup === group;
    const strength = picked ? 1.6 : scene.pickedGroup >= 0 || scene.dimmed ? 0.45 : 1;
    painter.path(outline, { fill: colour, alpha: 0.15 * strength });
    const edge = { stroke: colour, width: picked ? 2 : 1, alpha: 0.4 * strength };
    painter.path([...outline, outline[0]], edge);
  });
}
