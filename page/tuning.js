// What the user has set for one effect. Only values that make a sound command get in.
"use strict";

/** The options that the page offers beside the effect's parameters.
 * @param {PageData} data @param {Effect} effect @param {Theme[]} themes */
function makeOptions(data, effect, themes) {
  /** @type {(key: string, type: Control["type"], more: Partial<Control>) => Control} */
  const option = (key, type, more) => ({
    key, type, name: "", label: key, flag: `--${key}=`, description: "", unit: "", choices: [],
    min: 0, max: data.most.seconds, value: effect.options[key] || "", given: key in effect.options,
    ...more,
  });
  const namesOf = (/** @type {{name: string}[]} */ list) => list.map(({ name }) => name);
  return {
    box: option("box", "box", { description: "Where it is drawn: X,Y,W,H, or only W,H" }),
    at: option("at", "point", { description: "Its centre: X,Y" }),
    theme: option("preset", "choice", { label: "theme", choices: namesOf(themes) }),
    clear: option("background", "switch", {
      label: "transparent",
      description: "No background; a chequerboard stands in here",
    }),
    size: option("size", "size", { description: "Such as 1280x720, 1080p or 4k" }),
    duration: option("duration", "time", {
      description: "Seconds in the loop; if empty, it follows the period",
      min: 0.001,
    }),
    time: option("time", "time", { label: "start", description: "The moment of the first frame" }),
    format: option("format", "choice", { choices: namesOf(data.formats) }),
  };
}

class Tuning {
  /** @param {PageData} data @param {Effect} effect */
  constructor(data, effect) {
    this.data = data;
    this.effect = effect;
    this.themes = effect.theme ? [effect.theme, ...data.themes] : data.themes;
    this.options = makeOptions(data, effect, this.themes);
    this.controls = [...Object.values(this.options), ...effect.controls];
    this.image = data.image;
    /** How values differ from those that the page was made with. "" unsets one.
     * @type {Map<Control, string>} */
    this.changes = new Map();
    this.scene = makeScene(this);
  }

  /** The value if it is given, and otherwise "".
   * @param {Control} control */
  get(control) {
    const changed = this.changes.get(control);
    return changed === undefined ? (control.given ? control.value : "") : changed;
  }

  /** The same as a field and the command have it: in the image's pixels, if there is one.
   * @param {Control} control */
  spell(control) {
    const text = this.get(control);
    if (!text || !holdsLengths(control)) return text;
    const size = this.image && this.image.size;
    const lengths = sharesOf(text, []).map((share, index) =>
      size ? rounded(share * size[index % 2], 2) : `${rounded(100 * share, 5)}%`);
    return joinLengths(lengths, control);
  }

  /** Takes all of the values, or throws a Refusal and takes none.
   * @param {[Control, string][]} entries */
  set(...entries) {
    const before = new Map(this.changes);
    try {
      for (const [control, text] of entries) this.put(control, text);
      this.scene = makeScene(this);
      checkScene(this);
    } catch (error) {
      this.changes = before;
      this.scene = makeScene(this);
      throw error;
    }
  }

  /** The same, but answers with the reason for a refusal, or "".
   * @param {[Control, string][]} entries */
  attempt(...entries) {
    try {
      this.set(...entries);
      return "";
    } catch (error) {
      if (error instanceof Refusal) return error.message;
      throw error;
    }
  }

  /** @param {Control} control @param {string} text */
  put(control, text) {
    const { box, at } = this.options;
    const whole = this.image ? this.image.size : this.scene.frame;
    const first = control.given ? control.value : "";
    const canBeUnset = !control.name && control.type !== "choice";
    let value = canBeUnset ? "" : first;
    if (text.trim()) value = readValue(text, control, this.data, whole);
    const usual = control.name ? control.value : "false";
    if (value === usual && !control.follows && !holdsLengths(control) && (canBeUnset || !first))
      value = "";
    if (value === first) this.changes.delete(control);
    else this.changes.set(control, value);

    // A corner and a centre cannot both say where the box is.
    const lengths = this.get(box).split(",");
    if (lengths.length < 4 || !this.get(at)) return;
    if (control === at) this.put(box, lengths.slice(2).join(","));
    else this.put(at, "");
  }

  /** The frame takes the image's shape, and what was placed keeps its place in that.
   * @param {Picture | null} image */
  setImage(image) {
    const { size } = this.options;
    const was = this.image ? this.image.size : this.scene.frame;
    this.image = image;
    if (!image || String(image.size) !== String(was)) this.put(size, "");
    if (!this.attempt()) return;
    for (const control of this.controls.filter(holdsLengths)) this.put(control, "");
    this.attempt();
  }

  /** A dropped image stays, since the user may no longer have it. */
  reset() {
    this.changes.clear();
    this.image = this.image || this.data.image;
    if (this.image !== this.data.image) this.put(this.options.size, "");
    this.scene = makeScene(this);
  }
}
