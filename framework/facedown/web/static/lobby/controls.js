// The form's building blocks.

import { h } from "../dom.js";

// `options` are pairs of a value and its text. `choose` is given the value as a string.
export const select = (name, options, chosen, choose, label) =>
  h(
    "select",
    { name, "aria-label": label, onchange: (event) => choose(event.target.value) },
    options.map(([value, text]) => h("option", { value, selected: value === chosen }, text)),
  );

export const field = (label, control) => h("label.field", {}, h("span", {}, label), control);
export const button = (label, onclick) => h("button", { type: "button", onclick }, label);
export const upTo = (count) => Array.from({ length: count }, (_, n) => n);

// Draws a part of the form again, and leaves the keyboard where it was.
export function refill(part, ...content) {
  const { name, value, ariaLabel } = describe(document.activeElement);
  const hadFocus = part.contains(document.activeElement);
  part.replaceChildren(...h("div", {}, content).childNodes);
  const isSame = (control) => {
    const other = describe(control);
    return other.name === name && other.ariaLabel === ariaLabel && other.value === value;
  };
  if (hadFocus) [...part.querySelectorAll("input, select")].find(isSame)?.focus();
}

const describe = (control) => ({
  name: control?.name,
  value: control?.type === "checkbox" && control.value,
  ariaLabel: control?.getAttribute("aria-label"),
});
