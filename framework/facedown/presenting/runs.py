"""Which events make one moment together, and which make none."""

from collections.abc import Iterator, Sequence

from facedown.engine.kit import Json
from facedown.presenting.places import is_shown, seen_by_owner, spots_of

_MANY = 4
"""Outside declared zones, fewer like events than this are worth following one by one."""
_SILENT = ("assured", "scene", "ended")


def is_silent(view: Json, event: Json) -> bool:
    """Whether an event is nothing to show or tell. `view` is the one just after it."""
    kind = event["kind"]
    if kind in _SILENT or (kind in ("told", "said") and not event["text"]):
        return True
    if kind == "peeked" and seen_by_owner(view, event["at"], event["side"]):
        return True
    spots = list(spots_of(view, event))
    if kind == "shuffled" and not spots:
        return True
    return bool(spots) and not any(is_shown(view, spot) for spot in spots)


def runs_of(events: Sequence[Json], views: Sequence[Json]) -> Iterator[list[int]]:
    """The indexes of each moment's events. They do not depend on who is looking."""
    run: list[int] = []
    for index, (event, view) in enumerate(zip(events, views, strict=True)):
        if is_silent(view, event) or _goes_without_saying(view, event, events[index + 1 :]):
            continue
        if run and not _alike(view, events[run[-1]], event):
            yield from _split_if_short(run, events)
            run = []
        run.append(index)
    if run:
        yield from _split_if_short(run, events)


def joined(parts: list[Json]) -> Json:
    """One event for a run: its last, with all of them as `parts`.

    Each part's indexes hold once the parts before it have happened.
    """
    if len(parts) == 1:
        return parts[0]
    event = {**parts[-1], "parts": parts}
    if all("cell" in part.get("at", ()) for part in parts):
        event["cells"] = [part["at"]["cell"] for part in parts]
    return event


def _goes_without_saying(view: Json, event: Json, later: Sequence[Json]) -> bool:
    """A place that was picked, where what follows at once is about that place."""
    return event["kind"] == "picked" and any(event["at"] in spots_of(view, each) for each in later)


def _alike(view: Json, first: Json, second: Json) -> bool:
    if first["kind"] != second["kind"]:
        return False
    match first["kind"]:
        case "revealed" | "turned_down":
            return _zone(first["at"]) == _zone(second["at"])
        case "peeked":
            return bool(first["side"] == second["side"])
        case "marker_moved":
            return bool(first["marker"] == second["marker"] and first["side"] != second["side"])
        case "moved" if _zone(first["to"]) == _zone(second["to"]):
            if is_shown(view, first["from"]) != is_shown(view, second["from"]):
                return False  # one sentence would name one source for both
            gathered = first["to"].get("owner", first["to"].get("side")) is None
            return gathered or _zone(first["from"]) == _zone(second["from"])
    return False


def _zone(spot: Json) -> tuple[str, str | None]:
    return next(iter(spot)), spot.get("zone")


def _split_if_short(run: list[int], events: Sequence[Json]) -> list[list[int]]:
    first = events[run[0]]
    in_a_zone = any("zone" in first.get(key, ()) for key in ("at", "from", "to"))
    quick = first["kind"] in ("turned_down", "peeked", "marker_moved")
    return [run] if in_a_zone or quick or len(run) >= _MANY else [[index] for index in run]
