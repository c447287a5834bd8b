// Pointer and wheel on a map: drag to pan or turn, pinch or scroll to zoom, tap to pick a word.

const TAP_SLACK = 5; // pixels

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
    if (!before) return map.pointAt(...at(event));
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
    if (pointers.delete(event.pointerId) && travelled < TAP_SLACK) {
      map.pick(...at(event));
    }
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
