/* One input on the page: its picture, the pinned one, its original, and its lights. */

const WHOLE_SIDE = 1200;
const DETAIL_GRID = 256;
/** How far a picture may be enlarged on the screen before a draft of it is too coarse to help. */
const MOST_DRAFT_SIDE = 2400;

class Subject {
  /**
   * @param {Tuner} tuner
   * @param {number} index
   * @param {string} name
   */
  constructor(tuner, index, name) {
    this.tuner = tuner;
    this.index = index;
    this.element = /** @type {HTMLElement} */ (find(".subject", HTMLElement, find("#subject", HTMLTemplateElement).content).cloneNode(true));
    find("main", HTMLElement).append(this.element);
    this.window = this.part(".window");
    this.part("b").textContent = this.part(".after").ariaLabel = name;
    this.stage = new Stage(this.part(".after .stage"));
    this.pinnedStage = new Stage(this.part(".before .stage"));
    this.lamps = new Lamps(this.part(".lamps"), this.stage, tuner.look, tuner.light);
    this.viewer = new Viewer(this.window, { wheelZooms: true, moved: () => this.moved() });
    /** @type {Picture | undefined} the last that was baked, less its pixels */
    this.picture = undefined;
    /** The preset that the original was last laid out by. */
    this.laidOutBy = { layout: "", text: "" };

    this.feed = new Feed(() => this.order(tuner.look.text), (picture) => this.show(picture), (message) => this.complain(message));
    this.pinnedFeed = new Feed(() => this.order(tuner.pinnedText), (picture) => this.showOn(this.pinnedStage, picture));
    this.originalFeed = new Feed(() => this.order(this.laidOutBy.text, 1), (picture) => this.showOriginal(picture));

    addWipe(this.window, "Wipe between the pinned look and this one");
    for (const use of ["pointerdown", "focusin"]) this.element.addEventListener(use, () => tuner.choose(this), true);
    /* A view that pans keeps the drag to itself. */
    onDrag(this.window, ({ pointerType, target }) => {
      const isFree = pointerType !== "touch" && target instanceof Element && target.closest(".view");
      return isFree && tuner.showsLamps && tuner.look.count("lights") ? this.dragLight() : undefined;
    });
    this.window.addEventListener("dblclick", (event) => event.target === this.window && this.viewer.stepAt(1, this.viewer.view, event));
  }

  /** @param {string} selector */
  part(selector) {
    return find(selector, HTMLElement, this.element);
  }

  /** A click that only chooses this picture leaves the light where it is. */
  dragLight() {
    const follow = this.lamps.follower(this.tuner.light.index, "");
    /** @type {PointerEvent | undefined} */
    let first;
    let hasLeft = false;
    return (/** @type {PointerEvent} */ event) => {
      first ??= event;
      hasLeft ||= Math.hypot(event.clientX - first.clientX, event.clientY - first.clientY) > 3;
      if (hasLeft) follow(event);
    };
  }

  moved() {
    this.lamps.refresh();
    this.tuner.courier.run();
  }

  /** The part of the sheet that is in sight or, while frames show, that they come from. */
  wantedRect() {
    const rects = this.stage.frame ? this.tuner.player.sequenceOf(this.stage).map((frame) => frame.rect) : [this.viewer.visibleRect()];
    const grid = (/** @type {number} */ n, /** @type {(n: number) => number} */ round) => DETAIL_GRID * round(n / DETAIL_GRID);
    const x = grid(rects.reduce((least, rect) => Math.min(least, rect.x), Infinity), Math.floor);
    const y = grid(rects.reduce((least, rect) => Math.min(least, rect.y), Infinity), Math.floor);
    const end = largest(rects.map((rect) => ({ width: rect.x + rect.width, height: rect.y + rect.height })));
    return [x, y, grid(end.width, Math.ceil) - x, grid(end.height, Math.ceil) - y];
  }

  /**
   * A large picture comes reduced, and with the part that is looked at as fine as the screen shows.
   * @param {string} text
   * @returns {Order | undefined}
   */
  order(text, original = 0) {
    if (!text) return undefined;
    const { width = 0, height = 0 } = this.stage.sheet?.size ?? {};
    const side = Math.max(width, height);
    const onScreen = this.viewer.zoom * devicePixelRatio;
    const shrink = Math.max(Math.floor(1 / onScreen), 1);
    const detail = shrink < Math.floor(side / WHOLE_SIDE) ? [...this.wantedRect(), shrink].join() : "";
    const isNewLook = text !== this.picture?.text;
    return {
      text,
      query: { input: this.index, side: WHOLE_SIDE, detail, original },
      draft: isNewLook && side * onScreen <= MOST_DRAFT_SIDE ? "first" : undefined,
    };
  }

  /**
   * @param {Stage} stage
   * @param {Picture} picture
   */
  showOn(stage, picture) {
    stage.show(new Sheet(picture.sheet), piecesOf(picture, stage.pieces));
    this.tuner.player.update();
  }

  /** @param {Picture} picture */
  show(picture) {
    const { sheet, settings, text, notes } = picture;
    const layout = JSON.stringify([sheet, settings.frames]);
    if (layout !== this.laidOutBy.layout) this.laidOutBy = { layout, text };
    this.picture = { ...picture, parts: [] };
    this.showOn(this.stage, picture);
    const facts = [`${sheet.width} × ${sheet.height}`, ...(picture.isDraft ? ["draft"] : []), ...notes].join(" · ");
    Object.assign(this.part("figcaption span"), { textContent: facts, title: facts });
    this.complain("");
    this.tuner.received(this);
  }

  /** @param {Picture} picture */
  showOriginal(picture) {
    this.stage.original = piecesOf(picture, this.stage.original);
    this.stage.isStale = true;
    this.tuner.player.draw();
  }

  /** @param {string} message */
  complain(message) {
    const error = this.part(".error");
    if (error.textContent !== message) Object.assign(error, { textContent: message, hidden: !message });
  }

  /** The picture as it stands serves until the pinned one has been baked. */
  pin() {
    const isPinned = this.tuner.pinnedText !== "";
    const copy = (/** @type {Piece} */ { image, rect }) => {
      const canvas = make("canvas", { width: image.width, height: image.height });
      canvas.getContext("2d")?.drawImage(image, 0, 0);
      return { image: canvas, rect };
    };
    this.pinnedStage.show(isPinned ? this.stage.sheet : undefined, isPinned ? this.stage.pieces.map(copy) : []);
    this.part(".before").hidden = !isPinned;
    this.window.classList.toggle("wiped", isPinned);
  }
}
