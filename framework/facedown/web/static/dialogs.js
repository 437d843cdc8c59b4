// What covers the page: links, the hand-over prompt and the end.

import { closer, cross, open } from "./dialog.js";
import { api, calm, h, hostKey, picture, tableLink } from "./dom.js";
import { sideName } from "./pieces.js";

export const linksOf = (table) => api(`tables/${encodeURIComponent(table)}/links`, hostKey());

export function showLinks({ links, reachable }) {
  const card = (link) =>
    h(
      "li",
      { "data-role": link.role },
      h("h3", {}, link.label),
      h("img", { src: link.qr, alt: `QR code for ${link.label}` }),
      h("input", {
        value: link.url,
        readonly: true,
        "aria-label": `Link for ${link.label}`,
        onfocus: (e) => e.target.select(),
      }),
      h("a.button", { href: tableLink(link.ticket) }, "Open here"),
    );
  const advice = reachable
    ? "Scan a code, or send its link. A seat's link shows that seat's secrets."
    : "These links work on this computer only. For other devices, start the server with --lan.";
  const ordered = [...links.slice(1), links[0]];
  return open(
    "links",
    "Links",
    cross(),
    h("h2", {}, "Join the table"),
    h("p", {}, advice),
    h("ul", {}, ordered.map(card)),
  );
}

export async function handOver(name) {
  const ask = () =>
    open(
      "hand-over",
      "Hand over",
      h("p.big", { "aria-hidden": "true" }, "🙈"),
      h("h2", {}, `Only ${name} may look now`),
      h("p", {}, "Everyone else, look away until the table is handed back."),
      closer(".primary", { value: "show", autofocus: true }, "Show me"),
    );
  while ((await ask()) !== "show");
}

function confetti() {
  const piece = (n) =>
    h("i", {
      "--x": `${(n * 37) % 100}%`,
      "--hue": (n * 47) % 360,
      "--delay": `${((n * 13) % 20) / 10}s`,
    });
  return h(
    "div.confetti",
    { "aria-hidden": "true" },
    Array.from({ length: 48 }, (_, n) => piece(n)),
  );
}

export function showEnd(state, art) {
  const { result, sides } = state.now.view;
  const won = result.winners.length > 0;
  const culprit = !won && Object.hasOwn(art.named, result.ending) && art.named[result.ending];
  const scores = sides.map((side) => [
    sideName(side, state.names),
    Object.entries(side.scores).map(([what, n]) => `${what} ${n}`),
  ]);
  return open(
    "end",
    "The end",
    won && !calm() && confetti(),
    h("p.big", { "aria-hidden": "true" }, culprit ? picture(culprit) : won ? "🏆" : "🌙"),
    h("h2", {}, state.verdict),
    h("p", {}, result.reason),
    h(
      "ul",
      {},
      scores
        .filter(([, own]) => own.length)
        .map(([name, own]) => h("li", {}, h("b", {}, name), `: ${own.join(", ")}`)),
    ),
    h(
      "div.buttons",
      {},
      state.people.length > 0 &&
        closer(".primary", { value: "rematch", autofocus: true }, "↻ Play again"),
      closer("", { value: "table" }, "See the table"),
      hostKey() && h("a.button", { href: "/" }, "Other games"),
    ),
  );
}
