// Keeps the connection to a table, and plays what the server sends one moment at a time.

import { handOver, linksOf, showEnd, showLinks } from "./dialogs.js";
import { api, h, hostKey, notice, root, sleep, tableLink } from "./dom.js";
import { followArrow } from "./keyboard.js";
import { Layout, progressOf } from "./layout.js";
import { animate, placesNow } from "./motion.js";
import { Pieces } from "./pieces.js";
import { showRules } from "./rules.js";

const REFUSED = 4403;
const SPEEDS = [
  [1, "1×", "normal"],
  [2, "2×", "fast"],
  [0.5, "½×", "slow"],
];

export async function showTable(ticket) {
  new Table(ticket, await api("box", ticket)).connect();
}

class Table {
  queue = [];
  playing = false;
  aloneWith = null;
  story = h("p.story", { "aria-live": "polite" });
  prompt = h("p.prompt", { "aria-live": "polite" });
  progress = h("p.progress");
  tools = h("span.tools");

  constructor(ticket, box) {
    Object.assign(this, { ticket, box });
    document.title = box.rules.name;
    this.paceButton = h("button.round.pace", {
      title: "Pace",
      onclick: () => this.setPace(this.pace + 1),
    });
    this.setPace(Number(localStorage.getItem("pace")) || 0);
    const invite = async () => showLinks(await linksOf(ticket.split("/")[0]));
    this.page = h(
      "main.table",
      {},
      h(
        "header.bar",
        {},
        hostKey() && h("a.button.round", { href: "/", "aria-label": "Other games" }, "‹"),
        h("hgroup", {}, h("h1", {}, box.rules.name), this.progress),
        this.paceButton,
        hostKey() &&
          h(
            "button.round",
            {
              "aria-label": "Invite",
              title: "Invite",
              onclick: () => invite().catch((error) => notice(error.message)),
            },
            "+",
          ),
        h(
          "button.round",
          { "aria-label": "Rules", title: "Rules", onclick: () => showRules(box.rules) },
          "?",
        ),
      ),
      h("div.status", {}, h("div", {}, this.prompt, this.story), this.tools),
    );
    this.layout = new Layout(this.page);
    root.replaceChildren(this.page);
    addEventListener("keydown", (event) => {
      this.byKeys = true;
      followArrow(event);
    });
    addEventListener("pointerdown", () => (this.byKeys = false));
  }

  setPace(choice) {
    this.pace = choice % SPEEDS.length;
    localStorage.setItem("pace", this.pace);
    this.paceButton.textContent = SPEEDS[this.pace][1];
    this.paceButton.setAttribute("aria-label", `Pace: ${SPEEDS[this.pace][2]}`);
  }

  connect(delay = 0.25) {
    const socket = new WebSocket(`${location.protocol.replace("http", "ws")}//${location.host}/ws`);
    this.socket = socket;
    socket.onopen = () => this.send({ type: "join", ticket: this.ticket });
    socket.onmessage = ({ data }) => {
      if (this.page.dataset.offline) notice("");
      delete this.page.dataset.offline;
      delay = 0.25;
      this.receive(JSON.parse(data));
    };
    socket.onclose = async ({ code }) => {
      if (code === REFUSED) return notice(this.refusal, 0);
      this.page.dataset.offline = "true";
      notice("The connection is lost. Trying again…", 0);
      await sleep(delay);
      this.connect(Math.min(delay * 2, 3));
    };
  }

  send(message) {
    if (this.socket.readyState === WebSocket.OPEN) this.socket.send(JSON.stringify(message));
  }

  receive(message) {
    if (message.type === "rematch") location.hash = tableLink(message.ticket);
    else if (message.type === "refused") {
      this.refusal = message.reason;
      notice(this.refusal);
      if (this.state && !this.playing) this.rest();
    } else {
      this.queue.push(message);
      if (!this.playing) this.playQueue();
    }
  }

  async playQueue() {
    this.playing = true;
    while (this.queue.length) {
      const state = this.queue.shift();
      this.state = state;
      for (const moment of state.moments)
        await this.playMoment(moment, moment === state.moments.at(-1));
      if (!this.queue.length) await this.arrange(state.now);
    }
    this.playing = false;
    this.rest();
    if (this.state.warning) notice(this.state.warning);
    if (this.state.verdict && !document.querySelector("dialog.end")) {
      if ((await showEnd(this.state, this.box.art)) === "rematch") this.send({ type: "rematch" });
    }
  }

  async playMoment(moment, isLast) {
    const seconds = this.state.pace / SPEEDS[this.pace][0];
    await this.untilWatched();
    const before = placesNow();
    await this.arrange(moment);
    const pieces = this.draw(moment);
    const inMotion = animate(moment.event, pieces, before, seconds);
    if (moment.hold) return this.untilHidden();
    const ownTurnGoesOn = isLast && this.state.now.view.moves.length > 0 && !this.queue.length;
    const beats = ownTurnGoesOn ? Math.min(moment.beats, 0.65) : moment.beats;
    await sleep(Math.max(seconds * beats, inMotion));
  }

  // A miss must not pass while the rules, or another tab, cover the table.
  async untilWatched() {
    while (document.hidden || document.querySelector("dialog.rules, dialog.links"))
      await sleep(0.2);
  }

  async arrange(moment) {
    if (moment.private_to !== null && moment.private_to !== this.aloneWith) {
      this.layout.clear();
      this.prompt.textContent = "";
      this.story.textContent = "";
      await handOver(this.state.names[moment.private_to]);
    }
    this.aloneWith = moment.private_to;
  }

  untilHidden() {
    return new Promise((hidden) => {
      const button = h("button.choice.let-go", { onclick: hidden }, "Hide it again");
      this.layout.choices.replaceChildren(button);
      this.layout.fit();
      button.focus();
    });
  }

  rest() {
    const { now, look, can_undo, position, verdict, people } = this.state;
    this.draw(now);
    this.page.dataset.position = position;
    this.tools.replaceChildren(
      ...[
        look && h("button", { onclick: () => this.lookAtOwn(look) }, "👁 Look"),
        can_undo && h("button", { onclick: () => this.send({ type: "undo", position }) }, "↶ Undo"),
        verdict &&
          people.length > 0 &&
          h("button.primary", { onclick: () => this.send({ type: "rematch" }) }, "↻ Play again"),
      ].filter(Boolean),
    );
    this.layout.fit();
  }

  async lookAtOwn(look) {
    this.queue.push({
      ...this.state,
      moments: [{ ...look, view: { ...look.view, moves: [] }, hold: true }],
    });
    if (!this.playing) await this.playQueue();
  }

  play(move) {
    this.send({ type: "move", move, position: this.state.position });
    for (const piece of document.querySelectorAll("[data-move], [data-shortcut]")) {
      delete piece.dataset.move;
      delete piece.dataset.shortcut;
    }
  }

  draw({ view, text, event, private_to, hold }) {
    const { names, people, verdict } = this.state;
    const pieces = new Pieces(
      view,
      this.box.art,
      names,
      (move) => document.querySelector("[data-move]") && this.play(move),
    );
    this.focusKey = document.activeElement?.dataset.key ?? this.focusKey;
    if (this.story.textContent !== text) this.story.textContent = text;
    const waiting = view.seat === null ? verdict : `${names[view.seat]} is playing…`;
    const asked = view.moves.length ? `${names[view.seat]}: ${view.prompt}` : waiting;
    const prompt = hold && event ? "Remember what you see" : asked;
    if (this.prompt.textContent !== prompt) this.prompt.textContent = prompt;
    this.progress.textContent = progressOf(view);
    this.tools.replaceChildren();
    this.layout.draw(pieces, { here: people, first: private_to ?? view.seat });
    this.layout.fit();
    if (this.byKeys && !document.querySelector("dialog")) {
      const choices = [...document.querySelectorAll("[data-move]")];
      (choices.find((choice) => choice.dataset.key === this.focusKey) ?? choices[0])?.focus();
    }
    return pieces;
  }
}
