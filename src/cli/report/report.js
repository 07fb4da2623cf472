/* The report of a diff: a list of the files, and one of them at a time. The others stay inert in a
 * template, so that only one file's pictures are ever decoded. */

/** A list with a filter, of which only the rows in sight are elements. */
class FileChooser {
  /**
   * @param {HTMLElement[]} entries
   * @param {(entry: HTMLElement | undefined) => void} chosen
   */
  constructor(entries, chosen) {
    this.entries = entries;
    this.chosen = chosen;
    this.box = find("#files", HTMLElement);
    this.rows = find("div", HTMLElement, this.box);
    this.search = find("#filter", HTMLInputElement);
    /** @type {Set<string>} to show; all if it is empty */
    this.statuses = new Set();
    this.listed = entries;
    this.index = 0;

    this.addCounts();
    this.search.addEventListener("input", () => this.filter());
    this.search.addEventListener("keydown", (event) => event.key === "Enter" && this.box.focus());
    this.box.addEventListener("scroll", () => this.drawRows());
    new ResizeObserver(() => this.drawRows()).observe(this.box);
    onArrows(this.box, (x, y) => this.choose(this.index + y - (Math.abs(x) > 1 ? x : 0)));
    onKey(["j"], () => this.choose(this.index + 1));
    onKey(["k"], () => this.choose(this.index - 1));
    onKey(["/"], () => this.search.focus());
    this.filter();
  }

  addCounts() {
    /** @type {Map<string, number>} */
    const counts = new Map();
    for (const { dataset: { status = "" } } of this.entries) counts.set(status, (counts.get(status) ?? 0) + 1);
    for (const [status, count] of [...counts].sort()) {
      const button = make("button", { type: "button", ariaPressed: "false" }, `${count.toLocaleString("en")} ${status}`);
      button.dataset.status = status;
      button.addEventListener("click", () => {
        if (!this.statuses.delete(status)) this.statuses.add(status);
        button.ariaPressed = String(this.statuses.has(status));
        this.filter();
      });
      find("#counts", HTMLElement).append(button);
    }
  }

  filter() {
    const before = this.listed[this.index];
    const text = this.search.value.toLowerCase();
    this.listed = this.entries.filter(
      ({ dataset: { status = "", name = "" } }) =>
        (this.statuses.size === 0 || this.statuses.has(status)) && name.toLowerCase().includes(text),
    );
    setVariables(this.rows, { count: this.listed.length });
    this.choose(this.listed.indexOf(before));
  }

  get rowHeight() {
    return parseFloat(getComputedStyle(this.box).getPropertyValue("--target"));
  }

  /** @param {number} index */
  choose(index) {
    this.index = Math.max(Math.min(index, this.listed.length - 1), 0);
    const top = this.index * this.rowHeight;
    this.box.scrollTop = clamp(this.box.scrollTop, top + this.rowHeight - this.box.clientHeight, top);
    this.box.setAttribute("aria-activedescendant", `file-${this.index}`);
    this.drawRows();
    this.chosen(this.listed[this.index]);
  }

  drawRows() {
    const first = Math.floor(this.box.scrollTop / this.rowHeight);
    const inSight = this.listed.slice(first, first + innerHeight / this.rowHeight + 2);
    this.rows.replaceChildren(...inSight.map((entry, i) => this.makeRow(entry, first + i)));
  }

  /**
   * @param {HTMLElement} entry
   * @param {number} index
   */
  makeRow({ dataset: { status, name = "" } }, index) {
    const ariaSelected = String(index === this.index);
    const row = make("div", { id: `file-${index}`, role: "option", title: name, ariaSelected }, make("span", {}, name));
    row.dataset.status = status;
    row.addEventListener("click", () => this.choose(index));
    setVariables(row, { index });
    return row;
  }
}

class Comparison {
  constructor() {
    this.section = find(".entry", HTMLElement);
    this.pair = find(".pair", HTMLElement);
    this.panes = findAll(".pane", HTMLElement);
    this.stages = this.panes.map((pane) => new Stage(find(".stage", HTMLElement, pane)));
    this.viewer = new Viewer(find(".panes", HTMLElement), { wheelZooms: true });
    this.player = new Player(this.stages, () => this.viewer.resize(this.stages[0].size));
    /** @type {HTMLElement | undefined} */
    this.entry = undefined;
    addWipe(this.pair, "Wipe between expected and actual");
    offerChoice("mode", "w", () => this.arrangeWipe());
  }

  arrangeWipe() {
    const hasBoth = !this.panes[0].hidden && !this.panes[1].hidden;
    this.pair.classList.toggle("wiped", hasBoth && document.body.dataset.mode === "wipe");
  }

  /** @param {HTMLElement | undefined} entry */
  show(entry) {
    if (entry === this.entry) return;
    this.entry = entry;
    this.section.hidden = !entry;
    Object.assign(find("#nothing", HTMLElement), { hidden: !!entry, textContent: "No file matches." });
    if (!entry) return;
    const { status = "", name = "", finding = "" } = entry.dataset;
    this.section.dataset.status = status;
    find(".status", HTMLElement).textContent = status;
    find(".heading h2", HTMLElement).textContent = name;
    find(".heading p", HTMLElement).textContent = finding;
    this.showPictures(entry);
    this.showPlaces(findAll("[data-place]", HTMLElement, entry));
  }

  /** @param {HTMLElement} entry */
  showPictures(entry) {
    const pictures = findAll("[data-role]", HTMLDataElement, entry);
    const described = findAll("[data-sheet]", HTMLElement, entry).pop()?.dataset.sheet;
    const still = { ...largest(pictures.map(rectOf)), pad: 0, frames: [], tags: [] };
    const sheet = new Sheet(described ? JSON.parse(described) : still);
    this.panes.forEach((pane, i) => {
      const own = pictures.filter((picture) => picture.dataset.role === pane.dataset.role);
      const alt = pane.dataset.role;
      pane.hidden = own.length === 0;
      this.stages[i].show(sheet, own.map((data) => ({ image: make("img", { src: data.value, alt }), rect: rectOf(data) })));
    });
    this.arrangeWipe();
    this.player.update();
    this.viewer.choose(null);
  }

  /** @param {HTMLElement[]} places */
  showPlaces(places) {
    const buttons = places.map((place) => {
      const { place: name = "", change = "" } = place.dataset;
      if (!place.dataset.rect) return make("small", {}, name);
      return make("button", { type: "button", onclick: () => this.zoomTo(rectOf(place)) }, name, make("small", {}, change));
    });
    find(".places", HTMLElement).replaceChildren(...buttons);
    this.viewer.centreOn(places.length ? rectOf(places[0]) : { x: 0, y: 0, ...this.viewer.size });
  }

  /** @param {Rect} rect */
  zoomTo(rect) {
    const margin = 0.85;
    this.player.show("sheet");
    this.viewer.centreOn(rect);
    this.viewer.choose(margin * this.viewer.zoomToFit(rect));
  }
}

function startReport() {
  const entries = findAll("[data-status]", HTMLElement, find("#entries", HTMLTemplateElement).content);
  const comparison = new Comparison();
  find("nav", HTMLElement).hidden = entries.length < 2;
  new FileChooser(entries, (entry) => comparison.show(entry));
}

startReport();
