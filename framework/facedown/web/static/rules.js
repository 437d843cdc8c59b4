// The rulebook.

import { cross, open } from "./dialog.js";
import { h } from "./dom.js";

const list = (items, numbered) =>
  h(
    numbered ? "ol" : "ul",
    {},
    items.map((item) => h("li", {}, item.text, item.children.length > 0 && list(item.children))),
  );

export function showRules(rules) {
  const sections = rules.sections.map((section) => [
    h("h3", {}, section.title),
    list(section.items, section.numbered),
  ]);
  return open(
    "rules",
    "Rules",
    cross(),
    h("h2", {}, rules.name),
    h("p", {}, rules.description),
    sections,
  );
}
