// What a map paints once its words and labels have their places.

import { clamp } from "./data.js";
import { drawLabel } from "./lettering.js";
import { arrow, marker } from "./marks.js";

export function paintLinks(painter, { dots, scene }, radius) {
  const { text, muted } = painter.theme;
  for (const [a, b] of scene.lines ?? [])
    painter.path([dots[a], dots[b]], { stroke: muted, dash: [5, 4] });
  for (const [a, b] of scene.spokes ?? [])
    painter.path([dots[a], dots[b]], { stroke: text, width: 1.5, alpha: 0.7 });
  for (const [a, b] of scene.arrows ?? []) arrow(painter, dots[a], dots[b], radius + 2, text);
}

/** A cross through each word, which reaches as far as its errors along x and y. */
export function paintErrors(painter, { scene }, project) {
  scene.errors?.forEach(([dx, dy], word) => {
    const [x, y] = scene.points[word];
    const stroke = painter.theme.colour(scene.colours?.labels[word] ?? 0);
    const style = { stroke, width: 1.5, alpha: scene.faded.has(word) ? 0.2 : 0.4 };
    painter.path([project([x - dx, y]), project([x + dx, y])], style);
    painter.path([project([x, y - dy]), project([x, y + dy])], style);
  });
}

export function paintLeader(painter, { word, x, y, textX, textY, width, height, gap, style }) {
  const end = [
    clamp(x, textX - width / 2, textX + width / 2),
    clamp(y, textY - height / 2, textY + height / 2),
  ];
  if (word < 0 || Math.hypot(end[0] - x, end[1] - y) < gap + 4) return;
  painter.path([[x, y], end], { stroke: style.fill, alpha: 0.3 * style.alpha });
}

export function paintMarkers(painter, { dots, scene, visible, placed }, radius, crowded) {
  const { theme } = painter;
  // In a crowd, the labelled markers stand out, so that it is clear whose each label is.
  const labelled = new Set(
    crowded && scene.labels ? placed.map(({ word }) => word) : visible,
  );
  const height = (word) => dots[word][2] + 3 * labelled.has(word) + 3 * scene.highlight.has(word);
  for (const word of visible.toReversed().toSorted((a, b) => height(a) - height(b))) {
    const [x, y, nearness] = dots[word];
    const colour = theme.colour(scene.colours ? (scene.colours.labels[word] ?? -1) : 0);
    const style = { fill: colour, stroke: theme.background, width: 0.8 };
    let size = radius * (1 + 0.35 * nearness);
    if (scene.highlight.has(word)) {
      size = Math.max(1.2 * size, 0.3 * theme.rem);
      Object.assign(style, { stroke: theme.text, width: 1.5 });
    } else if (scene.dimmed || scene.faded.has(word)) style.alpha = 0.3;
    else if (!labelled.has(word)) style.alpha = 0.65;
    if (!labelled.has(word)) size *= 0.8;
    if (word >= scene.guestsFrom) style.fill = theme.background;
    marker(painter, x, y, size, scene.shapes?.labels[word] ?? 0, style);
  }
}

export function paintHovered(painter, { dots, scene, placed, hovered }, radius) {
  const { theme } = painter;
  if (!dots[hovered]) return;
  const [x, y] = dots[hovered];
  painter.circle(x, y, radius + 4, { stroke: theme.text, width: 1.5 });
  if (placed.some((label) => label.word === hovered)) return;
  const [text, style] = [scene.words[hovered], { size: theme.rem, bold: true }];
  const width = painter.measure(text, style) + 10;
  const textX = clamp(x, width / 2, painter.width - width / 2);
  const textY = y + (y > 2 * theme.rem ? -1 : 1) * (radius + theme.rem);
  drawLabel(painter, { text, textX, textY, width, height: 1.3 * theme.rem, style, boxed: true });
}
