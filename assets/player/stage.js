// The player's main card: the map or the heatmap, the switches above it and the caption below.

import { describe, members } from "./caption.js";
import { between } from "./data.js";
import { choice, el, reducedMotion, setText } from "./dom.js";
import { Heatmap } from "./heatmap.js";
import { WordMap } from "./map.js";
import { Neighbours } from "./neighbours.js";

const GLIDE_MS = 450;
const UMAP_STRETCH = 1.35; // its long distances mean little, so it may fill a wide screen

const SWITCHES = {
  heatmap: [
    [false, "Map", "Similar words lie close together"],
    [true, "Heatmap", "The cosine of every word with every other"],
  ],
  projection: [
    ["pca", "PCA", "Keeps the directions in which the vectors differ most"],
    ["umap", "UMAP", "Keeps near neighbours together; its long distances mean little"],
  ],
  axes: [
    [2, "2-D"],
    [3, "3-D", "Drag to turn it"],
  ],
  table: [
    ["centre", "centre", "Each word's vector for when it is the centre of a window"],
    ["context", "context", "Each word's vector for when it is another word's context"],
    ["average", "average", "The average of each word's two vectors"],
  ],
};

// A beginner needs none of these. They are folded away, unless a link has set one.
const PLAIN_VIEW = { heatmap: false, axes: 2, table: "centre", log_time: true, above_floor: false };

export class Stage {
  map = new WordMap({ wheelZooms: true });
  heatmap = new Heatmap();
  caption = el("div.caption");
  problem = el("div.problem", { role: "alert", hidden: true });

  constructor(change) {
    this.switches = Object.fromEntries(
      Object.entries(SWITCHES).map(([name, options]) => [
        name,
        choice(name, options, (value) => {
          if (name !== "heatmap") this.map.follow();
          change({ [name]: value });
        }),
      ]),
    );
    this.search = el("input", {
      type: "search",
      placeholder: "Find a word",
      ariaLabel: "Find a word",
    });
    this.search.onchange = () => {
      this.chosenBy = "search";
      change({ word: this.search.value.trim(), heatmap: false });
    };
    const { projection, ...folded } = this.switches;
    for (const group of Object.values(folded)) group.classList.add("folded");
    const toggle = () => this.unfold(this.unfolder.ariaExpanded !== "true");
    this.unfolder = el("button.plain", { onclick: toggle, ariaExpanded: false }, "More views");
    const switches = [projection, this.unfolder, ...Object.values(folded)];
    this.header = el("header", {}, ...switches, this.search);

    this.pick = (word) => {
      this.chosenBy = "click";
      change({ word: this.map.scene.words[word] ?? "" });
    };
    this.map.onPick = this.pick;
    this.neighbours = new Neighbours(this.pick);
    const pictures = [this.map.element, this.heatmap.element];
    const parts = [this.header, this.problem, ...pictures, this.neighbours.element, this.caption];
    this.element = el("section.card.stage", {}, ...parts);
  }

  unfold(open) {
    this.unfolder.ariaExpanded = open;
    this.onFold(open);
  }

  configure(data, view) {
    const isNewlySet = ([name, plain]) =>
      (view[name] ?? plain) !== plain && view[name] !== this.view?.[name];
    if (Object.entries(PLAIN_VIEW).some(isNewlySet)) this.unfold(true);
    this.view = view;
    const shown = { ...view, heatmap: !!view.heatmap, projection: view.projection ?? this.projection };
    for (const [name, group] of Object.entries(this.switches)) {
      group.show(shown[name]);
      const usable =
        { heatmap: true, table: data.hasContext && !data.offline }[name] ??
        !(data.offline || view.heatmap);
      group.hidden = !usable;
    }
    this.header.hidden = data.showsControls === false;
    if (view.word !== this.searched) this.search.value = this.searched = view.word;
    this.heatmap.element.hidden = !(view.heatmap && data.heatmap);
    this.map.element.hidden = !this.heatmap.element.hidden;
    this.problem.hidden = !(this.problem.textContent = data.problem || data.umap?.problem || "");
    this.members = members(data);
    this.map.palette = this.heatmap.palette = data.palette;
  }

  /** Returns true while the words are still gliding from another picture. */
  draw(reel, position, playing) {
    const moving = playing && position < reel.last;
    const { data } = reel;
    if (this.map.element.hidden) {
      this.heatmap.show(data, position);
      setText(
        this.caption,
        `Cosines between ${data.view.table} vectors: 1 is the same direction, 0 is unrelated.`,
      );
      this.heatmap.title = this.caption.textContent;
      this.neighbours.show(null, []);
      return false;
    }
    const picture = this.withoutFlash(reel.picture(position, playing), reel, position);
    this.projection = picture.projection;
    this.switches.projection.show(this.view.projection ?? picture.projection);
    const gliding = this.glide(picture, data);
    const focus = reel.focus(this.view.word, Math.round(position));
    const guests = (focus?.guests ?? []).map((_, i) => among(this.points, focus.hosts[i]));
    const words = [...data.words, ...(focus?.guests ?? [])];
    const near = focus?.neighbours ?? [];
    this.map.show({
      ...data,
      words,
      points: [...this.points, ...guests],
      guestsFrom: data.words.length,
      minSpan: picture.minSpan,
      stretch: this.stretch,
      focus: focus?.word,
      searched: !!this.chosenBy,
      settled: !(playing || gliding || data.more),
      highlight: new Set(focus?.word >= 0 ? [focus.word, ...near] : []),
      spokes: near.map((word) => [focus.word, word]),
      dimmed: near.length > 0,
      faded: new Set(data.faded),
      labels: true,
      animated: !this.dragged, // labels that ease would take the time of the next run's frame
      moving: moving || gliding || this.dragged,
      ...this.spotlight?.(words),
    });
    this.neighbours.show(focus, words, data.words.length);
    setText(this.caption, describe(picture, data, position, playing));
    this.map.title = this.caption.textContent.split(". ")[0];
    this.map.canvas.ariaLabel = `A map of ${data.words.length} words. ${this.caption.textContent} ${this.members}`;
    return gliding;
  }

  /** While a slider moves, the last UMAP stays until the thumb rests and the new one is made. */
  withoutFlash(picture, { data, last }, position) {
    const awaited = data.opensFinished && data.umap?.busy && position === last;
    const stays = awaited && picture.projection === "pca" && this.lastUmap?.run !== data.run;
    if (stays && this.lastUmap?.words === data.words.join()) return this.lastUmap.picture;
    this.lastUmap =
      picture.projection === "umap"
        ? { run: data.run, words: data.words.join(), picture: { ...picture, outdated: true } }
        : null;
    return picture;
  }

  /** When the picture is swapped for another, words travel to their new places. */
  glide({ points, projection, outdated }, data) {
    const made = projection === "umap" && data.umap.points.map((map) => map[0]);
    const kind = outdated ? this.kind : [data.id, data.turn, projection, made].join();
    if (kind !== this.kind) {
      const places = new Map(this.words?.map((word, i) => [word, this.points[i]]));
      this.from = data.words.map((word) => places.get(word));
      // Under the thumb, a glide would only leave the picture behind.
      const jumps = !places.size || reducedMotion() || (this.dragged && projection === "pca");
      this.since = jumps ? -Infinity : performance.now();
    }
    const time = Math.min((performance.now() - this.since + 16) / GLIDE_MS, 1);
    const share = 1 - (1 - time) ** 3;
    const travel = (point, word) =>
      point.map((to, i) => between(this.from[word]?.[i] ?? 0, to, share));
    this.stretch = between(this.stretch ?? 1, projection === "umap" ? UMAP_STRETCH : 1, share);
    Object.assign(this, {
      kind,
      words: data.words,
      points: time < 1 ? points.map(travel) : points,
    });
    return time < 1;
  }
}

/** Where to draw a word that the map lacks: among its nearest, leaning towards the first. */
function among(points, hosts) {
  const weights = [6, 2, 1].slice(0, hosts.length);
  const total = weights.reduce((a, b) => a + b);
  return points[0].map(
    (_, i) => hosts.reduce((sum, host, n) => sum + points[host][i] * weights[n], 0) / total,
  );
}
