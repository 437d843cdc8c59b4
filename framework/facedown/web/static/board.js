// Draws one view. It knows no game: everything comes from the view and the box's pictures.

import { h, picture, titled } from "./dom.js";

const LONGEST_TRACK = 40;
export const keyOf = (target) => Object.entries(target).flat().join(" ");

export class Board {
  constructor(view, art, names, play) {
    Object.assign(this, { view, art, names, play });
    this.moves = new Map(
      view.moves.filter((entry) => entry.target).map((entry) => [keyOf(entry.target), entry.move]),
    );
  }

  look(name) {
    return Object.hasOwn(this.art.named, name) ? this.art.named[name] : null;
  }

  // A piece is a button; it glows, and can be pressed, when a legal move is aimed at it.
  piece(tag, key, label, attributes, ...content) {
    const move = this.moves.get(key);
    return h(
      `button.${tag}`,
      {
        ...attributes,
        "data-key": key,
        "data-move": move,
        "aria-label": move ? `${label}. ${move}` : label,
        "aria-disabled": !move && "true",
        tabindex: !move && "-1",
        onclick: () => move && this.play(move),
      },
      content,
    );
  }

  face(tile) {
    if (!tile) return h("span.face.back", {}, picture(this.art.named.back));
    const numbers = Object.values(tile).filter((value) => typeof value === "number");
    return h(
      "span.face",
      {},
      picture(this.art.tiles[tile.art]),
      tile.type !== tile.art && h("span.badge", {}, picture(this.look(tile.type))),
      numbers.length > 0 && h("span.numbers", {}, numbers.join(" · ")),
      h("span.name", {}, tile.name),
    );
  }

  grid() {
    const { grid, columns, rows, stacks } = this.view;
    return h(
      "div.field-of-play",
      { "--columns": Math.max(columns, stacks.length), "--rows": rows + (stacks.length ? 0.5 : 0) },
      h(
        "div.grid",
        { role: "group", "aria-label": "Grid", "--across": columns },
        Object.keys(grid).map((name) => this.cell(name)),
      ),
      stacks.length > 0 &&
        h(
          "div.stacks",
          { role: "group", "aria-label": "Stacks" },
          stacks.map((size, stack) => this.stack(size, stack)),
        ),
    );
  }

  cell(name) {
    const cell = this.view.grid[name];
    const markers = Object.keys(this.view.markers).filter(
      (marker) => this.view.markers[marker] === name,
    );
    const peeked = this.view.peeks.some((peek) => peek.at.cell === name);
    const label = [
      name,
      cell ? describe(cell.tile) : "empty",
      cell?.locked && "locked",
      peeked && "looked at in secret",
      ...markers,
    ];
    return this.piece(
      "cell",
      `cell ${name}`,
      label.filter(Boolean).join(", "),
      { "data-locked": cell?.locked, "data-peeked": peeked },
      cell && this.face(cell.tile),
      markers.map((marker) =>
        h("span.marker", { "data-key": `marker ${marker}` }, picture(this.look(marker))),
      ),
      cell?.locked && !markers.length && h("span.mark", {}, "🔒"),
      peeked && h("span.mark", {}, "👁"),
    );
  }

  stack(size, stack) {
    const top = this.view.stack_tops[stack];
    return this.piece(
      "stack",
      `stack ${stack}`,
      `Stack ${stack + 1}, ${size} tiles${top ? `, top: ${describe(top)}` : ""}`,
      {},
      size > 0 && this.face(top),
      h("span.count", {}, size),
    );
  }

  dice() {
    return Object.entries(this.view.dice).map(([name, { last }]) =>
      this.piece(
        "die",
        `die ${name}`,
        `${titled(name)}: ${last ?? "not rolled"}`,
        {},
        last && !this.moves.has(`die ${name}`)
          ? picture(this.look(last))
          : h(
              "span.pips",
              {},
              Array.from({ length: 5 }, () => h("i")),
            ),
      ),
    );
  }

  // What was named, where a die does not show it already.
  named() {
    const rolled = Object.values(this.view.dice).map((die) => die.last);
    const names = Object.values(this.view.variables).filter(
      (value) => typeof value === "string" && !rolled.includes(value),
    );
    return names
      .filter((name) => this.look(name) && rolled.length)
      .map((name) => h("span.wanted", {}, picture(this.look(name), name)));
  }

  tracks() {
    return Object.entries(this.view.tracks).map(([name, position]) => {
      const length = this.view.track_lengths[name];
      const pawn = h("span.pawn", { "data-key": `track ${name}` }, picture(this.look(name)));
      const label = `${titled(name)}: ${position}${length ? ` of ${length}` : ""}`;
      const space = (n) =>
        h(
          "span.space",
          { "data-passed": n < position },
          n === position ? pawn : n === length && "⚑",
        );
      const spaces =
        length && length <= LONGEST_TRACK
          ? Array.from({ length: length + 1 }, (_, n) => space(n))
          : [h("span.space", {}, pawn), label];
      return h("div.track", { role: "img", "aria-label": label }, spaces);
    });
  }

  // Moves that are not made by pressing a piece on the table.
  choices() {
    const drawn = (target) =>
      target && ["cell", "stack", "die", "side"].some((key) => key in target);
    return this.view.moves
      .filter(({ target }) => !drawn(target))
      .map(({ move, target }) => {
        const side = this.view.sides.find((each) => each.seats.includes(this.view.seat));
        const ability = target?.ability && side.ability_texts[target.ability];
        const look = this.look(target?.look ?? target?.ability ?? "");
        const label = ability
          ? `${titled(move.split(" ")[0])} ${ability.name}`
          : (target?.label ?? titled(target?.look ?? move));
        const text = ability?.text ?? target?.text;
        return h(
          "button.choice",
          {
            "data-move": move,
            "data-key": `choice ${move}`,
            "data-long": Boolean(text),
            onclick: () => this.play(move),
          },
          look && picture(look),
          h("span", {}, h("b", {}, label), text && h("small", {}, text)),
        );
      });
  }

  sides(explain) {
    return this.view.sides.map((side, number) => {
      const acting = side.seats.includes(this.view.seat);
      const scores = [...Object.entries(side.tracks), ...Object.entries(side.scores).slice(0, 1)];
      const name = side.seats.map((seat) => this.names[seat]).join(" & ");
      return h(
        "section.side",
        {
          "aria-label": name,
          "aria-current": acting && "true",
          "--seat": number,
          "data-key": `side ${number}`,
        },
        h(
          "header",
          {},
          h("span.avatar", { "aria-hidden": "true" }, String(number + 1)),
          h("h2", {}, name),
          scores.map(([what, score]) => h("span.score", {}, `${what} `, h("b", {}, score))),
          h(
            "span.tokens",
            {},
            Object.keys(side.abilities).map((slot) => this.token(side, number, slot, explain)),
          ),
        ),
        h(
          "div.area",
          {},
          grouped(side.area).map((group) =>
            h(
              "span.set",
              { "data-many": group.length > 1 },
              group.map((index) => this.held(side, number, index)),
            ),
          ),
        ),
      );
    });
  }

  token(side, number, slot, explain) {
    const { name, text } = side.ability_texts[slot];
    const about = `${name} (${side.abilities[slot] ? "active" : "inactive"}): ${text}`;
    return h(
      "button.token",
      {
        "data-key": `token ${number} ${slot}`,
        "data-active": side.abilities[slot],
        title: about,
        "aria-label": about,
        onclick: () => explain(about),
      },
      picture(this.look(slot)),
    );
  }

  held(side, number, index) {
    const { tile, face_up } = side.area[index];
    return this.piece(
      "held",
      `side ${number} index ${index}`,
      `${describe(tile)}${tile && !face_up ? ", face down" : ""}`,
      { title: tile?.name, "data-peeked": Boolean(tile) && !face_up },
      this.face(tile),
      tile && !face_up && h("span.mark", {}, "👁"),
    );
  }
}

const describe = (tile) =>
  tile ? `${tile.name}${tile.type === tile.art ? "" : ` (${tile.type})`}` : "face down";

// Positions in an area, with face-up tiles of one art together and the larger sets first.
function grouped(area) {
  const groups = new Map();
  area.forEach((held, index) => {
    const key = held.face_up ? held.tile.art : index;
    groups.set(key, [...(groups.get(key) ?? []), index]);
  });
  return [...groups.values()].sort((a, b) => b.length - a.length);
}
