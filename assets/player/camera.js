// From map coordinates to pixels. The map is first fitted to the canvas; the user's zoom, pan and
// 3-D rotation come on top of that. None is in pixels, so they mean the same on any screen.

import { clamp } from "./data.js";

const MAX_ZOOM = 60;
const round = (value, decimals) => Number(value.toFixed(decimals));

export class Camera {
  constructor() {
    this.reset();
  }

  reset() {
    this.knobs = {};
  }

  /** As w2v_ui/state/view.py names them. The pan is in widths and heights of the whole map. */
  get knobs() {
    const [pan_x, pan_y] = this.pan.map((share) => round(share, 4));
    const [zoom, yaw, pitch] = [this.zoom, this.yaw, this.pitch].map((value) => round(value, 3));
    return { zoom, pan_x, pan_y, yaw, pitch };
  }

  set knobs({ zoom = 1, pan_x = 0, pan_y = 0, yaw = 0.5, pitch = 0.35 }) {
    Object.assign(this, { zoom, pan: zoom > 1 ? [pan_x, pan_y] : [0, 0], yaw, pitch });
  }

  /** Zoom so that the pixel `at` stays where it is. */
  zoomBy(factor, at = this.middle) {
    const zoom = clamp(this.zoom * factor, 1, MAX_ZOOM);
    const drift = this.middle.map((middle, axis) => (middle - at[axis]) * (zoom / this.zoom - 1));
    this.zoom = zoom;
    this.panBy(...drift);
  }

  /** By so many pixels across and down. */
  panBy(...pixels) {
    const moved = (share, axis) => share - pixels[axis] / (this.zoom * this.size[axis]);
    this.pan = this.pan.map((share, axis) => (this.zoom > 1 ? clamp(moved(share, axis), -1, 1) : 0));
  }

  turnBy(dx, dy) {
    this.yaw = (this.yaw + dx / 150) % (2 * Math.PI);
    this.pitch = clamp(this.pitch + dy / 150, -1.5, 1.5);
  }

  /**
   * A function from a point to [x, y, nearness], with `points` fitted into `box`.
   * To fill the box, one axis may take up to `stretch` times the scale of the other.
   */
  fit(points, box, { minSpan, stretch = 1 }) {
    this.middle = [box.x + box.width / 2, box.y + box.height / 2];
    const solid = points[0]?.length === 3;
    const { centre, spans } = solid ? ball(points) : bounds(points);
    const whole = spans.map((span) => Math.max(span, minSpan, 1e-9));
    const [across, down] = [box.width / whole[0], box.height / whole[1]];
    const most = Math.min(across, down) * (solid ? 1 : stretch);
    const scale = [Math.min(across, most), Math.min(down, most)];
    this.size = scale.map((pixels, axis) => pixels * whole[axis]); // of the map, not zoomed
    const [cosYaw, sinYaw] = [Math.cos(this.yaw), Math.sin(this.yaw)];
    const [cosPitch, sinPitch] = [Math.cos(this.pitch), Math.sin(this.pitch)];
    this.extent = { centre, radius: Math.max(spans[0], minSpan) / 2 };
    return (point) => {
      let [x, y, z] = [point[0] - centre[0], point[1] - centre[1], 0];
      if (solid) {
        z = point[2] - centre[2];
        [x, z] = [x * cosYaw + z * sinYaw, z * cosYaw - x * sinYaw];
        [y, z] = [y * cosPitch - z * sinPitch, z * cosPitch + y * sinPitch];
      }
      return [
        this.middle[0] + this.zoom * (x * scale[0] - this.pan[0] * this.size[0]),
        this.middle[1] - this.zoom * (y * scale[1] + this.pan[1] * this.size[1]),
        z / (this.extent.radius || 1),
      ];
    };
  }
}

function bounds(points) {
  const ranges = (points[0] ?? [0, 0]).map((_, axis) => {
    let [low, high] = [Infinity, -Infinity];
    for (const point of points) {
      low = Math.min(low, point[axis]);
      high = Math.max(high, point[axis]);
    }
    return [low, high];
  });
  return {
    centre: ranges.map(([low, high]) => (low + high) / 2),
    spans: ranges.map(([low, high]) => high - low),
  };
}

/** A ball looks the same from every side, so turning a 3-D map never changes its scale. */
function ball(points) {
  const { centre } = bounds(points);
  const reach = (point) => Math.hypot(...point.map((value, axis) => value - centre[axis]));
  const radius = points.reduce((most, point) => Math.max(most, reach(point)), 0);
  return { centre, spans: [2 * radius, 2 * radius] };
}
