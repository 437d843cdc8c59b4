// A dialog over the page.

import { h } from "./dom.js";

export function open(kind, label, ...content) {
  const dialog = h(`dialog.${kind}`, { "aria-label": label }, content);
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((closed) =>
    dialog.addEventListener("close", () => {
      dialog.remove();
      closed(dialog.returnValue);
    }),
  );
}

export const closer = (kind, attributes, ...label) =>
  h(
    `button${kind}`,
    { ...attributes, onclick: (event) => event.target.closest("dialog").close(attributes.value) },
    label,
  );

export const cross = () => closer(".round.close", { "aria-label": "Close" }, "✕");
