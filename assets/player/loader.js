// Loads one of this folder's modules. w2v_ui/player/component.py sends this file with the page,
// followed by a call of `lazily`.
//
// A browser remembers a failed import until the page is reloaded. So modules are fetched as text,
// which can be tried again, and imported from memory.

const IMPORTS = /from "\.\/(\w+\.js)"/g;
const LONGEST_WAIT_MS = 4000;

async function fetchText(address, wait = 250) {
  const text = await fetch(address)
    .then((response) => response.ok && response.text())
    .catch(() => false);
  if (text) return text;
  await new Promise((resolve) => setTimeout(resolve, wait));
  return fetchText(address, Math.min(2 * wait, LONGEST_WAIT_MS));
}

export function lazily(folder, entry) {
  const loaded = {};
  const load = (name) => (loaded[name] ??= link(new URL(`${folder}/${name}`, document.baseURI)));

  async function link(address) {
    const source = await fetchText(address);
    const needed = await Promise.all([...source.matchAll(IMPORTS)].map(([, name]) => load(name)));
    const linked = source.replace(IMPORTS, () => `from "${needed.shift()}"`);
    const parts = [linked, `//# sourceURL=${address}`];
    return URL.createObjectURL(new Blob(parts, { type: "text/javascript" }));
  }

  // One promise for all calls: separate imports can finish out of order, and leave old data showing.
  const loading = load(entry).then((address) => import(address));
  return async (component) => (await loading).default(component);
}
