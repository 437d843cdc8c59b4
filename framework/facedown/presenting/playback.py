"""Works out the views between two moves, so that front ends can play events out one by one."""

from facedown.engine.kit import Json
from facedown.presenting.places import is_board, is_shown, lying_at, seen_by_owner, zone_at

_ENDING_PEEKS = (
    "moved", "swapped", "maybe_swapped", "shuffled", "turn_began", "round_began", "round_ended",
)  # fmt: skip


def after_event(view: Json, event: Json, final: Json, viewer: int | None = None) -> Json:
    """`view` one event later, for the side `viewer`. `final` is the view when the move is over.

    Only moves need the `names` of a pile's places, so those are left as they were.
    """
    view = _copy(view)
    _end_peeks(view, event, final, viewer)
    side = view["sides"][event.get("side", 0)]
    match event["kind"]:
        case "turn_began":
            view.update(turn=event["turn"], seat=event["seat"], using=None)
        case "round_began":
            view.update(round=event["round"], direction=1, using=None)
            for each in view["sides"]:
                each["playing"] = not each["out_for_good"]
        case "dropped_out":
            side["playing"] = False
        case "left_game":
            side.update(playing=False, out_for_good=True)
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
            _swap(view, event["places"], viewer)
        case "maybe_swapped" | "shuffled":
            for at in event["places"]:
                _change(view, at, tile=None)
        case "rolled":
            die = {**view["dice"][event["die"]], "last": event["face"]}
            view["dice"] = {**view["dice"], event["die"]: die}
        case "marker_moved" | "marker_lifted" | "locked" | "unlocked":
            if "marker" in event:
                owner = view if event["marker"] in view["markers"] else side
                owner["markers"] = {**owner["markers"], event["marker"]: event.get("at")}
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
        "zones": [{**zone, "places": list(zone["places"])} for zone in view["zones"]],
        "sides": [dict(side) for side in view["sides"]],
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


def _change(view: Json, at: Json, **fields: object) -> None:
    if lying := lying_at(view, at):
        zone_at(view, at)["places"][at["index"]] = {**lying, **fields}


def _hide(view: Json, at: Json, viewer: int | None) -> None:
    """Forget the face at a place, unless the viewer can go on seeing it."""
    lying = lying_at(view, at)
    if lying and not lying["face_up"] and not seen_by_owner(view, at, viewer):
        _change(view, at, tile=None)


def _swap(view: Json, places: list[Json], viewer: int | None) -> None:
    for at, lying in zip(places, [lying_at(view, at) for at in reversed(places)], strict=True):
        zone_at(view, at)["places"][at["index"]] = lying
        _hide(view, at, viewer)


def _move(view: Json, event: Json, viewer: int | None) -> None:
    source, target, face_up = event["from"], event["to"], event["face_up"]
    seen = is_shown(view, target) and (face_up or seen_by_owner(view, target, viewer))
    laid = {"face_up": face_up, "locked": False, "tile": event["tile"] if seen else None}
    left, entered = zone_at(view, source), zone_at(view, target)
    if is_board(left):
        left["places"][source["index"]] = None
    else:
        del left["places"][source["index"]]
    if is_board(entered):
        entered["places"][target["index"]] = laid
    else:
        entered["places"].insert(target["index"], laid)


def _take_locks(view: Json, final: Json) -> None:
    for zone, later in zip(view["zones"], final["zones"], strict=True):
        for index, (lying, then) in enumerate(zip(zone["places"], later["places"], strict=False)):
            if lying and then and lying["locked"] != then["locked"]:
                zone["places"][index] = {**lying, "locked": then["locked"]}
