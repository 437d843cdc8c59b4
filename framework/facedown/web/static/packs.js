// The lobby's control for packs: install one from a file, and remove one again.

import { closer, open } from "./dialog.js";
import { api, h, hostKey, notice, send, titled } from "./dom.js";

const failed = (error) => notice(error.message, 10);

// Downloads a game with all that it needs. `form` may hold a mix and options for it.
export async function share(id, form = {}) {
  notice("Packing…", 0);
  const asking = send("mix", hostKey(), JSON.stringify({ ...form, game: id }));
  const response = await asking.finally(() => notice(""));
  const { file, plugins } = JSON.parse(response.headers.get("Facedown-Pack"));
  const href = URL.createObjectURL(await response.blob());
  h("a", { href, download: file }).click();
  const needs = plugins.length ? ` They also need these plugins: ${plugins.join(", ")}.` : "";
  notice(`Send “${file}” from your downloads. Whoever gets it presses Install.${needs}`, 10);
}

// `changed` redraws the lobby. After an installation it is given the mod's id.
export function packControl(changed) {
  const chooser = h("input", {
    type: "file",
    accept: ".zip,application/zip",
    hidden: true,
    onchange: async () => {
      const files = [...chooser.files];
      chooser.value = ""; // or choosing the same file again would do nothing
      for (const file of files) await installPack(file, changed).catch(failed);
    },
  });
  const add = h("button", { type: "button", onclick: () => chooser.click() }, "Install a zip…");
  const control = h("div.packs.buttons", {}, add, chooser);
  api("packs", hostKey()).then(({ installed }) => {
    const onclick = () => chooseAndRemove(installed, changed).catch(failed);
    if (installed.length) control.append(h("button", { type: "button", onclick }, "Uninstall…"));
  }, failed);
  return control;
}

export async function installPack(file, changed) {
  const limit = (await api("packs", hostKey())).most_bytes;
  if (file.size > limit)
    return tell("Nothing was changed", [`${file.name} is larger than ${limit / 1e6} MB.`]);
  notice(`Checking ${file.name}…`, 0);
  const done = await withConsent("POST", "packs", { name: file.name }, file);
  if (done) await Promise.all([changed(done.id), tell("Installed", done.lines)]);
}

async function chooseAndRemove(installed, changed) {
  const buttons = installed.map((id) => closer("", { value: id }, `Uninstall ${id}`));
  const id = await show("Installed from zips", ["Saved games stay, and still open."], buttons);
  const done = id && (await withConsent("DELETE", `packs/${encodeURIComponent(id)}`, {}));
  if (done) await Promise.all([changed(), tell("Uninstalled", done.lines)]);
}

// The server's answer, or nothing if it refused or the host thought better of it.
async function withConsent(method, path, query, body) {
  const response = await fetch(`/api/${path}?${new URLSearchParams(query)}`, {
    method,
    headers: { Authorization: `Bearer ${encodeURIComponent(hostKey())}` },
    body,
  }).finally(() => notice(""));
  const answer = await response.json();
  if (response.ok) return answer;
  if (response.status !== 409) await tell("Nothing was changed", answer.error.split("\n"));
  else if (await show("Are you sure?", answer.lines, [consent(answer.action)]))
    return withConsent(method, path, { ...query, force: true }, body);
  return null;
}

const consent = (action) => closer("", { value: "yes" }, titled(action));
const tell = (title, lines) => show(title, lines, []);

function show(title, lines, choices) {
  const leave = closer(
    ".primary",
    { value: "", autofocus: true },
    choices.length ? "Cancel" : "OK",
  );
  return open(
    "pack",
    title,
    h("h2", {}, title),
    lines.map((line) => h("p", {}, line)),
    h("div.buttons", {}, choices, leave),
  );
}
