/* What both pages do: crisp zoom, views that pan together, backgrounds and shortcut keys. */
"use strict";

const ZOOMS = [1 / 32, 1 / 16, 1 / 8, 1 / 4, 1 / 2, 1, 2, 3, 4, 6, 8, 12, 16, 24, 32];

/** @typedef {{x: number, y: number, width: number, height: number}} Rect */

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
 * @param {HTMLElement} element
 * @param {{width: number, height: number}} size in pixels of the picture
 */
function setSize(element, { width, height }) {
  element.style.setProperty("--width", String(width));
  element.style.setProperty("--height", String(height));
}

/** Views that share a zoom and a centre. */
class Viewer {
  /** @type {Map<Element, Viewer>} by first view */
  static all = new Map();
  /** @type {number | null} null lets each viewer fit its pictures */
  static chosenZoom = null;

  /* Measuring every viewer before changing any costs two layouts, however many there are. */
  static resizes = new ResizeObserver((entries) =>
    Viewer.refresh(entries.flatMap((entry) => Viewer.all.get(entry.target) ?? [])),
  );

  /**
   * @param {HTMLElement} element holds the views
   * @param {{width: number, height: number}} size of the largest picture
   */
  constructor(element, size) {
    this.element = element;
    this.size = size;
    this.views = findAll(".view", HTMLElement, element);
    this.zoom = 1;
    this.centre = { x: 0.5, y: 0.5 };
    /** @type {Map<HTMLElement, string>} to tell our own scrolling from the user's */
    this.placed = new Map();
    for (const view of this.views) {
      view.addEventListener("scroll", () => this.follow(view));
      view.addEventListener("pointerdown", (event) => startDrag(view, event));
      view.addEventListener("dblclick", (event) => this.zoomInAt(view, event));
    }
    Viewer.all.set(this.views[0], this);
    Viewer.resizes.observe(this.views[0]);
  }

  /** @param {Viewer[]} viewers */
  static refresh(viewers = [...Viewer.all.values()]) {
    const zooms = viewers.map((viewer) => crisp(Viewer.chosenZoom ?? viewer.zoomToFit()));
    viewers.forEach((viewer, i) => viewer.setZoom(zooms[i]));
    const offsets = viewers.map((viewer) => viewer.offsets());
    viewers.forEach((viewer, i) => viewer.place(offsets[i]));
    Viewer.showZoom();
  }

  /** The first viewer that shows below the toolbar. */
  static current() {
    const top = find("#toolbar", HTMLElement).getBoundingClientRect().bottom;
    for (const viewer of Viewer.all.values())
      if (viewer.element.getBoundingClientRect().bottom > top) return viewer;
    return undefined;
  }

  static showZoom() {
    const zoom = Viewer.current()?.zoom ?? 1;
    find("#zoom", HTMLOutputElement).value = `${Math.round(100 * zoom)}%`;
    find("#zoom-fit", HTMLElement).ariaPressed = String(Viewer.chosenZoom === null);
  }

  /** @param {number | null} zoom */
  static choose(zoom) {
    Viewer.chosenZoom = zoom;
    Viewer.refresh();
  }

  /** @param {1 | -1} direction */
  static step(direction, from = Viewer.current()) {
    const now = from?.zoom ?? 1;
    const beyond = ZOOMS.filter((zoom) => direction * (crisp(zoom) - now) > 1e-6);
    if (beyond.length) Viewer.choose(beyond[direction > 0 ? 0 : beyond.length - 1]);
  }

  zoomToFit({ width, height } = this.size) {
    const { clientWidth, clientHeight } = this.views[0];
    return Math.min(clientWidth / width, clientHeight / height, ZOOMS[ZOOMS.length - 1]);
  }

  /** @param {number} zoom */
  setZoom(zoom) {
    this.zoom = zoom;
    this.element.style.setProperty("--zoom", String(zoom));
    this.element.classList.toggle("shrunk", zoom * devicePixelRatio < 1);
  }

  /** How far each view has to scroll to show the centre. */
  offsets() {
    return this.views.map((view) => ({
      left: this.centre.x * view.scrollWidth - view.clientWidth / 2,
      top: this.centre.y * view.scrollHeight - view.clientHeight / 2,
      pans: view.scrollWidth > view.clientWidth || view.scrollHeight > view.clientHeight,
    }));
  }

  place(offsets = this.offsets()) {
    this.views.forEach((view, i) => {
      view.scrollTo(offsets[i]);
      this.placed.set(view, scrollOf(view));
    });
    this.views.forEach((view, i) => view.classList.toggle("pans", offsets[i].pans));
  }

  /** @param {HTMLElement} moved */
  follow(moved) {
    if (this.placed.get(moved) === scrollOf(moved)) return;
    this.centre = {
      x: (moved.scrollLeft + moved.clientWidth / 2) / moved.scrollWidth,
      y: (moved.scrollTop + moved.clientHeight / 2) / moved.scrollHeight,
    };
    const offsets = this.offsets();
    this.views.forEach((view, i) => {
      if (view !== moved) view.scrollTo(offsets[i]); // which would stop a smooth scroll
      this.placed.set(view, scrollOf(view));
    });
  }

  /**
   * @param {HTMLElement} view
   * @param {MouseEvent} event
   */
  zoomInAt(view, event) {
    const stage = find(".stage", HTMLElement, view).getBoundingClientRect();
    this.centre = {
      x: (event.clientX - stage.left) / stage.width,
      y: (event.clientY - stage.top) / stage.height,
    };
    Viewer.step(1, this);
  }

  /** @param {Rect} rect */
  centreOn({ x, y, width, height }) {
    this.centre = { x: (x + width / 2) / this.size.width, y: (y + height / 2) / this.size.height };
  }
}

/**
 * Rounds down until each pixel of a picture covers a whole number of the screen's.
 * @param {number} zoom
 */
function crisp(zoom) {
  const onScreen = zoom * devicePixelRatio;
  return onScreen < 1 ? zoom : Math.floor(onScreen + 1e-6) / devicePixelRatio;
}

/** @param {HTMLElement} view */
function scrollOf(view) {
  return `${view.scrollLeft} ${view.scrollTop}`;
}

/**
 * A finger scrolls a view without help; a mouse does not.
 * @param {HTMLElement} view
 * @param {PointerEvent} start
 */
function startDrag(view, start) {
  if (start.pointerType !== "mouse" || start.button !== 0) return;
  const x = view.scrollLeft + start.clientX;
  const y = view.scrollTop + start.clientY;
  view.setPointerCapture(start.pointerId);
  view.ondragstart = (event) => event.preventDefault();
  view.onpointermove = (event) => view.scrollTo(x - event.clientX, y - event.clientY);
  view.onlostpointercapture = () => (view.onpointermove = null);
}

/**
 * @param {string[]} keys
 * @param {() => void} action
 */
function onKey(keys, action) {
  document.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (!keys.includes(event.key.toLowerCase())) return;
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
  find(selector, HTMLButtonElement).addEventListener("click", action);
  onKey(keys, action);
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

onCommand("#zoom-in", ["+", "="], () => Viewer.step(1));
onCommand("#zoom-out", ["-"], () => Viewer.step(-1));
onCommand("#zoom-fit", ["0"], () => Viewer.choose(null));
onKey(["1"], () => Viewer.choose(1));
offerChoice("background", "b");
find("#toolbar", HTMLFormElement).addEventListener("submit", (event) => event.preventDefault());
document.addEventListener("scroll", Viewer.showZoom);
Viewer.showZoom();
