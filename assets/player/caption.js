// The player's map in words: its caption, and its text alternative.

import { percent, valueAt } from "./data.js";

export function describe({ projection, exact, held, outdated }, data, position, playing) {
  const vectors = data.hasContext ? `${data.view.table} vectors` : "word vectors";
  const collapsed = data.collapsed[Math.round(position)];
  const warning = "These vectors are almost identical, so their layout says little.";
  if (projection === "umap") {
    if (outdated) return "UMAP of an earlier run. This run's comes once the slider rests…";
    if (held) return `UMAP of the ${vectors} at a nearby moment. This moment's is on its way…`;
    const reading = collapsed ? warning : "Near means similar; long distances mean little.";
    return `UMAP of the ${vectors}${exact ? "" : ", between two snapshots"}. ${reading}`;
  }
  const shown = `PCA of the ${vectors}, showing ${percent(valueAt(data.explained, position))} of their variance.`;
  if (data.umap && (data.umap.busy || data.state === "training"))
    return `${shown} UMAP is on its way…`;
  return `${shown} ${collapsed && !playing ? warning : "Click any word."}`;
}

/** A few words of each colour, for those who cannot see the map. */
export function members({ words, colours }) {
  const some = (group) => words.filter((_, word) => colours.labels[word] === group).slice(0, 5);
  return (colours?.names ?? []).map((name, i) => `Group ${name}: ${some(i).join(", ")}.`).join(" ");
}
