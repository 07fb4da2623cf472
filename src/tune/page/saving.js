/* The preset's file: saving it, and following it when something else writes it. */

/** @typedef {{stamp: string, preset: Json}} FileState `preset` is null unless the file holds one */

class Saver {
  /**
   * @param {Look} look
   * @param {string | null} path of the file; without one, the browser downloads it
   * @param {FileState} file
   */
  constructor(look, path, file) {
    this.look = look;
    this.path = path;
    this.onDisk = file;
    /** The state of the file that the look grew from. */
    this.known = file;
    this.isSaving = false;
    this.conflict = find("#conflict", HTMLDialogElement);
    this.conflict.addEventListener("close", () => this.resolve(this.conflict.returnValue));
    onCommand("#save", ["ctrl+s"], () => this.save());
  }

  get name() {
    return this.path ?? "look.json";
  }

  get isSaved() {
    return this.known.preset !== null && formatPreset(this.known.preset) === this.look.text;
  }

  showState() {
    const isOnDisk = this.isSaved && this.known.stamp === this.onDisk.stamp;
    const state = !this.isSaved ? "not saved" : !this.path ? "downloaded" : isOnDisk ? "saved" : "changed on disk";
    find(".summary", HTMLElement).textContent = `${this.name} · ${state}`;
  }

  /**
   * Changes that were not saved are never dropped without asking.
   * @param {FileState} file
   */
  follow(file) {
    if (!this.path || this.isSaving) return;
    this.onDisk = file;
    if (file.stamp !== this.known.stamp && this.isSaved && file.preset) this.load();
    this.showState();
  }

  load() {
    this.known = this.onDisk;
    this.look.replace(this.known.preset);
    this.showState();
  }

  /** @param {string} choice */
  resolve(choice) {
    if (choice === "load") this.load();
    if (choice === "replace") this.save(this.asked);
  }

  download() {
    const href = `data:application/json,${encodeURIComponent(this.look.text)}`;
    make("a", { href, download: this.name }).click();
    this.known = { stamp: "", preset: JSON.parse(this.look.text) };
  }

  /** @param {FileState} replaced what the user takes the file to hold */
  async write(replaced) {
    /** @type {{isSaved: boolean, file: FileState}} */
    const { isSaved, file } = await (await ask("save", { replaces: replaced.stamp }, this.look.text)).json();
    this.onDisk = file;
    if (isSaved) {
      this.known = file;
      return;
    }
    /** @type {FileState | undefined} what the question is about; the file may change again meanwhile */
    this.asked = file;
    find('[value="load"]', HTMLButtonElement).disabled = !file.preset;
    this.conflict.returnValue = "";
    this.conflict.showModal();
  }

  async save(replaced = this.known) {
    if (this.isSaving || this.conflict.open) return;
    if (document.activeElement?.matches('[type="text"]')) document.activeElement.dispatchEvent(new Event("change"));
    this.isSaving = true;
    try {
      await (this.path ? this.write(replaced) : this.download());
      showAlert("");
    } catch (error) {
      showAlert(error instanceof Refusal ? `Not saved. ${error.message}` : "Not saved: the tuner has stopped.");
    }
    this.isSaving = false;
    this.showState();
  }
}

/** @param {string} message or "" for none */
function showAlert(message) {
  Object.assign(find("#alert", HTMLElement), { textContent: message, hidden: !message });
}
