// Reads values as the command line does, and gives each one spelling that fxrender surely takes.
"use strict";

/** Says what is allowed, and never repeats what was typed. */
class Refusal extends Error {}

const NUMBER = "[+-]?(?:\\d+\\.?\\d*|\\.\\d+)(?:e[+-]?\\d+)?";

/** @param {number} number @param {number} decimals */
function rounded(number, decimals) {
  return Number(number.toFixed(decimals));
}

/** @param {number} number @param {number} least @param {number} most */
function clamp(number, least, most) {
  return Math.min(Math.max(number, least), most);
}

/** @param {string} hex #rrggbb or #rrggbbaa @returns {number[]} four bytes */
function channelsOf(hex) {
  const [r, g, b, a = 255] = (hex.match(/\w\w/g) || []).map((pair) => parseInt(pair, 16));
  return [r, g, b, a];
}

/** @param {string} text */
function readColor(text) {
  const name = text.replace(/ /g, "");
  if (name === "transparent") return "#00000000";
  if (/^#[\da-f]{3,4}$/.test(text)) return text.replace(/\w/g, "$&$&");
  if (/^#?([\da-f]{6}|[\da-f]{8})$/.test(text)) return text.replace(/^#?/, "#");
  // A canvas keeps its colour when it is given a word that is none.
  const pen = /** @type {CanvasRenderingContext2D} */ (make("canvas", {}).getContext("2d"));
  pen.fillStyle = "transparent";
  if (/^[a-z]+$/.test(name)) pen.fillStyle = name;
  if (/^#[\da-f]{6}$/.test(pen.fillStyle)) return pen.fillStyle;
  throw new Refusal("Use a colour such as orange, #0f8, #00ff88 or #00ff8880.");
}

/** @param {string} text @param {Control} control */
function readNumber(text, { type, min, max }) {
  const number = RegExp(`^${NUMBER}$`).test(text) ? Number(text) : NaN;
  const isWhole = type === "integer";
  if (number >= min && number <= max && (!isWhole || Number.isInteger(number)))
    return String(number);
  throw new Refusal(`Use a ${isWhole ? "whole " : ""}number from ${min} to ${max}.`);
}

/** @param {string} text @param {Control} control */
function readSeconds(text, { min, max }) {
  const [, amount, unit] = text.match(RegExp(`^(${NUMBER}) *(m?s)?$`)) || [];
  const seconds = rounded(Number(amount) / (unit === "ms" ? 1000 : 1), 9);
  if (seconds >= min && seconds <= max) return String(seconds);
  throw new Refusal(`Use a time such as 4, 2.5s or 1500ms, from ${min} to ${max} seconds.`);
}

/** @param {string} text @param {PageData} data */
function readSize(text, { sizes, most }) {
  if (Object.keys(sizes).includes(text)) return sizes[text].join("x");
  const sides = (text.match(/^(\d+) *[x,×] *(\d+)$/) || []).slice(1).map(Number);
  if (sides.length && sides.every((side) => side >= 1 && side <= most.side)) return sides.join("x");
  throw new Refusal(`Use a size such as 1280x720, 1080p or 4k, up to ${most.side} a side.`);
}

/** @param {string} text */
function readSwitch(text) {
  const index = ["false", "true", "no", "yes", "off", "on", "0", "1"].indexOf(text);
  if (index < 0) throw new Refusal("Use true or false.");
  return String(index % 2 === 1);
}

/** @param {string} text @param {Control} control */
function readChoice(text, { choices }) {
  const choice = choices.find((each) => each.toLowerCase() === text);
  if (choice === undefined) throw new Refusal(`Use one of: ${choices.join(", ")}.`);
  return choice;
}

/** Pixels or percentages as shares of `whole`; NaN for what is neither.
 * @param {string} text @param {Pair} whole */
function sharesOf(text, whole) {
  return text.replace(/[,;]$/, "").split(/ *[,;] *| +/).map((length, index) => {
    const [, amount, unit] = length.match(RegExp(`^(${NUMBER})(%|px)?$`)) || [];
    return Number(amount) / (unit === "%" ? 100 : whole[index % 2]);
  });
}

/** @param {(string | number)[]} lengths @param {Control} control */
function joinLengths(lengths, { type }) {
  const separator = (/** @type {number} */ index) => (type === "points" && index % 2 ? ";" : ",");
  return lengths.map((length, index) => length + separator(index)).join("").slice(0, -1);
}

/** They are kept in percent, so that they stay in place when the size or the image changes.
 * @param {string} text @param {Control} control @param {PageData} data @param {Pair} whole */
function readLengths(text, control, { most }, whole) {
  const shares = sharesOf(text, whole);
  const pairs = shares.length / 2;
  const [least, greatest, form] =
    control.type === "box" ? [1, 2, "X,Y,W,H or W,H"]
    : control.type === "point" ? [1, 1, "X,Y"]
    : [2, most.points, `2 to ${most.points} points, as X,Y;X,Y`];
  if (!Number.isInteger(pairs) || pairs < least || pairs > greatest || shares.some(isNaN))
    throw new Refusal(`Use ${form}, in pixels or percent, such as 40 or 25%.`);
  return joinLengths(shares.map((share) => `${rounded(100 * share, 5)}%`), control);
}

/** @param {Control} control */
function holdsLengths({ type }) {
  return ["point", "points", "box"].includes(type);
}

/**
 * @param {string} typed
 * @param {Control} control
 * @param {PageData} data
 * @param {Pair} whole the size that pixels are measured in
 * @throws {Refusal}
 */
function readValue(typed, control, data, whole) {
  const text = typed.trim().toLowerCase();
  if (holdsLengths(control)) return readLengths(text, control, data, whole);
  switch (control.type) {
    case "color": return readColor(text);
    case "switch": return readSwitch(text);
    case "choice": return readChoice(text, control);
    case "size": return readSize(text, data);
    case "period":
    case "time": return readSeconds(text, control);
    default: return readNumber(text, control);
  }
}
