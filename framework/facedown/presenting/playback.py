"""Works out the views between two moves, so that front ends can play events out one by one."""

from collections.abc import Iterable

from facedown.engine.history import POSING
from facedown.engine.kit import Json
from facedown.presenting.places import is_board, is_shown, lying_at, seen_by_owner, zone_at

_ENDING_PEEKS = (
    "moved", "swapped", "maybe_swapped", "shuffled", "turn_began", "round_began", "round_ended",
    "laid",
)  # fmt: skip


def whole_deeds(events: Iterable[Json]) -> list[Json]:
    """The engine's events, with one for all that it takes to lay a tile out or to take it up.

    `covers` and `uncovers` give cells their new faces. They are None where that is a secret.
    """
    deeds: list[Json] = []
    for event in events:
        if event["kind"] in POSING:
            event = {"covers" if key == "parts" else key: value for key, value in event.items()}
        if event["kind"] == "laid":
            event = {**deeds.pop(), **event}
        elif deeds and deeds[-1]["kind"] == "lifted":
            event = {**event, "uncovers": deeds.pop()["covers"]}
        deeds.append(event)
    return deeds


def with_own_ground(view: Json, viewer: int | None) -> Json:
    """A spectator's view of the table as it was dealt, with what no event will tell the owner."""
    view = _copy(view)
    for zone in view["zones"]:
        if "ground" in zone and viewer is not None and zone["seen_by"] == "owner":
            own = zone["ground"] if zone["owner"] == viewer else None
            zone["places"] = [{**each, "tile": each["tile"] or own} for each in zone["places"]]
    return view


def after_event(view: Json, event: Json, final: Json, viewer: int | None = None) -> Json:
    """`view` one of the `whole_deeds` later, for the side `viewer`. `final` ends the move.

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
        case "moved" | "laid":
            _take_up(view, event, viewer)
            _move(view, event, final, viewer)
            _cover(view, event.get("covers"), event["face_up"], viewer)
        case "rotated":
            _cover(view, event["covers"], True, viewer)
        case "written":
            _write(view, event["marks"] or [], is_private=event["reader"] is not None)
        case "claimed" | "taken_back":
            _restand(view, event)
        case "swapped":
            _swap(view, event["places"], viewer)
        case "maybe_swapped" | "shuffled":
            for at in event["places"]:
                _change(view, at, tile=None, marks=[], pieces=[])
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
        **{key: value for key, value in view.items() if key != "poses"},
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
        zone_at(view, at)["places"][at["index"]] = _tidied({**lying, **fields})


def _tidied(marked: Json) -> Json:
    """A place or a zone has `marks` or `pieces` only if there are any."""
    for key in ("marks", "pieces"):
        if not marked.get(key, True):
            del marked[key]
    return marked


def _hide(view: Json, at: Json, viewer: int | None) -> None:
    """Forget the face at a place, unless the viewer can go on seeing it."""
    lying = lying_at(view, at)
    if lying and not lying["face_up"] and not seen_by_owner(view, at, viewer):
        _change(view, at, tile=None)


def _swap(view: Json, places: list[Json], viewer: int | None) -> None:
    for at, lying in zip(places, [lying_at(view, at) for at in reversed(places)], strict=True):
        zone_at(view, at)["places"][at["index"]] = lying
        _hide(view, at, viewer)


def _cover(view: Json, covers: list[Json] | None, face_up: bool, viewer: int | None) -> None:
    for each in covers or ():
        at, tile = each["at"], each["tile"]
        lying = {"locked": False, **(lying_at(view, at) or {}), "face_up": face_up, "tile": tile}
        zone_at(view, at)["places"][at["index"]] = tile and lying
        _hide(view, at, viewer)


def _take_up(view: Json, event: Json, viewer: int | None) -> None:
    """But on a ground, one cell stays, to be moved with its marks."""
    for each in event.get("uncovers") or ():
        zone = zone_at(view, each["at"])
        _cover(view, [each], "ground" not in zone or zone["seen_by"] == "all", viewer)


def _write(view: Json, marks: list[Json], is_private: bool) -> None:
    def stays(old: Json) -> bool:
        return is_private and not old["private"]

    for mark in marks:
        at, zone = mark["at"], zone_at(view, mark["at"])
        on_tile = [*filter(stays, (lying_at(view, at) or {}).get("marks", ()))]
        on_cells = [old for old in zone.get("marks", ()) if old["at"] != at or stays(old)]
        new = {"text": mark["text"], "private": is_private}
        if mark["text"] and mark["on_tile"]:
            on_tile.append(new)
        elif mark["text"]:
            on_cells.append({"at": at, **new})
        _change(view, at, marks=on_tile)
        zone["marks"] = on_cells
        _tidied(zone)


def _restand(view: Json, event: Json) -> None:
    piece = {key: event[key] for key in ("side", "track", "spot")}
    pieces = [*(lying_at(view, event["at"]) or {}).get("pieces", ())]
    if event["kind"] == "claimed":
        pieces.append(piece)
    elif piece in pieces:
        pieces.remove(piece)
    _change(view, event["at"], pieces=pieces)


def _rub_out_in_hand(view: Json, source: Json, final: Json) -> None:
    """As a tile leaves a hand unseen, private marks on it and those beside it go, with no event."""
    lying = (place for zone in final["zones"] for place in zone["places"] if place)
    lasting = [mark for place in lying for mark in place.get("marks", ())]
    for index, place in enumerate(zone_at(view, source)["places"]):
        marks = [mark for mark in place.get("marks", ()) if not mark["private"] or mark in lasting]
        _change(view, {**source, "index": index}, marks=marks)


def _move(view: Json, event: Json, final: Json, viewer: int | None) -> None:
    source, target = event["from"], event["to"]
    face_up = event["face_up"] and (event["kind"] == "moved" or event["to"] == event["at"])
    seen = is_shown(view, target) and (face_up or seen_by_owner(view, target, viewer))
    left, entered = zone_at(view, source), zone_at(view, target)
    if left["shape"] == "hand" and any("marks" in place for place in left["places"]):
        _rub_out_in_hand(view, source, final)
    tile, marks = event["tile"] if seen else None, (lying_at(view, source) or {}).get("marks", [])
    laid = _tidied({"face_up": face_up, "locked": False, "tile": tile, "marks": marks})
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
