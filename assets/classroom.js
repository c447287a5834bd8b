// Shows what w2v_ui/classroom/channel.py sends, and sends it the taps. One socket serves the tab.

const RETRY_MS = 1000;
const ANSWER_MS = 4000; // for a tap to be acknowledged, or the page to be redrawn
const SILENCE_MS = 45000; // over two of the server's heartbeats
const UNKNOWN_BROWSER = 4403;

const mounted = new Map(); // each element, and the component that it is drawn for
let news = null;
let unconfirmed = []; // taps, which are sent again after a lost connection
let path, socket, confirmed, watchdog, rerun;
let offline = false;

function connect() {
  if (socket) {
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
  }
  socket = new WebSocket(location.origin.replace("http", "ws") + path);
  confirmed = 0;
  reconnectIn(2 * ANSWER_MS);
  socket.onopen = () => unconfirmed.forEach((tap) => socket.send(tap));
  socket.onmessage = ({ data }) => {
    news = JSON.parse(data);
    unconfirmed = unconfirmed.slice(news.heard - confirmed);
    [confirmed, offline] = [news.heard, false];
    reconnectIn(unconfirmed.length ? ANSWER_MS : SILENCE_MS);
    drawAll();
  };
  socket.onclose = ({ code }) => {
    offline = code !== UNKNOWN_BROWSER;
    if (offline) {
      reconnectIn(RETRY_MS * (1 + Math.random()));
    } else {
      clearTimeout(watchdog);
      [news, unconfirmed] = [null, []];
    }
    drawAll();
  };
}

function reconnectIn(milliseconds) {
  clearTimeout(watchdog);
  watchdog = setTimeout(connect, milliseconds);
}

// A phone that has slept may hold a socket that is dead without knowing it.
document.addEventListener("visibilitychange", () => socket && !document.hidden && connect());

function sendTap(root, { target }) {
  const action = target.closest("[data-do]")?.dataset;
  if (!action) return;
  unconfirmed.push(JSON.stringify({ ...action }));
  if (socket.readyState === WebSocket.OPEN) {
    socket.send(unconfirmed.at(-1));
    reconnectIn(ANSWER_MS);
  }
  if (action.do === "experiment") mounted.get(root).setTriggerValue("experiment", true);
}

function draw(root, { data }) {
  root.classList.toggle("offline", offline);
  const html = data.html ?? news?.parts[data.part] ?? "";
  if (html === root.drawn) return;
  const focused = root.getRootNode().activeElement?.dataset?.choice;
  root.innerHTML = root.drawn = html;
  const sheet = root.querySelector("dialog");
  if (!sheet) return;
  sheet.showModal();
  sheet.onclose = () => sheet.querySelector("[data-do=hide]").click(); // as with Esc
  // Never the first choice, which a space bar that was meant for the page would vote for.
  (sheet.querySelector(`[data-choice="${focused}"]`) ?? sheet.querySelector("h2")).focus();
}

function drawAll() {
  for (const [root, component] of mounted) {
    if (root.isConnected) draw(root, component);
    else mounted.delete(root);
  }
  rerunIfStale();
}

/** Ask for the page again if it was drawn for a state of the class that has passed. */
function rerunIfStale() {
  const differs = ([name, cue]) => news?.cues && news.cues[name] !== cue;
  const isStale = ({ data }) => Object.entries(data.cues ?? {}).some(differs);
  const stale = [...mounted.values()].find(isStale);
  if (!stale || rerun) return;
  stale.setTriggerValue("stale", true);
  rerun = setTimeout(() => {
    rerun = null;
    rerunIfStale();
  }, ANSWER_MS);
}

export default function (component) {
  const parent = component.parentElement;
  const root = parent.querySelector(".live") ?? parent.appendChild(document.createElement("div"));
  root.classList.add("live");
  root.onclick = (event) => sendTap(root, event);
  mounted.set(root, component);
  path = component.data.path;
  if (!socket) connect();
  const drawnFor = JSON.stringify(component.data.cues);
  if (drawnFor !== root.drawnFor) {
    clearTimeout(rerun);
    rerun = null;
  }
  root.drawnFor = drawnFor;
  drawAll();
}
