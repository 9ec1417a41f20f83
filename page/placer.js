// The handles on the picture, for a mouse, a finger or the keyboard. Points are the frame's pixels.
"use strict";

/**
 * @typedef {object} Handle
 * @property {string} label
 * @property {"body" | "corner" | "point" | "between"} kind
 * @property {Pair} at
 * @property {(to: Pair) => void} move starts from where things were when the handle was made
 * @property {() => void} [remove]
 */

/** @type {Record<string, Pair>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

class Placer {
  /** @param {Tuning} tuning @param {() => void} changed */
  constructor(tuning, changed) {
    this.tuning = tuning;
    this.changed = changed;
    this.layer = byId("handles");
    this.layer.replaceChildren();
    this.layer.classList.toggle("bare", tuning.effect.marksBox); // it outlines itself
    const lines = tuning.effect.controls.filter(holdsLengths);
    this.path = lines.find(({ type }) => type === "points");
    this.ends = lines.filter(({ type }) => type === "point");
    this.hasPoints = lines.length > 0;
    /** @type {Handle[]} */
    this.handles = [];
    this.selected = -1; // the handle that last had the focus
    byId("stage").onpointerdown = (event) => this.press(event);
    byId("add").onclick = () => this.add();
    byId("remove").onclick = () => this.remove();
  }

  /** The least step: one of the image's pixels, or else a tenth of a percent. */
  get grain() {
    const { image, scene: { space } } = this.tuning;
    return [0, 1].map((axis) => space[axis + 2] / (image ? image.size[axis] : 1000));
  }

  /** @param {Pair[]} points @param {Pair[]} sizes */
  spell(points, sizes = []) {
    const { image, scene: { space } } = this.tuning;
    const { grain } = this;
    const pairs = [...points.map((point) => moved(point, [-space[0], -space[1]])), ...sizes];
    const steps = pairs.flatMap((pair) => pair.map((at, axis) => Math.round(at / grain[axis])));
    return steps.map((count) => (image ? count : `${count / 10}%`)).join(",");
  }

  /** A step that fxrender would refuse is not taken.
   * @param {[Control, string][]} entries */
  set(...entries) {
    this.tuning.attempt(...entries);
    this.changed();
  }

  /** @param {Pair} corner @param {Pair} opposite */
  drawBox(corner, opposite) {
    const { grain } = this;
    const { space } = this.tuning.scene;
    const [from, to] = [corner, opposite].map((point) =>
      point.map((at, i) => space[i] + Math.round((at - space[i]) / grain[i]) * grain[i]));
    const start = from.map((at, axis) => Math.min(at, to[axis]));
    const size = from.map((at, axis) => Math.abs(at - to[axis]));
    this.set([this.tuning.options.box, this.spell([start], [size])]);
  }

  /** @returns {Handle[]} */
  boxHandles() {
    const { options, scene } = this.tuning;
    const [x, y, width, height] = scene.box;
    const centre = centreOf(scene.box);
    const isCentred = Boolean(this.tuning.get(options.at));
    const move = (/** @type {Pair} */ to) => this.set(isCentred
      ? [options.at, this.spell([to])]
      : [options.box, this.spell([moved(to, [-width / 2, -height / 2])], [[width, height]])]);
    const remove = () => this.set([options.box, ""], [options.at, ""]);
    const corners = [[x, y], [x + width, y], [x + width, y + height], [x, y + height]];
    const names = ["Top left", "Top right", "Bottom right", "Bottom left"];
    return [
      { label: "Box", kind: "body", at: centre, move, remove },
      ...corners.map((at, index) => /** @type {Handle} */ ({
        label: `${names[index]} corner`, kind: "corner", at, remove,
        move: (to) => isCentred
          ? this.set([options.box, this.spell([], [to.map((n, i) => 2 * Math.abs(n - centre[i]))])])
          : this.drawBox(corners[(index + 2) % 4], to),
      })),
    ];
  }

  /** @param {Control} control @param {Pair[]} points @returns {Handle[]} */
  pointHandles(control, points) {
    /** @type {(index: number, taken: number, ...put: Pair[]) => void} */
    const splice = (index, taken, ...put) => this.set(
      [control, this.spell([...points.slice(0, index), ...put, ...points.slice(index + taken)])]);
    return points.flatMap((at, index) => {
      const label = points.length > 1 ? `Point ${index + 1}` : control.label;
      const remove = points.length > 2 ? () => splice(index, 1) : undefined;
      /** @type {Handle} */
      const point = { label, kind: "point", at, remove, move: (to) => splice(index, 1, to) };
      const next = points[index + 1];
      if (!next || points.length === this.tuning.data.most.points) return [point];
      return [point, {
        label: `New point after ${index + 1}`, kind: "between",
        at: at.map((start, axis) => (start + next[axis]) / 2),
        move: (to) => splice(index + 1, 0, to),
      }];
    });
  }

  /** The element of a handle stays from call to call, and so keeps the focus. */
  show() {
    const { effect, image, scene } = this.tuning;
    this.handles = [
      ...(scene.boxed ? this.boxHandles() : []),
      ...[...scene.points].flatMap(([control, points]) => this.pointHandles(control, points)),
    ];
    while (this.layer.children.length > this.handles.length)
      this.layer.children[this.handles.length].remove();
    /** @type {(pixels: number, axis: number) => string} */
    const percent = (pixels, axis) => `${(100 * pixels) / scene.frame[axis]}%`;
    this.handles.forEach(({ label, kind, at }, index) => {
      const button = this.button(index) || this.layer.appendChild(this.makeButton(index));
      const seen = turned(at, centreOf(scene.box), effect.rotation);
      const isBody = kind === "body";
      const [left, top] = seen.map((n, i) => percent(isBody ? n : clamp(n, 0, scene.frame[i]), i));
      const [width, height] = [0, 1].map((i) => (isBody ? percent(scene.box[i + 2], i) : ""));
      const rotate = isBody ? `${effect.rotation}deg` : "";
      Object.assign(button.style, { left, top, width, height, rotate });
      button.className = index === this.selected ? `${kind} selected` : kind;
      button.setAttribute("aria-label", `${label} at ${this.spell([at])}`);
    });
    byId("stage").classList.toggle("drawable", Boolean(image));
    this.showTools();
  }

  showTools() {
    const { data, scene } = this.tuning;
    const count = this.path ? this.pathPoints.length : 0;
    const thing = this.path ? "point" : "box";
    Object.assign(byId("add"), {
      textContent: `Add a ${thing}`,
      hidden: this.path ? count === data.most.points : this.hasPoints || scene.boxed,
    });
    Object.assign(byId("remove"), {
      textContent: this.path ? "Remove a point" : "Remove the box",
      hidden: this.path ? count <= 2 : !scene.boxed,
    });
    let hint = scene.boxed ? "Drag the box or its corners." : "Drag on the picture to draw a box.";
    if (this.hasPoints) hint = "Drag the points, or drag elsewhere to draw a new line.";
    if (this.path) hint += " A click adds a point.";
    else if (!this.hasPoints && !scene.boxed && this.tuning.image) hint += " A click marks a spot.";
    say(byId("hint"), hint);
    byId("keys").hidden = !this.handles.length;
  }

  get pathPoints() {
    return (this.path && this.tuning.scene.points.get(this.path)) || [];
  }

  /** @param {number} index */
  button(index) {
    return /** @type {HTMLElement} */ (this.layer.children[index]);
  }

  /** @param {number} index @param {boolean} focusVisible which it need not be after a pointer */
  focus(index, focusVisible = true) {
    const button = this.button(Math.min(index, this.handles.length - 1)) || byId("add");
    button.focus(/** @type {FocusOptions} */ ({ preventScroll: true, focusVisible }));
  }

  /** @param {number} index */
  makeButton(index) {
    const button = make("button", { type: "button" });
    button.setAttribute("aria-describedby", "keys");
    button.onfocus = () => {
      this.selected = index;
      this.show();
    };
    button.onkeydown = (event) => {
      const { at, kind, move, remove } = this.handles[index];
      const { grain } = this;
      const isAdding = kind === "between" && ["Enter", " "].includes(event.key);
      const way = isAdding ? [0, 0] : ARROWS[event.key];
      if (event.altKey || event.ctrlKey || event.metaKey) return;
      if (way) move(moved(at, way.map((sign, i) => sign * grain[i] * (event.shiftKey ? 1 : 10))));
      else if (remove && ["Delete", "Backspace"].includes(event.key)) remove();
      else return;
      event.preventDefault();
      this.focus(kind === "between" ? index + 1 : index);
    };
    return button;
  }

  add() {
    const { space } = this.tuning.scene;
    const [x, y] = centreOf(space);
    if (!this.path) {
      this.drawBox([x - space[2] / 6, y - space[3] / 6], [x + space[2] / 6, y + space[3] / 6]);
      this.focus(0);
      return;
    }
    const index = this.handles.map(({ kind }) => kind).lastIndexOf("between");
    this.handles[index].move(this.handles[index].at);
    this.focus(index + 1);
  }

  remove() {
    const removable = this.handles.filter(({ remove }) => remove);
    const selected = this.handles[this.selected];
    const chosen = removable.includes(selected) ? selected : removable.pop();
    if (chosen && chosen.remove) chosen.remove();
    if (byId("remove").hidden) byId("add").focus();
  }

  /** What a drag on the bare picture does.
   * @param {Pair} from @param {Pair} to */
  draw(from, to) {
    const [first, second] = this.ends;
    if (this.path) this.set([this.path, this.spell([from, to])]);
    else if (second) this.set([first, this.spell([from])], [second, this.spell([to])]);
    else if (first) this.set([first, this.spell([to])]);
    else this.drawBox(from, to);
  }

  /** And a click, which must not undo a box that was drawn with care.
   * @param {Pair} point */
  tap(point) {
    const { image, options, scene } = this.tuning;
    if (this.path) this.set([this.path, this.spell([...this.pathPoints, point])]);
    else if (!this.hasPoints && (this.tuning.get(options.at) || (image && !scene.boxed)))
      this.set([options.at, this.spell([point])]);
  }

  /** @param {PointerEvent} down */
  press(down) {
    const stage = byId("stage");
    const { effect, image, scene: { frame, space, box } } = this.tuning;
    const index = [...this.layer.children].indexOf(/** @type {Element} */ (down.target));
    const handle = this.handles[index];
    const isScrolling = down.pointerType === "touch" && !handle && !image;
    if (down.button || !down.isPrimary || isScrolling) return;
    const turn = (handle ? handle.kind !== "body" : this.hasPoints) ? -effect.rotation : 0;
    const locate = (/** @type {PointerEvent} */ { clientX, clientY }) => {
      const { left, top, width, height } = stage.getBoundingClientRect();
      const seen = [((clientX - left) / width) * frame[0], ((clientY - top) / height) * frame[1]];
      return turned(seen, centreOf(box), turn);
    };
    const inside = (/** @type {Pair} */ point) =>
      point.map((at, axis) => clamp(at, space[axis], space[axis] + space[axis + 2]));
    const start = locate(down);
    let isDrag = false;

    down.preventDefault();
    if (handle) this.focus(index, false);
    stage.setPointerCapture(down.pointerId);
    stage.onpointermove = (event) => {
      if (event.pointerId !== down.pointerId) return;
      isDrag = isDrag || Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY) > 3;
      const point = locate(event);
      if (isDrag && handle) handle.move(inside(handle.at.map((n, i) => n + point[i] - start[i])));
      else if (isDrag) this.draw(inside(start), inside(point));
    };
    stage.onpointerup = stage.onpointercancel = (event) => {
      if (event.pointerId !== down.pointerId) return;
      stage.onpointermove = stage.onpointerup = stage.onpointercancel = null;
      if (event.type === "pointercancel") return;
      const isAdding = handle && handle.kind === "between";
      if (!isDrag && isAdding) handle.move(handle.at);
      else if (!isDrag && !handle) this.tap(inside(start));
      if (isAdding) this.focus(index + 1, false);
      else if (!handle && this.handles.length) this.focus(this.hasPoints ? Infinity : 0, false);
    };
  }
}
