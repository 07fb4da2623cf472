/* The settings: those that matter most, all of them by their groups, and the search. */

const ESSENTIALS = {
  "ink.weight": "Ink weight",
  "outline.width": "Outline",
  "outline.color": "Outline colour",
  "normal.smooth": "Smoothing",
  "normal.strength": "Relief",
  "albedo.flatten": "Flatten paint",
  "albedo.saturation": "Saturation",
  "rim.thickness": "Rim light",
  "specular.strength": "Highlight",
  "glow.strength": "Glow",
};

/**
 * @param {Look} look
 * @param {Setting} parent
 * @param {string} prefix
 * @returns {Control[]}
 */
function memberControls(look, parent, prefix) {
  return parent.members.map((row) => (row.members.length ? foldControl(look, row, prefix + row.name) : settingControl(look, prefix + row.name)));
}

/**
 * @param {Look} look
 * @param {Setting} list
 * @param {string} key
 * @param {number} count
 */
function entryControls(look, list, key, count) {
  const entries = Array.from({ length: count }, (_, i) => [
    make("h3", {}, `${key}.${i}`, smallButton("Remove", `Remove ${key}.${i}`, () => look.splice(key, i, 1), count <= list.min)),
    ...memberControls(look, list, `${key}.${i}.`),
  ]);
  return [...entries.flat(), smallButton("Add", `Add to ${key}`, () => look.splice(key, count, 0, {}), count >= list.max)];
}

/**
 * A group or a list, whose controls exist only while it is open.
 * @param {Look} look
 * @param {Setting} setting
 * @param {string} key
 * @returns {Control}
 */
function foldControl(look, setting, key) {
  const summary = make("summary", {}, labelFor(setting.name));
  const element = make("details", {}, summary);
  const content = changingControl(
    () => ({ isOpen: element.open, count: look.count(key) }),
    ({ isOpen, count }) => (!isOpen ? [] : setting.kind === "list" ? entryControls(look, setting, key, count) : memberControls(look, setting, `${key}.`)),
  );
  Object.assign(summary.dataset, { key, help: setting.help });
  element.append(content.element);
  element.addEventListener("toggle", content.refresh);
  const refresh = () => {
    summary.classList.toggle("stated", look.states(key));
    content.refresh();
  };
  return { element, refresh };
}

/**
 * The keys of all settings, and of each list that has no entry to stand for it.
 * @param {Look} look
 * @param {Setting} parent
 * @returns {string[]}
 */
function allKeys(look, parent, prefix = "") {
  return parent.members.flatMap((row) => {
    const key = prefix + row.name;
    if (row.kind === "group") return allKeys(look, row, `${key}.`);
    const count = row.kind === "list" ? look.count(key) : 0;
    return count ? Array.from({ length: count }, (_, i) => allKeys(look, row, `${key}.${i}.`)).flat() : [key];
  });
}

/**
 * Those whose key has every word come first, and then those whose help has.
 * @param {Look} look
 * @param {string} query
 */
function searchKeys(look, query) {
  const plain = (/** @type {string} */ text) => text.toLowerCase().replace(/colour/g, "color");
  const words = plain(query).split(/\s+/);
  const has = (/** @type {string} */ text) => words.every((word) => plain(text).includes(word));
  const keys = allKeys(look, look.table);
  const labels = /** @type {Record<string, string>} */ (ESSENTIALS);
  const byKey = keys.filter((key) => has(`${key} ${labels[key] ?? ""}`));
  return [...new Set([...byKey, ...keys.filter((key) => has(`${key} ${look.setting(key)?.help}`))])];
}

/**
 * @param {Look} look
 * @returns {Control}
 */
function searchControl(look) {
  const search = find("#search", HTMLInputElement);
  const result = (/** @type {string} */ key) => {
    const setting = /** @type {Setting} */ (look.setting(key));
    const control = setting.members.length ? foldControl(look, setting, key) : settingControl(look, key);
    return [make("h3", {}, key), control, make("p", {}, setting.help)];
  };
  const found = changingControl(
    () => (search.value.trim() ? searchKeys(look, search.value.trim()) : []),
    (keys) => (keys.length ? keys.flatMap(result) : [make("p", {}, "No setting has those words.")]),
    find("#found", HTMLDivElement),
  );
  search.addEventListener("input", () => {
    found.element.hidden = !search.value.trim();
    find("#sections", HTMLElement).hidden = !found.element.hidden;
    find("#settings", HTMLElement).scrollTop = 0;
    found.refresh();
  });
  onKey(["/"], () => search.focus());
  return found;
}

/** Shows the help of the control that is under the pointer, or has the focus. */
function offerHelp() {
  for (const type of ["pointerover", "focusin"])
    find("#settings", HTMLElement).addEventListener(type, ({ target }) => {
      const helped = target instanceof Element ? target.closest("[data-help]") : null;
      if (helped instanceof HTMLElement)
        find("#help", HTMLElement).replaceChildren(make("b", {}, helped.dataset.key ?? ""), helped.dataset.help ?? "");
    });
}

/**
 * @param {Look} look
 * @param {LightChoice} light
 * @returns {() => void} what brings every control up to date
 */
function buildPanel(look, light) {
  const essentials = Object.entries(ESSENTIALS).filter(([key]) => look.setting(key));
  const sections = {
    light: [lightControl(look, light)],
    bands: [bandsControl(look)],
    essentials: essentials.map(([key, label]) => settingControl(look, key, label)),
    everything: memberControls(look, look.table, ""),
  };
  for (const [id, controls] of Object.entries(sections))
    find(`#${id}`, HTMLElement).append(...controls.map((control) => control.element));
  const all = [...Object.values(sections).flat(), searchControl(look)];
  offerHelp();
  return () => all.forEach((control) => control.refresh());
}
