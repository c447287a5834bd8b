// What a map's labels say, how they look, and which come first.

import { clamp } from "./data.js";

const LONGEST = 15; // rem
const MANY_NAMES = 12; // with more groups, their names are smaller and shorter
const NARROW = 32; // rem; on a map this narrow, a group is named by one word

const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;

/** In order of importance: highlighted words, the groups' names, plain words, faded words. */
export function wantedLabels(painter, { scene, dots, visible, hearts }, { radius, crowded }) {
  const { theme } = painter;
  const roomy = (painter.width * painter.height) / visible.length > 18 * theme.rem ** 2;
  const size = (roomy ? 0.95 : 0.82) * theme.rem;

  // Labels fanned out round a single spot would make a collapse look like a spread.
  const extent = (axis) => {
    const values = visible.map((word) => dots[word][axis]);
    return Math.max(...values) - Math.min(...values);
  };
  const collapsed = visible.length > 20 && Math.max(extent(0), extent(1)) < 4 * theme.rem;

  const label = (key, word, fullText, [x, y], style, rings) => {
    const text = painter.shorten(fullText, style, LONGEST * theme.rem);
    const isName = word < 0;
    const width = painter.measure(text, style) + (isName ? 8 : 4);
    const height = (isName ? 1.15 : 1.02) * style.size;
    const gap = isName ? 0 : radius + 3;
    if (isName) x = clamp(x, width / 2 + 4, painter.width - width / 2 - 4);
    return { key, word, text, x, y, width, height, style, rings, gap, centred: isName };
  };

  const wordLabel = (word) => {
    const bold = scene.highlight.has(word);
    const group = scene.colours?.labels[word];
    const style = {
      size: bold ? theme.rem : size,
      bold,
      halo: true,
      fill: group === undefined ? theme.text : theme.ink(group),
      alpha: !bold && (scene.dimmed || scene.faded.has(word)) ? 0.55 : 1,
    };
    const rings = bold ? 9 : crowded ? 1 : collapsed || scene.regions ? 3 : 9;
    return label(word, word, scene.words[word], dots[word], style, rings);
  };

  const inView = new Set(visible);
  const groupLabel = (name, group) => {
    const members = hearts[group].filter((word) => inView.has(word));
    if (!members.length) return [];
    const middle = [0, 1].map((axis) => mean(members.map((word) => dots[word][axis])));
    const narrow = painter.width < NARROW * theme.rem;
    const few = hearts.length <= MANY_NAMES;
    const style = {
      size: (narrow ? 0.9 : few ? 1.15 : 1.05) * theme.rem,
      bold: true,
      halo: true,
      fill: scene.legend ? theme.text : theme.ink(group),
      alpha: scene.pickedGroup >= 0 && scene.pickedGroup !== group ? 0.5 : 1,
    };
    const fits = painter.measure(name, style) < (few ? LONGEST : 0.7 * LONGEST) * theme.rem;
    const text = fits && !narrow ? name : name.split(", ", narrow ? 1 : 2).join(", ");
    const saying = (said) => ({ ...label(`group ${group}`, -1, said, middle, style, few ? 4 : 2), group });
    return { ...saying(text), shorter: saying(name.split(", ")[0]) };
  };

  const plain = scene.labels ? visible.filter((word) => !scene.highlight.has(word)) : [];
  return [
    ...[...scene.highlight].filter((word) => visible.includes(word)).map(wordLabel),
    ...(scene.named && !scene.dimmed ? scene.named.names.flatMap(groupLabel) : []),
    ...plain.toSorted((a, b) => scene.faded.has(a) - scene.faded.has(b)).map(wordLabel),
  ];
}

export function drawLabel(painter, { text, textX, textY, width, height, style, boxed }) {
  const { background, text: ink } = painter.theme;
  if (boxed) {
    const box = { fill: background, stroke: style.fill ?? ink, alpha: 0.92 };
    painter.rectangle(textX - width / 2, textY - height / 2, width, height, box);
  }
  painter.text(text, textX, textY, { ...style, align: "center" });
}
