// A row of the form for each control.
"use strict";

// Where the slider of a period stops, in seconds.
const PERIODS = [0.1, 0.15, 0.2, 0.25, 0.3, 0.4, 0.5, 0.6, 0.8, 1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8,
                 10, 12, 16, 20, 24, 30, 40, 60];

/** The slider or the colour well that stands beside a field, if any does.
 * @param {Control} control
 * @returns {{input: HTMLInputElement, read: () => string, show: (value: string) => void} | null} */
function makeAid({ type, min, max }) {
  if (type === "color") {
    const input = make("input", { type: "color" });
    let alpha = "";
    return {
      input,
      read: () => input.value + (alpha === "00" ? "" : alpha),
      show: (value) => ([input.value, alpha] = [value.slice(0, 7), value.slice(7)]),
    };
  }
  if (type === "period") {
    const stops = PERIODS.filter((seconds) => seconds >= min && seconds <= max);
    const input = make("input", { type: "range", max: String(stops.length - 1) });
    const show = (/** @type {string} */ value) => {
      input.value = String(stops.filter((seconds) => seconds < Number(value)).length);
      input.setAttribute("aria-valuetext", `${value} seconds`);
    };
    const read = () => String(stops[Number(input.value)]);
    return stops.length > 1 ? { input, read, show } : null;
  }
  // No one can aim a slider over a range like a seed's.
  if (!["number", "integer"].includes(type) || max - min > 10000) return null;
  const step = type === "number" ? `1e${Math.floor(Math.log10((max - min) / 50 || 1))}` : "1";
  const input = make("input", { type: "range", min: String(min), max: String(max), step });
  return { input, read: () => input.value, show: (value) => (input.value = value) };
}

class Field {
  /** @param {Control} control @param {(text: string) => string} change answers with a refusal */
  constructor(control, change) {
    const { type, key, label, choices } = control;
    const id = `control-${key}`;
    this.control = control;
    this.input = type === "choice"
      ? make("select", { id }, ...choices.map((choice) => new Option(choice, choice)))
      : make("input", { id, type: type === "switch" ? "checkbox" : "text", spellcheck: false });
    this.aid = makeAid(control);
    this.fault = make("small", { id: `fault-${key}`, className: "fault" });
    this.fault.setAttribute("aria-live", "polite");
    this.about = make("small", { id: `about-${key}` });
    this.isTyping = false; // so what is in the field must be left alone

    const { input, aid } = this;
    input.setAttribute("aria-describedby", `${this.fault.id} ${this.about.id}`);
    input.setAttribute("autocapitalize", "off");
    input.oninput = () => {
      this.isTyping = input.type === "text";
      const isBox = input instanceof HTMLInputElement && input.type === "checkbox";
      this.refusal = change(isBox ? String(input.checked) : input.value);
    };
    this.refusal = "";
    if (aid) {
      aid.input.setAttribute("aria-label", label);
      aid.input.setAttribute("aria-describedby", this.about.id);
      aid.input.oninput = () => (this.refusal = change(aid.read()));
    }
    const unit = type === "period" ? "seconds" : control.unit;
    this.row = make(
      "div", { className: `control ${type}` },
      make("label", { htmlFor: id, textContent: label }),
      make("div", { className: "inputs" }, ...(aid ? [aid.input, input] : [input])),
      this.fault, this.about);
    this.unit = unit && !control.description.includes(unit) ? ` (${unit})` : "";
  }

  /** @param {string} value @param {string} automatic shown faintly while there is no value
   * @param {string} description */
  show(value, automatic, description) {
    const { input, aid, refusal } = this;
    say(this.fault, refusal);
    say(this.about, description);
    input.setAttribute("aria-invalid", String(Boolean(refusal)));
    if (aid) aid.show(value || automatic);
    if (input instanceof HTMLInputElement)
      Object.assign(input, { checked: value === "true", placeholder: automatic });
    if (!this.isTyping && !(refusal && input.type === "text")) input.value = value;
  }
}

/** What a field shows: its value, or else what stands in for one; and its description.
 * @param {Tuning} tuning @param {Field} field @returns {[string, string, string]} */
function describeField(tuning, { control, unit }) {
  const { options, scene } = tuning;
  const { description } = control;
  const given = tuning.spell(control);
  const value = scene.values.get(control) || "";
  const cycles = scene.cycles.get(control);
  switch (control) {
    case options.theme: return [given, "", scene.theme.description];
    case options.format: return [scene.format.name, "", scene.format.description];
    case options.clear: return [String(isTransparent(scene)), "", description];
    case options.size: return [given, scene.frame.join("x"), description];
    case options.duration: return [given, String(rounded(scene.seconds, 3)), description];
    case options.time: return [given, "0", description];
    case options.box: return [given, scene.boxed ? "a small square" : "everywhere", description];
    case options.at: return [given, "", description];
  }
  // The percentages of a default point are of the box, and those of a typed one of the frame.
  if (control.follows === "ground" || (holdsLengths(control) && scene.boxed))
    return [given, value, description];
  if (!cycles || Math.abs(scene.seconds / cycles / Number(value) - 1) < 0.01)
    return [value, control.value, description + unit];
  const fitted = `It runs at ${rounded(scene.seconds / cycles, 2)} s, to fit the loop's duration`;
  return [value, control.value, `${description}. ${fitted}`];
}

class Form {
  /** @param {Tuning} tuning @param {() => void} refresh */
  constructor(tuning, refresh) {
    const { effect, options } = tuning;
    this.tuning = tuning;
    this.fields = new Map(tuning.controls.map((control) => {
      const field = new Field(control, (text) => tuning.attempt([control, text]));
      field.row.addEventListener("input", refresh);
      // Once the user has finished, the field shows the value as the command spells it.
      const finish = () => {
        field.isTyping = false;
        refresh();
      };
      field.input.addEventListener("change", finish);
      field.input.addEventListener("blur", finish);
      return [control, field];
    }));

    const points = effect.controls.filter(holdsLengths);
    const hasBox = !points.length || tuning.scene.boxed;
    const look = effect.controls.filter(
      (each) => each.type === "color" || each.follows === "theme");
    const groups = {
      place: [...points, ...(hasBox ? [options.box, options.at] : [])],
      look: [options.theme, options.clear, ...look],
      motion: effect.controls.filter((control) => ![...points, ...look].includes(control)),
      file: [options.format, options.size, options.duration, options.time],
    };
    for (const [id, controls] of Object.entries(groups))
      byId(id).replaceChildren(...controls.map((control) => this.field(control).row));
  }

  /** @param {Control} control */
  field(control) {
    return /** @type {Field} */ (this.fields.get(control));
  }

  get firstRefused() {
    return [...this.fields.values()].find(({ refusal }) => refusal);
  }

  /** Drops what was typed, in favour of the tuning's values.
   * @param {Control[]} controls */
  forget(controls) {
    for (const control of controls)
      Object.assign(this.field(control), { refusal: "", isTyping: false });
  }

  show() {
    const { data, options, scene } = this.tuning;
    for (const field of this.fields.values()) field.show(...describeField(this.tuning, field));
    this.field(options.clear).input.disabled = channelsOf(scene.theme.background)[3] < 255;
    this.field(options.format).input.querySelectorAll("option").forEach((option, index) => {
      option.disabled = !formatSuits(data.formats[index], scene.theme, isTransparent(scene));
    });
  }
}
