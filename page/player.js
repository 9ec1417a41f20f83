// The views of one effect: the picture alone, and the picture with its controls and its command.
"use strict";

/** @param {Tuning} tuning @param {Scene} scene */
function dressStage({ image }, scene) {
  const stage = byId("stage");
  stage.classList.toggle("chequered", isTransparent(scene));
  stage.style.setProperty("--behind", scene.background);
  stage.style.setProperty("--shape", String(scene.frame[0] / scene.frame[1]));
  const opened = image && openedPictures.get(image);
  const under = byId("image");
  under.hidden = !opened;
  if (opened && under.firstChild !== opened.element) under.replaceChildren(opened.element);
}

/** The frame is the window, as if that had been given as the size. */
class Embed {
  /** @param {Painter} painter @param {Tuning} tuning */
  constructor(painter, tuning) {
    this.painter = painter;
    this.tuning = tuning;
    this.scene = tuning.scene;
    this.progress = 0;
    byId("stage").onpointerdown = null;
    dressStage(tuning, this.scene);
  }

  /** @param {number} elapsed seconds since the last call */
  tick(elapsed) {
    const frame = [innerWidth, innerHeight].map((side) => Math.round(side * devicePixelRatio) || 1);
    if (String(frame) !== String(this.scene.frame)) this.scene = makeScene(this.tuning, frame);
    this.progress = (this.progress + elapsed / this.scene.seconds) % 1;
    this.painter.draw(this.tuning, this.scene, this.progress, frame[0]);
  }
}

class Player {
  /** @param {Painter} painter @param {Tuning} tuning @param {(hash: string) => void} keep */
  constructor(painter, tuning, keep) {
    this.painter = painter;
    this.tuning = tuning;
    this.keep = keep;
    this.progress = 0;
    this.paused = false;
    this.drawnWidth = 0; // while paused, the picture is redrawn only if this is out of date
    /** @type {Picture | null} */
    this.offered = null; // for saving
    this.form = new Form(tuning, () => this.refresh());
    this.placer = new Placer(tuning, () => {
      this.form.forget(tuning.controls.filter(holdsLengths));
      this.refresh();
    });

    byId("controls").onsubmit = (event) => event.preventDefault();
    byId("pause").onclick = () => this.pause(!this.paused);
    byId("scrubber").oninput = () => {
      this.progress = Number(byId("scrubber").value) / tuning.scene.frames;
      this.pause(true);
    };
    byId("start").onclick = () => this.startHere();
    byId("copy").onclick = () => this.copy();
    byId("unload").onclick = () => {
      this.setImage(null);
      byId("choose").focus();
    };
    byId("reset").onclick = () => {
      tuning.reset();
      this.form.forget(tuning.controls);
      say(byId("notice"), "");
      this.refresh();
    };
    this.pause(prefersStillness());
    this.show();
  }

  /** @param {Picture | null} image */
  setImage(image) {
    this.tuning.setImage(image);
    this.form.forget(this.tuning.controls);
    this.refresh();
  }

  /** @param {boolean} paused */
  pause(paused) {
    const { frames } = this.tuning.scene;
    this.paused = paused;
    this.progress = (Math.round(this.progress * frames) % frames) / frames;
    this.drawnWidth = 0;
    byId("pause").textContent = paused ? "Play" : "Pause";
  }

  startHere() {
    const { tuning } = this;
    const { time } = tuning.options;
    const { seconds } = tuning.scene;
    this.pause(this.paused);
    const moment = rounded((Number(tuning.get(time)) + this.progress * seconds) % seconds, 6);
    tuning.set([time, moment ? String(moment) : ""]);
    this.form.forget([time]);
    this.progress = 0;
    this.refresh();
  }

  refresh() {
    this.show();
    this.keep(spellAddress(this.tuning));
  }

  show() {
    const { tuning } = this;
    const { image, scene } = tuning;
    this.form.show();
    this.placer.show();
    dressStage(tuning, scene);
    this.drawnWidth = 0;
    byId("scrubber").max = String(scene.frames - 1);
    byId("unload").hidden = !image;
    byId("invitation").hidden = Boolean(image);
    byId("alone").setAttribute("href", `${spellAddress(tuning)}&embed`.replace("#&", "#"));
    byId("unsaved").hidden = !(image && image.isPasted);
    if (image && image.isPasted && image !== this.offered)
      Object.assign(byId("save"), { href: image.url, download: image.path });
    this.offered = image;

    // Lines break between words, and not at their dashes.
    const words = spellCommand(tuning);
    const command = byId("command");
    if (command.textContent !== words.join(" ")) {
      const spans = words.map((textContent) => make("span", { textContent }));
      command.replaceChildren(...spans.flatMap((span) => [" ", span]).slice(1));
      say(byId("copy"), "Copy");
    }
    const refused = this.form.firstRefused;
    byId("terminal").classList.toggle("stale", Boolean(refused));
    if (refused) say(byId("copy"), `Fix ${refused.control.label}`);
    else if (byId("copy").textContent !== "Copied") say(byId("copy"), "Copy");
  }

  async copy() {
    const refused = this.form.firstRefused;
    if (refused) {
      refused.input.focus();
      return;
    }
    try {
      await navigator.clipboard.writeText(spellCommand(this.tuning).join(" "));
      say(byId("copy"), "Copied");
    } catch (refusal) {
      /** @type {Selection} */ (getSelection()).selectAllChildren(byId("command"));
      say(byId("copy"), "Press Ctrl+C");
    }
  }

  /** @param {number} elapsed seconds since the last call */
  tick(elapsed) {
    const { scene } = this.tuning;
    if (!this.paused) this.progress = (this.progress + elapsed / scene.seconds) % 1;
    const width = Math.max(1, Math.round(byId("stage").clientWidth * devicePixelRatio));
    if (this.paused && width === this.drawnWidth) return;
    this.drawnWidth = width;
    this.painter.draw(this.tuning, scene, this.progress, width);
    // A screen reader would read out every step of a slider that has the focus.
    if (this.paused || document.activeElement !== byId("scrubber"))
      byId("scrubber").value = String(Math.round(this.progress * scene.frames));
    say(byId("clock"), `${(this.progress * scene.seconds).toFixed(2)} s`);
  }
}
