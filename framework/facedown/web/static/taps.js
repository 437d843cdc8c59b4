// Makes a tap count once. A second one in the same spot would land on whatever has come there.

const DOUBLE_TAP_MS = 400;
const PRESSING_KEYS = ["Enter", " "];

let last = null;
let pointer = null;
let byKeys = false;

const isInside = ({ clientX: x, clientY: y }, box) =>
  x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;

// Whether this press only repeats the last. Drumming on one spot stays one press.
export function isRepeat(element, time) {
  const repeats =
    last && time - last.time < DOUBLE_TAP_MS && (!pointer || isInside(pointer, last.box));
  last = { time, box: repeats ? last.box : element.getBoundingClientRect() };
  return repeats;
}

export const isByKeys = () => byKeys;

// A button with `data-repeatable` is meant to be pressed again and again.
export function ignoreDoubleTaps() {
  addEventListener("pointerdown", notePointer, true);
  addEventListener("keydown", noteKey, true);
  addEventListener("click", noteClick, true);
}

function notePointer(event) {
  [pointer, byKeys] = [event, false];
}

function noteKey(event) {
  [pointer, byKeys] = [null, true];
  if (!PRESSING_KEYS.includes(event.key)) last = null;
  else if (event.repeat && event.key === "Enter" && !event.target.closest("textarea"))
    event.preventDefault();
}

function noteClick(event) {
  const pressed = event.target.closest("button:not([data-repeatable]), a");
  if (event.isTrusted && pressed && isRepeat(pressed, event.timeStamp)) {
    event.preventDefault();
    event.stopImmediatePropagation();
  }
}
