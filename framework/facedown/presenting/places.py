"""Finds in a view the places that events and moves speak of."""

import re
from collections.abc import Iterator

from facedown.engine.kit import Json

_STANDARD_NAME = re.compile(r"(?:area|out|stack-(\d+)) (\d+)(?: of side (\d+))?")


def zone_of(view: Json, spot: Json) -> Json | None:
    """The declared zone that a spot lies in, if any."""
    key = (spot.get("zone"), spot.get("owner"))
    return next((zone for zone in view["zones"] if (zone["name"], zone["owner"]) == key), None)


def shown_zones(view: Json, owner: int | None) -> list[Json]:
    """The zones that screens draw for a side, or with None for the table."""
    return [zone for zone in view["zones"] if zone["shown"] and zone["owner"] == owner]


def sides_by_seat(view: Json) -> dict[int, int]:
    """The side of each seat."""
    return {seat: number for number, side in enumerate(view["sides"]) for seat in side["seats"]}


def markers_on(view: Json, name: str) -> list[str]:
    """The shared markers on the place with this name."""
    return [marker for marker, at in view["markers"].items() if at == name]


def pawns_on(view: Json, name: str) -> list[tuple[int, str]]:
    """The side and the marker of each pawn on the place with this name."""
    return [
        (number, marker)
        for number, side in enumerate(view["sides"])
        for marker, at in side["markers"].items()
        if at == name
    ]


def spot_in(zone: Json, index: int) -> Json:
    """One of a zone's places, as events and moves give it."""
    return {"zone": zone["name"], "owner": zone["owner"], "index": index}


def spot_named(view: Json, name: str) -> Json:
    """The spot of a name such as `b2` or `hand 3 of side 2`."""
    if name in view["grid"]:
        return {"cell": name}
    for zone in view["zones"]:
        if name in zone["names"]:
            return spot_in(zone, zone["names"].index(name))
    if not (found := _STANDARD_NAME.fullmatch(name)):
        return {"cell": name}  # a pile's place that the view no longer has
    stack, number, side = (int(part or 0) for part in found.groups())
    if stack:
        depth = view["stacks"][stack - 1] - number
        return {"stack": stack - 1, "bottom": False, **({"depth": depth} if depth else {})}
    return {"side": side - 1, "index": number - 1} if side else {"out": True, "index": number - 1}


def name_of(view: Json, spot: Json) -> str:
    """The name of a spot in the grid or a zone, as markers and `cells` give it."""
    if "zone" not in spot:
        return str(spot.get("cell", ""))
    zone = zone_of(view, spot)
    if zone and spot["index"] < len(zone["names"]):
        return str(zone["names"][spot["index"]])
    whose = "" if spot["owner"] is None else f" of side {spot['owner'] + 1}"
    return f"{spot['zone']} {spot['index'] + 1}{whose}"


def label_in(zone: Json, index: int) -> str:
    """What a place is called within its zone: `b2` in a grid, else its number."""
    return str(zone["names"][index].split()[1]) if zone["shape"] == "grid" else str(index + 1)


def lying_at(view: Json, spot: Json) -> Json | None:
    """What lies at a spot: `face_up`, and its `tile` if that can be seen."""
    if "cell" in spot:
        lying: Json | None = view["grid"].get(spot["cell"])
        return lying
    if "stack" in spot:
        on_top = not spot.get("bottom") and not spot.get("depth")
        return {"face_up": False, "tile": view["stack_tops"][spot["stack"]] if on_top else None}
    if "out" in spot:
        return {"face_up": True, "tile": view["out"][spot.get("index", 0)]}
    zone = zone_of(view, spot)
    places = zone["places"] if zone else view["sides"][spot["side"]]["area"]
    return places[spot["index"]] if spot["index"] < len(places) else None


def is_shown(view: Json, spot: Json) -> bool:
    """False for a spot in a zone that screens leave out."""
    zone = zone_of(view, spot)
    return zone is None or bool(zone["shown"])


def seen_by_owner(view: Json, spot: Json, side: int | None) -> bool:
    """Whether `side` sees a tile at this spot even when it lies face down."""
    if zone := zone_of(view, spot):
        return side is not None and (zone["seen_by"], zone["owner"]) == ("owner", side)
    return side is not None and spot.get("side") == side


def parts_of(event: Json | None) -> list[Json]:
    """The events that a moment stands for, in order."""
    return event.get("parts", [event]) if event else []


def spots_of(view: Json, event: Json) -> Iterator[Json]:
    """Every spot that one event speaks of."""
    yield from (event[key] for key in ("at", "from", "to") if key in event)
    if "at" not in event:
        yield from (spot_named(view, name) for name in event.get("cells", ()))
