/* The report of a diff: the wipe, and going to what changed. */

/**
 * @param {HTMLElement} button
 * @returns {Rect}
 */
function placeOf(button) {
  const [x, y, width, height] = (button.dataset.rect ?? "").split(" ").map(Number);
  return { x, y, width, height };
}

/** @param {HTMLElement} panes */
function addWipe(panes) {
  const slider = Object.assign(document.createElement("input"), {
    type: "range",
    className: "wipe",
    step: "0.5",
    ariaLabel: "Wipe between expected and actual",
  });
  const cut = () => {
    panes.style.setProperty("--wipe", `${slider.value}%`);
    panes.style.setProperty("--share", String(slider.valueAsNumber / 100));
  };
  slider.addEventListener("input", cut);
  panes.prepend(slider);
  cut();
}

/** @param {HTMLElement} entry */
function startEntry(entry) {
  const panes = find(".panes", HTMLElement, entry);
  if (panes.children.length === 0) return;
  const viewer = new Viewer(panes, {
    width: Number(panes.style.getPropertyValue("--width")),
    height: Number(panes.style.getPropertyValue("--height")),
  });
  if (panes.children.length > 1) addWipe(panes);

  const places = findAll(".places button", HTMLButtonElement, entry);
  if (places.length) viewer.centreOn(placeOf(places[0]));
  for (const button of places)
    button.addEventListener("click", () => {
      const margin = 0.85;
      viewer.centreOn(placeOf(button));
      Viewer.choose(margin * viewer.zoomToFit(placeOf(button)));
    });
}

const entries = findAll(".entry", HTMLElement);

/** @param {number} by */
function goToEntry(by) {
  const now = entries.findIndex((entry) => entry.contains(document.activeElement));
  const next = entries[Math.max(now + by, 0)];
  next?.focus({ preventScroll: true });
  next?.scrollIntoView();
}

entries.forEach(startEntry);
offerChoice("mode", "w");
onKey(["j"], () => goToEntry(1));
onKey(["k"], () => goToEntry(-1));
