// Boards whose places each have a spot of their own: hexagons, paths, grounds and endless tables.

import { h } from "../dom.js";
import { labelIn, pointOf } from "./places.js";

const HEXAGON = { high: 2 / Math.sqrt(3), pitch: Math.sqrt(3) / 2 };
const SQUARE = { high: 1, pitch: 1 };
const BOW = 0.22; // of a link that has no way between the spaces
const MARGIN = 0.1; // tiles

const measuresOf = (zone) => (zone.shape === "hexagons" ? HEXAGON : SQUARE);

export const isPlan = (zone) => Boolean(zone.spots || zone.ground) || zone.border === false;

// The plan, and its size in tiles. `drawPlace(index, attributes)` draws one place.
export function drawPlan(zone, art, drawPlace) {
  const { high, pitch } = measuresOf(zone);
  const [firstRow, firstColumn] = zone.origin ?? [0, 0];
  const corners = zone.places.map((_, index) => {
    const [x, y] = pointOf(zone, index);
    return [x + firstColumn, (y + firstRow) * pitch];
  });
  const ways = zone.ways?.flat(2).filter(Boolean) ?? [];
  const all = [...corners, ...ways.map(([row, column]) => [column, row])];
  const [xs, ys] = [0, 1].map((axis) => all.map((corner) => corner[axis]));
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  const [width, height] = [Math.max(...xs) + 1 - left, Math.max(...ys) + high - top];
  const spot = ([x, y]) => ({ "--x": x - left, "--y": y - top });
  const cells = corners.map((corner, index) => {
    const number = zone.links && { "data-number": index + 1, "data-end": isAnEnd(zone, index) };
    return drawPlace(index, { ...spot(corner), ...number });
  });
  const size = { "--columns": width, "--rows": height };
  const bounds = { left, top, right: left + width, bottom: top + height };
  const forTheCamera = zone.border === false && {
    "data-left": left,
    "data-top": top,
    "data-extent": JSON.stringify(extentOf(zone, art, corners, bounds)),
  };
  const plan = h(
    "div.plan",
    { ...size, ...forTheCamera, "data-ground": Boolean(zone.ground) },
    zone.links && drawLinks(zone, `${left - 0.5} ${top - 0.5} ${width} ${height}`),
    zone.ground && zone.border !== false && drawCoordinates(zone, corners.map(spot)),
    cells,
  );
  return { size, plan };
}

// Leaves room for the box's longest tile, and so does not change with the places on offer.
// Its `core` has only one ring of places round the tiles.
function extentOf(zone, art, corners, bounds) {
  const shapes = Object.values(art.faces).flatMap((face) => face.shape ?? []);
  const reach = Math.round(Math.max(1, ...shapes.flatMap(({ width, height }) => [width, height])));
  const { high, pitch } = measuresOf(zone);
  const tiles = corners.filter((_, index) => zone.places[index]);
  const [xs, ys] = [0, 1].map((axis) => (tiles.length ? tiles.map((tile) => tile[axis]) : [0]));
  const around = (cells) => ({
    left: Math.min(...xs) - cells - MARGIN,
    top: Math.min(...ys) - cells * pitch - MARGIN,
    right: Math.max(...xs) + 1 + cells + MARGIN,
    bottom: Math.max(...ys) + high + cells * pitch + MARGIN,
  });
  const { left, top, right, bottom } = around(reach);
  return {
    left: Math.min(bounds.left, left),
    top: Math.min(bounds.top, top),
    right: Math.max(bounds.right, right),
    bottom: Math.max(bounds.bottom, bottom),
    core: around(1),
  };
}

const isAnEnd = ({ links }, index) =>
  links[index].length === 0 || !links.some((targets) => targets.includes(index));

// A letter above each column, and a number beside each row.
function drawCoordinates(zone, spots) {
  const seen = new Set();
  return spots.flatMap((spot, index) =>
    Object.entries(/(?<column>\D+)(?<row>\d+)/.exec(`${labelIn(zone, index)}`)?.groups ?? {})
      .filter(([, name]) => !seen.has(name) && seen.add(name))
      .map(([of, name]) =>
        h("span.coordinate", { ...spot, "data-of": of, "aria-hidden": "true" }, name),
      ),
  );
}

function svg(name, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  element.append(...children);
  return element;
}

// Each link is a track, with an arrow just outside the space that it leaves.
function drawLinks(zone, viewBox) {
  const routes = zone.links.flatMap((targets, index) =>
    targets.map((target, n) => routeOf(zone, index, target, zone.ways[index][n])),
  );
  const track = ({ points, isALeap }) =>
    svg("path", {
      class: isALeap ? "leap" : "way",
      d: `M${points[0]}${isALeap ? "Q" : "L"}${points.slice(1).join(" ")}`,
    });
  const arrow = ({ points: [[x, y], [toX, toY]] }) => {
    const degrees = (Math.atan2(toY - y, toX - x) * 180) / Math.PI;
    const transform = `translate(${x} ${y}) rotate(${degrees})`;
    return svg("path", { class: "arrow", d: "M.45-.08l.11.08-.11.08z", transform });
  };
  const attributes = { viewBox, class: "links", "aria-hidden": "true" };
  return svg("svg", attributes, ...routes.map(track), ...routes.map(arrow));
}

function routeOf(zone, index, target, way) {
  const [[x, y], [toX, toY]] = [index, target].map((each) => pointOf(zone, each));
  const bow = [(x + toX) / 2 + BOW * (toY - y), (y + toY) / 2 - BOW * (toX - x)];
  const between = way?.map(([row, column]) => [column, row]) ?? [bow];
  return { points: [[x, y], ...between, [toX, toY]], isALeap: !way };
}
