/* Looking at pictures: crisp zoom, views that pan together, backgrounds and the wipe. */

const ZOOMS = [1 / 64, 1 / 32, 1 / 16, 1 / 8, 1 / 4, 1 / 2, 1, 2, 3, 4, 6, 8, 12, 16, 24, 32];
const WHEEL_PER_ZOOM = 50;

/** Views that share a zoom and a centre. */
class Viewer {
  /** @type {Viewer | undefined} the last that was used, which the toolbar is for */
  static current;

  /**
   * @param {HTMLElement} element holds the views
   * @param {{wheelZooms?: boolean, moved?: () => void}} options
   */
  constructor(element, { wheelZooms = false, moved = () => {} } = {}) {
    this.element = element;
    this.moved = moved;
    this.views = findAll(".view", HTMLElement, element);
    this.size = { width: 1, height: 1 };
    this.zoom = 1;
    /** @type {number | null} null fits the pictures */
    this.chosenZoom = null;
    this.centre = { x: 0.5, y: 0.5 };
    this.wheelTravel = 0;
    /** @type {Map<HTMLElement, string>} to tell our own scrolling from the user's */
    this.placed = new Map();

    /* A refresh may change sizes itself, which an observer must not do at once. */
    const resizes = new ResizeObserver(() => requestAnimationFrame(() => this.refresh()));
    for (const view of this.views) {
      view.addEventListener("scroll", () => this.follow(view));
      view.addEventListener("dblclick", (event) => this.stepAt(1, view, event));
      view.addEventListener("wheel", (event) => (wheelZooms || event.ctrlKey) && this.turnWheel(view, event));
      onDrag(view, (start) => startPan(view, start));
      resizes.observe(view);
    }
    for (const use of ["pointerdown", "focusin", "wheel"])
      element.addEventListener(use, () => this.makeCurrent(), { capture: true, passive: true });
    Viewer.current ??= this;
  }

  makeCurrent() {
    Viewer.current = this;
    find("#zoom", HTMLOutputElement).value = `${Math.round(100 * this.zoom)}%`;
    find("#zoom-fit", HTMLElement).ariaPressed = String(this.chosenZoom === null);
  }

  /** The first view that is not hidden. */
  get view() {
    return this.views.find((view) => view.clientWidth > 0) ?? this.views[0];
  }

  /** @param {Size} size of the largest stage */
  resize(size) {
    if (size.width === this.size.width && size.height === this.size.height) return;
    this.size = size;
    this.refresh();
  }

  refresh() {
    this.zoom = crisp(this.chosenZoom ?? this.zoomToFit());
    setVariables(this.element, { zoom: this.zoom });
    this.element.classList.toggle("shrunk", this.zoom * devicePixelRatio < 1);
    this.place();
    if (Viewer.current === this) this.makeCurrent();
  }

  /** @param {number | null} zoom */
  choose(zoom) {
    this.chosenZoom = zoom;
    this.refresh();
  }

  /** @param {number} direction 1 or -1 */
  nextZoom(direction) {
    const beyond = ZOOMS.filter((zoom) => direction * (crisp(zoom) - this.zoom) > 1e-6);
    return beyond[direction > 0 ? 0 : beyond.length - 1] ?? this.zoom;
  }

  /**
   * Zooms by a step, and keeps what is under the pointer there.
   * @param {number} direction
   * @param {HTMLElement} view
   * @param {MouseEvent} event
   */
  stepAt(direction, view, { clientX, clientY }) {
    const stage = find(".stage", HTMLElement, view).getBoundingClientRect();
    const box = view.getBoundingClientRect();
    const zoom = this.nextZoom(direction);
    const growth = zoom / this.zoom;
    this.centre = {
      x: (clientX - stage.left + (box.left + box.width / 2 - clientX) / growth) / stage.width,
      y: (clientY - stage.top + (box.top + box.height / 2 - clientY) / growth) / stage.height,
    };
    this.choose(zoom);
  }

  /**
   * @param {HTMLElement} view
   * @param {WheelEvent} event
   */
  turnWheel(view, event) {
    event.preventDefault();
    this.wheelTravel -= event.deltaY;
    if (Math.abs(this.wheelTravel) < WHEEL_PER_ZOOM) return;
    this.stepAt(Math.sign(this.wheelTravel), view, event);
    this.wheelTravel = 0;
  }

  zoomToFit({ width, height } = this.size) {
    const { clientWidth, clientHeight } = this.view;
    return Math.min(clientWidth / width, clientHeight / height, ZOOMS[ZOOMS.length - 1]) || 1;
  }

  /**
   * Scrolls each view to the centre. Measuring all before changing any costs one layout.
   * @param {HTMLElement} [moved] is there already, and scrolling it would stop a smooth scroll
   */
  place(moved) {
    const offsets = this.views.map((view) => ({
      left: this.centre.x * view.scrollWidth - view.clientWidth / 2,
      top: this.centre.y * view.scrollHeight - view.clientHeight / 2,
      pans: view.scrollWidth > view.clientWidth || view.scrollHeight > view.clientHeight,
    }));
    this.views.forEach((view, i) => {
      if (view !== moved) view.scrollTo(offsets[i]);
      this.placed.set(view, scrollOf(view));
    });
    this.views.forEach((view, i) => view.classList.toggle("pans", offsets[i].pans));
    this.moved();
  }

  /** @param {HTMLElement} moved */
  follow(moved) {
    if (this.placed.get(moved) === scrollOf(moved) || moved.clientWidth === 0) return;
    this.centre = {
      x: (moved.scrollLeft + moved.clientWidth / 2) / moved.scrollWidth,
      y: (moved.scrollTop + moved.clientHeight / 2) / moved.scrollHeight,
    };
    this.place(moved);
  }

  /** @param {Rect} rect */
  centreOn({ x, y, width, height }) {
    this.centre = { x: (x + width / 2) / this.size.width, y: (y + height / 2) / this.size.height };
  }

  /** The part of the stage that is in sight, in its pixels. */
  visibleRect() {
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = this.view;
    const [x, y, width, height] = [scrollLeft, scrollTop, clientWidth, clientHeight].map((n) => n / this.zoom);
    return { x, y, width: Math.min(width, this.size.width - x), height: Math.min(height, this.size.height - y) };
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
function startPan(view, start) {
  if (start.pointerType === "touch" || !view.classList.contains("pans")) return undefined;
  const x = view.scrollLeft + start.clientX;
  const y = view.scrollTop + start.clientY;
  return (/** @type {PointerEvent} */ event) => view.scrollTo(x - event.clientX, y - event.clientY);
}

/**
 * Adds the handle that divides a .before from an .after while their parent has the class "wiped".
 * @param {HTMLElement} parent
 * @param {string} label
 */
function addWipe(parent, label) {
  const handle = make("div", { className: "wipe", role: "slider", tabIndex: 0, ariaLabel: label });
  const moveTo = (/** @type {number} */ percent) => {
    handle.ariaValueNow = String(clamp(percent, 0, 100));
    setVariables(parent, { wipe: `${handle.ariaValueNow}%` });
  };
  onArrows(handle, (by) => moveTo(Number(handle.ariaValueNow) + by));
  onDrag(handle, () => (event) => {
    const box = parent.getBoundingClientRect();
    moveTo((100 * (event.clientX - box.left)) / box.width);
  });
  moveTo(50);
  parent.append(handle);
}

onCommand("#zoom-in", ["+", "="], () => Viewer.current?.choose(Viewer.current.nextZoom(1)));
onCommand("#zoom-out", ["-"], () => Viewer.current?.choose(Viewer.current.nextZoom(-1)));
onCommand("#zoom-fit", ["0"], () => Viewer.current?.choose(null));
onKey(["1"], () => Viewer.current?.choose(1));
offerChoice("background", "b");
