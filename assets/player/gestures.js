// Pointer and wheel on a map: drag to pan or turn, pinch or scroll to zoom, tap to pick a word.

// In pixels. Over one word's label, another's marker must be very near to win.
const TAP_SLACK = 5;
const MARKER_REACH = 14;
const MARKER_REACH_ON_LABEL = 4;

export function listen(map, { wheelZooms }) {
  const { canvas, camera } = map;
  const pointers = new Map();
  const at = (event) => [event.offsetX, event.offsetY];
  const spread = ([a, b] = [...pointers.values()]) => Math.hypot(a[0] - b[0], a[1] - b[1]) || 1;
  let travelled = 0;

  canvas.onpointerdown = (event) => {
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, at(event));
    travelled = pointers.size > 1 ? Infinity : 0;
  };

  canvas.onpointermove = (event) => {
    const before = pointers.get(event.pointerId);
    if (!before) return pointAt(map, ...at(event));
    const [dx, dy] = [event.offsetX - before[0], event.offsetY - before[1]];
    const spreadBefore = pointers.size > 1 && spread();
    pointers.set(event.pointerId, at(event));
    travelled += Math.hypot(dx, dy);
    if (spreadBefore) camera.zoomBy(spread() / spreadBefore, at(event));
    else if (map.solid && !event.shiftKey) camera.turnBy(dx, dy);
    else camera.panBy(dx, dy);
    map.steered();
  };

  canvas.onpointerup = (event) => {
    if (pointers.delete(event.pointerId) && travelled < TAP_SLACK) pick(map, ...at(event));
  };
  canvas.onpointercancel = (event) => pointers.delete(event.pointerId);
  canvas.onpointerleave = () => map.hover(-1);

  // The wheel goes on scrolling the page unless zooming is plainly what is meant.
  const zoom = (event) => {
    const inView = canvas.getBoundingClientRect().top > 60;
    const meant = event.ctrlKey || camera.zoom > 1 || (wheelZooms && inView && event.deltaY < 0);
    if (!meant) return;
    event.preventDefault();
    camera.zoomBy(Math.exp(-event.deltaY / (event.ctrlKey ? 150 : 400)), at(event));
    map.steered();
  };
  canvas.addEventListener("wheel", zoom, { passive: false });
}

function pick(map, x, y) {
  const group = groupAt(map, x, y);
  if (group >= 0) map.onPickGroup(group);
  else map.onPick?.(wordAt(map, x, y));
}

function pointAt(map, x, y) {
  const onName = groupAt(map, x, y) >= 0;
  map.hover(onName ? -1 : wordAt(map, x, y));
  map.canvas.style.cursor = onName || (map.hovered >= 0 && map.onPick) ? "pointer" : "";
}

function labelAt({ placed }, x, y) {
  return placed.find(
    ({ textX, textY, width, height }) =>
      Math.abs(x - textX) < width / 2 && Math.abs(y - textY) < height / 2,
  );
}

/** The group whose name is at this pixel and can be clicked, or −1. */
function groupAt(map, x, y) {
  return map.onPickGroup ? (labelAt(map, x, y)?.group ?? -1) : -1;
}

/** The word whose label or marker is at this pixel, or −1. */
function wordAt(map, x, y) {
  let found = labelAt(map, x, y)?.word ?? -1;
  let reach = found >= 0 ? MARKER_REACH_ON_LABEL : MARKER_REACH;
  for (const word of map.visible) {
    const distance = Math.hypot(map.dots[word][0] - x, map.dots[word][1] - y);
    if (distance < reach) [found, reach] = [word, distance];
  }
  return found;
}
