// What steers the game: whose eyes, which move, the bots and the dice.

import { h, sleep } from "/static/dom.js";

export class Controls {
  eyes = h("div.eyes", { role: "group", "aria-label": "Seen by" });
  #slider = h("input", { type: "range", min: 0, "aria-label": "Move" });
  #count = h("output");
  #bot = h("select", { "aria-label": "Bot" });
  #dice = h("span.dice");
  /** @type {symbol | false} */
  #isPlayingOn = false;
  #sliding = null;

  constructor(session) {
    this.session = session;
    const step = (label, symbol, to) =>
      h("button", { "aria-label": label, title: label, onclick: () => this.#go(to) }, symbol);
    this.back = [step("To the start", "«", () => 0), step("One move back", "‹", (at) => at - 1)];
    this.forth = [
      step("One move on", "›", (at) => at + 1),
      step("To the last move", "»", (_, last) => last),
    ];
    this.#slider.addEventListener("input", () => this.#slide());
    this.oneMove = h("button", { onclick: () => this.#askBots(false) }, "One move");
    this.playOn = h("button.play-on", { onclick: () => this.#togglePlayingOn() });
    this.element = h(
      "div.controls",
      {},
      h("div.timeline", {}, this.back, this.#slider, this.forth, this.#count),
      h("span.bots", {}, h("label", {}, "Bots", this.#bot), this.oneMove, this.playOn),
      this.#dice,
    );
  }

  draw() {
    const { position, reached, moves, dice, is_over } = this.session.state.game;
    this.#drawEyes();
    this.#slider.max = reached;
    if (this.#sliding === null) this.#slider.value = position;
    this.#count.textContent = `Move ${position} of ${moves.length}`;
    for (const button of this.back) button.disabled = position === 0;
    for (const button of this.forth) button.disabled = position === reached;
    if (!this.#bot.length) {
      const { bots, usual_bot } = this.session.box;
      this.#bot.append(...bots.map((bot) => h("option", { selected: bot === usual_bot }, bot)));
    }
    this.oneMove.disabled = is_over || this.#isPlayingOn;
    this.playOn.disabled = is_over;
    this.playOn.textContent = this.#isPlayingOn ? "Stop" : "To the end";
    redraw(this.#dice, dice, () => dice.map((die) => this.#drawDie(die)));
  }

  followKey(event) {
    const isTyping = event.target.closest?.("input, select, textarea, dialog");
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!step || isTyping || event.altKey || !this.session.state?.game) return;
    event.preventDefault();
    this.#go((at) => at + step);
  }

  #drawEyes() {
    const { names } = this.session.state.game;
    const choices = [["all", "The author"], ...names.entries(), ["onlooker", "An onlooker"]];
    const button = ([eyes, label]) =>
      h("button", { value: eyes, onclick: () => this.session.lookThrough(`${eyes}`) }, label);
    redraw(this.eyes, names, () => [h("span", {}, "Seen by"), ...choices.map(button)]);
    for (const each of this.eyes.querySelectorAll("button"))
      each.setAttribute("aria-pressed", each.value === this.session.eyes);
  }

  #drawDie({ name, faces, next }) {
    const set = ({ target }) =>
      this.session.act({ do: "roll", die: name, face: target.value || null });
    const options = faces.map((face) =>
      h("option", { value: face, selected: face === next }, face),
    );
    return h(
      "label",
      { "data-set": next !== null },
      `Next roll of the ${name}`,
      h("select", { onchange: set }, h("option", { value: "" }, "by chance"), options),
    );
  }

  #go(to) {
    this.#isPlayingOn = false;
    return this.session.act(() => {
      const { position, reached } = this.session.state.game;
      return { do: "go", position: to(position, reached) };
    });
  }

  // A drag passes many moves. Only the one under the thumb is asked for, once the last has come.
  async #slide() {
    const isUnderWay = this.#sliding !== null;
    this.#sliding = this.#slider.valueAsNumber;
    if (isUnderWay) return;
    for (let asked; asked !== this.#sliding; ) {
      asked = this.#sliding;
      await this.#go(() => asked);
    }
    this.#sliding = null;
  }

  #askBots(on) {
    return this.session.act({ do: "bots", bot: this.#bot.value, on });
  }

  async #togglePlayingOn() {
    const { pace } = this.session.box;
    const run = !this.#isPlayingOn && Symbol();
    this.#isPlayingOn = run;
    this.draw();
    while (run && this.#isPlayingOn === run && (await this.#askBots(!pace))?.goes_on)
      await sleep(pace);
    if (this.#isPlayingOn === run) this.#isPlayingOn = false;
    this.draw();
  }
}

// Leaves an element alone while what it shows is the same, so that it keeps the focus.
function redraw(element, shown, children) {
  if (element.dataset.shown === JSON.stringify(shown)) return;
  element.dataset.shown = JSON.stringify(shown);
  element.replaceChildren(...children());
}
