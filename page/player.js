// Plays effects in WebGL 2. Shaders, values and timing all come from fxrender, as PageData.
"use strict";

const PATH_POINTS = 16;
const NUMBER = "-?(?:\\d+\\.?\\d*|\\.\\d+)(?:e[+\\-]?\\d+)?";

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {Node[]} children
 */
function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** @param {string} id */
function byId(id) {
  return /** @type {HTMLInputElement} */ (document.getElementById(id));
}

/** @param {string} hex #rrggbb or #rrggbbaa */
function premultiplied(hex) {
  const [r, g, b, a = 1] = (hex.match(/\w\w/g) || []).map((pair) => parseInt(pair, 16) / 255);
  return [r * a, g * a, b * a, a];
}

/** @param {string} word */
function shellQuote(word) {
  return /^[\w=.,/+-][\w=.,/+#-]*$/.test(word) ? word : `'${word.replace(/'/g, "'\\''")}'`;
}

/** Draws any of the effects on one canvas. */
class Painter {
  /** @param {HTMLCanvasElement} canvas @param {string} vertex */
  constructor(canvas, vertex) {
    const gl = canvas.getContext("webgl2", { antialias: false, preserveDrawingBuffer: true });
    if (!gl) throw new Error("This page needs WebGL 2, which this browser has not got.");
    this.gl = gl;
    this.canvas = canvas;
    this.vertex = vertex;
    /** @type {Map<Effect, WebGLProgram>} */
    this.programs = new Map();
    canvas.addEventListener("webglcontextlost", (event) => event.preventDefault());
    canvas.addEventListener("webglcontextrestored", () => location.reload());
  }

  /** @param {Effect} effect */
  program(effect) {
    const known = this.programs.get(effect);
    if (known) return known;
    const gl = this.gl;
    const program = /** @type {WebGLProgram} */ (gl.createProgram());
    const logs = [gl.VERTEX_SHADER, gl.FRAGMENT_SHADER].map((stage) => {
      const shader = /** @type {WebGLShader} */ (gl.createShader(stage));
      gl.shaderSource(shader, stage === gl.VERTEX_SHADER ? this.vertex : effect.fragment);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
      return gl.getShaderInfoLog(shader);
    });
    gl.linkProgram(program);
    if (!gl.getProgramParameter(program, gl.LINK_STATUS))
      throw new Error(`${effect.name} does not compile in WebGL 2:\n${logs.join("")}`);
    this.programs.set(effect, program);
    return program;
  }

  /**
   * @param {Effect} effect
   * @param {number} progress how far through the loop, from 0 to 1
   * @param {number} width of the canvas, in pixels
   * @param {string} background
   */
  draw(effect, progress, width, background) {
    const { gl, canvas } = this;
    const scale = effect.size[0] / width;
    const height = Math.max(1, Math.round(effect.size[1] / scale));
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    const program = this.program(effect);
    gl.viewport(0, 0, width, height);
    gl.useProgram(program);

    /** @type {(name: string, values: number[], whole?: boolean) => void} */
    const set = (name, values, whole) => {
      const location = gl.getUniformLocation(program, name);
      if (whole) gl.uniform1iv(location, values);
      else if (values.length === 1) gl.uniform1fv(location, values);
      else if (values.length === 2) gl.uniform2fv(location, values);
      else gl.uniform4fv(location, values);
    };
    for (const [name, { values, whole }] of Object.entries(effect.uniforms))
      set(name, values, whole);
    for (const { type, name, value } of effect.controls)
      if (type === "period") set(`${name}.phase`, [(Number(value) * progress) % 1]);
    set("pixel", [effect.uniforms.pixel.values[0] * scale]);
    set("fx_frame", effect.size);
    set("fx_canvas", [width, height]);
    set("fx_under", premultiplied(background));
    gl.drawArrays(gl.TRIANGLES, 0, 3);
  }
}

/** Takes a control's new value into the uniforms.
 * @param {Effect} effect @param {Control} control */
function applyControl(effect, { name, type, value, choices }) {
  /** @type {(uniform: string, ...values: number[]) => void} */
  const set = (uniform, ...values) => void (effect.uniforms[uniform].values = values);
  const [x, y, width, height] = effect.box;
  const unit = Math.min(width, height) / 2;
  const points = value.split(";").map((point) => {
    const [across, down] = point.split(",").map(Number);
    return [(across - x - width / 2) / unit, (down - y - height / 2) / unit];
  });

  if (type === "number" || type === "integer") set(name, Number(value));
  if (type === "switch") set(name, Number(value === "true"));
  if (type === "choice") set(name, choices.indexOf(value));
  if (type === "color") set(name, ...premultiplied(value));
  if (type === "point") set(name, ...points[0]);
  if (type === "points") {
    set(`${name}.count`, points.length);
    for (let i = 0; i < PATH_POINTS; i++)
      set(`${name}.points[${i}]`, ...points[Math.min(i, points.length - 1)]);
  }
}

/** The value as fxrender reads it.
 * @param {Effect} effect @param {Control} control */
function typedValue(effect, { type, value }, digits = 7) {
  if (type !== "period") return value;
  return String(Number((effect.seconds / Number(value)).toPrecision(digits)));
}

/**
 * @param {Control} control
 * @param {(value: string) => void} change
 * @returns {HTMLElement[]}
 */
function makeInputs(control, change) {
  const { type, value, min, max } = control;
  /** @type {(properties: Partial<HTMLInputElement>) => HTMLInputElement} */
  const input = (properties) => {
    const element = make("input", { required: properties.type === "text", ...properties });
    element.addEventListener("input", () => {
      if (element.checkValidity())
        change(element.type === "checkbox" ? String(element.checked) : element.value);
    });
    return element;
  };

  if (type === "switch") return [input({ type: "checkbox", checked: value === "true" })];
  if (type === "choice") {
    const options = control.choices.map((choice) => new Option(choice, choice));
    const select = make("select", {}, ...options);
    select.onchange = () => change(select.value);
    select.value = value;
    return [select];
  }
  if (type === "color") {
    const text = input({ type: "text", value, pattern: "#[0-9a-fA-F]{6}([0-9a-fA-F]{2})?" });
    const well = make("input", { type: "color", value: value.slice(0, 7), title: control.label });
    well.oninput = () => change((text.value = well.value + control.value.slice(7)));
    text.onchange = () => (well.value = control.value.slice(0, 7));
    return [text, well];
  }
  if (type === "point" || type === "points") {
    const point = `${NUMBER},${NUMBER}`;
    const more = type === "points" ? `(;${point}){1,${PATH_POINTS - 1}}` : "";
    return [input({ type: "text", value, pattern: point + more })];
  }
  const limits = { min: String(min), max: String(max) };
  // No one can aim a slider over a range like a seed's.
  if (max - min > 10000)
    return [input({ type: "number", ...limits, step: type === "number" ? "any" : "1", value,
                    required: true })];
  const step = type === "number" ? 10 ** Math.floor(Math.log10((max - min) / 100 || 1)) : 1;
  return [input({ type: "range", ...limits, step: String(step), value }), make("output", {})];
}

/** One effect, with its controls and its command. */
class Player {
  /** @param {Painter} painter @param {PageData} data @param {Effect} effect */
  constructor(painter, data, effect) {
    this.painter = painter;
    this.effect = effect;
    this.dark = data.dark;
    this.progress = effect.start;
    this.paused = false;
    this.drawnWidth = 0; // while paused, the picture is redrawn only if this is out of date

    this.chooseColors();
    byId("controls").onsubmit = (event) => event.preventDefault();
    byId("pause").onclick = () => this.pause(!this.paused);
    byId("scrubber").max = String(effect.frames - 1);
    byId("scrubber").oninput = () => {
      this.progress = Number(byId("scrubber").value) / effect.frames;
      this.pause(true);
    };
    byId("backdrop").onchange = () => {
      this.chooseColors();
      this.refresh();
    };
    byId("copy").onclick = () => this.copy();
    const isEmbedded = document.documentElement.classList.contains("embed");
    this.pause(!isEmbedded && matchMedia("(prefers-reduced-motion: reduce)").matches);
  }

  // The colours that nobody gave suit the backdrop, as they will in the render.
  chooseColors() {
    for (const control of this.effect.controls) {
      if (!control.chosen || control.given) continue;
      control.value = control.chosen[byId("backdrop").value];
      applyControl(this.effect, control);
    }
    byId("controls").replaceChildren(...this.effect.controls.map((each) => this.makeRow(each)));
  }

  /** fxrender would choose other companions for a new colour, so the command names those on show.
   * Fine lines go on matching the main colour until they are given their own.
   * @param {Control} changed */
  pinColors(changed) {
    delete changed.role;
    for (const control of this.effect.controls) {
      if (control.chosen) control.given = true;
      if (control.role !== "fine" || changed.name !== "color") continue;
      control.value = changed.value;
      applyControl(this.effect, control);
      const row = byId("controls").children[this.effect.controls.indexOf(control)];
      row.replaceWith(this.makeRow(control));
    }
  }

  /** @param {Control} control */
  makeRow(control) {
    const showValue = () => {
      const shown = row.querySelector("output");
      const unit = { seconds: " s", degrees: "°" }[control.unit] || "";
      if (shown) shown.textContent = typedValue(this.effect, control, 3) + unit;
    };
    const inputs = makeInputs(control, (value) => {
      Object.assign(control, { value, given: true });
      applyControl(this.effect, control);
      if (control.type === "color") this.pinColors(control);
      showValue();
      this.refresh();
    });
    inputs[0].id = `control-${control.label}`;
    const row = make(
      "div",
      { className: "control" },
      make("label", { htmlFor: inputs[0].id, textContent: control.label }),
      make("div", { className: "inputs" }, ...inputs),
      make("small", { textContent: control.description })
    );
    showValue();
    return row;
  }

  /** @param {boolean} paused */
  pause(paused) {
    this.paused = paused;
    byId("pause").textContent = paused ? "Play" : "Pause";
    this.refresh();
  }

  get background() {
    const others = { dark: this.dark, light: "#ffffff", chequered: "#00000000" };
    return others[/** @type {keyof others} */ (byId("backdrop").value)] || this.effect.background;
  }

  // While paused, the command starts its loop at the moment on show.
  command() {
    const { effect, background } = this;
    const start = (this.paused ? this.progress : effect.start) * effect.seconds;
    const flags = effect.controls
      .filter((control) => control.given)
      .map((control) => control.flag + typedValue(effect, control));
    // With no background, a dark colour would be drawn on white.
    const hasColor = effect.controls.some(({ name, given }) => name === "color" && given);
    if (background !== this.dark || hasColor)
      flags.push(`--background=${background === "#00000000" ? "transparent" : background}`);
    if (start > 0) flags.push(`--time=${Number(start.toFixed(6))}`);
    const output = premultiplied(background)[3] < 1 ? "out.webm" : "out.mp4";
    return ["fxrender", ...effect.command, ...flags, output].map(shellQuote).join(" ");
  }

  refresh() {
    byId("command").textContent = this.command();
    byId("copy").textContent = "Copy";
    const opaque = premultiplied(this.background)[3] === 1;
    byId("stage").classList.toggle("chequered", !opaque);
    byId("stage").style.setProperty("--backdrop", opaque ? this.background : "none");
    this.drawnWidth = 0;
  }

  async copy() {
    try {
      await navigator.clipboard.writeText(this.command());
      byId("copy").textContent = "Copied";
    } catch (refusal) {
      /** @type {Selection} */ (getSelection()).selectAllChildren(byId("command"));
      byId("copy").textContent = "Press Ctrl+C";
    }
  }

  /** @param {number} elapsed seconds since the last call */
  tick(elapsed) {
    const { effect, painter } = this;
    if (!this.paused) this.progress = (this.progress + elapsed / effect.seconds) % 1;
    const room = byId("stage").clientWidth * devicePixelRatio;
    const width = Math.max(1, Math.round(room));
    if (this.paused && width === this.drawnWidth) return;
    this.drawnWidth = width;
    painter.draw(effect, this.progress, width, this.background);
    byId("scrubber").value = String(Math.round(this.progress * effect.frames));
    byId("clock").textContent = `${(this.progress * effect.seconds).toFixed(2)} s`;
  }
}

/** Every effect as a moving thumbnail. */
class Grid {
  /** @param {Painter} painter @param {PageData} data */
  constructor(painter, data) {
    this.painter = painter;
    this.seconds = 0;
    this.still = matchMedia("(prefers-reduced-motion: reduce)").matches;
    this.cells = data.effects.map((effect) => {
      const width = 400;
      const height = Math.max(1, Math.round((width * effect.size[1]) / effect.size[0]));
      return { effect, canvas: make("canvas", { width, height }), drawn: false };
    });
    const links = this.cells.map(({ effect, canvas }) =>
      make("a", { href: `#${effect.name}` }, canvas, make("strong", { textContent: effect.name }),
           make("small", { textContent: effect.description })));
    byId("grid").replaceChildren(...links);
  }

  /** @param {number} elapsed seconds since the last call */
  tick(elapsed) {
    this.seconds += this.still ? 0 : elapsed;
    for (const cell of this.cells) {
      const { effect, canvas } = cell;
      const { top, bottom } = canvas.getBoundingClientRect();
      if (bottom < 0 || top > innerHeight || (this.still && cell.drawn)) continue;
      const progress = (effect.start + this.seconds / effect.seconds) % 1;
      this.painter.draw(effect, progress, canvas.width, effect.background);
      const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
      context.globalCompositeOperation = "copy";
      context.drawImage(this.painter.canvas, 0, 0);
      cell.drawn = true;
    }
  }
}

/** The view that the address asks for: #embed, #NAME or #NAME&embed.
 * @param {Painter} painter @param {PageData} data */
function openView(painter, data) {
  const words = location.hash.slice(1).split("&");
  const several = data.effects.length > 1;
  const effect = data.effects.find(({ name }) => !several || words.includes(name));
  document.documentElement.classList.toggle("embed", Boolean(effect) && words.includes("embed"));
  document.title = byId("name").textContent = effect ? effect.name : "fxrender";
  byId("description").textContent = effect ? effect.description : "Pick an effect to tune it.";
  byId("back").hidden = !(several && effect);
  byId("grid").hidden = Boolean(effect);
  byId("player").hidden = !effect;
  byId("fault").hidden = true;
  return effect ? new Player(painter, data, effect) : new Grid(painter, data);
}

function main() {
  /** @type {PageData} */
  const data = JSON.parse(byId("data").textContent || "");
  const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("#canvas"));
  const painter = new Painter(canvas, data.vertex);
  let view = openView(painter, data);
  addEventListener("hashchange", () => (view = openView(painter, data)));

  let last = 0;
  requestAnimationFrame(function animate(now) {
    view.tick(last ? (now - last) / 1000 : 0);
    last = now;
    requestAnimationFrame(animate);
  });
}

addEventListener("error", ({ error }) => {
  Object.assign(byId("fault"), { hidden: false, textContent: error.message });
});
addEventListener("DOMContentLoaded", main);
