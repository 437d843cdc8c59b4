// The lobby's page: choose a game, set it up, or go on with a saved one.

import { api, calm, h, hostKey, root } from "./dom.js";
import { gameCard } from "./lobby/cards.js";
import { faultyGame, SetupForm } from "./lobby/form.js";
import { SavedGames } from "./lobby/saves.js";
import { keep, recall } from "./lobby/wishes.js";
import { changeButton, entrance, takeDrops } from "./maker/entrance.js";
import { packControl } from "./packs.js";

const SIDE_BY_SIDE = 900;
let onReturn = () => {};

// The host may have been in an editor.
addEventListener("focus", () => onReturn());

// `wanted` is the id of the game to open on.
export async function showLobby(wanted) {
  const [offer, made] = await Promise.all([api("lobby", hostKey()), api("maker", hostKey())]);
  const wishes = recall(offer);
  const withId = (id) => offer.games.find((game) => game.id === id);
  const found = withId(wanted) ?? offer.games.find((game) => game.mod === wanted);
  const first = found ?? withId(wishes.game) ?? offer.games[0];
  const setup = h("section.setup", { "aria-label": "Set up the game" });
  const toSaves = h("button", { hidden: true, onclick: () => scrollTo(saves.element) });
  const saves = new SavedGames((total) => {
    Object.assign(toSaves, { hidden: !total, textContent: `Saved games (${total})` });
  });
  const redraw = () => showLobby().catch(() => {}); // without a server, the page stays as it is

  function pick(game) {
    wishes.game = game.id;
    keep(wishes);
    const change = changeButton(made.projects, game.mod);
    if (game.fault) {
      setup.replaceChildren(faultyGame(game, redraw, change));
      onReturn = redraw;
      return;
    }
    const events = { onStale: redraw, onUnsaved: () => saves.load() };
    const form = new SetupForm(game, offer, wishes, events, change);
    setup.replaceChildren(form.element);
    onReturn = () => form.review();
  }

  const reveal = () => innerWidth < SIDE_BY_SIDE && setTimeout(() => scrollTo(setup));
  const card = (game) => gameCard(game, game === first, () => pick(game), reveal);
  root.replaceChildren(
    h(
      "main.lobby",
      {},
      h(
        "header.masthead",
        {},
        h("div", {}, h("h1", {}, "Facedown"), h("p", {}, "Tile and memory games")),
        toSaves,
      ),
      h(
        "div",
        {},
        entrance(made.projects, packControl(showLobby)),
        h("div.games", { role: "radiogroup", "aria-label": "Game" }, offer.games.map(card)),
        offer.faults.map((fault) => h("p.fault", {}, `Left out: ${fault}`)),
      ),
      setup,
      saves.element,
    ),
  );
  takeDrops(root.firstChild, showLobby);
  if (first) pick(first);
  if (found) reveal();
  saves.load();
}

const scrollTo = (element) => element.scrollIntoView({ behavior: calm() ? "auto" : "smooth" });
