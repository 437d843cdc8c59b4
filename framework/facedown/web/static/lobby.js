// Choose a game, set it up, or go on with a saved one.

import { api, calm, guarded, h, hostKey, picture, root, titled } from "./dom.js";
import { drawFace } from "./faces.js";
import { sitDown } from "./invitations.js";
import { changeButton, entrance, takeDrops } from "./maker/entrance.js";
import { packControl } from "./packs.js";
import { printButton } from "./printing.js";
import { showRules } from "./rules.js";

const PERSON = "person";
const USUAL_OPPONENT = "bot:adult";

const select = (name, options, chosen, label) =>
  h(
    "select",
    { name, "aria-label": label },
    options.map(([value, text]) => h("option", { value, selected: value === chosen }, text)),
  );
const field = (label, control) => h("label.field", {}, h("span", {}, label), control);
const tick = (name, value, label) =>
  h("label.tick", {}, h("input", { type: "checkbox", name, value }), label);
const coverTile = (face) => (face.words?.place === "middle" ? drawFace(face) : picture(face));

// `wanted` is the id of the game to open on.
export async function showLobby(wanted) {
  const [offer, made] = await Promise.all([api("lobby", hostKey()), api("maker", hostKey())]);
  const found = offer.games.find((game) => game.id === wanted);
  const first = found ?? offer.games[0];
  const setup = h("section.setup", { "aria-label": "Set up the game" });
  const pick = (game) => setup.replaceChildren(form(game, offer, made.projects));
  const card = (game) =>
    h(
      "label.game",
      {},
      h("input", {
        type: "radio",
        name: "game",
        value: game.id,
        checked: game === first,
        onchange: () => pick(game),
        onpointerup: () => reveal(setup),
      }),
      h(
        "span.cover",
        {},
        game.cover.map((face) => h("span", {}, coverTile(face))),
      ),
      h("b", {}, game.name),
      h("small", {}, game.description),
      h("small.players", {}, playerRange(game.players)),
    );
  const saved = (save) =>
    h("li", {}, h("button", { onclick: guarded(() => sitDown(save.table)) }, save.title));
  root.replaceChildren(
    h(
      "main.lobby",
      {},
      h("header", {}, h("h1", {}, "Facedown"), h("p", {}, "Tile and memory games")),
      h(
        "div",
        {},
        entrance(made.projects, packControl(showLobby)),
        h("div.games", { role: "radiogroup", "aria-label": "Game" }, offer.games.map(card)),
      ),
      setup,
      h(
        "section.saves",
        {},
        offer.saves.length > 0 && [
          h("h2", {}, "Go on with a game"),
          h("ul", {}, offer.saves.map(saved)),
        ],
        offer.faults.map((fault) => h("p.fault", {}, `Left out: ${fault}`)),
      ),
    ),
  );
  takeDrops(root.firstChild, showLobby);
  if (first) pick(first);
  if (found) reveal(setup);
}

function playerRange(counts) {
  const [fewest, most] = [counts[0], counts.at(-1)];
  return `${fewest === most ? most : `${fewest} to ${most}`} ${most === 1 ? "player" : "players"}`;
}

function reveal(element) {
  if (innerWidth < 900)
    setTimeout(() => element.scrollIntoView({ behavior: calm() ? "auto" : "smooth" }));
}

function seatRow(seat, offer) {
  const kinds = [
    [PERSON, "Person"],
    ...offer.bots.map((bot) => [`bot:${bot.id}`, `${titled(bot.id)} bot`]),
  ];
  return h(
    "div.seat",
    { "--seat": seat },
    h("span.avatar", { "aria-hidden": "true" }, String(seat + 1)),
    select("kind", kinds, seat ? USUAL_OPPONENT : PERSON, `Seat ${seat + 1}`),
    h("input", {
      name: "name",
      value: `Player ${seat + 1}`,
      maxlength: 24,
      "aria-label": `Name in seat ${seat + 1}`,
    }),
  );
}

function optionField(option) {
  const name = `option:${option.name}`;
  const values = option.type === "boolean" ? ["true", "false"] : option.choices;
  const control =
    option.type === "integer"
      ? h("input", { name, type: "number", min: option.min, max: option.max, value: option.value })
      : select(
          name,
          values.map((value) => [value, value]),
          String(option.value),
        );
  return field(option.text || titled(option.name), control);
}

function mixFields(offer) {
  const slots = [...new Set(offer.ability_sets.flatMap((set) => Object.keys(set.abilities)))];
  const choices = (slot) =>
    offer.ability_sets
      .filter((set) => set.abilities[slot])
      .map((set) => [set.id, `${set.abilities[slot].name} (${set.name})`]);
  return h(
    "details",
    {},
    h("summary", {}, "Mix tiles and abilities"),
    h(
      "fieldset",
      {},
      h("legend", {}, "Tiles, in place of the game's own"),
      offer.tile_sets.map((set) => tick("tiles", set.id, `${set.name} (${set.tiles})`)),
    ),
    h(
      "fieldset",
      {},
      h("legend", {}, "Abilities"),
      slots.map((slot) =>
        field(
          titled(slot),
          select(`ability:${slot}`, [["", "As in the game"], ...choices(slot)], ""),
        ),
      ),
    ),
    h(
      "fieldset",
      {},
      h("legend", {}, "Or draft them from"),
      offer.ability_sets.map((set) => tick("draft", set.id, set.name)),
    ),
  );
}

function form(game, offer, projects) {
  const seats = Array.from({ length: Math.max(...game.players) }, (_, seat) =>
    seatRow(seat, offer),
  );
  const numbers = (values) => values.map((n) => [n, String(n)]);
  const teams = field("Teams", select("teams", numbers(game.teams), game.usual_teams));
  const first = select(
    "first",
    seats.map((_, seat) => [seat, `Seat ${seat + 1}`]),
    0,
  );
  const start = async () => {
    const path = element.elements.devices.value === "own" ? "tables?apart" : "tables";
    await sitDown((await api(path, hostKey(), order())).table);
  };
  const element = h(
    "form",
    { onchange: () => refresh(), onsubmit: guarded(start) },
    h("h2", {}, game.name),
    field("Players", select("players", numbers(game.players), game.usual)),
    seats,
    teams,
    field("Who starts", first),
    field(
      "Play on",
      select(
        "devices",
        [
          ["one", "This device"],
          ["own", "Everyone's own device"],
        ],
        "one",
      ),
    ),
    game.options.map(optionField),
    mixFields(offer),
    h(
      "div.buttons",
      {},
      h("button.primary", { type: "submit" }, "▶ Start"),
      h(
        "button",
        {
          type: "button",
          onclick: guarded(async () => showRules(await api("rules", hostKey(), order()))),
        },
        "Rules",
      ),
      printButton(order),
      h("button", { type: "button", onclick: guarded(() => download(order())) }, "Download YAML"),
      changeButton(projects, game.id),
    ),
  );

  function refresh() {
    const players = Number(element.elements.players.value);
    seats.forEach((row, seat) => {
      row.hidden = first.options[seat].hidden = seat >= players;
      row.querySelector("input").hidden = row.querySelector("select").value !== PERSON;
    });
    if (first.value >= players) first.value = 0;
    teams.hidden = !game.teams_from || players < game.teams_from;
  }

  function order() {
    const data = new FormData(element);
    const prefixed = (prefix) =>
      [...data]
        .filter(([key]) => key.startsWith(prefix))
        .map(([key, value]) => [key.slice(prefix.length), value]);
    const changed = ([name, value]) =>
      value !== String(game.options.find((option) => option.name === name).value ?? "");
    const kinds = data.getAll("kind").slice(0, Number(data.get("players")));
    return {
      game: game.id,
      seats: kinds.map((kind, seat) => (kind === PERSON ? data.getAll("name")[seat] : kind)),
      teams: teams.hidden ? null : Number(data.get("teams")),
      first: Number(data.get("first")),
      options: Object.fromEntries(
        prefixed("option:")
          .filter(changed)
          .map(([name, value]) => [name, value || null]),
      ),
      abilities: Object.fromEntries(prefixed("ability:").filter(([, set]) => set)),
      tiles: data.getAll("tiles"),
      draft: data.getAll("draft"),
    };
  }

  refresh();
  return element;
}

async function download(order) {
  const { yaml } = await api("mix", hostKey(), order);
  h("a", {
    href: `data:text/yaml;charset=utf-8,${encodeURIComponent(yaml)}`,
    download: "my-mix.yaml",
  }).click();
}
