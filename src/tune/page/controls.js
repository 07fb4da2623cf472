/* A control for any row of the settings table, chosen by its kind. */

/** @typedef {{element: HTMLElement, refresh: () => void}} Control */
/** @typedef {{elements: HTMLElement[], show: (value: Json) => void}} Widget */
/** @typedef {(value: Json) => void} Store */

/** @param {string} name */
function labelFor(name) {
  const words = name.replace(/_/g, " ").replace("color", "colour");
  return words[0].toUpperCase() + words.slice(1);
}

/** @param {number} number */
function rounded(number) {
  return Number(number.toFixed(3));
}

/**
 * @param {Json} value such as 2, "25%" or "0.4%+0.8"
 * @returns {{percent: number, pixels: number} | undefined}
 */
function parseLength(value) {
  if (typeof value === "number") return { percent: 0, pixels: value };
  const parts = String(value).replace(/ /g, "").match(/^(-?[\d.]+)%([+-][\d.]+)?$/);
  return parts ? { percent: Number(parts[1]), pixels: Number(parts[2] ?? 0) } : undefined;
}

/** @param {Json} color as text, or three numbers up to 1 */
function channelsOf(color) {
  if (Array.isArray(color)) return color.map((channel) => Math.round(255 * channel));
  const digits = /^#([\da-f]{3}){1,2}$/i.test(color) ? color.slice(1) : "888";
  return (digits.length === 3 ? digits.replace(/./g, "$&$&") : digits).match(/../g).map((/** @type {string} */ pair) => parseInt(pair, 16));
}

/**
 * The table's range is what is allowed. This is the part of it that is mostly wanted.
 * @param {Setting} setting
 */
function usualRange({ kind, min, max, initial }) {
  if (max - min <= 4 || (kind !== "length" && [90, 180, 360].includes(max))) return [min, max];
  if (min === -3600) return [0, 360];
  const reach = Math.max(kind === "number" ? 2 : 16, 3 * Math.abs(Number(initial) || 0));
  return [Math.max(min, -reach), Math.min(max, reach)];
}

/**
 * Takes whatever --set would.
 * @param {Store} store
 * @returns {Widget}
 */
function textWidget(store) {
  const input = make("input", { type: "text", spellcheck: false, autocomplete: "off", placeholder: "unset" });
  let isEdited = false;
  input.addEventListener("input", () => (isEdited = true));
  input.addEventListener("blur", () => (isEdited = false));
  input.addEventListener("change", () => {
    const text = input.value.trim().replace(/^\./, "0$&").replace(/^0(\.[./])/, "$1");
    isEdited = false;
    try {
      store(text ? JSON.parse(text) : undefined);
    } catch {
      store(text);
    }
  });
  const show = (/** @type {Json} */ value) => {
    if (!isEdited) input.value = typeof value === "object" ? (value ? JSON.stringify(value) : "") : String(value);
  };
  return { elements: [input], show };
}

/** A range input that widens to hold a value, and is filled up to it. */
class Slider {
  /** @param {(number: number) => void} moved */
  constructor(moved) {
    this.input = make("input", { type: "range" });
    this.input.addEventListener("input", () => moved(this.input.valueAsNumber));
  }

  /**
   * @param {number[]} range
   * @param {boolean} isWhole
   */
  span([min, max], isWhole) {
    const step = isWhole || max - min >= 90 ? 1 : max - min > 8 ? 0.1 : 0.01;
    Object.assign(this.input, { min, max, step });
  }

  /**
   * @param {number} number
   * @param {number} limit
   */
  show(number, limit) {
    if (number > Number(this.input.max)) this.input.max = String(Math.min(Math.ceil(1.5 * number), limit));
    this.input.valueAsNumber = number;
    const [min, max] = [Number(this.input.min), Number(this.input.max)];
    setVariables(this.input, { filled: clamp((number - min) / (max - min), 0, 1) });
  }
}

/**
 * @param {Setting} setting
 * @param {Store} store
 * @returns {Widget}
 */
function numberWidget(setting, store) {
  const slider = new Slider(store);
  slider.span(usualRange(setting), setting.kind === "integer");
  return { elements: [slider.input], show: (value) => slider.show(Number(value) || 0, setting.max) };
}

/**
 * A length keeps its form as it slides: "0.4%+0.8" doubles to "0.8%+1.6", so that it goes on
 * suiting art of every size.
 * @param {Setting} setting
 * @param {Store} store
 * @returns {Widget}
 */
function lengthWidget(setting, store) {
  /** @type {{percent: number, pixels: number} | undefined} */
  let form;
  /** @type {Json} */
  let stored;
  const slider = new Slider((number) => {
    const pixels = form?.percent ? rounded((form.pixels * number) / form.percent) : 0;
    stored = form?.percent && number ? `${number}%${pixels ? `${pixels > 0 ? "+" : ""}${pixels}` : ""}` : number;
    store(stored);
  });
  const show = (/** @type {Json} */ value) => {
    const length = parseLength(value) ?? { percent: 0, pixels: 0 };
    if (value !== stored) {
      form = length;
      const inPercent = Math.abs(form.percent) < 2.5 ? [0, 2.5] : [setting.min < 0 ? -100 : 0, form.percent < 15 ? 30 : 200];
      slider.span(form.percent ? inPercent : usualRange(setting), false);
    }
    stored = value;
    slider.show(form?.percent ? length.percent : length.pixels, setting.max);
  };
  return { elements: [slider.input], show };
}

/**
 * @param {Setting} _
 * @param {Store} store
 * @returns {Widget}
 */
function colorWidget(_, store) {
  const input = make("input", { type: "color" });
  input.addEventListener("input", () => store(input.value));
  const show = (/** @type {Json} */ value) => {
    const color = `#${channelsOf(value).map((/** @type {number} */ n) => n.toString(16).padStart(2, "0")).join("")}`;
    if (input.value !== color) input.value = color;
  };
  return { elements: [input], show };
}

/**
 * @param {Setting} _
 * @param {Store} store
 * @returns {Widget}
 */
function flagWidget(_, store) {
  const input = make("input", { type: "checkbox", role: "switch" });
  input.addEventListener("change", () => store(input.checked));
  return { elements: [input], show: (value) => (input.checked = value) };
}

/**
 * @param {Setting} setting
 * @param {Store} store
 * @returns {Widget}
 */
function choiceWidget({ words }, store) {
  const select = make("select", {}, ...words.map((word) => new Option(labelFor(word), word)));
  select.addEventListener("change", () => store(select.value));
  return { elements: [select], show: (value) => select.value === value || (select.value = value) };
}

/**
 * @param {Setting} setting
 * @param {Store} store
 * @returns {Widget[]}
 */
function widgetsFor(setting, store) {
  const { kind, words } = setting;
  if (kind === "flag" || kind === "choice") return [(kind === "flag" ? flagWidget : choiceWidget)(setting, store)];
  const text = textWidget(store);
  const helper = { number: numberWidget, integer: numberWidget, length: lengthWidget, color: colorWidget }[/** @type {string} */ (kind)];
  if (helper) return [helper(setting, store), text];
  const offers = make("datalist", { id: `words-${setting.name}-${words[0]}` }, ...words.map((word) => new Option(word)));
  text.elements[0].setAttribute("list", offers.id);
  return [{ ...text, elements: [...text.elements, offers] }];
}

/**
 * @param {Look} look
 * @param {string} key
 * @param {string} [label]
 * @returns {Control}
 */
function settingControl(look, key, label) {
  const setting = /** @type {Setting} */ (look.setting(key));
  const name = label ?? labelFor(setting.name);
  const reset = () => look.states(key) && look.reset(key);
  const widgets = widgetsFor(setting, (value) => (value === undefined ? reset() : look.set({ [key]: value })));
  const inputs = widgets.flatMap((widget) => widget.elements);
  for (const input of inputs) input.ariaLabel = name;
  const dot = make("button", { type: "button", className: "reset", title: "Put back", ariaLabel: `Put back ${name}` });
  dot.addEventListener("click", () => {
    inputs[0].focus();
    reset();
  });
  const element = make("div", { className: "control" }, make("span", {}, name), ...inputs, dot);
  Object.assign(element.dataset, { key, help: `${setting.help} Takes ${setting.takes}.` });
  const refresh = () => {
    for (const widget of widgets) widget.show(look.value(key));
    dot.disabled = !look.states(key);
  };
  return { element, refresh };
}

/**
 * Controls that are made anew whenever what `shape` returns has changed.
 * @template T
 * @param {() => T} shape
 * @param {(shape: T) => (Control | HTMLElement)[]} build
 * @returns {Control}
 */
function changingControl(shape, build, element = make("div")) {
  /** @type {string | undefined} */
  let built;
  /** @type {(Control | HTMLElement)[]} */
  let parts = [];
  const refresh = () => {
    const now = shape();
    if (JSON.stringify(now) !== built) {
      const focus = findAll("input, select, button", HTMLElement, element).findIndex((one) => one === document.activeElement);
      built = JSON.stringify(now);
      parts = build(now);
      element.replaceChildren(...parts.map((part) => (part instanceof HTMLElement ? part : part.element)));
      findAll("input, select, button", HTMLElement, element)[focus]?.focus();
    }
    for (const part of parts) if (!(part instanceof HTMLElement)) part.refresh();
  };
  return { element, refresh };
}

/**
 * @param {string} text
 * @param {string} title
 * @param {() => void} onclick
 */
function smallButton(text, title, onclick, disabled = false) {
  return make("button", { type: "button", className: "small", title, ariaLabel: title, onclick, disabled }, text);
}
