// Small builders for the page's elements. Text is only ever set as text, never as HTML.

const ICONS = {
  play: "M8 5v14l11-7z",
  pause: "M6 5h4v14H6zM14 5h4v14h-4z",
  back: "M6 6h2v12H6zM18 6v12l-9-6z",
  forward: "M16 6h2v12h-2zM6 6v12l9-6z",
  reset: "M12 2v3a8 8 0 1 1-8 8h2a6 6 0 1 0 6-6v3L7 6z",
  plus: "M11 5h2v6h6v2h-6v6h-2v-6H5v-2h6z",
  minus: "M5 11h14v2H5z",
  fit: "M4 4h6v2H6v4H4zM14 4h6v6h-2V6h-4zM4 14h2v4h4v2H4zM18 14h2v6h-6v-2h4z",
  close: "M7 5.5l5 5 5-5L18.5 7l-5 5 5 5-1.5 1.5-5-5-5 5L5.5 17l5-5-5-5z",
  save: "M11 4h2v7h4l-5 5-5-5h4zM5 18h14v2H5z",
};

/** el("div.card", {title: "…"}, child, …) */
export function el(selector, properties = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = Object.assign(document.createElement(tag), properties);
  element.classList.add(...classes);
  element.append(...children);
  return element;
}

export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

export function setIcon(button, icon, label) {
  if (button.ariaLabel === label) return;
  button.innerHTML = `<svg viewBox="0 0 24 24" aria-hidden="true"><path d="${ICONS[icon]}"/></svg>`;
  button.title = button.ariaLabel = label;
}

export function iconButton(icon, label, onclick) {
  const button = el("button.icon", { onclick });
  setIcon(button, icon, label);
  return button;
}

/** A row of buttons of which one is on. `options` holds [value, text, tooltip]. */
export function choice(label, options, onChoose) {
  const buttons = options.map(([value, text, title = ""]) =>
    el("button", { title, onclick: () => (group.show(value), onChoose(value)) }, text),
  );
  const group = el("div.choice", { role: "group", ariaLabel: label }, ...buttons);
  group.show = (value) => buttons.forEach((b, i) => (b.ariaPressed = options[i][0] === value));
  return group;
}

export const reducedMotion = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

const mounted = new WeakMap();

/** Streamlit calls a component again with each new piece of data. Build it only the first time. */
export function component(Kind) {
  return ({ parentElement, data, setStateValue }) => {
    if (!mounted.has(parentElement)) mounted.set(parentElement, new Kind(parentElement));
    const instance = mounted.get(parentElement);
    instance.send = setStateValue && ((request) => setStateValue("request", request));
    instance.receive(data);
    // Streamlit also cleans up after a call that the next one overtook.
    return () => setTimeout(() => instance.root.isConnected || instance.close?.());
  };
}
