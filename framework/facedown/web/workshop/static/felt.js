// The table, drawn as players get it. It has a frame of its own, as its styles go by the window.

import { h, notice } from "/static/dom.js";
import { OFFERS } from "/static/repeats.js";
import { Layout, progressOf } from "/static/table/layout.js";
import { Pieces } from "/static/table/pieces.js";
import { keyOf } from "/static/table/places.js";
import { playRecordings } from "/static/table/recordings.js";

const listen = (face) => playRecordings([face]);

const loaded = (element) =>
  new Promise((done) => {
    for (const event of ["load", "error"]) element.addEventListener(event, done, { once: true });
  });

export class Felt {
  frame = h("iframe", {
    title: "The table",
    srcdoc: '<!doctype html><html lang="en"><div id="app">',
  });
  /** @type {Layout | null} */
  layout = null;
  #prompt = h("p.prompt", { "aria-live": "polite" });
  #progress = h("p.story");
  #shape = "";

  constructor(session) {
    this.session = session;
  }

  // Takes the styles of the players' page, so that the two cannot drift apart.
  async open(onKey) {
    const [response] = await Promise.all([fetch("/static/index.html"), loaded(this.frame)]);
    const theirs = new DOMParser().parseFromString(await response.text(), "text/html");
    const sheets = [...theirs.querySelectorAll("link[rel=stylesheet]")];
    const links = [...sheets.map((link) => link.getAttribute("href")), "/workshop/felt.css"].map(
      (href) => h("link", { rel: "stylesheet", href }),
    );
    this.inside = this.frame.contentDocument;
    this.inside.head.append(...links);
    await Promise.all(links.map(loaded));
    this.inside.addEventListener("keydown", onKey);
    this.frame.contentWindow.addEventListener("resize", () => this.layout?.fit());
  }

  draw() {
    const { state, box, eyes } = this.session;
    const { view, names, headline, offers } = state.game;
    this.#layOut(`${state.box} ${names.length} ${state.game.teams} ${eyes}`);
    this.#prompt.textContent = headline ?? "The table cannot be drawn.";
    if (!view) return this.layout.clear();
    const turn = view.turn ? `Turn ${view.turn}` : "Set-up";
    this.#progress.textContent = [turn, progressOf(view)].filter(Boolean).join(" · ");
    const play = (move) => this.session.act({ do: "play", move, version: state.version });
    const here = { all: [...names.keys()], onlooker: [] }[eyes] ?? [Number(eyes)];
    const focused = this.inside.activeElement?.dataset.key;
    this.layout.draw(new Pieces(view, box.art, names, play, { listen }), {
      here,
      first: view.seat,
    });
    const pieces = new Map(
      [...this.inside.querySelectorAll("[data-key]")].map((each) => [each.dataset.key, each]),
    );
    if (eyes === "all") markFaceDown(view, pieces);
    explainCells(view, offers, pieces);
    this.layout.fit();
    this.layout.reveal(OFFERS);
    pieces.get(focused)?.focus();
  }

  // A layout remembers who sits near, so other rules, seats or eyes get a new one.
  #layOut(shape) {
    if (shape === this.#shape) return;
    const status = h("div.status", {}, h("div", {}, this.#prompt, this.#progress));
    const page = h("main.table", {}, status);
    this.layout?.clear();
    [this.#shape, this.layout] = [shape, new Layout(page)];
    this.inside.getElementById("app").replaceChildren(page);
  }
}

// With every face shown, those that players would not see must look different.
function markFaceDown(view, pieces) {
  for (const { zone, held, piece } of placesOf(view, pieces))
    if (held && !held.face_up && zone.seen_by !== "owner" && !piece?.hasAttribute("data-free"))
      piece?.setAttribute("data-face-down", "");
}

// A cell that is not on offer says why, when it is pointed at or pressed.
function explainCells(view, offers, pieces) {
  const named = new Map(placesOf(view, pieces).map(({ name, piece }) => [name, piece]));
  for (const { cells, text } of offers.flatMap((note) => note.details))
    for (const name of cells) {
      const reason = `${name} is ${text.replace(": each ", ": it ")}.`;
      named.get(name)?.setAttribute("title", reason);
      named.get(name)?.addEventListener("click", () => notice(reason));
    }
}

// Every place, with the piece that stands for it, if one is drawn.
function placesOf(view, pieces) {
  return view.zones.flatMap((zone, number) =>
    zone.places.map((held, index) => {
      const piece = pieces.get(keyOf(view, { zone: number, index }));
      return { zone, held, piece, name: zone.names[index] };
    }),
  );
}
