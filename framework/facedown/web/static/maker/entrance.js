// The lobby's way into the maker, and back into what was made there.

import { h, notice } from "../dom.js";
import { installPack } from "../packs.js";
import { randomToken } from "./draft.js";
import { acceptDrops } from "./dropping.js";
import { entriesFor, remember } from "./waiting_files.js";

const makerLink = (token) => `#make=${token}`;

// `more` are further ways to get a game.
export function entrance(projects, ...more) {
  const make = h("a.button.primary", { href: makerLink(randomToken()) }, "Make a game");
  return h(
    "section.entrance",
    { "aria-label": "Your own games" },
    h("p", {}, h("b", {}, "Your own game"), " from photos, a spreadsheet or a list of words"),
    h("div.buttons", {}, make, more),
    projects.length > 0 && h("ul", {}, projects.map(projectLink)),
  );
}

// A zip that is dropped on the lobby is installed, and anything else begins a game.
export function takeDrops(lobby, redraw) {
  const isPack = (file) => /\.zip$/i.test(file.name);
  acceptDrops(lobby, async (files) => {
    for (const file of files.filter(isPack))
      await installPack(file, redraw).catch((error) => notice(error.message, 10));
    const [token, others] = [randomToken(), files.filter((file) => !isPack(file))];
    if (!others.length) return;
    await remember(entriesFor(token, others));
    location.hash = makerLink(token);
  });
}

// For the set-up form of a game that was made here.
export function changeButton(projects, game) {
  const project = projects.find(({ mod }) => mod?.id === game);
  return project && h("a.button", { href: makerLink(project.token) }, "Change");
}

function projectLink({ token, title, mod }) {
  const state = mod ? !mod.is_current && "unsaved changes" : "draft";
  const label = ["✎ ", h("bdi", {}, title), state && h("small", {}, state)];
  return h("li", {}, h("a", { href: makerLink(token) }, label));
}
