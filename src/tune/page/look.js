/* The look that is being tuned: the very preset that Save writes, with its history. */

/** @typedef {any} Json */

/**
 * A row of the settings table.
 * @typedef {object} Setting
 * @property {string} name
 * @property {"group" | "list" | "flag" | "number" | "integer" | "choice" | "color" | "length" | "other"} kind
 * @property {Json} initial
 * @property {number} min
 * @property {number} max
 * @property {string[]} words
 * @property {string} help
 * @property {string} takes
 * @property {Setting[]} members
 */

/** What says how to read and cut the art, or is no setting at all, outlasts a change of preset. */
const KEPT_ACROSS_PRESETS = ["$schema", "format", "description", "rules", "frames", "normal", "depth", "camera", "output"];
const GESTURE_MILLISECONDS = 700;

/** @param {Json} value */
function isObject(value) {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/**
 * @param {Json} tree
 * @param {string} key such as lights.0.azimuth
 */
function valueAt(tree, key) {
  return key.split(".").reduce((node, name) => node?.[name], tree);
}

/**
 * Objects merge, also into a list by their numbers, and all else replaces, as in a preset.
 * @param {Json} old
 * @param {Json} change
 */
function merged(old, change) {
  if (!isObject(change) || typeof old !== "object" || old === null) return change;
  for (const [name, value] of Object.entries(change)) old[name] = merged(old[name], value);
  return old;
}

/**
 * Deletes a key, and the objects that it leaves empty, but for an entry that holds a later one in
 * its place.
 * @param {Json} tree
 * @param {string[]} names
 */
function deleteAt(tree, [name, ...rest]) {
  if (rest.length) deleteAt(tree[name], rest);
  const isKept = Array.isArray(tree) || (/^\d+$/.test(name) && Number(name) + 1 in tree);
  if (!rest.length || (Object.keys(tree[name]).length === 0 && !isKept)) delete tree[name];
}

/**
 * Each value is on one line if it fits.
 * @param {Json} value
 * @returns {string}
 */
function formatJson(value, indent = "") {
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  const [open, close] = Array.isArray(value) ? "[]" : "{}";
  const items = Object.entries(value).map(
    ([name, item]) => (open === "[" ? "" : `${JSON.stringify(name)}: `) + formatJson(item, `${indent}  `),
  );
  const line = open + items.join(", ") + close;
  if (items.length === 0 || (indent && line.length < 80)) return line;
  return `${open}\n${indent}  ${items.join(`,\n${indent}  `)}\n${indent}${close}`;
}

/** @param {Json} preset */
function formatPreset(preset) {
  const { $schema, format, description, extends: parents, rules, ...settings } = preset;
  const members = Object.entries({ $schema, format, description, extends: parents, ...settings, rules });
  return `${formatJson(Object.fromEntries(members.filter(([, value]) => value !== undefined)))}\n`;
}

/**
 * @param {Setting} setting
 * @param {Json} value
 * @returns {Json}
 */
function withoutDefaults(setting, value) {
  if (setting.members.length === 0) return value;
  if (Array.isArray(value)) return value.map((entry) => withoutDefaults(setting, entry));
  const stated = setting.members.flatMap((member) => {
    const rest = member.name in value ? withoutDefaults(member, value[member.name]) : member.initial;
    return [JSON.stringify(member.initial), "{}"].includes(JSON.stringify(rest)) ? [] : [[member.name, rest]];
  });
  return Object.fromEntries(stated);
}

class Look {
  /**
   * @param {Setting} table
   * @param {Json} preset
   * @param {() => void} changed
   */
  constructor(table, preset, changed) {
    this.table = table;
    this.changed = changed;
    this.text = formatPreset(preset);
    this.preset = JSON.parse(this.text);
    /** @type {string[]} */
    this.past = [];
    /** @type {string[]} */
    this.future = [];
    /** Every setting in effect for the chosen picture, and the text that they came from. */
    this.resolved = { text: "", settings: /** @type {Json} */ ({}) };
    /** The edits of one drag, or of keys in quick succession, are undone together. */
    this.gesture = { name: "", time: 0 };
    this.isDragging = false;

    const press = (/** @type {boolean} */ down) => () => {
      this.isDragging = down;
      if (down) this.gesture.name = "";
    };
    addEventListener("pointerdown", press(true), true);
    for (const type of ["pointerup", "pointercancel"]) addEventListener(type, press(false), true);
  }

  /**
   * @param {string} key
   * @returns {Setting | undefined}
   */
  setting(key) {
    const names = key.split(".").filter((name) => !/^\d+$/.test(name));
    return names.reduce((/** @type {Setting | undefined} */ row, name) => row?.members.find((one) => one.name === name), this.table);
  }

  /**
   * What was just set counts before its picture is there, so that no control jumps back.
   * @param {string} key
   */
  value(key) {
    const stated = this.resolved.text === this.text ? undefined : valueAt(this.preset, key);
    const inEffect = valueAt(this.resolved.settings, key);
    if (stated !== undefined && !isObject(stated)) return stated;
    return inEffect === undefined ? this.setting(key)?.initial : inEffect;
  }

  /** @param {string} key of a list */
  count(key) {
    return this.value(key)?.length ?? 0;
  }

  /** @param {string} key */
  states(key) {
    return valueAt(this.preset, key) !== undefined;
  }

  /** @param {string} text */
  adopt(text) {
    this.text = text;
    this.preset = JSON.parse(text);
    this.changed();
  }

  /**
   * @param {Json} preset
   * @param {string} gesture
   */
  replace(preset, gesture = "") {
    const text = formatPreset(preset);
    if (text === this.text) return;
    const goesOn = gesture && gesture === this.gesture.name && (this.isDragging || this.sinceEdit < GESTURE_MILLISECONDS);
    if (!goesOn) this.past.push(this.text);
    this.future = [];
    this.gesture = { name: gesture, time: performance.now() };
    this.adopt(text);
  }

  get sinceEdit() {
    return performance.now() - this.gesture.time;
  }

  /** @param {Record<string, Json>} values by their keys */
  set(values) {
    for (const [key, value] of Object.entries(values)) {
      merged(this.preset, key.split(".").reduceRight((inner, name) => ({ [name]: inner }), value));
      /* A preset may cut a sheet in only one of the two ways. */
      if (key === "frames.grid") delete this.preset.frames.cells;
      if (key === "frames.cells") delete this.preset.frames.grid;
    }
    this.replace(this.preset, Object.keys(values).join());
  }

  /** @param {string} key */
  reset(key) {
    deleteAt(this.preset, key.split("."));
    this.replace(this.preset);
  }

  /**
   * Removes and inserts entries of a list, as Array.splice() does. A preset can say so only by
   * stating the whole list.
   * @param {string} key
   * @param {number} index
   * @param {number} removed
   * @param {Json[]} added
   */
  splice(key, index, removed, ...added) {
    const entries = merged(JSON.parse(JSON.stringify(valueAt(this.resolved.settings, key))), valueAt(this.preset, key) ?? {});
    const list = [...entries];
    list.splice(index, removed, ...added);
    this.gesture.name = "";
    this.set({ [key]: withoutDefaults(/** @type {Setting} */ (this.setting(key)), list) });
  }

  /** @param {Json} parents for "extends" */
  restartedFrom(parents) {
    const kept = Object.entries(this.preset).filter(([name]) => KEPT_ACROSS_PRESETS.includes(name));
    return { ...Object.fromEntries(kept), extends: parents };
  }

  /**
   * Undoes with the past and the future, and redoes with them the other way round.
   * @param {string[]} from
   * @param {string[]} to
   */
  travel(from, to) {
    const text = from.pop();
    if (text === undefined) return;
    to.push(this.text);
    this.gesture.name = "";
    this.adopt(text);
  }
}
