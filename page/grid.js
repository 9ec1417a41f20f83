// Every effect as a moving thumbnail. It lasts as long as the page, and so remembers the way back.
"use strict";

class Grid {
  /** @param {Painter} painter @param {PageData} data */
  constructor(painter, data) {
    this.painter = painter;
    this.seconds = 0;
    this.still = prefersStillness();
    this.cells = data.effects.map((effect) => {
      const tuning = new Tuning(data, effect);
      const canvas = make("canvas", { width: 400 });
      const link = make("a", {}, canvas, make("strong", { textContent: effect.name }),
                        make("small", { textContent: effect.description }));
      return { tuning, canvas, link, drawn: false };
    });
    byId("grid").replaceChildren(...this.cells.map(({ link }) => link));
    this.scroll = 0;
    /** @type {HTMLElement | null} */
    this.opened = null;
    for (const { tuning } of this.cells) this.adopt(tuning);
  }

  /** An effect's cell shows it as it was left, and leads back to that.
   * @param {Tuning} tuning */
  adopt(tuning) {
    const cell = this.cells[tuning.data.effects.indexOf(tuning.effect)];
    const [width, height] = tuning.scene.frame;
    Object.assign(cell, { tuning, drawn: false });
    cell.link.href = spellAddress(tuning);
    cell.canvas.height = Math.max(1, Math.round((cell.canvas.width * height) / width));
  }

  /** @param {Picture | null} image */
  setImage(image) {
    for (const { tuning } of this.cells.filter((cell) => cell.tuning.image !== image)) {
      tuning.setImage(image);
      this.adopt(tuning);
    }
  }

  /** The other effects take the image too, so that they can be tried on it.
   * @param {Tuning} left */
  returnFrom(left) {
    this.adopt(left);
    this.setImage(left.image);
    this.opened = this.cells[left.data.effects.indexOf(left.effect)].link;
  }

  restorePlace() {
    scrollTo(0, this.scroll);
    if (this.opened) this.opened.focus({ preventScroll: this.scroll > 0 });
  }

  /** @param {number} elapsed seconds since the last call */
  tick(elapsed) {
    this.seconds += this.still ? 0 : elapsed;
    for (const cell of this.cells) {
      const { tuning, canvas } = cell;
      const { top, bottom } = canvas.getBoundingClientRect();
      if (bottom < 0 || top > innerHeight || (this.still && cell.drawn)) continue;
      const { scene, image } = tuning;
      this.painter.draw(tuning, scene, (this.seconds / scene.seconds) % 1, canvas.width);
      const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
      const opened = image && openedPictures.get(image);
      pen.clearRect(0, 0, canvas.width, canvas.height);
      canvas.style.background = opened ? scene.background : "";
      const [x, y, width, height] = scene.space.map((at) => (at * canvas.width) / scene.frame[0]);
      if (opened) pen.drawImage(opened.thumbnail, x, y, width, height);
      pen.drawImage(this.painter.canvas, 0, 0);
      cell.drawn = true;
    }
  }
}
