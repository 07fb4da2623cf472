/* The lights: their controls in the panel, and their handles on a picture.
 *
 * A distant light is shown where it would lie on a dome over the picture, seen from the front: in
 * the middle it shines from the viewer, and on the horizon it grazes. A lamp is at its own place. */

/** @typedef {{index: number, choose: (index: number) => void}} LightChoice the one that the panel shows */

const DOME_SHARE = 0.46;
const RADIANS = Math.PI / 180;

/**
 * @param {Look} look
 * @param {number} index
 */
function isDistant(look, index) {
  return look.value(`lights.${index}.type`) === "directional";
}

/**
 * @param {Look} look
 * @param {LightChoice} light
 * @returns {Control}
 */
function lightControl(look, light) {
  const add = () => {
    light.index = look.count("lights");
    look.splice("lights", light.index, 0, { azimuth: 20, elevation: 20, energy: 0.6, color: "#9ec8ff" });
  };
  const shape = () => {
    const count = look.count("lights");
    light.index = clamp(light.index, 0, Math.max(count - 1, 0));
    return { count, index: light.index, distant: isDistant(look, light.index) };
  };
  return changingControl(shape, ({ count, index, distant }) => {
    const tabs = Array.from({ length: count > 1 ? count : 0 }, (_, i) =>
      Object.assign(smallButton(String(i + 1), `Light ${i + 1}`, () => light.choose(i)), { ariaPressed: String(i === index) }),
    );
    const remove = smallButton("−", "Remove this light", () => look.splice("lights", index, 1), count === 0);
    const more = smallButton("+", "Add a light", add, count >= (look.setting("lights")?.max ?? 0));
    const labels = { type: "Kind", color: "Colour", energy: "Strength", ...(distant ? { elevation: "Elevation" } : { height: "Height" }) };
    const controls = Object.entries(labels).map(([name, label]) => settingControl(look, `lights.${index}.${name}`, label));
    return [make("div", { className: "actions" }, ...tabs, remove, more), ...(count ? controls : [])];
  });
}

/** The handles over one picture. All points here are from the corner of its window. */
class Lamps {
  /**
   * @param {HTMLElement} overlay
   * @param {Stage} stage
   * @param {Look} look
   * @param {LightChoice} light
   */
  constructor(overlay, stage, look, light) {
    this.overlay = overlay;
    this.stage = stage;
    this.look = look;
    this.light = light;
    this.handles = changingControl(
      () => Array.from({ length: look.count("lights") }, (_, i) => look.value(`lights.${i}.type`)),
      (types) => types.flatMap((type, i) => (type === "spot" ? ["", "aim_"] : [""]).map((part) => this.makeHandle(i, part))),
    );
    overlay.append(this.handles.element);
  }

  refresh() {
    setVariables(this.overlay, { radius: `${this.dome.radius}px` });
    this.overlay.classList.toggle("domed", this.look.count("lights") > 0 && isDistant(this.look, this.light.index));
    this.handles.refresh();
  }

  get dome() {
    const { clientWidth: width, clientHeight: height } = this.overlay;
    return { x: width / 2, y: height / 2, radius: DOME_SHARE * Math.min(width, height) };
  }

  /** The frame that a lamp's place is measured in: the one that shows, or the first of a sheet. */
  get frame() {
    const { sheet, size, element } = this.stage;
    const [box, origin] = [element, this.overlay].map((one) => one.getBoundingClientRect());
    const zoom = box.width / size.width;
    const first = this.stage.frame ? undefined : sheet?.frames[0];
    const { width, height } = first ?? size;
    const pad = sheet?.pad ?? 0;
    return {
      x: box.left - origin.left + zoom * (pad + (first ? first.rect.x - first.trim.x : 0)),
      y: box.top - origin.top + zoom * (pad + (first ? first.rect.y - first.trim.y : 0)),
      width: zoom * (width - 2 * pad),
      height: zoom * (height - 2 * pad),
      zoom,
    };
  }

  /**
   * @param {number} index
   * @param {string} part "" for the light, or "aim_" for what a spot points at
   */
  pointOf(index, part) {
    const value = (/** @type {string} */ name) => this.look.value(`lights.${index}.${name}`);
    if (isDistant(this.look, index)) {
      const { x, y, radius } = this.dome;
      const [reach, azimuth] = [radius * Math.cos(RADIANS * value("elevation")), RADIANS * value("azimuth")];
      return { x: x + reach * Math.cos(azimuth), y: y - reach * Math.sin(azimuth) };
    }
    const frame = this.frame;
    const along = (/** @type {string} */ name, /** @type {number} */ side) => {
      const { percent = 0, pixels = 0 } = parseLength(value(part + name)) ?? {};
      return (side * percent) / 100 + frame.zoom * pixels;
    };
    return { x: frame.x + along("x", frame.width), y: frame.y + along("y", frame.height) };
  }

  /**
   * A light that is behind the picture stays behind it.
   * @param {number} index
   * @param {string} part
   * @param {Point} point
   */
  moveTo(index, part, { x, y }) {
    const key = `lights.${index}.${part}`;
    if (isDistant(this.look, index)) {
      const dome = this.dome;
      const side = this.look.value(`${key}elevation`) < 0 ? -1 : 1;
      const elevation = Math.acos(Math.min(Math.hypot(x - dome.x, y - dome.y) / dome.radius, 1)) / RADIANS;
      const azimuth = Math.atan2(dome.y - y, x - dome.x) / RADIANS;
      this.look.set({ [`${key}azimuth`]: Math.round(azimuth + 360) % 360, [`${key}elevation`]: side * Math.max(Math.round(elevation), 1) });
    } else {
      const frame = this.frame;
      const percent = (/** @type {number} */ share) => `${Number((100 * share).toFixed(1))}%`;
      this.look.set({ [`${key}x`]: percent((x - frame.x) / frame.width), [`${key}y`]: percent((y - frame.y) / frame.height) });
    }
  }

  /**
   * @param {number} index
   * @param {string} part
   * @param {Point} step
   */
  nudge(index, part, step) {
    const key = `lights.${index}.`;
    if (isDistant(this.look, index)) {
      const azimuth = (this.look.value(`${key}azimuth`) - step.x + 360) % 360;
      this.look.set({ [`${key}azimuth`]: azimuth, [`${key}elevation`]: clamp(this.look.value(`${key}elevation`) - step.y, -90, 90) });
    } else {
      const [{ x, y }, { width, height }] = [this.pointOf(index, part), this.frame];
      this.moveTo(index, part, { x: x + (step.x * width) / 100, y: y + (step.y * height) / 100 });
    }
  }

  /**
   * @param {number} index
   * @param {string} part
   * @returns {(event: PointerEvent) => void}
   */
  follower(index, part) {
    this.light.choose(index);
    const origin = this.overlay.getBoundingClientRect();
    return (event) => this.moveTo(index, part, { x: event.clientX - origin.left, y: event.clientY - origin.top });
  }

  /**
   * @param {number} index
   * @param {string} part
   * @returns {Control}
   */
  makeHandle(index, part) {
    const ariaLabel = part ? `Where light ${index + 1} points` : `Light ${index + 1}; the arrows move it`;
    const element = make("button", { type: "button", className: part ? "lamp aim" : "lamp", ariaLabel });
    element.addEventListener("focus", () => this.light.choose(index));
    onDrag(element, () => this.follower(index, part));
    onArrows(element, (x, y) => this.nudge(index, part, { x, y }));
    const refresh = () => {
      const { x, y } = this.pointOf(index, part);
      const color = `rgb(${channelsOf(this.look.value(`lights.${index}.color`)).join(" ")})`;
      setVariables(element, { x: `${x}px`, y: `${y}px`, color });
      element.classList.toggle("chosen", index === this.light.index);
      element.classList.toggle("behind", isDistant(this.look, index) && this.look.value(`lights.${index}.elevation`) < 0);
    };
    return { element, refresh };
  }
}
