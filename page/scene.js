// From what the user has set to all that is drawn, and to the command that draws the same.
"use strict";

/** @param {Format} format @param {Theme} theme @param {boolean} isClear */
function formatSuits({ hasAlpha, needsMatte }, { hasMatte }, isClear) {
  return !isClear || (hasAlpha && (hasMatte || !needsMatte));
}

/** @param {Tuning} tuning */
function periodsOf({ effect }) {
  return effect.controls.filter(({ type }) => type === "period");
}

/** Unless it is given, the loop holds whole cycles of the period that was tuned.
 * @param {Tuning} tuning */
function chooseSeconds(tuning) {
  const { data, effect, changes, options } = tuning;
  if (tuning.get(options.duration)) return Number(tuning.get(options.duration));
  const periods = periodsOf(tuning);
  const secondsOf = (/** @type {Control} */ period) => Number(tuning.get(period) || period.value);
  const tuned = periods.find((period) => changes.has(period));
  if (!tuned && !changes.has(options.duration)) return effect.seconds;
  const least = Math.max(data.usual.seconds, ...periods.map(secondsOf));
  const pace = tuned ? secondsOf(tuned) : least;
  return pace * Math.ceil(least / pace - 1e-9);
}

/** @param {Tuning} tuning @param {Format} format */
function timeScene(tuning, { mostFps }) {
  const { effect } = tuning;
  const rate = mostFps && effect.rate[0] / effect.rate[1] > mostFps ? [mostFps, 1] : effect.rate;
  const frames = Math.round((chooseSeconds(tuning) * rate[0]) / rate[1] + 1e-9);
  const seconds = frames / (rate[0] / rate[1]);
  let start = Number(tuning.get(tuning.options.time)) / seconds;
  const cycles = new Map(periodsOf(tuning).map((period) => {
    const count = clamp(Math.round(seconds / Number(tuning.get(period) || period.value)), 1, 1e6);
    if (period.name === effect.mainPeriod) start += effect.phase / count;
    return [period, count];
  }));
  return { rate, frames, seconds, cycles, start: start - Math.floor(start) };
}

/** @param {Tuning} tuning @returns {Scene} */
function makeScene(tuning, frame = chooseFrame(tuning)) {
  const { data, effect, options, themes } = tuning;
  const theme = themes[options.theme.choices.indexOf(tuning.get(options.theme))];
  const isOpaque = channelsOf(theme.background)[3] === 255;
  const isClear = !isOpaque || Boolean(tuning.get(options.clear));
  const background = isOpaque && isClear ? "#00000000" : theme.background;
  const formats = data.formats.filter((format) => formatSuits(format, theme, isClear));
  const format = formats.find(({ name }) => name === tuning.get(options.format)) || formats[0];
  const layout = layOut(tuning, frame);
  const { colors, statesColors } = chooseColors(tuning, layout, theme);
  const values = new Map(effect.controls.map((control) => {
    const themed = control.follows === "theme" && theme.glow !== null ? String(theme.glow) : "";
    return [control, colors.get(control) || tuning.spell(control) || themed || control.value];
  }));
  const timing = timeScene(tuning, format);
  return { ...layout, ...timing, theme, background, format, values, statesColors };
}

/** @param {Scene} scene */
function isTransparent({ background }) {
  return channelsOf(background)[3] < 255;
}

/** @param {Tuning} tuning @throws {Refusal} */
function checkScene(tuning) {
  checkLayout(tuning);
  const { frames, rate } = tuning.scene;
  const { most } = tuning.data;
  const [least, longest] = [1, most.frames].map((count) => rounded((count * rate[1]) / rate[0], 3));
  if (frames < 1 || frames > most.frames)
    throw new Refusal(`A loop can last from ${least} to ${longest} seconds.`);
}

/** @param {string} word */
function shellQuote(word) {
  return /^[\w.,/+%-][\w=.,/+#%-]*$/.test(word) ? word : `'${word.replace(/'/g, "'\\''")}'`;
}

/** @param {Tuning} tuning */
function spellCommand(tuning) {
  const { data, effect, image, options, scene } = tuning;
  const { theme, rate } = scene;
  const flagOf = (/** @type {Control} */ each) =>
    tuning.get(each) ? each.flag + tuning.spell(each) : "";
  const isTimed = tuning.changes.has(options.duration) || rate !== effect.rate ||
    [options.duration, ...periodsOf(tuning)].some((control) => tuning.get(control));
  const stated = effect.controls.filter((control) =>
    tuning.get(control) || (control.follows === "ground" && scene.statesColors) ||
    (control.follows === "duration" && isTimed));

  // With no theme, a dark colour would be drawn on white, and a drawing on its own paper.
  const picksBackground = image ? image.isDrawing : stated.some(({ type }) => type === "color");
  const themeWords = theme.isUsual && !picksBackground ? [] : theme.words;
  const usualSize = image ? scaleForImage(data, image.size) === 1 && image.size : data.usual.size;
  const seconds = tuning.get(options.duration) || rounded(scene.seconds, 9);
  const output = `out.${scene.format.name}`;
  return [
    "fxrender", ...effect.command, image ? `--image=${image.path}` : "",
    flagOf(options.at), flagOf(options.box),
    ...(isTransparent(scene) ? theme.clearWords : themeWords),
    ...stated.map((control) => control.flag + scene.values.get(control)),
    String(scene.frame) === String(usualSize) ? "" : `--size=${scene.frame.join("x")}`,
    rate[0] / rate[1] === data.usual.fps ? "" : `--fps=${rate.join("/").replace(/\/1$/, "")}`,
    isTimed ? `--duration=${seconds}` : "", flagOf(options.time),
    image && image.path.toLowerCase().endsWith(output) ? `marked.${scene.format.name}` : output,
  ].filter(Boolean).map(shellQuote);
}
