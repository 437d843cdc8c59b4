// Buttons for the moves that are not made by pressing a piece. Draw them after all the pieces.

import { h, picture, titled } from "./dom.js";

export function drawChoices(pieces) {
  const side = pieces.view.sides.find((each) => each.seats.includes(pieces.view.seat));
  return pieces.movesLeft().map(({ move, target }) => {
    const ability = target?.ability && side.ability_texts[target.ability];
    const look = pieces.look(target?.look ?? target?.ability ?? "");
    const label = ability
      ? `${titled(move.split(" ")[0])} ${ability.name}`
      : (target?.label ?? titled(target?.look ?? move));
    const text = ability?.text ?? target?.text;
    const attributes = {
      "data-move": move,
      "data-key": `choice ${move}`,
      "data-long": Boolean(text),
      onclick: () => pieces.play(move),
    };
    return h(
      "button.choice",
      attributes,
      look && picture(look),
      h("span", {}, h("b", {}, label), text && h("small", {}, text)),
    );
  });
}
