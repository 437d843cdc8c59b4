// A game that cannot be saved. Only the host is told why, as the cause names a path.

import { api, hostKey, notice } from "../dom.js";

export async function showSaveFailure(ticket, warning) {
  const path = `tables/${encodeURIComponent(ticket.split("/")[0])}/save-failure`;
  const answer = hostKey() && (await api(path, hostKey()).catch(() => null));
  notice(answer?.cause ?? warning, 10);
}
