// A figure as a PNG or SVG file. Away from its page it needs a title above it and a key below.

import { el } from "./dom.js";
import { legend } from "./marks.js";
import { CanvasPainter, Painter, SvgPainter } from "./painters.js";

const MARGIN = 10; // pixels

function download(blob, name) {
  const link = el("a", { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

function wrap(ruler, text, style) {
  const lines = [];
  for (const word of text.split(" ")) {
    const longer = `${lines.at(-1)} ${word}`;
    const fits = lines.length && ruler.measure(longer, style) < ruler.width - 2 * MARGIN;
    if (fits) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines.map((line) => ({ line, style }));
}

export function save(figure, format) {
  const { theme, size, title, subtitle } = figure;
  const ruler = new Painter(theme, ...size);
  const heading = [
    ...wrap(ruler, title, { size: theme.rem, bold: true }),
    ...(subtitle ? wrap(ruler, subtitle, { size: 0.85 * theme.rem, fill: theme.muted }) : []),
  ];
  const key = legend(ruler, figure.key());
  const pitch = 1.3 * theme.rem;
  const margins = { above: heading.length * pitch + 1.5 * MARGIN, below: key.height };

  const canvas = el("canvas");
  const painter =
    format === "SVG"
      ? new SvgPainter(theme, ...size, margins)
      : new CanvasPainter(canvas, theme, ...size, 3, margins);
  const background = { fill: theme.background };
  painter.rectangle(0, 0, ...size, background);
  figure.paint(painter, 0);
  painter.rectangle(0, -margins.above, painter.width, margins.above + 1, background);
  heading.forEach(({ line, style }, i) =>
    painter.text(line, MARGIN, MARGIN - margins.above + (i + 0.5) * pitch, style),
  );
  key.draw(painter, painter.height);

  const name = `${figure.name.replaceAll(" ", "-")}.${format.toLowerCase()}`;
  if (format === "PNG") return canvas.toBlob((blob) => download(blob, name));
  const text = new XMLSerializer().serializeToString(painter.svg);
  download(new Blob([text], { type: "image/svg+xml" }), name);
}
