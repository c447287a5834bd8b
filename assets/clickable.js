// HTML in which a click on anything with `data-pick` goes back to Python: see widgets/clickable.py.

const PNG_SCALE = 2.5;

/** Save a figure's SVG as it is, or painted as a PNG. */
async function save(svg, name) {
  let blob = new Blob([svg], { type: "image/svg+xml" });
  if (name.endsWith(".png")) {
    const image = Object.assign(new Image(), { src: URL.createObjectURL(blob) });
    await image.decode();
    const size = { width: PNG_SCALE * image.width, height: PNG_SCALE * image.height };
    const canvas = Object.assign(document.createElement("canvas"), size);
    canvas.getContext("2d").drawImage(image, 0, 0, size.width, size.height);
    URL.revokeObjectURL(image.src);
    blob = await new Promise((resolve) => canvas.toBlob(resolve));
  }
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export default function ({ parentElement, data, setTriggerValue }) {
  const root =
    parentElement.querySelector(".clickable") ??
    parentElement.appendChild(Object.assign(document.createElement("div"), { className: "clickable" }));
  if (root.shown !== data) root.innerHTML = root.shown = data;
  root.onclick = (event) => {
    const name = event.target.dataset.save;
    if (name) save(event.target.closest("[data-picture]").dataset.picture, name);
    const picked = event.target.closest("[data-pick]");
    if (!picked) return;
    event.preventDefault();
    setTriggerValue("pick", picked.dataset.pick);
  };
}
