// Carries a tile under a finger or the mouse. What that does on the board is its owner's business.

import { h } from "../dom.js";

const LEAST_DRAG = 8; // pixels

export class Dragging {
  /** Which of the tile's cells is held, if that matters. */
  grip = null;
  #start = null;
  #carried = null;

  // It listens on the page, as the piece may be drawn anew on the way.
  constructor(page, owner) {
    this.page = page;
    this.owner = owner;
    page.addEventListener("pointerdown", (event) => this.#begin(event));
    page.addEventListener("pointermove", (event) => this.#move(event));
    for (const kind of ["pointerup", "pointercancel"])
      page.addEventListener(kind, (event) => {
        if (event.pointerId !== this.#start?.pointerId) return;
        if (this.#carried) owner.drop();
        this.stop();
      });
  }

  stop() {
    this.#carried?.remove();
    [this.#start, this.#carried] = [null, null];
  }

  #begin({ target, isPrimary, button, pointerId, x, y }) {
    if (!isPrimary) return;
    this.stop();
    const piece = target.closest("button[data-key]");
    if (button === 0 && this.owner.holds(piece)) this.#start = { piece, pointerId, x, y };
  }

  #move({ pointerId, buttons, x, y }) {
    const [start, { page, owner }] = [this.#start, this];
    if (pointerId !== start?.pointerId) return;
    if (!buttons) return this.stop(); // it was let go outside the window
    if (!this.#carried) {
      if (Math.hypot(x - start.x, y - start.y) < LEAST_DRAG) return;
      const { face, grip } = owner.lift(start.piece);
      [this.#carried, this.grip] = [h("span.carried", { "aria-hidden": "true" }, face), grip];
      page.append(this.#carried);
      page.setPointerCapture(pointerId);
    }
    const under = page.ownerDocument.elementFromPoint(x, y);
    const piece = under?.closest("button[data-key]");
    const isInAGap = !piece && under?.matches(".grid, .plan, .line") && this.#carried.hidden;
    if (!isInAGap) this.#carried.hidden = owner.carry(piece, this.grip);
    Object.assign(this.#carried.style, { left: `${x}px`, top: `${y}px` });
  }
}
