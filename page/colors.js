// Looks up the colours that nobody gave in fxrender's tables. Where the table only comes near to
// what fxrender would choose, the command names the colours on show.
"use strict";

/** Points all over the effect's box, or near the line that it draws. They stray from the line,
 * since that is often laid on an outline in the image.
 * @param {Effect} effect @param {Layout} layout @returns {Pair[]} */
function samplePoints(effect, { box, points, space }) {
  const count = 64;
  const [x, y, width, height] = box;
  let line = [...points.values()].flat();
  if (!line.length && effect.marksBox)
    line = [[x, y], [x + width, y], [x + width, y + height], [x, y + height], [x, y]];
  return Array.from({ length: count }, (_, index) => {
    const share = (index + 0.5) / count;
    if (line.length < 2) return [x + share * width, y + ((index * 0.618) % 1) * height];
    const along = share * (line.length - 1);
    const [from, to] = line.slice(Math.floor(along));
    const stray = turned([space[2] / 60, 0], [0, 0], 137.5 * index);
    return from.map((start, axis) => start + (to[axis] - start) * (along % 1) + stray[axis]);
  }).map((point) => turned(point, centreOf(box), effect.rotation));
}

/** The index of the shade that is most like what lies beneath the effect.
 * @param {Tuning} tuning @param {Layout} layout @param {Theme} theme @param {ImageData} image */
function findShade({ data, effect }, layout, theme, { width, height, data: pixels }) {
  const lumaOf = (/** @type {Iterable<number>} */ [r, g, b]) => 0.3 * r + 0.6 * g + 0.1 * b;
  const behind = lumaOf(channelsOf(theme.background));
  const [left, top, wide, high] = layout.space;
  const levels = samplePoints(effect, layout).map(([x, y]) => {
    const column = clamp(Math.floor(((x - left) / wide) * width), 0, width - 1);
    const row = clamp(Math.floor(((y - top) / high) * height), 0, height - 1);
    const pixel = pixels.subarray(4 * (row * width + column));
    return behind + ((lumaOf(pixel) - behind) * pixel[3]) / 255;
  });
  const median = levels.sort((a, b) => a - b)[levels.length / 2];
  const gaps = data.shades.map(({ level }) => Math.abs(level - median));
  return gaps.indexOf(Math.min(...gaps));
}

/** @param {PageData} data @param {string} role @param {string} main @param {boolean} isDark */
function findCompanion({ companions }, role, main, isDark) {
  if (!(role in companions)) return main;
  const table = companions[role][isDark ? "dark" : "light"];
  const levels = Math.round(Math.cbrt(table.length));
  const [r, g, b] = channelsOf(main).map((byte) => Math.round((byte / 255) * (levels - 1)));
  return table[(r * levels + g) * levels + b];
}

/** @param {Tuning} tuning @param {Layout} layout @param {Theme} theme */
function chooseColors(tuning, layout, theme) {
  const { data, effect, image, changes, options } = tuning;
  const controls = effect.controls.filter(({ type }) => type === "color");
  const isMoved = [...changes.keys()].some((control) =>
    holdsLengths(control) || [options.theme, options.clear, options.size].includes(control));
  const isAsMade = image === data.image && !isMoved;
  const opened = image && openedPictures.get(image);
  const shade = opened ? findShade(tuning, layout, theme, opened.pixels) : -1;
  const { plain, onShades } = effect.palettes[theme.name];
  const { isDark } = data.shades[shade] || theme;
  const palette = !image ? plain : isAsMade ? controls.map(({ value }) => value) : onShades[shade];

  const main = controls.find(({ key }) => key.toLowerCase() === "color");
  const lead = main && effect.colorLeads && changes.get(main);
  const colors = new Map(controls.map((control, index) => {
    const chosen = lead && control.role ? findCompanion(data, control.role, lead, isDark) : "";
    return [control, tuning.get(control) || chosen || palette[index]];
  }));
  const isRecolored = main && tuning.get(main) && controls.some((each) => changes.has(each));
  return { colors, statesColors: Boolean((image && !isAsMade) || isRecolored) };
}
