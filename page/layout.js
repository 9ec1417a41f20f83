// Where things are in the frame. The user moves them here, so this cannot come from fxrender.
"use strict";

/** Is 1 if fxrender gives the frame an image's own size.
 * @param {PageData} data @param {Pair} size */
function scaleForImage({ most }, [width, height]) {
  const [wide, high] = most.sizeFromImage;
  return Math.min(1, Math.sqrt((wide * high) / width / height), wide / Math.max(width, height));
}

/** @param {Tuning} tuning */
function chooseFrame(tuning) {
  const { data, image } = tuning;
  const given = tuning.get(tuning.options.size);
  if (given) return given.split("x").map(Number);
  if (!image) return data.usual.size;
  const scale = scaleForImage(data, image.size);
  return image.size.map((side) => Math.max(1, Math.round(side * scale)));
}

/** @param {Pair} size @param {Pair} frame @returns {{space: Box, scale: number}} */
function fitInFrame(size, frame) {
  const scale = Math.min(frame[0] / size[0], frame[1] / size[1]);
  const fitted = size.map((side) => side * scale);
  const spare = frame.map((side, axis) => side - fitted[axis]);
  const isRounding = spare.every((pixels) => pixels < 1.5);
  return { scale, space: isRounding ? [0, 0, ...frame] : [spare[0] / 2, spare[1] / 2, ...fitted] };
}

/** @param {string} text @param {Box} within @param {number} scale @returns {Pair[]} */
function measure(text, within, scale) {
  const shares = sharesOf(text, [within[2] / scale, within[3] / scale]);
  return shares.flatMap((share, index) =>
    index % 2 ? [] : [[share * within[2], shares[index + 1] * within[3]]]);
}

/** @param {Box} box */
function centreOf([x, y, width, height]) {
  return [x + width / 2, y + height / 2];
}

/** @param {Pair} point @param {Pair} offset */
function moved([x, y], [across, down]) {
  return [x + across, y + down];
}

/** @param {Pair} point @param {Pair} centre @param {number} degrees clockwise */
function turned([x, y], centre, degrees) {
  const [cos, sin] = [Math.cos, Math.sin].map((ratio) => ratio((degrees * Math.PI) / 180));
  const [across, down] = [x - centre[0], y - centre[1]];
  return moved(centre, [across * cos - down * sin, across * sin + down * cos]);
}

/** @param {string} box @param {string} at @param {Box} space @param {number} scale */
function placeBox(box, at, space, scale) {
  const fifth = Math.min(space[2], space[3]) / 5;
  const pairs = box ? measure(box, space, scale) : [[fifth, fifth]];
  if (pairs.length === 2) return [...moved(pairs[0], space), ...pairs[1]];
  const [[width, height]] = pairs;
  const centre = at ? moved(measure(at, space, scale)[0], space) : centreOf(space);
  return [...moved(centre, [-width / 2, -height / 2]), width, height];
}

/** Where a background reaches the edge of the image, it runs on to that of the frame.
 * @param {Box} box @param {Box} space @param {Pair} frame */
function bleed(box, space, frame) {
  const [[left, right], [top, bottom]] = frame.map((side, axis) => {
    const [start, end] = [box[axis], box[axis] + box[axis + 2]];
    return [start < space[axis] + 0.5 ? Math.min(start, 0) : start,
            end > space[axis] + space[axis + 2] - 0.5 ? Math.max(end, side) : end];
  });
  return [left, top, right - left, bottom - top];
}

/** @param {Tuning} tuning @param {Pair} frame @returns {Layout} */
function layOut(tuning, frame) {
  const { effect, image, options } = tuning;
  const { space, scale } = fitInFrame(image ? image.size : frame, frame);
  const [sized, centred] = [tuning.spell(options.box), tuning.spell(options.at)];
  const boxed = Boolean(sized || centred);
  let box = boxed ? placeBox(sized, centred, space, scale) : space;
  if (effect.isBackdrop && effect.rotation % 180 === 0) box = bleed(box, space, frame);

  // Points that nobody gave fill whatever box the effect has.
  const points = new Map(effect.controls.filter(holdsLengths).map((control) => {
    const given = tuning.spell(control);
    const within = given ? space : box;
    const offsets = measure(given || control.value, within, scale);
    return [control, offsets.map((offset) => moved(offset, within))];
  }));
  return { frame, space, scale, box, boxed, points };
}

/** @param {Tuning} tuning @throws {Refusal} */
function checkLayout(tuning) {
  const { most } = tuning.data;
  const { box: [x, y, width, height], frame } = tuning.scene;
  for (const control of tuning.controls.filter(holdsLengths))
    for (const length of tuning.spell(control).split(/[,;]/))
      if (length && !(Math.abs(parseFloat(length)) <= most.length))
        throw new Refusal(`Keep each length between -${most.length} and ${most.length}.`);
  if (!(Math.min(width, height) >= 0.01 && Math.max(width, height) <= most.side))
    throw new Refusal(`A box's width and height must be above 0, and at most ${most.side} pixels.`);
  const sliver = 0.001;
  if (Math.min(frame[0] - x, frame[1] - y, x + width, y + height) < sliver)
    throw new Refusal(`Keep some of the box inside the ${frame.join("x")} frame.`);
}
