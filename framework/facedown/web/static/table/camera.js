// Looks at a table without a border through a window. The tiles lie still while they can, then
// glide or shrink to make room, and once they are as small as a finger allows, the window scrolls.

import { calm } from "../dom.js";

const [SMALLEST_TILE, LARGEST_TILE] = [36, 88];
const SLACK = 2; // tiles, so that the next few fit without another change
const GLIDE = { duration: 350, easing: "ease-in-out" };

const clamp = (value, a, b) => Math.min(Math.max(value, Math.min(a, b)), Math.max(a, b));

// The nearest shot in which a part of the table lies within the frame, or if it cannot, fills it.
const framing = ({ left, top, right, bottom }, frame, { tile, x, y }) => ({
  tile,
  x: Math.round(clamp(x, frame.left - left * tile, frame.right - right * tile)),
  y: Math.round(clamp(y, frame.top - top * tile, frame.bottom - bottom * tile)),
});

export class Camera {
  /** The size of a tile, and where the table's middle is on the screen. */
  #shot = null;
  #shown = null;
  #showsAll = false;
  #extent = null;
  #window = null;
  #room = "";

  // `zone` is the element that board.js has just drawn, or the same one after a change of size.
  aim(zone) {
    const window = zone.querySelector(".window");
    const core = JSON.stringify(this.#extent?.core);
    if (window !== this.#window) this.#attach(zone, window);
    if (!window.clientWidth) return;
    const { innerWidth, innerHeight } = zone.ownerDocument.defaultView;
    const room = `${innerWidth} ${innerHeight} ${zone.parentElement.className}`;
    if (room !== this.#room) [this.#room, this.#shot, this.#shown] = [room, null, null];
    const [shot, frame] = [this.#nextShot(), window.getBoundingClientRect()];
    const hasGrown = core !== JSON.stringify(this.#extent.core);
    this.#apply(hasGrown ? framing(this.#extent.core, frame, shot) : shot);
  }

  // Moves as little as brings one of these cells into view.
  reveal(selector) {
    const frame = this.#window.getBoundingClientRect();
    const shifts = [...this.#window.querySelectorAll(selector)].map((cell) => {
      const { left, right, top, bottom, width } = cell.getBoundingClientRect();
      const shift = (low, high) => (low > 1 ? low + width : high < -1 ? high - width : 0);
      return [
        shift(frame.left - left, frame.right - right),
        shift(frame.top - top, frame.bottom - bottom),
      ];
    });
    const [least] = shifts.sort((a, b) => Math.hypot(...a) - Math.hypot(...b));
    if (least?.some(Boolean)) this.#pan(least[0], least[1], true);
  }

  #pan(right, down, glides) {
    const { x, y, tile } = this.#shot;
    if (!glides) this.#shown = null;
    this.#apply({ tile, x: x + right, y: y + down });
  }

  #attach(zone, window) {
    this.#window = window;
    this.#extent = JSON.parse(window.firstChild.dataset.extent);
    window.addEventListener("scroll", () => this.#noteScroll(window));
    window.addEventListener("pointermove", (event) => this.#followMouse(event));
    zone.querySelector(".zoom").addEventListener("click", () => {
      this.#showsAll = !this.#showsAll;
      this.#apply(this.#nextShot());
    });
  }

  // A finger scrolls by itself.
  #followMouse(event) {
    if (event.pointerType !== "mouse" || event.buttons !== 1) return;
    const isHeld = this.#window.hasPointerCapture(event.pointerId);
    if (!isHeld && event.target.closest("[data-step]")) return;
    if (!this.#window.parentElement.hasAttribute("data-more")) return;
    this.#window.setPointerCapture(event.pointerId);
    this.#pan(event.movementX, event.movementY, false);
  }

  #noteScroll(window) {
    if (!window.isConnected || !this.#shot) return;
    const [{ tile }, plan] = [this.#shot, window.firstChild];
    const frame = window.getBoundingClientRect();
    const x = frame.left + plan.offsetLeft - window.scrollLeft - plan.dataset.left * tile;
    const y = frame.top + plan.offsetTop - window.scrollTop - plan.dataset.top * tile;
    this.#shot = this.#shown = { tile, x, y };
  }

  #nextShot() {
    const { left, top, right, bottom } = this.#extent;
    const frame = this.#window.getBoundingClientRect();
    const fitting = (slack) =>
      Math.floor(
        Math.min(frame.width / (right - left + slack), frame.height / (bottom - top + slack)),
      );
    const isSmall = !this.#window.closest(".middle");
    const least = this.#showsAll || isSmall ? 1 : SMALLEST_TILE;
    const roomy = Math.max(Math.min(fitting(isSmall ? 0 : SLACK), LARGEST_TILE), least);
    const shot = this.#shot;
    const stays = shot && shot.tile <= Math.max(fitting(0), least) && shot.tile >= least;
    this.#window.parentElement.toggleAttribute(
      "data-zooms",
      !isSmall && fitting(0) < SMALLEST_TILE,
    );
    if (stays && shot.tile * 1.4 > roomy) return shot;
    const [middleX, middleY] = [frame.left + frame.width / 2, frame.top + frame.height / 2];
    const [x, y] =
      shot && roomy > fitting(0)
        ? [(middleX - shot.x) / shot.tile, (middleY - shot.y) / shot.tile]
        : [(left + right) / 2, (top + bottom) / 2];
    return { tile: roomy, x: middleX - x * roomy, y: middleY - y * roomy };
  }

  #apply(shot) {
    const [window, { left, top, right, bottom }] = [this.#window, this.#extent];
    const [frame, plan, zone] = [
      window.getBoundingClientRect(),
      window.firstChild,
      window.parentElement,
    ];
    const { tile, x, y } = framing(this.#extent, frame, shot);
    const [fromLeft, fromTop] = [x + left * tile - frame.left, y + top * tile - frame.top];
    const [width, height] = [(right - left) * tile, (bottom - top) * tile];
    const pixels = {
      "--tile": tile,
      "--plan-left": Math.max(fromLeft, 0) + (plan.dataset.left - left) * tile,
      "--plan-top": Math.max(fromTop, 0) + (plan.dataset.top - top) * tile,
      "--table-width": width,
      "--table-height": height,
    };
    for (const [name, value] of Object.entries(pixels))
      window.style.setProperty(name, `${Math.round(value)}px`);
    zone.toggleAttribute("data-more", width > frame.width || height > frame.height);
    zone.querySelector(".zoom").setAttribute("aria-pressed", this.#showsAll);
    window.scrollTo(Math.max(-fromLeft, 0), Math.max(-fromTop, 0));
    this.#shot = { tile, x, y };
    queueMicrotask(() => this.#glide()); // once all else has measured where the tiles will be
  }

  #glide() {
    const [from, to, plan] = [this.#shown, this.#shot, this.#window.firstChild];
    this.#shown = to;
    if (!from || !to || calm() || ["tile", "x", "y"].every((key) => from[key] === to[key])) return;
    const x = from.x - to.x + plan.dataset.left * (from.tile - to.tile);
    const y = from.y - to.y + plan.dataset.top * (from.tile - to.tile);
    const transform = [`translate(${x}px, ${y}px) scale(${from.tile / to.tile})`, "none"];
    plan.animate({ transform }, GLIDE);
  }
}
