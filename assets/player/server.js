// The player's side of its conversation with w2v_ui/player/live.py.

const PATIENCE_MS = 4000; // a request is sent again after this long, as the connection may drop

export class Server {
  number = Date.now(); // larger than any number from before a reload
  changes = {};

  /** `send` delivers a request; `describe` says what the player holds. */
  constructor(send, describe) {
    Object.assign(this, { send, describe });
  }

  /** Changes are repeated until they are answered, as Streamlit may merge two requests. */
  ask(changes = {}) {
    this.changes = { ...this.changes, ...changes };
    this.unanswered = true;
    this.send({ number: ++this.number, changes: this.changes, ...this.describe() });
    this.askIn(PATIENCE_MS);
  }

  askIn(milliseconds) {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.ask(), milliseconds);
  }

  heard({ reply, more }, pause) {
    if (this.unanswered && reply !== this.number) return;
    Object.assign(this, { changes: {}, unanswered: false });
    if (more) this.askIn(pause);
    else this.close();
  }

  close() {
    clearTimeout(this.timer);
  }
}
