// Colours and sizes come from the page, so that dark mode and large type reach the canvas.

const probe = document.createElement("canvas").getContext("2d");

function channels(colour) {
  probe.fillStyle = colour;
  const text = probe.fillStyle;
  if (text.startsWith("#")) return [1, 3, 5].map((i) => parseInt(text.slice(i, i + 2), 16));
  return text
    .match(/[\d.]+/g)
    .slice(0, 3)
    .map(Number);
}

export function mix(from, to, share) {
  const [a, b] = [channels(from), channels(to)];
  return `rgb(${a.map((value, i) => Math.round(value + (b[i] - value) * share))})`;
}

export function readTheme(element, palette = []) {
  const style = getComputedStyle(element);
  const read = (name) => style.getPropertyValue(`--st-${name}`).trim();
  const [text, background] = [read("text-color"), read("background-color")];
  // A colour that suits a dot can be too pale to read as a word.
  const inks = palette.map((colour) => mix(colour, text, 0.36));
  const muted = mix(text, background, 0.32);
  const grey = mix(text, background, 0.55);
  return {
    text,
    background,
    muted,
    grid: mix(text, background, 0.88),
    font: style.fontFamily,
    rem: parseFloat(getComputedStyle(document.documentElement).fontSize),
    colour: (group) => (group < 0 ? grey : palette[group % palette.length]),
    ink: (group) => (group < 0 ? muted : inks[group % inks.length]),
  };
}
