// Moves and zooms a photo behind a square window: by dragging, pinching, the wheel, a slider or keys.
// A crop is its left, top, right and bottom, as shares of the photo.

import { h } from "../dom.js";

const MAX_ZOOM = 6;
const ZOOM_STEP = 1.15;
const MOVE_STEP = 0.05;
const SETTLE_MS = 200;
const ARROWS = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const ZOOM_KEYS = { "+": ZOOM_STEP, "=": ZOOM_STEP, "-": 1 / ZOOM_STEP };

const within = (value, low, high) => Math.min(Math.max(value, low), high);

// The square, in the photo's pixels.
class Square {
  constructor(width, height, crop) {
    Object.assign(this, { width, height, largest: Math.min(width, height) });
    this.side = crop ? (crop[2] - crop[0]) * width : this.largest;
    // Without a crop, the same square as `tile_picture` takes.
    this.left = crop ? crop[0] * width : (width - this.side) * 0.5;
    this.top = crop ? crop[1] * height : (height - this.side) * 0.4;
  }

  get zoom() {
    return this.largest / this.side;
  }

  get crop() {
    const { left, top, side, width, height } = this;
    const edges = [left / width, top / height, (left + side) / width, (top + side) / height];
    return edges.map((edge) => within(Number(edge.toFixed(5)), 0, 1));
  }

  // Moves the photo by shares of the window.
  push(across, down) {
    this.left = within(this.left - across * this.side, 0, this.width - this.side);
    this.top = within(this.top - down * this.side, 0, this.height - this.side);
  }

  zoomTo(zoom) {
    const side = this.largest / within(zoom, 1, MAX_ZOOM);
    const shift = (side - this.side) / 2 / side;
    this.side = side;
    this.push(shift, shift);
  }
}

// `address` is a promise. `take` gets the crop whenever it has come to rest.
export function cropper(address, crop, take) {
  const photo = h("img", { alt: "", draggable: "false" });
  const frame = h("div.frame", {}, photo);
  const stage = h(
    "div.stage",
    { tabindex: 0, role: "application", "aria-label": "Crop. Arrows move, plus and minus zoom." },
    frame,
  );
  const slider = h("input", { type: "range", min: 1, max: MAX_ZOOM, step: 0.05, value: 1 });
  const hint = h("small", {}, "Drag the photo to crop it.");
  photo.onload = () => operate(new Square(photo.naturalWidth, photo.naturalHeight, crop));
  address.then(
    (found) => (photo.src = found),
    (error) => (hint.textContent = error.message),
  );

  function operate(square) {
    const fingers = new Map();
    let timer;
    const show = () => {
      const share = (pixels) => `${(100 * pixels) / square.side}%`;
      const [left, top] = [share(-square.left), share(-square.top)];
      Object.assign(photo.style, { left, top, width: share(square.width) });
      slider.value = square.zoom;
    };
    const settle = () => {
      clearTimeout(timer);
      timer = setTimeout(() => take(square.crop), SETTLE_MS);
    };
    const zoom = (to) => {
      square.zoomTo(to);
      show();
      settle();
    };
    const spread = () => {
      const [a, b] = fingers.values();
      return b ? Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY) || 1 : 1;
    };

    stage.onpointerdown = (event) => {
      stage.setPointerCapture(event.pointerId);
      fingers.set(event.pointerId, event);
    };
    stage.onpointermove = (event) => {
      const [last, before] = [fingers.get(event.pointerId), spread()];
      if (!last) return;
      fingers.set(event.pointerId, event);
      const scale = frame.clientWidth * fingers.size;
      square.push((event.clientX - last.clientX) / scale, (event.clientY - last.clientY) / scale);
      zoom((square.zoom * spread()) / before);
    };
    stage.onpointerup = stage.onpointercancel = (event) => fingers.delete(event.pointerId);
    stage.onwheel = (event) => {
      event.preventDefault();
      zoom(square.zoom * ZOOM_STEP ** within(-event.deltaY / 100, -1, 1));
    };
    stage.onkeydown = (event) => {
      const [arrow, factor] = [ARROWS[event.key], ZOOM_KEYS[event.key]];
      if (!(arrow || factor) || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      if (arrow) square.push(arrow[0] * MOVE_STEP, arrow[1] * MOVE_STEP);
      zoom(square.zoom * (factor ?? 1));
    };
    slider.oninput = () => zoom(Number(slider.value));
    show();
  }

  return h("div.cropper", {}, stage, hint, h("label.field", {}, h("span", {}, "Zoom"), slider));
}
