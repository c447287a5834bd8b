// From map coordinates to pixels. The map is first fitted to the canvas; the user's zoom, pan and
// 3-D rotation come on top of that, so they survive new frames and new runs.

import { clamp } from "./data.js";

const MAX_ZOOM = 60;

export class Camera {
  constructor() {
    this.reset();
  }

  reset() {
    Object.assign(this, { zoom: 1, pan: [0, 0], yaw: 0.5, pitch: 0.35 });
  }

  /** Zoom so that the pixel `at` stays where it is. */
  zoomBy(factor, at = this.middle) {
    const zoom = clamp(this.zoom * factor, 1, MAX_ZOOM);
    this.pan = this.pan.map((pan, axis) => {
      const offset = at[axis] - this.middle[axis];
      return zoom === 1 ? 0 : offset - ((offset - pan) * zoom) / this.zoom;
    });
    this.zoom = zoom;
  }

  panBy(dx, dy) {
    if (this.zoom > 1) this.pan = [this.pan[0] + dx, this.pan[1] + dy];
  }

  turnBy(dx, dy) {
    this.yaw += dx / 150;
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
    const [across, down] = [box.width, box.height].map(
      (room, axis) => (this.zoom * room) / Math.max(spans[axis], minSpan, 1e-9),
    );
    const most = Math.min(across, down) * (solid ? 1 : stretch);
    const scale = [Math.min(across, most), Math.min(down, most)];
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
        this.middle[0] + this.pan[0] + x * scale[0],
        this.middle[1] + this.pan[1] - y * scale[1],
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
