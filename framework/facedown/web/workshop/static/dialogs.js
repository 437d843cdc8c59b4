// The dialogs for a new game and for a scenario.

import { closer, cross, open } from "/static/dialog.js";
import { h } from "/static/dom.js";

const numbers = (low, high, chosen) =>
  Array.from({ length: high - low + 1 }, (_, n) =>
    h("option", { selected: low + n === chosen }, low + n),
  );

export function askForDeal(session) {
  const [{ players }, { game }] = [session.box, session.state];
  const count = h("select", {}, numbers(players.fewest, players.most, game.names.length));
  const teams = h(
    "select",
    {},
    h("option", { value: "" }, "as usual"),
    players.teams && numbers(players.teams.fewest, players.teams.most, game.teams),
  );
  const seed = h("input", { inputmode: "numeric", placeholder: `any; it is ${game.seed} now` });
  const refusal = h("p.refusal", { role: "alert" });
  const deal = async (event) => {
    event.preventDefault();
    const seating = { players: Number(count.value), teams: Number(teams.value) || null };
    const refused = (reason) => refusal.replaceChildren(reason);
    if (await session.act({ do: "deal", ...seating, seed: seed.value }, refused))
      event.target.closest("dialog").close();
  };
  const form = h(
    "form",
    { onsubmit: deal },
    h("label", {}, "Players", count),
    players.teams && h("label", {}, "Teams", teams),
    h("label", {}, "Seed", seed),
    game.moves.length > 0 && h("p.aside", {}, "The moves of this game will be gone."),
    refusal,
    h("div.buttons", {}, h("button.primary", {}, "Deal")),
  );
  return open("deal", "New game", cross(), h("h2", {}, "New game"), form);
}

export async function writeScenario(session) {
  const written = await session.act({ do: "scenario", name: "" });
  if (!written) return;
  const { text, file, check, failure } = written;
  const about = failure
    ? [h("p.refusal", {}, failure), h("p", {}, "Nothing was changed. Here it is, to copy:")]
    : h(
        "p",
        {},
        ["It is at the end of ", h("code", {}, file), ", where you can give it a name. "],
        [h("code", {}, `facedown check ${check}`), " runs it."],
      );
  const heading = failure ? "The scenario was not written" : "The scenario is written";
  const done = h("div.buttons", {}, closer(".primary", {}, "Done"));
  await open("scenario", heading, cross(), h("h2", {}, heading), about, h("pre", {}, text), done);
}
