/* Finding and making elements, keys, dragging and the clipboard. */
"use strict";

/** @typedef {{x: number, y: number}} Point */
/** @typedef {{width: number, height: number}} Size */
/** @typedef {Point & Size} Rect */

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @param {ParentNode} [within]
 * @returns {T[]}
 */
function findAll(selector, type, within = document) {
  return [...within.querySelectorAll(selector)].flatMap((one) => (one instanceof type ? one : []));
}

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @param {ParentNode} [within]
 * @returns {T}
 */
function find(selector, type, within = document) {
  const element = within.querySelector(selector);
  if (!(element instanceof type)) throw new Error(`the page has no ${selector}`);
  return element;
}

/**
 * A child that is a string becomes text, never markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]> & {role?: string}} properties
 * @param {(Node | string)[]} children
 */
function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/**
 * @param {HTMLElement} element
 * @param {Record<string, number | string>} values by the names of CSS variables, less the dashes
 */
function setVariables(element, values) {
  for (const [name, value] of Object.entries(values)) element.style.setProperty(`--${name}`, String(value));
}

/** @param {HTMLElement} element */
function rectOf(element) {
  const [x, y, width, height] = (element.dataset.rect ?? "").split(" ").map(Number);
  return { x, y, width, height };
}

/**
 * @param {number} value
 * @param {number} low
 * @param {number} high
 */
function clamp(value, low, high) {
  return Math.min(Math.max(value, low), high);
}

/**
 * Whether a key was meant for a field or a dialog.
 * @param {KeyboardEvent} event
 */
function isTyping({ target }) {
  return target instanceof Element && target.matches('[type="text"], [type="search"], select, dialog *');
}

/**
 * @param {string[]} keys such as "b" or "ctrl+shift+z", where Command counts as Ctrl
 * @param {() => void} action
 */
function onKey(keys, action) {
  document.addEventListener("keydown", (event) => {
    const isChord = event.ctrlKey || event.metaKey;
    const prefix = isChord ? (event.shiftKey ? "ctrl+shift+" : "ctrl+") : "";
    if (event.altKey || (isTyping(event) && !isChord) || !keys.includes(prefix + event.key?.toLowerCase())) return;
    event.preventDefault();
    action();
  });
}

/**
 * @param {string} selector of a button
 * @param {string[]} keys
 * @param {() => void} action
 */
function onCommand(selector, keys, action) {
  find(selector, HTMLButtonElement).addEventListener("click", () => action());
  onKey(keys, action);
}

/**
 * @param {HTMLElement} element
 * @param {(x: number, y: number) => void} nudge gets 1 for an arrow; 10 with Shift, or for a page key
 */
function onArrows(element, nudge) {
  /** @type {Record<string, [number, number] | undefined>} */
  const steps = {
    ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1], PageDown: [-10, 0], PageUp: [10, 0],
  };
  element.addEventListener("keydown", (event) => {
    const step = steps[event.key];
    const times = event.shiftKey ? 10 : 1;
    if (!step) return;
    event.preventDefault();
    nudge(times * step[0], times * step[1]);
  });
}

/**
 * @param {HTMLElement} element
 * @param {(start: PointerEvent) => ((event: PointerEvent) => void) | undefined} begin returns what
 *   follows the pointer, or nothing to let it be
 */
function onDrag(element, begin) {
  element.addEventListener("dragstart", (event) => event.preventDefault());
  element.addEventListener("pointerdown", (start) => {
    const follow = start.button <= 1 ? begin(start) : undefined;
    if (!follow) return;
    start.stopPropagation();
    element.setPointerCapture(start.pointerId);
    element.onpointermove = follow;
    element.onlostpointercapture = () => (element.onpointermove = null);
  });
}

/**
 * Mirrors a set of radio buttons in a data attribute of the body, and lets a key go round them.
 * @param {string} name
 * @param {string} key
 */
function offerChoice(name, key, changed = () => {}) {
  const radios = findAll(`input[name="${name}"]`, HTMLInputElement);
  for (const radio of radios)
    radio.addEventListener("change", () => {
      document.body.dataset[name] = radio.value;
      changed();
    });
  const next = () => radios[(radios.findIndex((radio) => radio.checked) + 1) % radios.length];
  onKey([key], () => next().click());
}

/**
 * Where the clipboard is closed to the page, the text is left selected for the user to copy.
 * @param {HTMLElement} code
 * @param {HTMLButtonElement} button
 */
function offerCopy(code, button) {
  const label = button.textContent;
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(code.textContent ?? "");
      button.textContent = "Copied";
    } catch {
      getSelection()?.selectAllChildren(code);
      button.textContent = "Press Ctrl+C";
    }
    setTimeout(() => (button.textContent = label), 1600);
  });
}

onCommand("#show-keys", ["?"], () => find("#keys", HTMLDialogElement).showModal());
find("#toolbar", HTMLFormElement).addEventListener("submit", (event) => event.preventDefault());
