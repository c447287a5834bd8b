// The player's main card: the map or the heatmap, the switches above it and the caption below.

import { between, decimal, percent, valueAt } from "./data.js";
import { choice, el, iconButton, reducedMotion, setText } from "./dom.js";
import { Heatmap } from "./heatmap.js";
import { WordMap } from "./map.js";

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

export class Stage {
  map = new WordMap({ wheelZooms: true });
  heatmap = new Heatmap();
  caption = el("div.caption");
  problem = el("div.problem", { role: "alert", hidden: true });

  constructor(change) {
    this.switches = Object.fromEntries(
      Object.entries(SWITCHES).map(([name, options]) => [
        name,
        choice(name, options, (value) => change({ [name]: value })),
      ]),
    );
    this.search = el("input", {
      type: "search",
      placeholder: "Find a word",
      ariaLabel: "Find a word",
    });
    this.search.onchange = () => change({ word: this.search.value.trim(), heatmap: false });
    this.header = el("header", {}, ...Object.values(this.switches), this.search);

    this.list = el("div");
    const close = iconButton("close", "Close the neighbours", () => change({ word: "" }));
    this.card = el("div.neighbours", { hidden: true }, close, this.list);
    this.map.element.append(this.card);
    // The card keeps out of its word's way. Near the middle it stays put, or it would flicker.
    this.map.onFocusAt = (x) =>
      Math.abs(x - 0.5) > 0.05 && this.card.classList.toggle("right", x < 0.5);
    this.pick = (word) => change({ word: this.map.scene.words[word] ?? "" });
    this.map.onPick = this.pick;
    const parts = [this.header, this.problem, this.map.element, this.heatmap.element, this.caption];
    this.element = el("section.card.stage", {}, ...parts);
  }

  configure(data, view) {
    this.view = view;
    const shown = {
      ...view,
      heatmap: !!view.heatmap,
      projection: view.projection ?? (data.umap ? "umap" : "pca"),
    };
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
    if (data.corpus !== this.corpus) this.map.camera.reset();
    this.corpus = data.corpus;
    this.members = members(data);
    this.map.palette = this.heatmap.palette = data.palette;
  }

  /** Returns true while the words are still gliding from another picture. */
  draw(reel, position, moving) {
    const { data } = reel;
    if (this.map.element.hidden) {
      this.heatmap.show(data, position);
      setText(
        this.caption,
        `Cosines between ${data.view.table} vectors: 1 is the same direction, 0 is unrelated.`,
      );
      return false;
    }
    const picture = reel.picture(position);
    this.projection = picture.projection;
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
      highlight: new Set(focus?.word >= 0 ? [focus.word, ...near] : []),
      spokes: near.map((word) => [focus.word, word]),
      dimmed: near.length > 0,
      faded: new Set(data.faded),
      labels: true,
      animated: true,
      moving: moving || gliding,
    });
    this.listNeighbours(focus, words, data.words.length);
    setText(this.caption, describe(picture, data, position));
    this.map.canvas.ariaLabel = `A map of ${data.words.length} words. ${this.caption.textContent} ${this.members}`;
    return gliding;
  }

  /** When the picture is swapped for another, words travel to their new places. */
  glide({ points, projection }, data) {
    const kind = [
      data.id,
      data.turn,
      projection,
      projection === "umap" && data.umap.points.map((p) => p[0]),
    ].join();
    if (kind !== this.kind) {
      const places = new Map(this.words?.map((word, i) => [word, this.points[i]]));
      this.from = data.words.map((word) => places.get(word));
      this.since = places.size && !reducedMotion() ? performance.now() : -Infinity;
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

  listNeighbours(focus, words, guestsFrom) {
    const listed = JSON.stringify([
      words[focus?.word],
      focus?.neighbours,
      focus?.cosines,
      focus?.problem,
    ]);
    if (listed === this.listed) return;
    this.listed = listed;
    this.card.hidden = !focus;
    if (!focus) return;
    if (focus.problem) return this.list.replaceChildren(el("p", { role: "status" }, focus.problem));
    const near = focus.neighbours ?? [];
    const row = (word, i) =>
      el(
        "button",
        { onclick: () => this.pick(word) },
        el("span", {}, words[word]),
        decimal(focus.cosines[i]),
      );
    const notes = [
      near.length ? `Nearest by cosine${focus.whole ? "" : ", of the map's words"}` : "",
      focus.neighbours?.length === 0 ? "Kept only for the end of training" : "",
      [focus.word, ...near].some((word) => word >= guestsFrom) ? "○ placed by its neighbours" : "",
    ];
    const [above, ...below] = notes.map((note) => el("small", {}, note));
    this.list.replaceChildren(el("h3", {}, words[focus.word]), above, ...near.map(row), ...below);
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

function describe({ projection, exact }, data, position) {
  const vectors = `${data.view.table} vectors`;
  if (projection === "umap") {
    return `UMAP of the ${vectors}${exact ? "" : ", between two snapshots"}. Near means similar; long distances mean little.`;
  }
  const shown = `PCA of the ${vectors}, showing ${percent(valueAt(data.explained, position))} of their variance.`;
  const coming = data.umap && (data.umap.busy || data.state === "training");
  return `${shown} ${coming ? "UMAP is on its way…" : "Click any word."}`;
}

/** A few words of each colour, for those who cannot see the map. */
function members({ words, colours }) {
  const some = (group) => words.filter((_, word) => colours.labels[word] === group).slice(0, 5);
  return (colours?.names ?? []).map((name, i) => `Group ${name}: ${some(i).join(", ")}.`).join(" ");
}
