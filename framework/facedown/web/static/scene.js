// The table's page: its bar, what is asked and told, and one moment's pieces.

import { avatar, Company } from "./company.js";
import { h, hostKey } from "./dom.js";
import { followArrow, keepFocus } from "./keyboard.js";
import { Layout, progressOf } from "./layout.js";
import { Pieces } from "./pieces.js";
import { showRules } from "./rules.js";

const SPEEDS = [
  [1, "1×", "normal"],
  [2, "2×", "fast"],
  [0.5, "½×", "slow"],
];

export const roundButton = (label, symbol, onclick) =>
  h("button.round", { "aria-label": label, title: label, onclick }, symbol);

// A screen reader says a live text again whenever it is set.
function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

export class Scene {
  state = null;
  story = h("p.story", { "aria-live": "polite" });
  prompt = h("p.prompt", { "aria-live": "polite" });
  mover = h("span.mover");
  progress = h("p.progress");
  tools = h("span.tools");
  #moment = null;

  // `actions` are `choose(move)`, `introduce(seat, name, picture)` and, for the host, `invite()`.
  constructor(box, actions) {
    Object.assign(this, { box, actions });
    this.company = new Company(box.pictures, actions.introduce);
    this.paceButton = h("button.round.pace", {
      title: "Pace",
      "data-repeatable": true,
      onclick: () => this.#setPace(this.pace + 1),
    });
    this.#setPace(Number(localStorage.getItem("pace")) || 0);
    this.page = h(
      "main.table",
      {},
      h(
        "header.bar",
        {},
        hostKey() && h("a.button.round", { href: "/", "aria-label": "Other games" }, "‹"),
        h("hgroup", {}, h("h1", {}, box.rules.name), this.progress),
        this.company.element,
        this.paceButton,
        hostKey() && roundButton("Invite", "+", actions.invite),
        roundButton("Rules", "?", () => showRules(box.rules)),
      ),
      h("div.status", {}, this.mover, h("div", {}, this.prompt, this.story), this.tools),
    );
    this.layout = new Layout(this.page);
    addEventListener("keydown", followArrow);
  }

  get speed() {
    return SPEEDS[this.pace][0];
  }

  #setPace(choice) {
    this.pace = choice % SPEEDS.length;
    localStorage.setItem("pace", this.pace);
    this.paceButton.textContent = SPEEDS[this.pace][1];
    this.paceButton.setAttribute("aria-label", `Pace: ${SPEEDS[this.pace][2]}`);
  }

  begin(state) {
    this.state = state;
    delete this.page.dataset.position;
  }

  // The people at the table change at any time, whatever moment is being shown.
  showCompany(company, newest) {
    this.company.show(company, newest);
    if (this.#moment) this.#ask(this.#moment);
  }

  draw(moment) {
    const { view, text, private_to } = moment;
    const pieces = new Pieces(view, this.box.art, this.state.names, this.actions.choose);
    this.#moment = moment;
    setText(this.story, text);
    setText(this.progress, progressOf(view));
    this.#ask(moment);
    this.tools.replaceChildren();
    keepFocus(() => {
      this.layout.draw(pieces, { here: this.state.people, first: private_to ?? view.seat });
      this.layout.fit();
    });
    return pieces;
  }

  #ask({ view, hold, event }) {
    const { names, verdict } = this.state;
    let prompt = verdict ?? "";
    if (hold && event) prompt = "Remember what you see";
    else if (view.moves.length) prompt = `${names[view.seat]}: ${view.prompt}`;
    else if (view.seat !== null) prompt = this.company.whyWaiting(view.seat);
    setText(this.prompt, prompt);
    this.mover.replaceChildren(view.seat === null ? "" : avatar(this.company.seats[view.seat]));
  }

  rest(tools) {
    this.draw(this.state.now);
    this.page.dataset.position = this.state.position;
    this.tools.replaceChildren(...tools.filter(Boolean));
    this.layout.fit();
  }

  // Leaves nothing of one player's view for the next.
  cover() {
    this.#moment = null;
    this.layout.clear();
    for (const part of [this.prompt, this.story, this.tools]) part.replaceChildren();
  }

  untilHidden() {
    return new Promise((hidden) => {
      const button = h("button.choice.let-go", { onclick: hidden }, "Hide it again");
      this.layout.choices.replaceChildren(button);
      this.layout.fit();
      button.focus();
    });
  }
}
