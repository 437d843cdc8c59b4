"""Works out the views between two moves, so that front ends can play events out one by one."""

from facedown.engine.kit import Json


def after_event(view: Json, event: Json, final: Json) -> Json:
    """`view` one event later. Neither is changed. `final` is the view when the move is over."""
    view = {
        **view,
        "grid": dict(view["grid"]),
        "sides": [{**side, "area": list(side["area"])} for side in view["sides"]],
        "stacks": list(view["stacks"]),
        "stack_tops": list(view["stack_tops"]),
        "moves": [],
        "prompt": None,
    }
    match event["kind"]:
        case "turn_began":
            view.update(turn=event["turn"], seat=event["seat"], using=None)
        case "revealed":
            _change(view, event["at"], face_up=True, tile=event["tile"])
        case "turned_down":
            _change(view, event["at"], face_up=False, tile=None)
        case "peeked":
            view["peeks"] = [*view["peeks"], {"side": event["side"], "at": event["at"]}]
            _change(view, event["at"], tile=event["tile"])
        case "moved":
            _move(view, event)
        case "swapped":
            first, second = event["cells"]
            view["grid"][first], view["grid"][second] = view["grid"][second], view["grid"][first]
        case "maybe_swapped" | "shuffled":
            view["peeks"] = []
            for cell in event["cells"]:
                _change(view, {"cell": cell}, tile=None)
        case "rolled":
            die = {**view["dice"][event["die"]], "last": event["face"]}
            view["dice"] = {**view["dice"], event["die"]: die}
        case "marker_moved" | "locked" | "unlocked":
            _move_locks(view, event, final)
        case "advanced":
            owner = view if event["track"] in view["tracks"] else view["sides"][event["side"]]
            owner["tracks"] = {**owner["tracks"], event["track"]: event["position"]}
        case "granted" | "refreshed" | "exhausted" | "used":
            side = view["sides"][event["side"]]
            side["ability_texts"] = final["sides"][event["side"]]["ability_texts"]
            active = {**dict.fromkeys(side["ability_texts"], False), **side["abilities"]}
            side["abilities"] = {**active, event["ability"]: event["kind"] == "refreshed"}
    return view


def _change(view: Json, spot: Json, **fields: object) -> None:
    if "cell" in spot:
        view["grid"][spot["cell"]] = {**view["grid"][spot["cell"]], **fields}
    elif "side" in spot:
        area = view["sides"][spot["side"]]["area"]
        area[spot["index"]] = {**area[spot["index"]], **fields}
    else:
        view["stack_tops"][spot["stack"]] = fields["tile"]


def _move(view: Json, event: Json) -> None:
    source, target = event["from"], event["to"]
    if "cell" in source:
        view["grid"][source["cell"]] = None
    elif "side" in source:
        del view["sides"][source["side"]]["area"][source["index"]]
    else:
        view["stacks"][source["stack"]] -= 1
        view["stack_tops"][source["stack"]] = None
    laid = {"face_up": event["face_up"], "tile": event["tile"] if event["face_up"] else None}
    if "cell" in target:
        view["grid"][target["cell"]] = {**laid, "locked": False}
    elif "side" in target:
        view["sides"][target["side"]]["area"].append(laid)
    elif "stack" in target:
        view["stacks"][target["stack"]] += 1
    else:
        view["out"] = [*view["out"], event["tile"]]


def _move_locks(view: Json, event: Json, final: Json) -> None:
    if "marker" in event:
        view["markers"] = {**view["markers"], event["marker"]: event["at"]["cell"]}
    for name, cell in view["grid"].items():
        if cell and final["grid"][name]:
            view["grid"][name] = {**cell, "locked": final["grid"][name]["locked"]}
