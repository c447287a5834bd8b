// A map of words. It draws a scene: {words, points, colours, shapes, highlight, faded, …}.
// The player gives it a new scene for every screen refresh; a still map gives it one.

import { Camera } from "./camera.js";
import { clamp } from "./data.js";
import { iconButton, reducedMotion } from "./dom.js";
import { Figure } from "./figure.js";
import { listen } from "./gestures.js";
import { Labels, Room } from "./labels.js";
import { arrow, axes, floor, legend, marker } from "./marks.js";
import { drawLabel, wantedLabels } from "./lettering.js";

const SMALL_MAP = 22; // rem high
const NEAR_RINGS = 2;

const FEW_WORDS = 160; // up to here, every word gets a label, on a leader line if need be

export class WordMap extends Figure {
  camera = new Camera();
  labels = new Labels();
  dots = [];
  visible = [];
  placed = [];
  hovered = -1;

  constructor({ wheelZooms = false } = {}) {
    super("map");
    const act = (change) => () => (change(), this.redraw());
    this.tools.prepend(
      iconButton(
        "plus",
        "Zoom in",
        act(() => this.zoomIn(1.6)),
      ),
      iconButton(
        "minus",
        "Zoom out",
        act(() => this.camera.zoomBy(1 / 1.6)),
      ),
      iconButton(
        "fit",
        "Show the whole map",
        act(() => this.camera.reset()),
      ),
    );
    listen(this, { wheelZooms });
  }

  show(scene) {
    this.scene = scene;
    this.solid = scene.points[0]?.length === 3;
    this.redraw();
  }

  hover(word) {
    if (word === this.hovered) return;
    this.hovered = word;
    this.canvas.style.cursor = word >= 0 && this.onPick ? "pointer" : "";
    this.redraw();
  }

  /** Towards the chosen word, or else the most central one: a map's middle is often empty. */
  zoomIn(factor) {
    this.drawNow(); // after a quick second click, the dots would be out of date
    const { camera, dots, scene, visible } = this;
    if (!visible.length) return;
    const distance = (word) => (word === scene.focus ? 0 : Math.hypot(...this.toMiddle(word)));
    const target = visible.reduce((a, b) => (distance(b) < distance(a) ? b : a));
    camera.zoomBy(factor, dots[target]);
    camera.panBy(...this.toMiddle(target));
  }

  /** The pixels across and down from a word to the middle of the map. */
  toMiddle(word) {
    return this.camera.middle.map((middle, axis) => middle - this.dots[word][axis]);
  }

  /** The word whose label or marker is at this pixel, or −1. */
  wordAt(x, y) {
    const under = ({ word, textX, textY, width, height }) =>
      word >= 0 && Math.abs(x - textX) < width / 2 && Math.abs(y - textY) < height / 2;
    let [found, reach] = [this.placed.find(under)?.word ?? -1, 14];
    if (found >= 0) reach = 4;
    for (const word of this.visible) {
      const distance = Math.hypot(this.dots[word][0] - x, this.dots[word][1] - y);
      if (distance < reach) [found, reach] = [word, distance];
    }
    return found;
  }

  paint(painter, seconds) {
    const { scene, camera } = this;
    if (!scene) return false;
    const { theme, width } = painter;
    const key = scene.legend ? legend(painter, scene.colours, scene.shapes) : { height: 0 };
    const bottom = painter.height - key.height;
    const few = scene.words.length <= FEW_WORDS;
    const side = Math.min((few ? 4.5 : 2) * theme.rem, width / 7);
    const top = Math.min((few && !this.solid ? 3 : 1.5) * theme.rem, bottom / 7);
    const box = { x: side, y: top, width: width - 2 * side, height: bottom - 2 * top };
    const project = camera.fit(scene.points, box, scene);
    const room = new Room(width, bottom);
    this.dots = scene.points.map(project);
    if (this.dots[scene.focus]) this.onFocusAt?.(this.dots[scene.focus][0] / width);
    for (const cover of this.covers()) room.take(...cover);

    if (this.solid) floor(painter, project, camera.extent);
    if (scene.axes)
      axes(painter, project([0, 0]), scene.axes, bottom).forEach((b) => room.take(...b));
    const sparse = Math.sqrt((width * bottom * camera.zoom) / scene.words.length);
    const radius = clamp(sparse / 7, 0.16 * theme.rem, 0.36 * theme.rem);
    this.paintLinks(painter, radius);

    const visible = [...scene.words.keys()].filter((word) => {
      const [x, y] = this.dots[word];
      const present = !(word >= scene.guestsFrom) || scene.highlight.has(word);
      return present && x > 0 && x < width && y > 0 && y < bottom;
    });
    this.visible = visible;
    this.reveal(visible);
    const crowded = visible.length > FEW_WORDS;
    if (!crowded)
      for (const word of visible) room.take(...this.dots[word].slice(0, 2), 2 * radius, 2 * radius);
    const wanted = wantedLabels(painter, scene, this.dots, visible, { radius, crowded });
    // On a small map, labels far from their words would make tight groups look scattered.
    if (!crowded && bottom < SMALL_MAP * theme.rem)
      for (const label of wanted) if (!scene.highlight.has(label.word)) label.rings = NEAR_RINGS;
    this.placed = this.labels.place(wanted, room, {
      limit: crowded ? (width * bottom) / (13 * theme.rem ** 2) : Infinity,
      ease: reducedMotion() || !scene.animated ? 1 : 1 - Math.exp(-16 * seconds),
      sticky: scene.moving,
    });
    for (const label of this.placed) this.paintLeader(painter, label);
    this.paintMarkers(painter, visible, radius, crowded);
    for (const label of this.placed) drawLabel(painter, label);
    this.paintHovered(painter, radius);
    key.draw?.();
    this.canvas.style.touchAction = camera.zoom > 1 || this.solid ? "none" : "pan-y";
    this.onPainted?.();
    return this.labels.moving;
  }

  /** A word that was searched for may lie outside the zoomed view. */
  reveal(visible) {
    const { focus } = this.scene;
    if (focus === this.revealed) return;
    this.revealed = focus;
    if (!this.dots[focus] || visible.includes(focus)) return;
    this.camera.panBy(...this.toMiddle(focus));
    this.redraw();
  }

  /** The boxes of the buttons and cards that lie over the canvas. */
  covers() {
    return [...this.element.children]
      .filter((child) => child !== this.canvas && child.offsetWidth)
      .map(({ offsetLeft: x, offsetTop: y, offsetWidth: w, offsetHeight: h }) => [
        x + w / 2,
        y + h / 2,
        w,
        h,
      ]);
  }

  paintLinks(painter, radius) {
    const { dots, scene } = this;
    const { text, muted } = painter.theme;
    for (const [a, b] of scene.lines ?? [])
      painter.path([dots[a], dots[b]], { stroke: muted, dash: [5, 4] });
    for (const [a, b] of scene.spokes ?? [])
      painter.path([dots[a], dots[b]], { stroke: text, width: 1.5, alpha: 0.7 });
    for (const [a, b] of scene.arrows ?? []) arrow(painter, dots[a], dots[b], radius + 2, text);
  }

  paintLeader(painter, { word, x, y, textX, textY, width, height, gap, style }) {
    const end = [
      clamp(x, textX - width / 2, textX + width / 2),
      clamp(y, textY - height / 2, textY + height / 2),
    ];
    if (word < 0 || Math.hypot(end[0] - x, end[1] - y) < gap + 4) return;
    painter.path([[x, y], end], { stroke: style.fill, alpha: 0.3 * style.alpha });
  }

  paintMarkers(painter, visible, radius, crowded) {
    const { dots, scene } = this;
    const { theme } = painter;
    // In a crowd, the labelled markers stand out, so that it is clear whose each label is.
    const labelled = new Set(
      crowded && scene.labels ? this.placed.map(({ word }) => word) : visible,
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

  paintHovered(painter, radius) {
    const { theme } = painter;
    if (!this.dots[this.hovered]) return;
    const [x, y] = this.dots[this.hovered];
    painter.circle(x, y, radius + 4, { stroke: theme.text, width: 1.5 });
    if (this.placed.some((label) => label.word === this.hovered)) return;
    const [text, style] = [this.scene.words[this.hovered], { size: theme.rem, bold: true }];
    const width = painter.measure(text, style) + 10;
    const textX = clamp(x, width / 2, painter.width - width / 2);
    const textY = y + (y > 2 * theme.rem ? -1 : 1) * (radius + theme.rem);
    drawLabel(painter, { text, textX, textY, width, height: 1.3 * theme.rem, style, boxed: true });
  }
}
