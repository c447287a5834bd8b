// Finds each label a place where it covers no other. Labels take turns in order of importance,
// and each tries slots on ever wider rings around its word. One that finds no room is left out,
// which is why zooming in shows more.

const CELL = 2; // pixels
const RINGS = [0, 0.7, 1.5, 2.4, 3.4, 4.6, 6, 7.6, 9.4]; // distances, in label heights

const SLOTS = RINGS.flatMap((distance, ring) => {
  const count = 8 + 4 * ring;
  return Array.from({ length: count }, (_, i) => (2 * Math.PI * i) / count)
    .map((angle) => ({ ring, distance, x: Math.cos(angle), y: -Math.sin(angle) }))
    .toSorted((a, b) => Math.abs(b.x) - Math.abs(a.x) + (b.x - a.x) / 100); // beside reads best
});

// A group's name belongs on its middle, or else just above or below it.
const MIDDLE = { ring: 0, distance: 0, x: 0, y: 0 };
const NAME_SLOTS = SLOTS.toSorted((a, b) => a.ring - b.ring || Math.abs(a.x) - Math.abs(b.x));

/** Which parts of the canvas are taken. Boxes are given by their centres. */
export class Room {
  constructor(width, height) {
    this.columns = Math.floor(width / CELL);
    this.rows = Math.max(Math.floor(height / CELL), 0);
    this.taken = new Uint8Array(this.columns * this.rows);
  }

  cells(x, y, width, height) {
    const [left, right] = [Math.floor((x - width / 2) / CELL), Math.ceil((x + width / 2) / CELL)];
    return [left, right, Math.floor((y - height / 2) / CELL), Math.ceil((y + height / 2) / CELL)];
  }

  isFree(...box) {
    const [left, right, top, bottom] = this.cells(...box);
    if (left < 0 || top < 0 || right > this.columns || bottom > this.rows) return false;
    for (let row = top; row < bottom; row++) {
      for (let cell = row * this.columns + left; cell < row * this.columns + right; cell++) {
        if (this.taken[cell]) return false;
      }
    }
    return true;
  }

  take(...box) {
    const [left, right, top, bottom] = this.cells(...box);
    const [from, to] = [Math.max(left, 0), Math.min(right, this.columns)];
    if (from >= to) return;
    for (let row = Math.max(top, 0); row < Math.min(bottom, this.rows); row++) {
      this.taken.fill(1, row * this.columns + from, row * this.columns + to);
    }
  }
}

function offset({ width, height, gap }, slot) {
  const reach = gap + slot.distance * height;
  const edge = (direction) => Math.max(-1, Math.min(1, 1.6 * direction)) / 2;
  return [slot.x * reach + edge(slot.x) * width, slot.y * reach + edge(slot.y) * height];
}

export class Labels {
  known = new Map();

  /**
   * `wanted` holds {key, x, y, width, height, gap, rings}. Returns those that found room, each
   * with the centre of its text (textX, textY). Labels move `ease` of the way to their slots.
   * While the map moves they are `sticky`, since hopping to each better slot would flicker.
   * One that has a `shorter` form falls back on that.
   */
  place(wanted, room, { limit, ease, sticky }) {
    const known = new Map();
    const placed = [];
    this.moving = false;
    for (const whole of wanted) {
      if (placed.length >= limit) break;
      const label = whole.shorter && !this.findSlot(whole, room) ? whole.shorter : whole;
      const before = this.known.get(label.key);
      const slot = this.findSlot(label, room, sticky && before?.slot);
      if (!slot) continue;
      const goal = offset(label, slot);
      room.take(label.x + goal[0], label.y + goal[1], label.width, label.height);
      if (label.gap) room.take(label.x, label.y, label.gap, label.gap); // keep its marker in view
      let shift = before?.shift.map((value, axis) => value + (goal[axis] - value) * ease) ?? goal;
      label.gliding = Math.hypot(shift[0] - goal[0], shift[1] - goal[1]) > 1;
      if (label.gliding) this.moving = true;
      else shift = goal;
      known.set(label.key, { slot, shift });
      placed.push({ ...label, textX: label.x + shift[0], textY: label.y + shift[1] });
    }
    this.known = known;
    return this.moving ? withoutCollisions(placed, room) : placed;
  }

  findSlot(label, room, held) {
    const fits = (slot) => {
      const [dx, dy] = offset(label, slot);
      return room.isFree(label.x + dx, label.y + dy, label.width, label.height);
    };
    if (label.centred && fits(MIDDLE)) return MIDDLE;
    const keep = held && held.ring < label.rings && fits(held) ? held : null;
    const rings = keep ? keep.ring - 1 : label.rings;
    for (const slot of label.centred ? NAME_SLOTS : SLOTS) {
      if (slot.ring >= rings) break;
      if (fits(slot)) return slot;
    }
    return keep;
  }
}

/** A label on its way to a new slot is hidden while it passes over another. */
function withoutCollisions(placed, { columns, rows }) {
  const room = new Room(columns * CELL, rows * CELL);
  const settledFirst = placed.toSorted((a, b) => a.gliding - b.gliding);
  return settledFirst.filter(({ textX, textY, width, height, gliding }) => {
    if (gliding && !room.isFree(textX, textY, width - 2 * CELL, height - 2 * CELL)) return false;
    room.take(textX, textY, width, height);
    return true;
  });
}
