// Finds zones and places in a view. A place's address is `{ zone, index }`.

const STANDARD = ["grid", "stacks", "area", "out"];

export const isDeclared = (zone) => !STANDARD.includes(zone.name);
export const isBoard = (zone) => zone.rows !== null;

export const addressIn = (view, zone, index) => ({ zone: view.zones.indexOf(zone), index });
export const isSame = (at, other) => at?.zone === other.zone && at.index === other.index;

// How far across and down a board's place is, in cells. Odd rows of hexagons lie further right.
export function pointOf({ shape, spots, columns }, index) {
  const [row, column] = spots?.[index] ?? [Math.floor(index / columns), index % columns];
  return [column + (shape === "hexagons" ? (row % 2) / 2 : 0), row];
}

export const hasRows = (zone) => ["grid", "hexagons"].includes(zone.shape);

// What a place is called within its zone: "b2" in a grid, else its number.
export const labelIn = (zone, index) =>
  hasRows(zone) ? zone.names[index].split(" of side ")[0].split(" ").at(-1) : index + 1;

// The `data-key` of a zone's element, and of a place's.
export const zoneKey = (number) => `zone ${number}`;

export function keyOf(view, { zone, index }) {
  const within = view.zones[zone];
  return isBoard(within) ? `cell ${within.names[index]}` : `${zoneKey(zone)} at ${index}`;
}

// The shown zones that a ruleset has declared for a side, or with null for the table.
export const zonesOf = (view, owner) =>
  view.zones.filter((zone) => zone.shown && zone.owner === owner && isDeclared(zone));
