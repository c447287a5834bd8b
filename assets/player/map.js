// A map of words. It draws a scene: {words, points, colours, shapes, highlight, faded, …}.
// The player gives it a new scene for every screen refresh; a still map gives it one.

import { Camera } from "./camera.js";
import { clamp } from "./data.js";
import { iconButton, reducedMotion } from "./dom.js";
import { Figure } from "./figure.js";
import { listen } from "./gestures.js";
import { Labels, Room } from "./labels.js";
import { axes, floor, groupKey, legend, ticks } from "./marks.js";
import { paintErrors, paintHovered, paintLeader, paintLinks, paintMarkers } from "./layers.js";
import { drawLabel, wantedLabels } from "./lettering.js";
import { heartsOf, paintRegions } from "./regions.js";

const SMALL_MAP = 22; // rem high
const NEAR_RINGS = 2;
// In a crowd, the room for each label in square rem. Among large names, words wait for a zoom.
const LABEL_ROOM = 13;
const LABEL_ROOM_AMONG_NAMES = 19;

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
    const act = (change) => () => (change(), this.steered());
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
    // Finding the hearts is the slow part of the regions, so it waits while the words move.
    if (!scene.moving || scene.named !== this.scene?.named)
      this.hearts = scene.named ? heartsOf(scene.named, scene.points) : [];
    this.scene = scene;
    this.solid = scene.points[0]?.length === 3;
    this.redraw();
  }

  key() {
    return this.scene.legend ? [] : groupKey(this.theme, this.scene);
  }

  /** The user has moved the camera, which now stays where they put it. */
  steered() {
    Object.assign(this, { followed: undefined, placedByUser: true });
    this.redraw();
    this.onCamera?.();
  }

  /** Before the picture is swapped: a zoomed map goes with its middle word to that one's new place. */
  follow() {
    this.placedByUser = false;
    this.followed = this.camera.zoom > 1 ? this.scene?.words[this.middleWord()] : undefined;
  }

  /** The chosen word if it is in view, or else the one nearest to the middle. */
  middleWord() {
    const { scene, visible } = this;
    if (visible.includes(scene.focus)) return scene.focus;
    const distances = this.dots.slice(0, scene.guestsFrom).map((_, word) => this.toMiddle(word));
    const lengths = distances.map((pixels) => Math.hypot(...pixels));
    return lengths.indexOf(Math.min(...lengths));
  }

  hover(word) {
    if (word === this.hovered) return;
    this.hovered = word;
    this.redraw();
  }

  /** Towards a word, since a map's middle is often empty. */
  zoomIn(factor) {
    this.drawNow(); // after a quick second click, the dots would be out of date
    const target = this.middleWord();
    this.camera.zoomBy(factor, this.dots[target]);
    this.camera.panBy(...this.toMiddle(target));
  }

  /** The pixels across and down from a word to the middle of the map. */
  toMiddle(word) {
    return this.camera.middle.map((middle, axis) => middle - this.dots[word][axis]);
  }

  paint(painter, seconds) {
    const { scene, camera } = this;
    if (!scene) return false;
    const { theme, width } = painter;
    const key = legend(painter, scene.legend ? groupKey(theme, scene) : []);
    const bottom = painter.height - key.height;
    const few = scene.words.length <= FEW_WORDS;
    const side = Math.min((few ? 4.5 : 2) * theme.rem, width / 7);
    const top = Math.min((few && !this.solid ? 3 : 1.5) * theme.rem, bottom / 7);
    const box = { x: side, y: top, width: width - 2 * side, height: bottom - 2 * top };
    const barEnds = (scene.errors ?? []).flatMap((reach, word) =>
      [-1, 1].map((sign) => scene.points[word].map((value, axis) => value + sign * reach[axis])),
    );
    const project = camera.fit(barEnds.length ? barEnds : scene.points, box, scene);
    const room = new Room(width, bottom);
    this.dots = scene.points.map(project);
    if (this.aim(scene.words.indexOf(this.followed))) this.dots = scene.points.map(project);
    for (const cover of this.covers()) room.take(...cover);

    if (!this.solid) paintRegions(painter, this);
    if (this.solid) floor(painter, project, camera.extent);
    if (scene.axes) {
      const names = axes(painter, project([0, 0]), scene.axes, bottom);
      for (const used of [...names, ...ticks(painter, project, bottom)]) room.take(...used);
    }
    paintErrors(painter, this, project);
    const sparse = Math.sqrt((width * bottom * camera.zoom) / scene.words.length);
    const radius = clamp(sparse / 7, 0.16 * theme.rem, 0.36 * theme.rem);
    paintLinks(painter, this, radius);

    const visible = [...scene.words.keys()].filter((word) => {
      const [x, y] = this.dots[word];
      const present = !(word >= scene.guestsFrom) || scene.highlight.has(word);
      return present && x > 0 && x < width && y > 0 && y < bottom;
    });
    this.visible = visible;
    this.reveal(visible);
    const crowded = visible.length > FEW_WORDS;
    if (!crowded && !scene.regions)
      for (const word of visible) room.take(...this.dots[word].slice(0, 2), 2 * radius, 2 * radius);
    const wanted = wantedLabels(painter, this, { radius, crowded });
    // On a small map, labels far from their words would make tight groups look scattered.
    if (!crowded && bottom < SMALL_MAP * theme.rem)
      for (const label of wanted) if (label.word >= 0 && !scene.highlight.has(label.word)) label.rings = NEAR_RINGS;
    const each = (scene.named ? LABEL_ROOM_AMONG_NAMES : LABEL_ROOM) * theme.rem ** 2;
    this.placed = this.labels.place(wanted, room, {
      limit: crowded ? (camera.zoom * width * bottom) / each : Infinity,
      ease: reducedMotion() || !scene.animated ? 1 : 1 - Math.exp(-16 * seconds),
      sticky: scene.moving,
    });
    for (const label of this.placed) paintLeader(painter, label);
    paintMarkers(painter, this, radius, crowded);
    for (const label of this.placed) drawLabel(painter, label);
    paintHovered(painter, this, radius);
    key.draw(painter, bottom);
    this.canvas.style.touchAction = camera.zoom > 1 || this.solid ? "none" : "pan-y";
    this.onPainted?.();
    return this.labels.moving;
  }

  /** Put a word in the middle. Returns true if that moved the camera. */
  aim(word) {
    if (this.camera.zoom === 1 || !this.dots[word]) return false;
    if (Math.hypot(...this.toMiddle(word)) < 1) return false;
    this.camera.panBy(...this.toMiddle(word));
    this.onCamera?.();
    return true;
  }

  /** A zoomed view may lack a word that was just searched for, or have lost every word. */
  reveal(visible) {
    const { focus, searched, settled } = this.scene;
    const isNew = searched && focus !== this.revealed;
    this.revealed = focus;
    const missing = isNew && this.dots[focus] && !visible.includes(focus);
    const empty = settled && !visible.length && !this.placedByUser;
    if (!missing && !empty) return;
    this.followed = undefined;
    if (this.aim(missing ? focus : this.middleWord())) this.redraw();
  }

  /** The boxes of the buttons that lie over the canvas. */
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
}
