"""The places that a pawn passes on its way along a ring or a line."""

from facedown.engine.kit import Json


def views_on_the_way(before: Json, after: Json, event: Json | None) -> list[Json]:
    """`after`, with the marker that `event` moves on each place that lies between."""
    if not before or not event or event["kind"] != "marker_moved":
        return []
    marker = event["marker"]
    holders = zip((before, *before["sides"]), (after, *after["sides"]), strict=True)
    for number, (old, new) in enumerate(holders):
        if path := _between(after, old["markers"].get(marker), new["markers"].get(marker)):
            moved = ({**new, "markers": {**new["markers"], marker: place}} for place in path)
            return [_with_side(after, number - 1, each) if number else each for each in moved]
    return []


def _between(view: Json, start: str | None, end: str | None) -> list[str]:
    """Round a ring, this is the shorter way."""
    for zone in view["zones"]:
        names = zone["names"]
        if zone["shape"] in ("ring", "line") and start in names and end in names:
            first = names.index(start)
            ahead = names.index(end) - first
            if zone["shape"] == "ring":
                ahead %= len(names)
                ahead -= len(names) if 2 * ahead > len(names) else 0
            step = 1 if ahead > 0 else -1
            return [names[(first + gone) % len(names)] for gone in range(step, ahead, step)]
    return []


def _with_side(view: Json, number: int, side: Json) -> Json:
    return {**view, "sides": [*view["sides"][:number], side, *view["sides"][number + 1 :]]}
