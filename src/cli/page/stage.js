/* A picture in a view: as a whole sheet or as one frame, baked or as it was. */

const MOST_CANVAS_PIXELS = 1 << 25;

/**
 * Pixels that cover a rectangle of a sheet, perhaps at a lower resolution. A large picture is a
 * reduced piece for the whole of it, and then a finer one for a part.
 * @typedef {{image: HTMLImageElement | HTMLCanvasElement, rect: Rect}} Piece
 */

/** @param {Piece} piece */
function resolutionOf({ image, rect }) {
  return ((image instanceof HTMLImageElement ? image.naturalWidth : image.width) || rect.width) / rect.width;
}

/**
 * @param {Rect} outer
 * @param {Rect} inner
 */
function holds(outer, { x, y, width, height }) {
  return x >= outer.x && y >= outer.y && x + width <= outer.x + outer.width && y + height <= outer.y + outer.height;
}

/**
 * Draws a part of a picture with its corner at the origin.
 * @param {CanvasRenderingContext2D} context
 * @param {Piece} piece
 * @param {Rect} part
 */
function drawPart(context, piece, { x, y, width, height }) {
  const scale = resolutionOf(piece);
  const [left, top] = [(x - piece.rect.x) * scale, (y - piece.rect.y) * scale];
  if (width * height > 0) context.drawImage(piece.image, left, top, width * scale, height * scale, 0, 0, width, height);
}

class Stage {
  /** @param {HTMLElement} element */
  constructor(element) {
    this.element = element;
    this.canvas = element.appendChild(make("canvas", { className: "drawing", width: 1, height: 1 }));
    /** @type {Sheet | undefined} */
    this.sheet = undefined;
    /** @type {Piece[]} */
    this.pieces = [];
    /** @type {Piece[]} of the same sheet with no look */
    this.original = [];
    /** @type {Frame | undefined} the one that is shown alone */
    this.frame = undefined;
    this.showsOriginal = false;
    this.isInSight = true;
    this.isStale = true;
  }

  /**
   * @param {Sheet | undefined} sheet
   * @param {Piece[]} pieces
   */
  show(sheet, pieces) {
    for (const { image } of this.pieces) if (!pieces.some((piece) => piece.image === image)) image.remove();
    this.sheet = sheet;
    this.pieces = pieces;
    this.isStale = true;
    pieces.forEach((piece, i) => {
      piece.image.className = `${i ? "detail" : "baked"}${resolutionOf(piece) < 1 ? " reduced" : ""}`;
      setVariables(piece.image, piece.rect);
      if (piece.image instanceof HTMLImageElement) piece.image.onload = () => this.show(this.sheet, this.pieces);
      if (piece.image.parentNode !== this.element) this.canvas.before(piece.image);
    });
    if (pieces.length) pieces[0].image.style.clipPath = this.allBut(pieces[1]?.rect);
    this.draw();
  }

  /**
   * A clip path, so that the reduced picture does not show through the clear parts of a finer one.
   * @param {Rect | undefined} hole
   */
  allBut(hole) {
    if (!hole) return "";
    const whole = this.pieces[0].rect;
    const loop = (/** @type {Rect} */ { x, y, width, height }) =>
      [[x, y], [x + width, y], [x + width, y + height], [x, y + height], [x, y]].map(
        ([left, top]) => `${(100 * left) / whole.width}% ${(100 * top) / whole.height}%`,
      );
    return `polygon(evenodd, ${[...loop(whole), ...loop(hole)].join()})`;
  }

  get size() {
    return (this.frame ? this.sheet?.frameSize : this.sheet?.size) ?? { width: 1, height: 1 };
  }

  /**
   * @param {Frame | undefined} frame or else the whole sheet
   * @param {boolean} original
   */
  choose(frame, original) {
    original &&= this.original.length > 0;
    this.isStale ||= frame !== this.frame || original !== this.showsOriginal;
    this.frame = frame;
    this.showsOriginal = original;
    this.draw();
  }

  /* The baked sheet is shown by its own pieces. All else is drawn, but only while it is in sight. */
  draw() {
    if (!this.isStale || !this.sheet) return;
    const pieces = this.showsOriginal ? this.original : this.pieces;
    const isDrawn = pieces.length > 0 && (this.showsOriginal || this.frame !== undefined);
    setVariables(this.element, this.size);
    this.element.classList.toggle("drawn", isDrawn);
    if (!isDrawn || !this.isInSight) return;
    this.isStale = false;
    if (this.frame) this.drawFrame(this.frame, pieces);
    else this.drawSheet(pieces);
  }

  /** @param {number} resolution */
  clearCanvas(resolution) {
    const scale = Math.min(resolution, 1, Math.sqrt(MOST_CANVAS_PIXELS / (this.size.width * this.size.height)));
    this.canvas.width = Math.ceil(this.size.width * scale);
    this.canvas.height = Math.ceil(this.size.height * scale);
    this.canvas.classList.toggle("reduced", scale < 1);
    const context = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d"));
    context.imageSmoothingEnabled = false;
    context.scale(scale, scale);
    return context;
  }

  /**
   * Upright and untrimmed, in the middle of a canvas that holds the largest.
   * @param {Frame} frame
   * @param {Piece[]} pieces
   */
  drawFrame({ rect, turn, trim, width, height }, pieces) {
    const piece = pieces.reduce((best, finer) => (holds(finer.rect, rect) ? finer : best));
    const context = this.clearCanvas(resolutionOf(piece));
    context.translate(((this.size.width - width) >> 1) + trim.x, ((this.size.height - height) >> 1) + trim.y);
    if (turn & TURN_SWAPS) context.transform(0, 1, 1, 0, 0, 0);
    if (turn & TURN_MIRRORS_X) context.transform(-1, 0, 0, 1, rect.width, 0);
    if (turn & TURN_MIRRORS_Y) context.transform(1, 0, 0, -1, 0, rect.height);
    drawPart(context, piece, rect);
  }

  /** @param {Piece[]} pieces */
  drawSheet(pieces) {
    const context = this.clearCanvas(resolutionOf(pieces[pieces.length - 1]));
    for (const { image, rect } of pieces) {
      context.clearRect(rect.x, rect.y, rect.width, rect.height);
      context.drawImage(image, rect.x, rect.y, rect.width, rect.height);
    }
  }
}
