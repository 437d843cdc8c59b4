// The panel beside the table: the trace, the state and the moves, over the rule's own lines.

import { h } from "/static/dom.js";
import { drawNotes } from "./notes.js";

const LINES_AROUND = 60;

export class Panel {
  #content = h("div.content", { role: "tabpanel", tabindex: 0 });
  #source = h("div.source");
  #tab = "Trace";

  constructor(session) {
    this.session = session;
    this.tabs = { Trace: this.#trace, State: this.#state, Moves: this.#moves };
    const choose = (name) => {
      this.#tab = name;
      this.#content.scrollTop = 0;
      this.draw();
    };
    this.buttons = Object.keys(this.tabs).map((name) =>
      h("button", { role: "tab", onclick: () => choose(name) }, name),
    );
    const tabs = h("div.tabs", { role: "tablist" }, this.buttons);
    this.element = h("aside.panel", {}, tabs, this.#content, this.#source);
  }

  draw() {
    const { game } = this.session.state;
    for (const tab of this.buttons)
      tab.setAttribute("aria-selected", tab.textContent === this.#tab);
    this.#content.replaceChildren(h("div", {}, this.tabs[this.#tab].call(this, game)));
    centre(this.#content, this.#content.querySelector("[aria-current], [data-kind=error]"));
    const stop = game.position === game.reached && game.stop;
    const cited = [game.offers[0], game.trace.findLast((note) => note.place)];
    this.showSource(stop?.place ?? cited.find(Boolean)?.place);
  }

  showSource(place) {
    const { sources } = this.session.box ?? { sources: {} };
    this.#source.hidden = !place || !Object.hasOwn(sources, place.file);
    if (this.#source.hidden) return;
    const first = Math.max(place.line - LINES_AROUND, 1);
    const lines = sources[place.file].slice(first - 1, place.line + LINES_AROUND);
    const row = (text, n) =>
      h("div", { "aria-current": first + n === place.line && "true" }, h("i", {}, first + n), text);
    const listing = h("pre", { tabindex: 0 }, lines.map(row));
    this.#source.replaceChildren(h("h3", {}, `${place.file}:${place.line}`), listing);
    centre(listing, listing.querySelector("[aria-current]"));
  }

  #trace({ trace, offers, position, reached, moves, stop }) {
    const section = (heading, notes) =>
      notes.length > 0 && [h("h3", {}, heading), drawNotes(notes, (at) => this.showSource(at))];
    const failed = position === reached && stop ? stop.trace : [];
    return [
      section(`Move ${position + 1}, “${moves[position]?.text}”, as far as it ran`, failed),
      section(position ? `Move ${position}, “${moves[position - 1].text}”` : "The set-up", trace),
      section("On offer now, and what is not", offers),
    ];
  }

  #state({ variables, tracks, zones, seed }) {
    const row = ({ name, value, remark }) =>
      h(
        "tr",
        { "data-unset": value === null },
        h("th", {}, h("code", {}, name)),
        h("td", {}, value ?? "not set", " ", remark && h("small", {}, remark)),
      );
    const table = (heading, rows) =>
      rows.length > 0 && [h("h3", {}, heading), h("table", {}, rows.map(row))];
    const tile = ({ place, tile, face_up, locked }) =>
      h(
        "li",
        { "data-face-down": !face_up },
        h("i", {}, place),
        tile,
        locked && h("small", {}, ` locked by ${locked}`),
      );
    const zone = ({ name, is_pile, tiles }) => [
      h("h3", {}, name, h("small", {}, ` ${tiles.length}${is_pile ? ", from the top" : ""}`)),
      h("ul.tiles", {}, tiles.map(tile)),
    ];
    return [
      table("Variables", variables),
      table("Tracks", tracks),
      zones.map(zone),
      h("p.aside", {}, `Dashed tiles lie face down. The seed is ${seed}.`),
    ];
  }

  #moves({ moves, names, position, reached }) {
    const item = (at, ...content) =>
      h(
        "button",
        {
          "aria-current": at === position && "step",
          disabled: at > reached,
          onclick: () => this.session.act({ do: "go", position: at }),
        },
        h("i", {}, at),
        content,
      );
    const move = ({ text, rolls, seat, turn }, n) => [
      turn > 0 && turn !== moves[n - 1]?.turn && h("h3", {}, `Turn ${turn}`),
      n === reached && h("h3", {}, "Not made"),
      item(
        n + 1,
        h("code", {}, text),
        Object.entries(rolls).map(([die, face]) => h("small", {}, `${die} set to ${face}`)),
        h("span", {}, names[seat]),
      ),
    ];
    return h("div.moves", {}, item(0, "The set-up"), moves.map(move));
  }
}

// Not `scrollIntoView`, which would move the whole page too.
function centre(box, element) {
  if (element) box.scrollTop = element.offsetTop - (box.clientHeight - element.offsetHeight) / 2;
}
