/* The tuner: puts the look, the pictures, the presets and the panel together. */

const WATCH_MILLISECONDS = 250;
const THUMBNAIL_SIDE = 160;
const STOPPED = "The tuner has stopped. Command still shows your preset, to copy.";

/** @typedef {{revision: number, file: FileState}} Status */

/**
 * @typedef {object} Start
 * @property {Setting} table
 * @property {{name: string, description: string}[]} presets
 * @property {{path: string, page: number}[]} inputs
 * @property {string | null} output
 * @property {string} command
 * @property {Json[]} layers that make up the first look, when they are merged
 * @property {Status} status
 */

class Tuner {
  /** @param {Start} start */
  constructor(start) {
    const first = start.layers.reduce(merged, {});
    const unsaved = sessionStorage.getItem(location.pathname);
    this.look = new Look(start.table, first, () => this.changed());
    this.courier = new Courier(this.look);
    this.courier.revision = start.status.revision;
    this.saver = new Saver(this.look, start.output, start.status.file);
    this.pinnedText = "";
    this.showsLamps = true;
    /** @type {LightChoice} */
    this.light = { index: 0, choose: (index) => this.chooseLight(index) };
    this.subjects = start.inputs.map(({ path, page }, i) => new Subject(this, i, page ? `${path}, page ${page}` : path));
    this.chosen = this.subjects[0];
    this.player = new Player(this.subjects.flatMap((one) => [one.stage, one.pinnedStage]), () => this.rearranged());
    this.refreshPanel = buildPanel(this.look, this.light);
    this.presets = this.listPresets(start.presets, first.extends);
    this.courier.urgent = this.subjects.flatMap((one) => [one.feed, one.pinnedFeed]);
    this.courier.patient = [...this.subjects.map((one) => one.originalFeed), ...this.presets.map((one) => one.feed)];

    const main = find("main", HTMLElement);
    setVariables(main, { columns: Math.ceil(Math.sqrt(this.subjects.length)) });
    main.classList.toggle("several", this.subjects.length > 1);
    this.chosen.element.classList.add("chosen");
    this.offerCommands(start.command);
    if (unsaved) this.restore(JSON.parse(unsaved));
    this.changed();
    this.watch();
  }

  /**
   * A tab that is reloaded goes on where it was.
   * @param {{preset: Json, known: FileState}} before
   */
  restore({ preset, known }) {
    this.saver.known = known;
    this.look.replace(preset);
  }

  /** @param {string} command */
  offerCommands(command) {
    const { look } = this;
    onCommand("#undo", ["ctrl+z"], () => look.travel(look.past, look.future));
    onCommand("#redo", ["ctrl+shift+z", "ctrl+y"], () => look.travel(look.future, look.past));
    onCommand("#pin", ["c"], () => this.togglePin());
    onCommand("#show-lamps", ["l"], () => {
      this.showsLamps = !this.showsLamps;
      find("#show-lamps", HTMLElement).ariaPressed = String(this.showsLamps);
      document.body.classList.toggle("no-lamps", !this.showsLamps);
    });
    onCommand("#show-preset", [], () => {
      find("#command", HTMLElement).textContent = command;
      find("#preset-name", HTMLElement).textContent = this.saver.name;
      find("#preset-text", HTMLElement).textContent = look.text;
      find("#preset", HTMLDialogElement).showModal();
    });
    offerCopy(find("#command", HTMLElement), find("#copy", HTMLButtonElement));
    onKey(["["], () => this.stepPreset(-1));
    onKey(["]"], () => this.stepPreset(1));
    addEventListener("pagehide", () => sessionStorage.setItem(location.pathname, JSON.stringify({ preset: look.preset, known: this.saver.known })));
    addEventListener("pointerup", () => this.courier.run());
    this.player.offerHold();
  }

  /**
   * @param {Start["presets"]} builtIn
   * @param {Json} own what the first look extends
   */
  listPresets(builtIn, own) {
    const choices = builtIn.map(({ name, description }) => ({ name, description, parents: /** @type {Json} */ (name) }));
    if (own !== undefined && !builtIn.some(({ name }) => name === own))
      choices.unshift({ name: "yours", description: [own].flat().join(", "), parents: own });
    return choices.map(({ name, description, parents }) => {
      const canvas = make("canvas", { width: 1, height: 1 });
      const choose = () => this.look.replace(this.look.restartedFrom(parents));
      const button = make("button", { type: "button", title: description, onclick: choose }, canvas, name);
      button.dataset.preset = name;
      find("#presets", HTMLElement).append(button);
      const feed = new Feed(
        () => ({
          text: formatPreset(this.look.restartedFrom(parents)),
          query: { input: this.chosen.index, side: THUMBNAIL_SIDE, thumbnail: 1 },
          draft: "only",
        }),
        (picture) => {
          piecesOf(picture, [{ image: canvas, rect: picture.parts[0].rect }]);
          canvas.classList.toggle("small", Math.max(canvas.width, canvas.height) < THUMBNAIL_SIDE / 2);
        },
      );
      return { button, feed, isChosen: () => JSON.stringify(parents) === JSON.stringify(this.look.preset.extends) };
    });
  }

  /** @param {number} by */
  stepPreset(by) {
    const count = this.presets.length;
    const { button } = this.presets[(this.presets.findIndex((one) => one.isChosen()) + by + count) % count];
    button.click();
    button.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  togglePin() {
    this.pinnedText = this.pinnedText ? "" : (this.chosen.picture?.text ?? "");
    find("#pin", HTMLElement).ariaPressed = String(this.pinnedText !== "");
    for (const subject of this.subjects) subject.pin();
    this.player.update();
  }

  /** @param {number} index */
  chooseLight(index) {
    this.light.index = index;
    this.refresh();
  }

  /**
   * The panel shows the settings of one picture, since rules may give each its own.
   * @param {Subject} subject
   */
  choose(subject) {
    if (subject === this.chosen) return;
    this.chosen.element.classList.remove("chosen");
    this.chosen = subject;
    subject.element.classList.add("chosen");
    this.received(subject);
    this.courier.run();
  }

  /** @param {Subject} subject */
  received(subject) {
    if (subject !== this.chosen || !subject.picture) return;
    this.look.resolved = subject.picture;
    document.body.classList.add("ready");
    this.refresh();
  }

  rearranged() {
    for (const { viewer, stage, pinnedStage } of this.subjects) viewer.resize(largest([stage.size, pinnedStage.size]));
    this.courier.run();
  }

  changed() {
    this.courier.run();
    setTimeout(() => this.courier.run(), CALM_MILLISECONDS + 1);
    this.refresh();
  }

  refresh() {
    this.refreshPanel();
    for (const { button, isChosen } of this.presets) button.ariaPressed = String(isChosen());
    find("#undo", HTMLButtonElement).disabled = this.look.past.length === 0;
    find("#redo", HTMLButtonElement).disabled = this.look.future.length === 0;
    this.saver.showState();
    for (const subject of this.subjects) subject.lamps.refresh();
  }

  /** Follows the files on disk until the program stops, whose address is never used again. */
  async watch() {
    for (let failures = 0; failures < 3; ) {
      await new Promise((resume) => setTimeout(resume, WATCH_MILLISECONDS));
      const known = this.saver.known;
      /** @type {Status | undefined} */
      const status = await ask("status").then((response) => response.json()).catch(() => undefined);
      failures = status ? 0 : failures + 1;
      if (!status) continue;
      this.courier.revision = status.revision;
      if (known === this.saver.known) this.saver.follow(status.file); // else it is from before a save
      this.courier.run();
    }
    showAlert(STOPPED);
  }
}

/** @type {Tuner | undefined} a property of the window, for the tests and the benchmark */
var tuner;
ask("start")
  .then((response) => response.json())
  .then((start) => (tuner = new Tuner(start)), (error) => showAlert(error instanceof Refusal ? error.message : STOPPED));
