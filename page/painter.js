// Draws any of the effects on one canvas, in WebGL 2.
"use strict";

/** @param {string} hex */
function premultiplied(hex) {
  const [r, g, b, a] = channelsOf(hex).map((byte) => byte / 255);
  return [r * a, g * a, b * a, a];
}

/** fxrender's uniforms, with those that the user's changes bear on brought up to date.
 * @param {Effect} effect @param {Scene} scene
 * @param {number} progress how far through the loop, from 0 to 1 */
function uniformsOf(effect, scene, progress) {
  const { box, frame } = scene;
  const centre = centreOf(box);
  const pixel = 2 / Math.min(box[2], box[3]);
  const inBoxUnits = (/** @type {Pair} */ point) => point.map((at, i) => (at - centre[i]) * pixel);
  const uniforms = new Map(Object.entries({
    ...effect.uniforms,
    extent: inBoxUnits(moved(box, box.slice(2))),
    pixel: [pixel],
    frame_radius: [(Math.min(...frame) / 2) * pixel],
    boxed: [Number(scene.boxed)],
    fx_centre: centre,
    fx_axis: turned([pixel, 0], [0, 0], effect.rotation),
  }));
  for (const [control, value] of scene.values) {
    const { name, type, choices } = control;
    const points = (scene.points.get(control) || []).map(inBoxUnits);
    const cycles = scene.cycles.get(control);
    if (cycles) uniforms.set(`${name}.phase`, [(cycles * (scene.start + progress)) % 1]);
    else if (type === "color") uniforms.set(name, premultiplied(value));
    else if (type === "choice") uniforms.set(name, [choices.indexOf(value)]);
    else if (type === "point") uniforms.set(name, points[0]);
    else if (type === "points")
      uniforms.set(`${name}.count`, [points.length]).set(`${name}.points[0]`, points.flat());
    else uniforms.set(name, [Number(JSON.parse(value))]);
  }
  return uniforms;
}

class Painter {
  /** @param {HTMLCanvasElement} canvas @param {string} vertex */
  constructor(canvas, vertex) {
    const gl = canvas.getContext("webgl2", { antialias: false, preserveDrawingBuffer: true });
    if (!gl) throw new Error("This page needs WebGL 2, which this browser has not got.");
    this.gl = gl;
    this.canvas = canvas;
    this.vertex = vertex;
    /** @type {Map<Effect, {program: WebGLProgram, setters: ReturnType<Painter["setters"]>}>} */
    this.programs = new Map();
    canvas.addEventListener("webglcontextlost", (event) => event.preventDefault());
    canvas.addEventListener("webglcontextrestored", () => location.reload());
  }

  /** @param {Effect} effect */
  compile(effect) {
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
    const compiled = { program, setters: this.setters(program) };
    this.programs.set(effect, compiled);
    return compiled;
  }

  /** A function for each uniform, which sets it as its type needs.
   * @param {WebGLProgram} program @returns {Map<string, (values: number[]) => void>} */
  setters(program) {
    const gl = this.gl;
    const length = gl.getProgramParameter(program, gl.ACTIVE_UNIFORMS);
    return new Map(Array.from({ length }, (_, index) => {
      const { name, type, size } = /** @type {WebGLActiveInfo} */ (
        gl.getActiveUniform(program, index));
      const location = gl.getUniformLocation(program, name);
      // The last point fills the rest of a path.
      const filled = (/** @type {number[]} */ xy) =>
        Array.from({ length: 2 * size }, (_, i) => xy[Math.min(i, xy.length - 2 + (i % 2))]);
      return [name, (values) => {
        if (type === gl.FLOAT) gl.uniform1fv(location, values);
        else if (type === gl.FLOAT_VEC2) gl.uniform2fv(location, filled(values));
        else if (type === gl.FLOAT_VEC4) gl.uniform4fv(location, values);
        else gl.uniform1iv(location, values);
      }];
    }));
  }

  /** Over an image, the background is not drawn, since the document shows both.
   * @param {Tuning} tuning @param {Scene} scene
   * @param {number} progress @param {number} width of the canvas, in pixels */
  draw({ effect, image }, scene, progress, width) {
    const { gl, canvas } = this;
    const scale = scene.frame[0] / width;
    const height = Math.max(1, Math.round(scene.frame[1] / scale));
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    const { program, setters } = this.programs.get(effect) || this.compile(effect);
    gl.viewport(0, 0, width, height);
    gl.useProgram(program);
    const uniforms = uniformsOf(effect, scene, progress);
    uniforms
      .set("pixel", (uniforms.get("pixel") || []).map((pixel) => pixel * scale))
      .set("fx_frame", scene.frame)
      .set("fx_canvas", [width, height])
      .set("fx_under", premultiplied(image ? "#00000000" : scene.background));
    for (const [name, values] of uniforms) {
      const set = setters.get(name);
      if (set) set(values);
    }
    gl.drawArrays(gl.TRIANGLES, 0, 3);
  }
}
