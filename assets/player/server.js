// The player's side of its conversation with w2v_ui/player/live.py.

const PATIENCE_MS = 4000; // a request is sent again after this long, as the connection may drop
const BUSY_MS = 200; // a slower reply means a crowded server

export class Server {
  number = Date.now(); // larger than any number from before a reload
  changes = {};

  /** `send` delivers a request; `describe` says what the player holds. */
  constructor(send, describe) {
    Object.assign(this, { send, describe });
  }

  /** Changes are repeated until they are answered, as Streamlit may merge two requests. */
  ask(changes = {}) {
    this.changes = { ...this.changes, ...this.offered, ...changes };
    Object.assign(this, { offered: null, unanswered: true, askedAt: performance.now() });
    this.send({ number: ++this.number, changes: this.changes, ...this.describe() });
    this.askIn(PATIENCE_MS);
  }

  /**
   * For a slider on the move: only its newest value is sent, and only once the last is answered.
   * A crowded server is given a rest too, so a class gets fewer frames and never builds a queue.
   */
  offer(changes) {
    this.offered = { ...this.offered, ...changes };
    if (this.unanswered) return;
    const rest = this.restUntil - performance.now();
    if (rest > 0) this.askIn(rest);
    else this.ask();
  }

  /** Whether the server has yet to take in the user's last value of this knob. */
  awaits(name) {
    return name in { ...this.changes, ...this.offered };
  }

  askIn(milliseconds) {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.ask(), milliseconds);
  }

  heard({ reply, more }, pause) {
    if (this.unanswered && reply !== this.number) return;
    const now = performance.now();
    if (this.unanswered) this.restUntil = now + (now - this.askedAt - BUSY_MS);
    Object.assign(this, { changes: {}, unanswered: false });
    if (this.offered) this.offer({});
    else if (more) this.askIn(pause);
    else this.close();
  }

  close() {
    clearTimeout(this.timer);
  }
}
