/* Talking to celbake. One picture is asked for at a time, and always as it is wanted by then, so a
 * control that moves faster than the bake builds up no queue. */

const RETRY_MILLISECONDS = 1000;
const CALM_MILLISECONDS = 200;

/**
 * @typedef {object} Picture
 * @property {string} text of the preset that it was baked with
 * @property {SheetData} sheet
 * @property {Json} settings
 * @property {string[]} notes
 * @property {boolean} isDraft
 * @property {{rect: Rect, pixels: ImageData}[]} parts
 */

/** @typedef {{text: string, query: Record<string, string | number>, draft?: "first" | "only"}} Order */

/** An error that celbake gave, unlike one of the network. */
class Refusal extends Error {}

/**
 * @param {string} route
 * @param {Record<string, string | number>} query
 */
async function ask(route, query = {}, body = "") {
  const search = new URLSearchParams(Object.entries(query).map(([name, value]) => [name, String(value)]));
  const response = await fetch(`${route}?${search}`, { method: "POST", body });
  if (!response.ok) throw new Refusal(await response.text());
  return response;
}

/**
 * The answer is a line of JSON, and then the RGBA bytes of each part.
 * @param {Order} order
 * @param {boolean} asDraft
 * @returns {Promise<Picture>}
 */
async function askPicture({ text, query }, asDraft) {
  const bytes = new Uint8ClampedArray(await (await ask("picture", { ...query, draft: Number(asDraft) }, text)).arrayBuffer());
  let end = bytes.indexOf("\n".charCodeAt(0)) + 1;
  const header = JSON.parse(new TextDecoder().decode(bytes.subarray(0, end)));
  const parts = header.parts.map((/** @type {number[]} */ [x, y, width, height, columns, rows]) => ({
    rect: { x, y, width, height },
    pixels: new ImageData(bytes.subarray(end, (end += 4 * columns * rows)), columns, rows),
  }));
  return { ...header, text, parts };
}

/**
 * Paints on the canvases of the old pieces, so that nothing is ever blank in between.
 * @param {Picture} picture
 * @param {Piece[]} old
 * @returns {Piece[]}
 */
function piecesOf({ parts }, old) {
  return parts.map(({ rect, pixels }, i) => {
    const image = /** @type {HTMLCanvasElement} */ (old[i]?.image ?? make("canvas"));
    if (image.width !== pixels.width || image.height !== pixels.height) Object.assign(image, { width: pixels.width, height: pixels.height });
    image.getContext("2d")?.putImageData(pixels, 0, 0);
    return { image, rect };
  });
}

/** Something on the page that shows a picture, and has to be kept up to date. */
class Feed {
  /**
   * @param {() => Order | undefined} order what it should show now
   * @param {(picture: Picture) => void} show
   * @param {(message: string) => void} complain
   */
  constructor(order, show, complain = () => {}) {
    this.order = order;
    this.show = show;
    this.complain = complain;
    this.shown = "";
    this.isRough = false;
    this.retryAt = Infinity;
    this.servedAt = 0;
  }
}

class Courier {
  /** @param {Look} look */
  constructor(look) {
    this.look = look;
    /** @type {Feed[]} served in turn */
    this.urgent = [];
    /** @type {Feed[]} served in order, when nothing moves */
    this.patient = [];
    /** It changes whenever a file does that the pictures are made from. */
    this.revision = 0;
    this.isBusy = false;
  }

  /**
   * @param {Feed[]} feeds
   * @param {boolean} refines
   */
  firstDue(feeds, refines) {
    for (const feed of feeds) {
      const order = feed.order();
      const key = JSON.stringify([order?.text, order?.query, this.revision]);
      const isNew = key !== feed.shown;
      if (order && (isNew || feed.retryAt < performance.now() || (refines && feed.isRough)))
        return { feed, order, key, asDraft: order.draft === "only" || (isNew && order.draft === "first") };
    }
    return undefined;
  }

  get isCalm() {
    return !this.look.isDragging && this.look.sinceEdit > CALM_MILLISECONDS;
  }

  next() {
    const inTurn = [...this.urgent].sort((a, b) => a.servedAt - b.servedAt);
    return this.firstDue(inTurn, false) ?? (this.isCalm ? this.firstDue([...inTurn, ...this.patient], true) : undefined);
  }

  /** Call it whenever anything that an order depends on has changed. */
  async run() {
    if (this.isBusy) return;
    this.isBusy = true;
    for (let due; (due = this.next()); ) {
      const { feed, order, key, asDraft } = due;
      Object.assign(feed, { shown: key, isRough: false, retryAt: Infinity, servedAt: performance.now() });
      await askPicture(order, asDraft).then(
        (picture) => {
          feed.isRough = picture.isDraft && order.draft !== "only";
          feed.show(picture);
        },
        (error) => {
          /* A file that is half written may be one that nobody knows to watch yet. */
          if (this.urgent.includes(feed)) feed.retryAt = performance.now() + RETRY_MILLISECONDS;
          if (error instanceof Refusal) feed.complain(error.message);
        },
      );
    }
    this.isBusy = false;
  }
}
