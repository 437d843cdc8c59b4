// The moves of a view that lay a tile, and which of them a player means by a place and a turn.

import { isSame, keyOf, pointOf } from "./places.js";

/**
 * A tile in a pose. `covers` has each cell's address, or null beyond the board. `at` is the place
 * that it turns round. Only a legal one has a `move`.
 * @typedef {{pose: Pose, covers: any[], at: any, move?: string}} Position
 * @typedef {{tiles: any[], offsets: number[][], heart: number, turn: number, isMirrored: boolean,
 *   turns: number}} Pose
 */

const UNTURNED = { turn: 0, isMirrored: false };

const between = ([x, y], [otherX, otherY]) => Math.hypot(x - otherX, y - otherY);
const partOf = (tile) => (tile["face part"] ?? "0.0.0.0").split(".").map(Number);

// The first item with the lowest ranks, of which each counts only where those before it tie.
function least(items, ranksOf) {
  const ranked = items.map((item) => ({ item, ranks: ranksOf(item) }));
  ranked.sort((a, b) => a.ranks.map((rank, n) => rank - b.ranks[n]).find(Boolean) ?? 0);
  return ranked[0]?.item;
}

// Its `heart` is the cell that it is held by, and turns round.
function poseOf(tiles, zone, covers) {
  const offsets = covers.map(({ index }) => pointOf(zone, index));
  const spread = (cell) => offsets.reduce((sum, each) => sum + between(offsets[cell], each), 0);
  const heart = least([...tiles.keys()], (n) => [Math.round(spread(n) * 9), partOf(tiles[n])[3]]);
  const [, turn, mirrored] = partOf(tiles[0]);
  const turns = zone.shape === "hexagons" ? 6 : 4;
  return { tiles, offsets, heart, turn, isMirrored: mirrored > 0, turns };
}

// All the ways to lay one tile.
class Ways {
  /** @type {{move: string, pose: Pose, covers: any[]}[]} */
  legal = [];

  constructor(view, from) {
    this.view = view;
    this.from = from;
    this.tile = view.zones[from.zone].places[from.index].tile;
  }

  get poses() {
    return [...new Set(this.legal.map(({ pose }) => pose))];
  }

  get places() {
    return this.legal.flatMap(({ covers }) => covers);
  }

  get canTurn() {
    return new Set(this.poses.map((pose) => pose.isMirrored)).size < this.poses.length;
  }

  get canMirror() {
    return new Set(this.poses.map((pose) => pose.isMirrored)).size > 1;
  }

  // Where the tile can be picked up. A move names only one of several that are alike.
  get sources() {
    const [{ zone }, own] = [this.from, JSON.stringify(this.tile)];
    const { shape, places } = this.view.zones[zone];
    if (shape !== "hand") return [this.from];
    const isAlike = ({ tile, locked }) => !locked && JSON.stringify(tile) === own;
    return places.flatMap((held, index) => (isAlike(held) ? [{ zone, index }] : []));
  }

  // On this place, legally if that can be, and turned as little beyond `wanted` as that takes.
  /** @returns {Position} */
  over(at, wanted = UNTURNED, grip = null) {
    const legal = this.#posesOver(at);
    const pose = nearest(legal.length ? legal : this.poses, wanted);
    return this.#lying(at, pose, pose === wanted ? grip : null);
  }

  // On to the next pose that is legal here. With no choice of those, the others show why.
  /** @param {Position} position */
  turned({ at, pose }) {
    const [legal, all] = [this.#posesOver(at), this.poses].map((poses) =>
      poses.filter((each) => each.isMirrored === pose.isMirrored),
    );
    return this.#lying(
      at,
      nearest(legal.length > 1 ? legal : all, { ...pose, turn: pose.turn + 1 }),
    );
  }

  /** @param {Position} position */
  mirrored({ at, pose }) {
    const wanted = { turn: pose.turns - pose.turn, isMirrored: !pose.isMirrored };
    const legal = this.#posesOver(at).filter((each) => each.isMirrored === wanted.isMirrored);
    return this.#lying(at, nearest(legal.length ? legal : this.poses, wanted));
  }

  #over(at) {
    return this.legal.filter(({ covers }) => covers.some((each) => isSame(each, at)));
  }

  #posesOver(at) {
    return this.#over(at).map(({ pose }) => pose);
  }

  // It slides from under the finger as far as it must to be legal, or else to stay on the board.
  /** @returns {Position} */
  #lying(at, pose, held = null) {
    const zone = this.view.zones[at.zone];
    const indexes = new Map(zone.places.map((_, index) => [`${pointOf(zone, index)}`, index]));
    const [x, y] = pointOf(zone, at.index);
    const legal = this.#over(at).filter((each) => each.pose === pose);
    const heldBy = ([gripX, gripY], grip) => {
      const covers = pose.offsets
        .map(([cellX, cellY]) => indexes.get(`${x + cellX - gripX},${y + cellY - gripY}`))
        .map((index) => (index === undefined ? null : { zone: at.zone, index }));
      const move = legal.find((each) => isSame(each.covers[grip], at))?.move;
      return { pose, covers, at, grip, move };
    };
    return least(pose.offsets.map(heldBy), ({ move, covers, grip }) => [
      move ? 0 : 1,
      covers.filter((each) => !each).length,
      between(pose.offsets[grip], pose.offsets[held ?? pose.heart]),
    ]);
  }
}

const nearest = (poses, wanted) =>
  least(poses, ({ turn, turns, isMirrored }) => [
    Number(isMirrored !== wanted.isMirrored),
    (turn - wanted.turn + turns) % turns,
  ]);

// One `Ways` for each tile that can be laid.
export function waysToLay(view) {
  const [bySource, poses] = [new Map(), []];
  for (const { move, lays } of view.moves.filter((each) => each.lays)) {
    const [key, { covers }] = [keyOf(view, lays.from), lays];
    if (!bySource.has(key)) bySource.set(key, new Ways(view, lays.from));
    poses[lays.pose] ??= poseOf(view.poses[lays.pose], view.zones[covers[0].zone], covers);
    bySource.get(key).legal.push({ move, pose: poses[lays.pose], covers });
  }
  return [...bySource.values()];
}
