// The frames received so far, and the map at any position along them.

import { between } from "./data.js";

const MIN_SPAN = 0.6; // words that have collapsed onto one direction should look collapsed
const NEARBY = 3; // frames

export class Reel {
  frames = [];

  /** Returns false if a reply starts past the frames that are here, as after a reload. */
  receive(data) {
    const kept = data.id === this.data?.id ? this.frames : [];
    if (data.start > kept.length) return false;
    const size = data.words.length * data.turn.length;
    this.frames = kept.slice(0, data.start);
    for (let at = 0; at < data.points.length; at += size) {
      this.frames.push(data.points.subarray(at, at + size));
    }
    this.data = data;
    return true;
  }

  get last() {
    return this.frames.length - 1;
  }

  /**
   * UMAP is shown where it has been made: at its own frames, or between them once all are in.
   * After a step, a nearby map is `held` until the new one comes, rather than a flash of PCA.
   */
  picture(wanted, playing) {
    const { umap, view, turn, words, stepsPerUnit, synthetic } = this.data;
    const made = umap?.frames ?? [];
    const animated = view.projection === "umap" && made[0] === 0 && made.at(-1) >= wanted;
    const [nearest] = made.toSorted((a, b) => Math.abs(a - wanted) - Math.abs(b - wanted));
    const near = Math.abs(nearest - wanted) <= NEARBY;
    const held = near && nearest !== wanted && !(playing || animated || umap.problem);
    const position = held ? nearest : wanted;
    const inUmap = made.includes(position) || animated;
    const after = inUmap ? made.findIndex((frame) => frame >= position) : Math.ceil(position);
    const [times, maps] = inUmap ? [made, umap.points] : [[...this.frames.keys()], this.frames];
    const before = times[after] > position ? after - 1 : after;
    const share = (position - times[before]) / (times[after] - times[before] || 1);

    const axes = [...turn.keys()];
    const points = words.map((_, word) => {
      const at = word * axes.length;
      const raw = axes.map((i) => between(maps[before][at + i], maps[after][at + i], share));
      return axes.map(
        (j) => raw.reduce((sum, value, i) => sum + value * turn[i][j], 0) / stepsPerUnit,
      );
    });
    const minSpan = synthetic ? MIN_SPAN : MIN_SPAN / 4;
    return { points, minSpan, projection: inUmap ? "umap" : "pca", exact: share === 0, held };
  }

  /** A word and its neighbours at a frame. A saved animation has no server to ask, and looks up. */
  focus(typed, frame) {
    const { focus, offline, words } = this.data;
    if (!typed) return null;
    if (!offline) {
      if (focus?.typed !== typed)
        return words.includes(typed) ? { word: words.indexOf(typed) } : null;
      if (focus.problem) return focus;
      const [neighbours, cosines] = [focus.neighbours[frame], focus.cosines[frame]];
      return { ...focus, neighbours, cosines, whole: focus.whole[frame] };
    }
    const word = words.indexOf(typed);
    if (word < 0) return { problem: `“${typed}” is not on this map.` };
    const from = (frame * words.length + word) * offline.count;
    const row = (table) => [...table.subarray(from, from + offline.count)];
    const cosines = row(offline.cosines).map((hundredths) => hundredths / 100);
    return { word, neighbours: row(offline.neighbours), cosines, whole: offline.whole };
  }
}
