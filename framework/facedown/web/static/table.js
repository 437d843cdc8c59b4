// Keeps the connection to a table, and plays what the server sends one moment at a time.

import { Board } from "./board.js";
import { handOver, linksOf, showEnd, showLinks, showRules } from "./dialogs.js";
import { api, h, hostKey, notice, root, sleep, tableLink } from "./dom.js";
import { animate, followArrow, placesNow } from "./motion.js";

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
  tools = h("span.tools");
  parts = {
    pieces: h("div.pieces"),
    board: h("div.board"),
    choices: h("div.choices"),
    sides: h("div.sides"),
  };

  constructor(ticket, box) {
    Object.assign(this, { ticket, box });
    document.title = box.rules.name;
    const { pieces, board, choices, sides } = this.parts;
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
        h("h1", {}, box.rules.name),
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
      pieces,
      board,
      choices,
      sides,
    );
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
      const sideName = (side) => side.seats.map((seat) => this.state.names[seat]).join(" & ");
      if ((await showEnd(this.state, this.box.art, sideName)) === "rematch")
        this.send({ type: "rematch" });
    }
  }

  async playMoment(moment, isLast) {
    const seconds = this.state.pace / SPEEDS[this.pace][0];
    await this.arrange(moment);
    await this.untilWatched();
    const before = placesNow();
    this.draw(moment.view, moment.text);
    animate(moment.event, before, seconds);
    if (moment.private_to !== null) return this.untilHidden();
    const ownTurnGoesOn = isLast && this.state.now.view.moves.length > 0 && !this.queue.length;
    await sleep(seconds * (ownTurnGoesOn ? Math.min(moment.beats, 0.65) : moment.beats));
  }

  // A miss must not pass while the rules, or another tab, cover the table.
  async untilWatched() {
    while (document.hidden || document.querySelector("dialog.rules, dialog.links"))
      await sleep(0.2);
  }

  async arrange(moment) {
    if (moment.private_to !== null && moment.private_to !== this.aloneWith)
      await handOver(this.state.names[moment.private_to]);
    this.aloneWith = moment.private_to;
  }

  untilHidden() {
    return new Promise((hidden) => {
      const button = h("button.choice", { onclick: hidden }, "Hide it again");
      this.parts.choices.replaceChildren(button);
      button.focus();
    });
  }

  rest() {
    const { now, look, can_undo, position, verdict, people } = this.state;
    this.draw(now.view);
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
  }

  async lookAtOwn(look) {
    this.queue.push({ ...this.state, moments: [{ ...look, view: { ...look.view, moves: [] } }] });
    if (!this.playing) await this.playQueue();
  }

  play(move) {
    this.send({ type: "move", move, position: this.state.position });
    for (const piece of document.querySelectorAll("[data-move]")) delete piece.dataset.move;
  }

  draw(view, text) {
    const { names, verdict } = this.state;
    const board = new Board(
      view,
      this.box.art,
      names,
      (move) => document.querySelector("[data-move]") && this.play(move),
    );
    this.focusKey = document.activeElement?.dataset.key ?? this.focusKey;
    const faces = Object.values(view.grid).filter((cell) => cell?.tile).length;
    if (text !== undefined || faces < this.faces) this.story.textContent = text ?? "";
    this.faces = faces;
    const waiting = view.seat === null ? verdict : `${names[view.seat]} is playing…`;
    const prompt = view.moves.length ? `${names[view.seat]}: ${view.prompt}` : waiting;
    if (this.prompt.textContent !== prompt) this.prompt.textContent = prompt;
    this.page.dataset.phase = view.turn ? "play" : "set-up";
    this.tools.replaceChildren();
    this.parts.pieces.replaceChildren(...board.dice(), ...board.named(), ...board.tracks());
    this.parts.board.replaceChildren(board.grid());
    this.parts.choices.replaceChildren(...board.choices());
    this.parts.sides.replaceChildren(...board.sides((about) => notice(about, 6)));
    if (this.byKeys && !document.querySelector("dialog")) {
      const choices = [...document.querySelectorAll("[data-move]")];
      (choices.find((choice) => choice.dataset.key === this.focusKey) ?? choices[0])?.focus();
    }
  }
}
