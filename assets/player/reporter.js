// Tells the server where the scrubber and the camera have come to rest, so that the link says so.

const REST_MS = 250;

export class Reporter {
  known = {}; // what the server has last said or been told

  constructor(transport, map, tell) {
    Object.assign(this, { transport, map, tell });
  }

  newRun({ resting }) {
    // Where a paused link's moment lies is not sure until training has passed it.
    this.known.resting = resting === null ? null : undefined;
  }

  /** The server's camera wins only when it is news: from a link, or for another corpus. */
  heard(view) {
    const camera = Object.keys(this.map.camera.knobs).map((name) => view[name]);
    if (camera.join() === this.known.camera) return;
    this.known.camera = camera.join();
    this.map.camera.knobs = view;
    this.map.followed = undefined;
  }

  moved() {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.report(), REST_MS);
  }

  report() {
    const { known, transport } = this;
    const { knobs } = this.map.camera;
    const resting = transport.seeking ? known.resting : transport.resting;
    const camera = Object.values(knobs).join();
    const changes = {
      ...(resting !== known.resting && { resting }),
      ...(camera !== known.camera && knobs),
    };
    this.known = { resting, camera };
    if (Object.keys(changes).length) this.tell(changes);
  }

  close() {
    clearTimeout(this.timer);
  }
}
