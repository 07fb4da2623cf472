/* Where a picture's frames lie, and in which order they play. */

const UNTIMED_MILLISECONDS = 1000 / 12;
const [TURN_MIRRORS_X, TURN_MIRRORS_Y, TURN_SWAPS] = [1, 2, 4];

/**
 * What frames_describe() writes.
 * @typedef {object} SheetData
 * @property {number} width
 * @property {number} height
 * @property {number} pad which the frames' sizes include
 * @property {number[][]} frames
 * @property {{name: string, first: number, last: number, reverse: boolean, pingPong: boolean}[]} tags
 */

/** @param {number[]} numbers */
function readFrame([x, y, width, height, turn, left, top, fullWidth, fullHeight, milliseconds]) {
  return {
    rect: { x, y, width, height },
    turn, // how the art was laid on the sheet, in the bits above
    trim: { x: left, y: top },
    width: fullWidth,
    height: fullHeight,
    milliseconds: milliseconds || UNTIMED_MILLISECONDS,
  };
}

/** @typedef {ReturnType<typeof readFrame>} Frame */

/** @param {Size[]} sizes */
function largest(sizes) {
  return {
    width: sizes.reduce((most, size) => Math.max(most, size.width), 1),
    height: sizes.reduce((most, size) => Math.max(most, size.height), 1),
  };
}

class Sheet {
  /** @param {SheetData} data */
  constructor({ width, height, pad, frames, tags }) {
    this.size = { width, height };
    this.pad = pad;
    this.frames = frames.map(readFrame);
    this.frameSize = largest(this.frames);
    this.tags = tags;
  }

  /**
   * The frames of one round of an animation; all of them if it has none of that name.
   * @param {string} name
   */
  sequence(name) {
    const tag = this.tags.find((tag) => tag.name === name);
    if (!tag) return this.frames;
    const there = this.frames.slice(tag.first, tag.last + 1);
    if (tag.reverse) there.reverse();
    return tag.pingPong ? there.concat(there.slice(1, -1).reverse()) : there;
  }
}
