/* The bands, on a strip from no light to full light: drag a border, or pick a band to paint it. */

const BAND_GAP = 0.01;

/**
 * As it looks on pale art.
 * @param {Look} look
 * @param {number} index
 */
function bandColor(look, index) {
  const level = 0.9 * look.value(`bands.${index}.level`);
  return `rgb(${channelsOf(look.value(`bands.${index}.color`)).map((/** @type {number} */ n) => n * level).join(" ")})`;
}

/**
 * @param {Look} look
 * @param {number} index up to the count, for the strip's end
 * @returns {number}
 */
function bandStart(look, index) {
  if (index === 0) return 0;
  const last = look.count("bands") - 1;
  return index > last ? Math.ceil(Math.max(1, bandStart(look, last) + BAND_GAP / 2)) : look.value(`bands.${index}.from`);
}

/**
 * The share of the strip at which a band starts.
 * @param {Look} look
 * @param {number} index
 */
function bandPlace(look, index) {
  return bandStart(look, index) / bandStart(look, look.count("bands"));
}

/**
 * @param {Look} look
 * @param {number} index
 * @param {HTMLElement} strip
 * @returns {Control}
 */
function bandBorder(look, index, strip) {
  const key = `bands.${index}.from`;
  const element = make("div", { className: "border", role: "slider", tabIndex: 0, ariaLabel: `Where band ${index + 1} begins` });
  const moveTo = (/** @type {number} */ from) => {
    const between = clamp(from, bandStart(look, index - 1) + BAND_GAP, bandStart(look, index + 1) - BAND_GAP);
    look.set({ [key]: Number(between.toFixed(2)) });
  };
  Object.assign(element.dataset, { key, help: look.setting(key)?.help });
  onArrows(element, (by) => moveTo(bandStart(look, index) + by * BAND_GAP));
  onDrag(element, () => {
    const box = strip.getBoundingClientRect();
    const end = bandStart(look, look.count("bands"));
    return (event) => moveTo((end * (event.clientX - box.left)) / box.width);
  });
  const refresh = () => {
    setVariables(element, { from: bandPlace(look, index) });
    Object.assign(element, { ariaValueNow: bandStart(look, index), ariaValueMax: bandStart(look, look.count("bands")) });
  };
  return { element, refresh };
}

/**
 * Cuts a band in two; the new half is between it and the next in brightness.
 * @param {Look} look
 * @param {number} index
 */
function splitBand(look, index) {
  const next = Math.min(index + 1, look.count("bands") - 1);
  const [own, other] = [index, next].map((i) => channelsOf(look.value(`bands.${i}.color`)));
  const digits = own.map((/** @type {number} */ n, /** @type {number} */ i) => ((n + other[i]) >> 1).toString(16).padStart(2, "0"));
  const level = look.value(`bands.${index}.level`);
  look.splice("bands", index + 1, 0, {
    from: rounded((bandStart(look, index) + bandStart(look, index + 1)) / 2),
    level: rounded(next === index ? 1.15 * level : (level + look.value(`bands.${next}.level`)) / 2),
    color: `#${digits.join("")}`,
  });
}

/**
 * @param {Look} look
 * @returns {Control}
 */
function bandsControl(look) {
  const list = /** @type {Setting} */ (look.setting("bands"));
  let wanted = 0;
  const chosen = () => clamp(wanted, 0, Math.max(look.count("bands") - 1, 0));
  const choose = (/** @type {number} */ index) => {
    wanted = index;
    control.refresh();
  };
  const band = (/** @type {number} */ index) => {
    const element = make("button", { type: "button", className: "band", ariaLabel: `Band ${index + 1}`, onclick: () => choose(index) });
    const refresh = () => {
      element.ariaPressed = String(index === chosen());
      setVariables(element, { from: bandPlace(look, index), to: bandPlace(look, index + 1), color: bandColor(look, index) });
    };
    return { element, refresh };
  };
  /** @type {Control} */
  const strip = changingControl(
    () => look.count("bands"),
    (count) => Array.from({ length: count }, (_, i) => (i ? [bandBorder(look, i, strip.element), band(i)] : [band(i)])).flat(),
    make("div", { className: "strip" }),
  );
  const actions = changingControl(
    () => look.count("bands"),
    (count) => [
      smallButton("−", "Remove this band", () => look.splice("bands", chosen(), 1), count <= list.min),
      smallButton("+", "Split this band", () => splitBand(look, (wanted = chosen() + 1) - 1), count >= list.max),
    ],
    make("div", { className: "actions" }),
  );
  const paint = changingControl(chosen, (index) => [
    settingControl(look, `bands.${index}.color`, "Colour"),
    settingControl(look, `bands.${index}.level`, "Brightness"),
    settingControl(look, `bands.${index}.soft`, "Soft edge"),
  ]);
  const control = changingControl(() => 0, () => [actions, strip, paint]);
  return control;
}
