// The buttons that turn and confirm a tile that is being laid, and what a screen reader is told.

import { h, titled } from "../dom.js";
import { keyOf, labelIn } from "./places.js";

/** @import { Position } from "./placements.js" */

const enable = (button, isEnabled) => button?.setAttribute("aria-disabled", !isEnabled);

function drawButton(name, symbol, key, onclick) {
  const unspoken = { "aria-hidden": "true" };
  return h(
    "button",
    { "data-key": `laying ${name}`, "data-turns": true, "aria-keyshortcuts": key, onclick },
    h("span", unspoken, symbol),
    name,
    h("kbd", unspoken, key),
  );
}

export class LayingControls {
  constructor({ ways }, { turn, mirror, confirm }) {
    this.verb = titled(ways[0].legal[0].move.split(" ")[0]);
    this.turn = ways.some((each) => each.canTurn) ? drawButton("Turn", "↻", "R", turn) : null;
    this.mirror = ways.some((each) => each.canMirror)
      ? drawButton("Mirror", "⇄", "M", mirror)
      : null;
    this.confirm = h("button.confirm", { "data-key": "laying confirm", onclick: confirm });
    this.element = h("div.laying", {}, this.turn, this.mirror, this.confirm);
  }

  /** @param {Position | null} ghost */
  show(chosen, ghost) {
    const { confirm } = this;
    enable(this.turn, ghost && chosen.canTurn);
    enable(this.mirror, ghost && chosen.canMirror);
    enable(confirm, ghost?.move);
    if (ghost?.move) confirm.dataset.move = ghost.move;
    else delete confirm.dataset.move;
    if (ghost) confirm.textContent = ghost.move ? `✓ ${this.verb} it` : "✕ No fit";
    else confirm.textContent = chosen ? "Choose a place" : "Choose a tile";
  }
}

// For a tile that lies in a zone that is not shown.
export const drawHiddenTile = (pieces, { from, tile }) =>
  h(
    "button.choice",
    { "data-key": keyOf(pieces.view, from), "aria-label": pieces.describe(tile) },
    h("span.choice-tile", {}, pieces.face(tile)),
  );

/** @param {Position | null} ghost */
export function tellGhost(pieces, chosen, ghost) {
  const name = pieces.describe(chosen.tile, false);
  if (!ghost) return `${name} is chosen. Choose a place.`;
  const { pose, covers, move } = ghost;
  const tellCell = (at, cell) => {
    const { name: own, "face edges": edges } = pose.tiles[cell];
    const place = at ? `on ${labelIn(pieces.view.zones[at.zone], at.index)}` : "off the board";
    return spoken([own !== chosen.tile.name && own, place, edges && `with ${edges}`]);
  };
  const how = [name, pose.isMirrored && "mirrored", pose.turn > 0 && `turned ${pose.turn}`];
  return spoken([
    `${spoken([...how, ...covers.map(tellCell)], ", ")}.`,
    move ? "It fits, and Enter confirms." : "It does not fit.",
    chosen.canTurn && "R turns it.",
    chosen.canMirror && "M mirrors it.",
  ]);
}

const spoken = (parts, between = " ") => parts.filter(Boolean).join(between);
