"""What a bot remembers of hidden tiles. It is fed only events, and can be made to forget."""

from collections.abc import Sequence
from typing import Any

from facedown.plugin import UNKNOWN, Chance, Json, Kit, Spot

# A secret swap doubles the layouts that must be considered. Beyond this, doubts are forgotten.
_MOST_LAYOUTS = 8

Layout = dict[int, int]


class Memory:
    """Faces by place, as a few weighted layouts of the grid, plus the stacks and the areas."""

    def __init__(self, kit: Kit, capacity: float, fading: float, chance: Chance) -> None:
        self._kit, self._capacity, self._fading, self._chance = kit, capacity, fading, chance
        self._faces = {_key(tile.to_json()): face for face, tile in enumerate(kit.tiles)}
        self._layouts: list[tuple[float, Layout]] = [(1.0, {})]
        self._open: set[int] = set()  # cells in plain sight, which take no remembering
        spare = kit.deal.size - kit.grid.size
        self._piles: dict[str, list[int]] = {
            f"stack {stack}": [UNKNOWN] * len(range(stack, spare, kit.stacks))
            for stack in range(kit.stacks)
        }
        self._recent: list[Spot] = []  # the hidden tiles that it remembers, oldest first

    def recall(self) -> tuple[dict[Spot, int], dict[int, dict[int, float]]]:
        """The faces it is sure of, and for doubtful cells each face's chance, UNKNOWN included."""
        sure: dict[Spot, int] = {}
        hunches: dict[int, dict[int, float]] = {}
        for spot in self._recent:
            zone, first, second = spot
            if zone != "cell":
                sure[spot] = self._piles[f"{zone} {first}"][second]
                continue
            chances: dict[int, float] = {}
            for weight, layout in self._layouts:
                face = layout.get(first, UNKNOWN)
                chances[face] = chances.get(face, 0.0) + weight
            if len(chances) > 1:
                hunches[first] = chances
            elif UNKNOWN not in chances:
                sure[spot] = next(iter(chances))
        return sure, hunches

    def observe(self, events: Sequence[Json]) -> None:
        """Take in events."""
        for event in events:
            match event["kind"]:
                case "revealed" | "peeked" if event["tile"]:
                    self._see(self._spot(event["at"]), self._faces[_key(event["tile"])], event)
                case "turned_down":
                    self._hide(self._spot(event["at"]))
                case "moved":
                    self._move(event)
                case "swapped" | "maybe_swapped":
                    first, second = (self._kit.grid.index[name] for name in event["cells"])
                    self._swap(first, second, event.get("swapped", True))
                case "shuffled":
                    for name in event["cells"]:
                        self._forget(("cell", self._kit.grid.index[name], 0))
                case "turn_began":
                    self._fade()

    def save(self) -> Any:
        """Everything, as JSON."""
        return {
            "layouts": [
                [weight, [[*item] for item in layout.items()]] for weight, layout in self._layouts
            ],
            "open": sorted(self._open),
            "piles": {name: pile[:] for name, pile in self._piles.items()},
            "recent": [[*spot] for spot in self._recent],
        }

    def load(self, saved: Any) -> None:
        """Take back what `save` returned."""
        cells, faces = range(self._kit.grid.size), range(UNKNOWN, len(self._kit.tiles))
        self._layouts = [
            (weight + 0.0, {_among(cells, cell): _among(faces, face) for cell, face in layout})
            for weight, layout in saved["layouts"]
        ]
        self._open = {_among(cells, cell) for cell in saved["open"]}
        self._piles = {k: [_among(faces, f) for f in pile] for k, pile in saved["piles"].items()}
        self._recent = [self._stored_spot(*spot) for spot in saved["recent"]]
        if any(f"stack {stack}" not in self._piles for stack in range(self._kit.stacks)):
            raise ValueError("a bot's memory lacks a stack")
        if not self._layouts or not all(weight > 0 for weight, _ in self._layouts):
            raise ValueError("a bot's memory has no layout")

    def _stored_spot(self, zone: str, first: int, second: int) -> Spot:
        if zone == "cell":
            return zone, _among(range(self._kit.grid.size), first), _among(range(1), second)
        pile = self._piles[f"{zone} {first}"]
        return zone, _among(range(first + 1), first), _among(range(len(pile)), second)

    def _spot(self, at: Json) -> Spot:
        if "cell" in at:
            return ("cell", self._kit.grid.index[at["cell"]], 0)
        if "stack" in at:
            return ("stack", at["stack"], len(self._piles[f"stack {at['stack']}"]) * at["bottom"])
        return ("area", at["side"], at["index"]) if "side" in at else ("out", 0, 0)

    def _see(self, spot: Spot, face: int, event: Json) -> None:
        zone, first, second = spot
        if zone == "cell":
            self._weigh(first, face)
        else:
            self._piles[f"{zone} {first}"][second] = face
        self._recent = [other for other in self._recent if other != spot]
        if event["kind"] == "peeked":
            self._recent.append(spot)
        elif zone == "cell":
            self._open.add(first)

    def _weigh(self, cell: int, face: int) -> None:
        """Put a face in a cell, and favour the layouts that foresaw it."""
        by_luck = 1 / self._kit.deal.size
        weighed = []
        for weight, layout in self._layouts:
            expected = layout.get(cell, UNKNOWN)
            if expected in (face, UNKNOWN):
                weighed.append((weight if expected == face else weight * by_luck, layout))
        self._layouts = weighed or self._layouts
        for _, layout in self._layouts:
            layout[cell] = face
        self._tidy()

    def _hide(self, spot: Spot) -> None:
        if spot[0] == "cell":
            self._open.discard(spot[1])
        self._recent.append(spot)

    def _move(self, event: Json) -> None:
        source = self._spot(event["from"])
        told = self._faces[_key(event["tile"])] if event["tile"] else UNKNOWN
        face = max(told, self._lift(source, told))
        zone, first, second = target = self._spot(event["to"])
        if zone == "cell":
            self._weigh(first, face)
            self._open |= {first} if event["face_up"] else set()
        elif zone != "out":
            self._piles.setdefault(f"{zone} {first}", []).insert(second, face)
            self._shift(target, 1)
        if face != UNKNOWN and not event["face_up"]:
            self._recent.append(target)

    def _lift(self, spot: Spot, told: int) -> int:
        zone, first, second = spot
        if zone == "cell":
            face = self.recall()[0].get(spot, UNKNOWN) if told == UNKNOWN else told
            if told != UNKNOWN:
                self._weigh(first, told)
            self._open.discard(first)
            self._forget(spot)
            return face
        face = self._piles[f"{zone} {first}"].pop(second)
        self._recent = [other for other in self._recent if other != spot]
        self._shift(spot, -1)
        return face

    def _shift(self, spot: Spot, by: int) -> None:
        """Keep the places of a pile's tiles right after one was put in or taken out."""
        self._recent = [
            (zone, pile, index + by * ((zone, pile) == spot[:2] and index >= spot[2]))
            for zone, pile, index in self._recent
        ]

    def _swap(self, first: int, second: int, really: bool | None) -> None:
        other = {first: second, second: first}
        swapped = [
            (weight, {other.get(cell, cell): face for cell, face in layout.items()})
            for weight, layout in self._layouts
        ]
        both: list[Spot] = [("cell", first, 0), ("cell", second, 0)]
        if really:
            self._layouts = swapped
            self._open = {other.get(cell, cell) for cell in self._open}
            self._recent = [both[1 - both.index(s)] if s in both else s for s in self._recent]
        elif really is None and set(both) & set(self._recent):
            self._layouts += swapped
            self._recent += [spot for spot in both if spot not in self._recent]
            self._tidy()
            while len(self._layouts) > _MOST_LAYOUTS:
                self._forget(("cell", next(iter(self.recall()[1])), 0))

    def _fade(self) -> None:
        for spot in self._recent[:] if self._fading else ():
            if self._chance.below(1000) < self._fading * 1000:
                self._forget(spot)
        while len(self._recent) > self._capacity:
            self._forget(self._recent[0])

    def _forget(self, spot: Spot) -> None:
        zone, first, second = spot
        self._recent = [other for other in self._recent if other != spot]
        if zone == "cell":
            for _, layout in self._layouts:
                layout.pop(first, None)
            self._tidy()
        else:
            self._piles[f"{zone} {first}"][second] = UNKNOWN

    def _tidy(self) -> None:
        """Merge equal layouts, and make the weights add up to 1."""
        if len(self._layouts) == 1:
            self._layouts = [(1.0, self._layouts[0][1])]
            return
        merged: dict[tuple[tuple[int, int], ...], float] = {}
        for weight, layout in self._layouts:
            key = tuple(sorted(item for item in layout.items() if item[1] != UNKNOWN))
            merged[key] = merged.get(key, 0.0) + weight
        total = sum(merged.values())
        self._layouts = [(weight / total, dict(key)) for key, weight in merged.items()]


def _key(tile: Json) -> tuple[Any, ...]:
    return tuple(tile.items())


def _among(numbers: range, number: Any) -> int:
    if not isinstance(number, int) or number not in numbers:
        raise ValueError(f"a bot's memory holds {number!r:.40}")
    return number
