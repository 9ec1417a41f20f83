// The address holds the state: #NAME&KEY=VALUE&...&embed. Of a dropped image it has only the size.
"use strict";

/** @param {string} hash */
function readAddress(hash) {
  const parts = hash.slice(1).split("&").filter(Boolean);
  const pairs = parts.filter((part) => part.includes("="));
  const words = parts.filter((part) => !part.includes("="));
  return {
    names: words.filter((word) => word !== "embed").map((word) => word.toLowerCase()),
    isEmbedded: words.includes("embed"),
    values: new URLSearchParams(pairs.join("&")),
  };
}

/** @param {Tuning} tuning */
function spellAddress({ data, effect, image, controls, changes }) {
  const parts = data.effects.length > 1 ? [effect.name] : [];
  if (image !== data.image) parts.push(`image=${image ? image.size.join("x") : "none"}`);
  for (const control of controls.filter((each) => changes.has(each))) {
    let value = changes.get(control) || "";
    if (control.type === "color") value = value.slice(1);
    if (control.key === "background" && value) value = "transparent";
    const escaped = encodeURIComponent(value).replace(/%2C|%3B/g, decodeURIComponent);
    parts.push(`${control.key}=${escaped}`);
  }
  return `#${parts.join("&")}`;
}

/** Each value is checked as if it had been typed, and nothing else in the address is ever shown.
 * @param {Tuning} tuning @param {URLSearchParams} values @param {Picture | null} dropped
 * @returns {string} what the user should know */
function applyAddress(tuning, values, dropped) {
  const { size, clear } = tuning.options;
  const notes = [];
  const wanted = values.get("image");
  if (wanted !== null) {
    const image = dropped && dropped.size.join("x") === wanted ? dropped : null;
    tuning.setImage(image);
    if (!image && !tuning.attempt([size, wanted]))
      notes.push(`This was tuned on a ${tuning.scene.frame.join("x")} image, which an address ` +
                 "cannot hold. Drop it here again.");
  }

  /** @type {[Control, string][]} */
  const entries = tuning.controls.filter(({ key }) => values.has(key)).map((control) => {
    const text = values.get(control.key) || "";
    return [control, control === clear && text === "transparent" ? "true" : text];
  });
  // The size comes first, since pixels are measured in it. Some values are sound only together.
  tuning.attempt(...entries.filter(([control]) => control === size));
  const refused = tuning.attempt(...entries) ? entries.filter((one) => tuning.attempt(one)) : [];
  const known = ["image", ...tuning.controls.map(({ key }) => key)];
  if (refused.length)
    notes.push(`The address has no valid ${refused.map(([{ label }]) => label).join(" or ")}.`);
  if ([...values.keys()].some((key) => !known.includes(key)))
    notes.push("The address has a setting that this effect does not take.");
  return notes.join(" ");
}

/** Keeps the address up to date, but no faster than browsers allow. */
class AddressBar {
  constructor() {
    this.timer = 0;
    this.wanted = "";
  }

  /** @param {string} hash */
  show(hash) {
    this.wanted = hash;
    if (this.timer || hash === (location.hash || "#")) return;
    history.replaceState(null, "", hash);
    const shown = location.hash;
    this.timer = setTimeout(() => {
      this.timer = 0;
      if (location.hash === shown && this.wanted !== hash) this.show(this.wanted);
    }, 350);
  }

  /** Drops what is still to be shown, which was of a view that has closed. */
  forget() {
    clearTimeout(this.timer);
    this.timer = 0;
  }
}
