// Every picture is drawn through four calls, so the same code paints a canvas or writes an SVG.
// A style may hold: fill, stroke, width, dash, alpha; and for text: size, bold, align, halo,
// upright.

const ruler = document.createElement("canvas").getContext("2d");
const widths = new Map();
document.fonts.addEventListener("loadingdone", () => widths.clear());

const fontOf = (theme, { size, bold }) => `${bold ? 700 : 400} ${size}px ${theme.font}`;
const haloWidth = ({ size, bold }) => (bold ? 0.3 * size : 3);

/** By itself it can only measure. */
export class Painter {
  constructor(theme, width, height) {
    Object.assign(this, { theme, width, height });
  }

  measure(text, style) {
    const key = `${style.size}${style.bold ? "b" : " "}${text}`;
    if (!widths.has(key)) {
      ruler.font = fontOf(this.theme, style);
      widths.set(key, ruler.measureText(text).width);
    }
    return widths.get(key);
  }

  /** The text, cut short if it is wider than `room`. */
  shorten(text, style, room) {
    const letters = [...text];
    const width = this.measure(text, style);
    if (width <= room) return text;
    return `${letters.slice(0, Math.max(1, (letters.length * room) / width - 2)).join("")}…`;
  }

  rectangle(x, y, width, height, style) {
    this.path(
      [
        [x, y],
        [x + width, y],
        [x + width, y + height],
        [x, y + height],
      ],
      style,
    );
  }
}

/** `above` and `below` add room outside the figure, whose own top stays at y = 0. */
export class CanvasPainter extends Painter {
  constructor(canvas, theme, width, height, density, { above = 0, below = 0 } = {}) {
    super(theme, width, height);
    const [across, down] = [width, above + height + below].map((side) => Math.round(side * density));
    if (canvas.width !== across || canvas.height !== down) {
      Object.assign(canvas, { width: across, height: down });
    }
    this.pen = canvas.getContext("2d");
    this.pen.setTransform(density, 0, 0, density, 0, above * density);
    this.pen.clearRect(0, 0, width, height);
    Object.assign(this.pen, { textBaseline: "middle", lineJoin: "round" });
  }

  path(points, style) {
    this.pen.beginPath();
    for (const [x, y] of points) this.pen.lineTo(x, y);
    if (style.fill) this.pen.closePath();
    this.finish(style);
  }

  circle(x, y, radius, style) {
    this.pen.beginPath();
    this.pen.arc(x, y, radius, 0, 2 * Math.PI);
    this.finish(style);
  }

  finish({ fill, stroke, width = 1, dash = [], alpha = 1 }) {
    const { pen } = this;
    pen.globalAlpha = alpha;
    if (fill) {
      pen.fillStyle = fill;
      pen.fill();
    }
    if (stroke) {
      Object.assign(pen, { strokeStyle: stroke, lineWidth: width });
      pen.setLineDash(dash);
      pen.stroke();
    }
  }

  text(text, x, y, style) {
    const { pen, theme } = this;
    const font = fontOf(theme, style);
    if (font !== this.font) pen.font = this.font = font;
    pen.textAlign = style.align ?? "left";
    pen.globalAlpha = style.alpha ?? 1;
    if (style.halo) {
      Object.assign(pen, { strokeStyle: theme.background, lineWidth: haloWidth(style) });
      pen.setLineDash([]);
      pen.strokeText(text, x, y);
    }
    pen.fillStyle = style.fill ?? theme.text;
    if (!style.upright) return pen.fillText(text, x, y);
    pen.rotate(-Math.PI / 2);
    pen.fillText(text, -y, x);
    pen.rotate(Math.PI / 2);
  }
}

export class SvgPainter extends Painter {
  constructor(theme, width, height, { above, below }) {
    super(theme, width, height);
    const whole = above + height + below;
    const viewBox = `0 ${-above} ${width} ${whole}`;
    this.svg = this.add("svg", { width, height: whole, viewBox, "font-family": theme.font });
  }

  add(tag, attributes, { fill = "none", stroke, width, dash, alpha } = {}) {
    const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
    const paint = { fill, stroke, "stroke-width": width, "stroke-dasharray": dash, opacity: alpha };
    for (const [name, value] of Object.entries({ ...paint, ...attributes })) {
      if (value !== undefined) element.setAttribute(name, value);
    }
    this.svg?.append(element);
    return element;
  }

  path(points, style) {
    const corners = points.map(([x, y]) => `${x.toFixed(1)},${y.toFixed(1)}`).join(" ");
    this.add(style.fill ? "polygon" : "polyline", { points: corners }, style);
  }

  circle(cx, cy, r, style) {
    this.add("circle", { cx, cy, r }, style);
  }

  text(text, x, y, { size, bold, align, halo, upright, alpha, fill = this.theme.text }) {
    const attributes = {
      x,
      y: y + 0.3 * size,
      "font-size": size,
      "font-weight": bold ? 700 : 400,
      "text-anchor": { center: "middle", right: "end" }[align],
      "paint-order": "stroke",
      "stroke-linejoin": "round",
      transform: upright && `rotate(-90 ${x} ${y})`,
    };
    const outline = halo ? { stroke: this.theme.background, width: haloWidth({ size, bold }) } : {};
    this.add("text", attributes, { fill, alpha, ...outline }).textContent = text;
  }
}
