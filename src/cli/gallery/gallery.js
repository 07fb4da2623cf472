/* The gallery: copying commands, holding for the original, and playing a sheet's frames. */

/**
 * @param {number[]} numbers a frame as the page holds it
 * @param {number} pad
 */
function readFrame([x, y, width, height, bakedX, bakedY, turns, left, top, ...full], pad) {
  return {
    source: [x, y, width, height],
    target: [bakedX, bakedY, width + 2 * pad, height + 2 * pad],
    turns, // quarters, clockwise, by which the art was turned on the sheet
    trim: [left, top],
    width: full[0] + 2 * pad,
    height: full[1] + 2 * pad,
  };
}

const original = find("#original", HTMLImageElement);

/** @param {{width: number, height: number}[]} sizes */
function largest(sizes) {
  return {
    width: sizes.reduce((most, size) => Math.max(most, size.width), 1),
    height: sizes.reduce((most, size) => Math.max(most, size.height), 1),
  };
}

/** @param {HTMLImageElement} image */
function statedSize(image) {
  return { width: Number(image.getAttribute("width")), height: Number(image.getAttribute("height")) };
}

class Card {
  /** @param {HTMLElement} element */
  constructor(element) {
    this.stage = find(".stage", HTMLElement, element);
    this.baked = find(".baked", HTMLImageElement, element);
    this.pad = Number(element.dataset.pad);
    /** @type {number[][]} */
    const frames = JSON.parse(element.dataset.frames ?? "[]");
    this.frames = frames.map((numbers) => readFrame(numbers, this.pad));
    this.sheetSize = statedSize(this.baked);
    this.frameSize = largest(this.frames);
    this.canvas = document.createElement("canvas");
    this.stage.append(this.canvas);

    const button = find(".copy", HTMLButtonElement, element);
    button.addEventListener("click", () => copyCommand(find("code", HTMLElement, element), button));
  }

  /* Not before it is wanted: a table of large sheets would hold a copy for each card. */
  addOriginal() {
    if (this.stage.querySelector(".original")) return;
    const copy = Object.assign(new Image(), { src: original.src, className: "original", alt: "original" });
    setSize(copy, statedSize(original));
    this.stage.append(copy);
  }

  /**
   * Draws a frame upright and untrimmed, in the middle of a canvas that holds the largest.
   * @param {number} index
   * @param {boolean} unbaked
   */
  draw(index, unbaked) {
    const frame = this.frames[index % this.frames.length];
    const [x, y, width, height] = unbaked ? frame.source : frame.target;
    const inset = unbaked ? this.pad : 0;
    const context = Object.assign(this.canvas, this.frameSize).getContext("2d"); // which clears it
    if (!context || frame.source[2] * frame.source[3] === 0) return;
    context.imageSmoothingEnabled = false;
    context.translate((this.canvas.width - frame.width) >> 1, (this.canvas.height - frame.height) >> 1);
    context.translate(frame.trim[0] + inset, frame.trim[1] + inset);
    if (frame.turns > 0) context.transform(0, -1, 1, 0, 0, width);
    if (frame.turns < 0) context.transform(0, 1, -1, 0, height, 0);
    context.drawImage(unbaked ? original : this.baked, x, y, width, height, 0, 0, width, height);
  }
}

/**
 * Where the clipboard is closed to the page, the command is left selected for the user to copy.
 * @param {HTMLElement} code
 * @param {HTMLButtonElement} button
 */
async function copyCommand(code, button) {
  try {
    await navigator.clipboard.writeText(code.textContent ?? "");
    button.textContent = "Copied";
  } catch {
    getSelection()?.selectAllChildren(code);
    button.textContent = "Press Ctrl+C";
  }
  setTimeout(() => (button.textContent = "Copy command"), 1600);
}

const cards = findAll(".card", HTMLElement).map((element) => new Card(element));
const frameCount = cards.reduce((most, card) => Math.max(most, card.frames.length), 1);
const gallery = new Viewer(find("main", HTMLElement), { width: 1, height: 1 });
const scrubber = find("#frame", HTMLInputElement);
const rate = find("#rate", HTMLSelectElement);
/** @type {number | undefined} */
let playTimer;

function showsFrames() {
  return document.body.dataset.show === "frames";
}

function drawFrames() {
  find("#frame-number", HTMLElement).textContent = `${scrubber.valueAsNumber + 1} / ${frameCount}`;
  if (!showsFrames()) return;
  const unbaked = document.body.classList.contains("holding");
  for (const card of cards) card.draw(scrubber.valueAsNumber, unbaked);
}

function arrange() {
  const sizes = cards.map((card) => (showsFrames() ? card.frameSize : card.sheetSize));
  cards.forEach((card, i) => setSize(card.stage, sizes[i]));
  gallery.size = largest(sizes);
  const shape = Math.min(Math.max(gallery.size.width / gallery.size.height, 0.75), 2);
  gallery.element.style.setProperty("--shape", String(shape));
  if (!showsFrames()) setPlaying(false);
  drawFrames();
  Viewer.refresh();
}

/** @param {number} index */
function goToFrame(index) {
  scrubber.valueAsNumber = (index + frameCount) % frameCount;
  if (!showsFrames()) find('input[value="frames"]', HTMLInputElement).click();
  drawFrames();
}

/** @param {boolean} playing */
function setPlaying(playing) {
  clearInterval(playTimer);
  const advance = () => goToFrame(scrubber.valueAsNumber + 1);
  playTimer = playing ? setInterval(advance, 1000 / Number(rate.value)) : undefined;
  find("#play", HTMLElement).textContent = playing ? "Pause" : "Play";
  if (playing) goToFrame(scrubber.valueAsNumber);
}

/** @param {number} by */
function stepFrames(by) {
  setPlaying(false);
  goToFrame(scrubber.valueAsNumber + by);
}

function offerPlayback() {
  for (const element of findAll("[data-needs-frames]", HTMLElement)) element.hidden = false;
  scrubber.max = String(frameCount - 1);
  scrubber.addEventListener("input", () => stepFrames(0));
  rate.addEventListener("change", () => setPlaying(playTimer !== undefined));
  offerChoice("show", "f", arrange);
  onCommand("#play", ["p"], () => setPlaying(playTimer === undefined));
  onKey([","], () => stepFrames(-1));
  onKey(["."], () => stepFrames(1));
  addEventListener("load", drawFrames);
}

/** @param {boolean} holding */
function hold(holding) {
  if (holding) cards.forEach((card) => card.addOriginal());
  document.body.classList.toggle("holding", holding);
  find("#hold", HTMLElement).ariaPressed = String(holding);
  drawFrames();
}

function offerHold() {
  const button = find("#hold", HTMLButtonElement);
  button.addEventListener("pointerdown", (event) => {
    button.setPointerCapture(event.pointerId);
    hold(true);
  });
  button.addEventListener("keydown", (event) => [" ", "Enter"].includes(event.key) && hold(true));
  button.addEventListener("contextmenu", (event) => event.preventDefault()); // a long touch
  for (const release of ["lostpointercapture", "keyup", "blur"])
    button.addEventListener(release, () => hold(false));
  onKey(["o"], () => hold(true));
  addEventListener("keyup", (event) => event.key.toLowerCase() === "o" && hold(false));
  addEventListener("blur", () => hold(false));
}

offerChoice("size", "s");
offerHold();
if (frameCount > 1) offerPlayback();
arrange();
