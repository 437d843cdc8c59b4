// The address's fragment says what to show: #table=TICKET, or else the lobby.

import { h, root } from "./dom.js";
import { showLobby } from "./lobby.js";
import { showTable } from "./table.js";

const asked = new URLSearchParams(location.hash.slice(1));
if (asked.has("host")) {
  localStorage.setItem("host", asked.get("host"));
  history.replaceState(null, "", "/");
}
addEventListener("hashchange", () => location.reload());

try {
  await (asked.has("table") ? showTable(asked.get("table")) : showLobby());
} catch (error) {
  root.replaceChildren(
    h("main.lost", {}, h("h1", {}, "Facedown"), h("p", { role: "alert" }, error.message)),
  );
}
