// The user's own image. It is kept in the tab's storage, so that it outlasts a reload and no more.
"use strict";

/** @type {WeakMap<Picture, {element: Element, thumbnail: HTMLCanvasElement, pixels: ImageData}>} */
const openedPictures = new WeakMap();

/** Decodes it, which gives it a size if it has none, and a thumbnail.
 * @param {Picture} picture */
async function openPicture(picture) {
  const element = make("img", { src: picture.url, alt: "" });
  await element.decode();
  if (!picture.size.length) picture.size.push(element.naturalWidth, element.naturalHeight);
  const side = 400;
  const thumbnail = make("canvas", { width: side, height: side });
  const pen = /** @type {CanvasRenderingContext2D} */ (thumbnail.getContext("2d"));
  pen.imageSmoothingQuality = "high";
  pen.drawImage(element, 0, 0, side, side);
  openedPictures.set(picture, { element, thumbnail, pixels: pen.getImageData(0, 0, side, side) });
  return picture;
}

/** An SVG is refused, because a browser may give it another size than fxrender does.
 * @param {File} file @param {PageData} data @param {boolean} isPasted @throws {Refusal} */
async function readPicture(file, { most }, isPasted) {
  const [, extension] = file.type.match(/^image\/(png|jpeg|webp|gif|bmp|avif)$/) || [];
  if (!extension)
    throw new Refusal("Use a PNG, JPEG, WebP, GIF, BMP or AVIF image. For an SVG or any other, " +
                      "make the page with --image.");
  const url = await new Promise((resolve) => {
    const reader = new FileReader();
    reader.onloadend = () => resolve(reader.result);
    reader.readAsDataURL(file);
  });
  const path = isPasted ? `pasted.${extension}` : file.name;
  const picture = await openPicture({ path, url: url || "", size: [], isPasted }).catch(() => {
    throw new Refusal("That image is damaged, or this browser cannot read it.");
  });
  if (picture.size[0] * picture.size[1] > most.imagePixels)
    throw new Refusal(`Use an image of at most ${most.imagePixels / 1e6} million pixels.`);
  return picture;
}

/** @param {Picture} picture @returns {boolean} whether the browser had room for it */
function storePicture(picture) {
  try {
    sessionStorage.removeItem(location.pathname);
    sessionStorage.setItem(location.pathname, JSON.stringify(picture));
    return true;
  } catch (refusal) {
    return false;
  }
}

/** @returns {Promise<Picture | null>} */
async function recallPicture() {
  try {
    return await openPicture(JSON.parse(sessionStorage[location.pathname]));
  } catch (absence) {
    return null;
  }
}
