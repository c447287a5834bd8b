// What only the browser tab knows. w2v_ui/widgets/tab.py is the other side.

const STORED = "word2vec-playground key";
let dropped = [];

// Streamlit adds a history entry whenever the link changes, so Back would have to wade through
// every slider move. Only a change of page deserves an entry.
history.pushState = (state, unused, url) => {
  const samePage = new URL(url, location.href).pathname === location.pathname;
  History.prototype[samePage ? "replaceState" : "pushState"].call(history, state, unused, url);
};

// The server is never told of a file that is too large to upload, or whose upload fails.
for (const type of ["drop", "change"]) {
  const note = (event) => {
    const files = [...((event.dataTransfer ?? event.target).files ?? [])];
    if (files.length) dropped = files.map(({ name, size }) => ({ name, size }));
  };
  addEventListener(type, note, { capture: true });
}

// Streamlit does not show why the server had no room for an upload (status 507).
let refuse = () => {};
XMLHttpRequest.prototype.send = new Proxy(XMLHttpRequest.prototype.send, {
  apply(send, request, body) {
    request.addEventListener("load", () => request.status === 507 && refuse(request.responseText));
    return send.apply(request, body);
  },
});

/** Session storage belongs to one tab and outlasts a reload. A browser may forbid it. */
function storage() {
  try {
    return sessionStorage;
  } catch {
    return null;
  }
}

export default function ({ data, setTriggerValue }) {
  refuse = (reason) => setTriggerValue("refused", reason);
  if (dropped.some(({ name }) => data.arrived.includes(name))) {
    const lost = dropped.filter(({ name }) => !data.arrived.includes(name));
    if (lost.length) setTriggerValue("lost", lost);
    dropped = [];
  }
  const held = storage()?.getItem(STORED);
  if (data.asking && (data.waiting || (held && held !== data.key))) {
    setTriggerValue("returned", { key: held ?? "" });
  } else {
    storage()?.setItem(STORED, data.key);
  }
}
