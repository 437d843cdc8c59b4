// One key for each place on the table, however a move, an event or a marker spells it.

export const zoneKey = (name, owner) => `zone ${name} of ${owner ?? "all"}`;

export function keyOf(place) {
  if ("zone" in place) return `${zoneKey(place.zone, place.owner)} at ${place.index}`;
  if ("stack" in place) return `stack ${place.stack}`;
  return Object.entries(place).flat().join(" ");
}

export const placeIn = (zone, index) => ({ zone: zone.name, owner: zone.owner, index });

// The place that a name such as "b2" or "ring 3" stands for.
export function placeNamed(view, name) {
  const zone = view.zones.find((each) => each.names.includes(name));
  return zone ? placeIn(zone, zone.names.indexOf(name)) : { cell: name };
}
