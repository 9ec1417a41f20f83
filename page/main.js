// Opens the view that the address asks for, and takes in images.
"use strict";

class Page {
  /** @param {PageData} data @param {Picture | null} dropped */
  constructor(data, dropped) {
    const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("#canvas"));
    this.data = data;
    this.dropped = dropped;
    this.painter = new Painter(canvas, data.vertex);
    this.bar = new AddressBar();
    /** @type {Grid | null} */
    this.grid = null;
    /** @type {Grid | Player | Embed | null} */
    this.view = null;
  }

  open() {
    const { data, painter, view: left } = this;
    const { names, isEmbedded, values } = readAddress(location.hash);
    const isGallery = data.effects.length > 1;
    const effect = data.effects.find(({ name }) => !isGallery || names.includes(name));
    const showsGrid = !effect && !isEmbedded;
    this.bar.forget();
    if (left instanceof Grid) left.scroll = scrollY;
    document.documentElement.classList.toggle("embed", isEmbedded);
    document.title = byId("name").textContent = effect ? effect.name : "fxrender";
    const welcome = "Pick an effect to tune it, or drop a screenshot to try them all on.";
    byId("description").textContent = effect ? effect.description : welcome;
    byId("back").hidden = !(isGallery && effect);
    byId("grid").hidden = !showsGrid;
    byId("player").hidden = !effect;
    const isLost = !effect && (isEmbedded || names.length > 0);
    const known = data.effects.map(({ name }) => name).join(", ");
    const advice = isEmbedded ? `Use one of: ${known}.` : "Pick one below.";
    say(byId("fault"), isLost ? `The address names no effect that this page has. ${advice}` : "");
    say(byId("notice"), "");

    this.view = null;
    if (showsGrid) {
      this.view = this.grid = this.grid || new Grid(painter, data);
      if (left instanceof Player) this.grid.returnFrom(left.tuning);
      this.grid.restorePlace();
    } else if (effect) {
      const tuning = new Tuning(data, effect);
      say(byId("notice"), applyAddress(tuning, values, this.dropped));
      this.view = isEmbedded ? new Embed(painter, tuning)
                             : new Player(painter, tuning, (hash) => this.keep(tuning, hash));
      scrollTo(0, 0);
      if (left && !isEmbedded) byId("name").focus({ preventScroll: true });
    }
  }

  /** A field that loses the focus as its view closes must not bring the old address back.
   * @param {Tuning} tuning @param {string} hash */
  keep(tuning, hash) {
    if (this.view instanceof Player && this.view.tuning === tuning) this.bar.show(hash);
  }

  /** @param {FileList | null} files @param {boolean} isPasted */
  async takeImage(files, isPasted) {
    if (!files || !files.length || !this.view || this.view instanceof Embed) return;
    try {
      const image = (this.dropped = await readPicture(files[0], this.data, isPasted));
      const warning = "The browser has no room to keep this image. After a reload, drop it again.";
      say(byId("notice"), storePicture(image) ? "" : warning);
      if (this.view instanceof Player) this.view.setImage(image);
      if (this.view instanceof Grid) this.view.setImage(image);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      say(byId("notice"), error.message);
      scrollTo(0, 0);
    }
  }

  listenForImages() {
    const chooser = byId("chooser");
    byId("choose").onclick = () => chooser.click();
    chooser.onchange = () => this.takeImage(chooser.files, false).then(() => (chooser.value = ""));
    document.onpaste = ({ clipboardData }) =>
      this.takeImage(clipboardData && clipboardData.files, true);
    document.ondragover = document.ondragleave = document.ondrop = (event) => {
      const { type, dataTransfer } = event;
      if (!dataTransfer || !dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      document.body.classList.toggle("dropping", type === "dragover");
      if (type === "drop") this.takeImage(dataTransfer.files, false);
    };
  }
}

async function main() {
  /** @type {PageData} */
  const data = JSON.parse(byId("data").textContent || "");
  if (data.image) await openPicture(data.image);
  const page = new Page(data, await recallPicture());
  history.scrollRestoration = "manual";
  page.open();
  page.listenForImages();
  addEventListener("hashchange", () => page.open());

  let last = 0;
  requestAnimationFrame(function animate(now) {
    requestAnimationFrame(animate);
    const { view } = page;
    page.view = null; // one that fails is not tried again
    if (view) view.tick(last ? (now - last) / 1000 : 0);
    page.view = view;
    last = now;
  });
}

addEventListener("error", ({ error }) => error && say(byId("fault"), error.message));
addEventListener("unhandledrejection", ({ reason }) => say(byId("fault"), reason.message));
addEventListener("DOMContentLoaded", main);
