// HTML in which a click on anything with `data-pick` goes back to Python: see widgets/clickable.py.

export default function ({ parentElement, data, setTriggerValue }) {
  const root =
    parentElement.querySelector(".clickable") ??
    parentElement.appendChild(Object.assign(document.createElement("div"), { className: "clickable" }));
  if (root.shown !== data) root.innerHTML = root.shown = data;
  root.onclick = (event) => {
    const picked = event.target.closest("[data-pick]");
    if (!picked) return;
    event.preventDefault();
    setTriggerValue("pick", picked.dataset.pick);
  };
}
