"""Works out the views between two moves, so that front ends can play events out one by one."""

from facedown.engine.kit import Json
from facedown.presenting.places import (
    is_shown,
    lying_at,
    name_of,
    seen_by_owner,
    spot_in,
    spot_named,
    zone_of,
)

_ENDING_PEEKS = (
    "moved", "swapped", "maybe_swapped", "shuffled", "turn_began", "round_began", "round_ended",
)  # fmt: skip
_PILES = ("pile", "hand")


def after_event(view: Json, event: Json, final: Json, viewer: int | None = None) -> Json:
    """`view` one event later, for the side `viewer`. `final` is the view when the move is over."""
    view = _copy(view)
    _end_peeks(view, event, final, viewer)
    side = view["sides"][event.get("side", 0)]
    match event["kind"]:
        case "turn_began":
            view.update(turn=event["turn"], seat=event["seat"], using=None)
        case "round_began":
            view.update(round=event["round"], direction=1, using=None)
            for each in view["sides"]:
                each["playing"] = True
        case "dropped_out":
            side["playing"] = False
        case "reversed":
            view["direction"] = -view["direction"]
        case "revealed":
            _change(view, event["at"], face_up=True, tile=event["tile"])
        case "turned_down":
            _change(view, event["at"], face_up=False)
            _hide(view, event["at"], viewer)
        case "peeked":
            if not seen_by_owner(view, event["at"], event["side"]):
                view["peeks"] = [*view["peeks"], {"side": event["side"], "at": event["at"]}]
            if event["tile"]:
                _change(view, event["at"], tile=event["tile"])
        case "moved":
            _move(view, event, viewer)
        case "swapped":
            _swap(view, [spot_named(view, name) for name in event["cells"]], viewer)
        case "maybe_swapped" | "shuffled":
            for name in event["cells"]:
                _change(view, spot_named(view, name), tile=None)
        case "rolled":
            die = {**view["dice"][event["die"]], "last": event["face"]}
            view["dice"] = {**view["dice"], event["die"]: die}
        case "marker_moved" | "marker_lifted" | "locked" | "unlocked":
            if "marker" in event:
                owner = view if event["marker"] in view["markers"] else side
                at = name_of(view, event["at"]) if "at" in event else None
                owner["markers"] = {**owner["markers"], event["marker"]: at}
            _take_locks(view, final)
        case "advanced":
            track = event["track"]
            owner = view if track in view["tracks"] else side
            if owner is side and side["scores"].get(track) == side["tracks"][track]:
                side["scores"] = {**side["scores"], track: event["position"]}
            owner["tracks"] = {**owner["tracks"], track: event["position"]}
        case "granted" | "refreshed" | "exhausted" | "used":
            side["ability_texts"] = final["sides"][event["side"]]["ability_texts"]
            active = {**dict.fromkeys(side["ability_texts"], False), **side["abilities"]}
            side["abilities"] = {**active, event["ability"]: event["kind"] == "refreshed"}
    return view


def _copy(view: Json) -> Json:
    return {
        **view,
        "grid": dict(view["grid"]),
        "zones": [{**zone, "places": list(zone["places"])} for zone in view["zones"]],
        "sides": [{**side, "area": list(side["area"])} for side in view["sides"]],
        "stacks": list(view["stacks"]),
        "stack_tops": list(view["stack_tops"]),
        "out": list(view["out"]),
        "moves": [],
        "prompt": None,
    }


def _end_peeks(view: Json, event: Json, final: Json, viewer: int | None) -> None:
    """No event says that a look is over, so one that `final` lacks ends with the next event."""
    peeks, view["peeks"] = view["peeks"], []
    for peek in peeks:
        looks_on = event["kind"] == "peeked" and event["side"] == peek["side"]
        if event["kind"] not in _ENDING_PEEKS and (looks_on or peek in final["peeks"]):
            view["peeks"].append(peek)
        elif peek["side"] == viewer:
            _hide(view, peek["at"], viewer)


def _put(view: Json, spot: Json, lying: Json | None) -> None:
    if "cell" in spot:
        view["grid"][spot["cell"]] = lying and {"locked": False, **lying}
    elif zone := zone_of(view, spot):
        zone["places"][spot["index"]] = lying and {"locked": False, **lying}
    elif lying and "side" in spot:
        held = {"face_up": lying["face_up"], "tile": lying["tile"]}
        view["sides"][spot["side"]]["area"][spot["index"]] = held
    elif lying and "out" in spot:
        view["out"][spot.get("index", 0)] = lying["tile"]
    elif lying and not spot.get("bottom") and not spot.get("depth"):
        view["stack_tops"][spot["stack"]] = lying["tile"]


def _change(view: Json, spot: Json, **fields: object) -> None:
    if lying := lying_at(view, spot):
        _put(view, spot, {**lying, **fields})


def _hide(view: Json, spot: Json, viewer: int | None) -> None:
    """Forget the face at `spot`, unless the viewer can go on seeing it."""
    lying = lying_at(view, spot)
    if lying and not lying["face_up"] and not seen_by_owner(view, spot, viewer):
        _change(view, spot, tile=None)


def _swap(view: Json, spots: list[Json], viewer: int | None) -> None:
    for spot, lying in zip(spots, [lying_at(view, spot) for spot in reversed(spots)], strict=True):
        _put(view, spot, lying)
        _hide(view, spot, viewer)


def _move(view: Json, event: Json, viewer: int | None) -> None:
    _lift(view, event["from"])
    target = event["to"]
    seen = is_shown(view, target) and (event["face_up"] or seen_by_owner(view, target, viewer))
    laid = {"face_up": event["face_up"], "tile": event["tile"] if seen else None}
    zone = zone_of(view, target)
    if zone and zone["shape"] in _PILES:
        zone["places"].insert(target["index"], {**laid, "locked": False})
        _rename(view, zone)
    elif zone or "cell" in target:
        _put(view, target, laid)
    elif "side" in target:
        view["sides"][target["side"]]["area"].append(laid)
    elif "stack" in target:
        view["stacks"][target["stack"]] += 1
    else:
        view["out"].append(event["tile"])


def _lift(view: Json, source: Json) -> None:
    zone = zone_of(view, source)
    if zone and zone["shape"] in _PILES:
        del zone["places"][source["index"]]
        _rename(view, zone)
    elif zone or "cell" in source:
        _put(view, source, None)
    elif "side" in source:
        del view["sides"][source["side"]]["area"][source["index"]]
    elif "stack" in source:
        view["stacks"][source["stack"]] -= 1
        view["stack_tops"][source["stack"]] = None
    else:
        del view["out"][source.get("index", 0)]


def _rename(view: Json, pile: Json) -> None:
    size = len(pile["places"])
    added = (name_of(view, spot_in(pile, index)) for index in range(len(pile["names"]), size))
    pile["names"] = [*pile["names"][:size], *added]


def _take_locks(view: Json, final: Json) -> None:
    spots = [{"cell": name} for name in view["grid"]]
    spots += [spot_in(zone, n) for zone in view["zones"] for n in range(len(zone["places"]))]
    for spot in spots:
        if lying := lying_at(final, spot):
            _change(view, spot, locked=lying["locked"])
