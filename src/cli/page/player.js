/* The toolbar's playback, and holding for the original. All stages follow one clock, each with
 * the durations of its own frames; the scrubber counts the frames of the first that has several. */

class Player {
  /**
   * @param {Stage[]} stages
   * @param {() => void} rearranged called when stages may have changed their sizes
   */
  constructor(stages, rearranged) {
    this.stages = stages;
    this.rearranged = rearranged;
    this.scrubber = find("#frame", HTMLInputElement);
    this.animation = find("#animation", HTMLSelectElement);
    this.rate = find("#rate", HTMLSelectElement);
    this.milliseconds = 0;
    this.step = 0;
    /** @type {number | undefined} the animation frame that was requested, while it plays */
    this.request = undefined;
    this.isHolding = false;

    this.scrubber.addEventListener("input", () => this.stopAt(this.scrubber.valueAsNumber));
    this.rate.addEventListener("change", () => this.goTo(this.step));
    this.animation.addEventListener("change", () => {
      this.goTo(0);
      this.rearranged();
    });
    offerChoice("show", "f", () => {
      if (!this.showsFrames) this.setPlaying(false);
      this.update();
    });
    onCommand("#play", ["p"], () => this.setPlaying(this.request === undefined));
    onKey([","], () => this.stopAt(this.step - 1));
    onKey(["."], () => this.stopAt(this.step + 1));
  }

  get showsFrames() {
    return document.body.dataset.show === "frames";
  }

  /** @param {"sheet" | "frames"} what */
  show(what) {
    find(`input[name="show"][value="${what}"]`, HTMLInputElement).click();
  }

  /** @param {Stage} stage */
  sequenceOf({ sheet }) {
    return sheet && sheet.frames.length > 1 ? sheet.sequence(this.animation.value) : [];
  }

  get leadingSequence() {
    const named = this.stages.find(({ sheet }) => sheet?.tags.some((tag) => tag.name === this.animation.value));
    const stage = named ?? this.stages.find(({ sheet }) => sheet && sheet.frames.length > 1);
    return stage ? this.sequenceOf(stage) : [];
  }

  /** @param {Frame[]} frames */
  durationOf(frames) {
    const rate = Number(this.rate.value);
    return rate ? (1000 * frames.length) / rate : frames.reduce((sum, frame) => sum + frame.milliseconds, 0);
  }

  /** @param {Frame[]} sequence */
  stepNow(sequence) {
    let left = (this.milliseconds + 1e-3) % this.durationOf(sequence);
    return Math.max(sequence.findIndex((frame) => (left -= this.durationOf([frame])) < 0), 0);
  }

  /** Call it whenever a stage has a new sheet. */
  update() {
    const names = [...new Set(this.stages.flatMap(({ sheet }) => sheet?.tags.map((tag) => tag.name) ?? []))];
    const listed = [...this.animation.options].slice(1).map((option) => option.value);
    if (JSON.stringify(names) !== JSON.stringify(listed))
      this.animation.replaceChildren(new Option("All frames", ""), ...names.map((name) => new Option(name, name)));
    this.animation.hidden = names.length === 0;
    for (const group of findAll("[data-needs-frames]", HTMLElement)) group.hidden = this.leadingSequence.length === 0;
    this.draw();
    this.rearranged();
  }

  draw() {
    const leading = this.leadingSequence;
    this.step = this.stepNow(leading);
    this.scrubber.max = String(leading.length - 1);
    this.scrubber.valueAsNumber = this.step;
    find("#frame-number", HTMLElement).textContent = `${this.step + 1} / ${leading.length}`;
    for (const stage of this.stages) {
      const sequence = this.showsFrames ? this.sequenceOf(stage) : [];
      stage.choose(sequence[stage.isInSight ? this.stepNow(sequence) : 0], this.isHolding);
    }
  }

  /** @param {number} step */
  goTo(step) {
    const sequence = this.leadingSequence;
    this.milliseconds = this.durationOf(sequence.slice(0, (step + sequence.length) % sequence.length));
    this.show("frames");
    this.draw();
  }

  /** @param {number} step */
  stopAt(step) {
    this.setPlaying(false);
    this.goTo(step);
  }

  /** @param {boolean} playing */
  setPlaying(playing) {
    cancelAnimationFrame(this.request ?? 0);
    this.request = undefined;
    playing &&= this.leadingSequence.length > 0;
    find("#play", HTMLElement).textContent = playing ? "Pause" : "Play";
    if (!playing) return;
    this.show("frames");
    let last = performance.now();
    const advance = () => {
      const now = performance.now();
      this.milliseconds += now - last;
      last = now;
      this.request = requestAnimationFrame(advance);
      this.draw();
    };
    advance();
  }

  /** @param {boolean} holding */
  hold(holding) {
    this.isHolding = holding;
    find("#hold", HTMLElement).ariaPressed = String(holding);
    this.draw();
    this.rearranged();
  }

  /** For a page that has that button. */
  offerHold() {
    const button = find("#hold", HTMLButtonElement);
    const release = () => this.isHolding && this.hold(false);
    button.addEventListener("pointerdown", (event) => {
      button.setPointerCapture(event.pointerId);
      this.hold(true);
    });
    button.addEventListener("keydown", (event) => [" ", "Enter"].includes(event.key) && this.hold(true));
    button.addEventListener("contextmenu", (event) => event.preventDefault()); // a long touch
    for (const type of ["lostpointercapture", "keyup", "blur"]) button.addEventListener(type, release);
    onKey(["o"], () => this.hold(true));
    addEventListener("keyup", (event) => event.key?.toLowerCase() === "o" && release());
    addEventListener("blur", release);
  }
}
