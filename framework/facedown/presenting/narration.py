"""Events and results in words."""

from collections.abc import Sequence

from facedown.engine.kit import Json
from facedown.language.forms import listed


class Narrator:
    """Knows the players' names."""

    def __init__(self, names: Sequence[str]) -> None:
        self.names = names

    def side(self, view: Json, side: int) -> str:
        """A side's name."""
        return " & ".join(self.names[seat] for seat in view["sides"][side]["seats"])

    def verdict(self, view: Json) -> str:
        """Who won."""
        result = view["result"]
        winners = [self.names[seat] for seat in result["winners"]]
        if result["unfinished"]:
            return "The game was stopped."
        if not winners:
            return "Nobody wins."
        if len(winners) == len(self.names) > 1:
            return "Everybody wins!"
        return f"{listed(winners)} {'wins' if len(winners) == 1 else 'win'}!"

    def scores(self, view: Json) -> list[str]:
        """A line for each side that has a score."""
        return [
            f"{self.side(view, number)}: "
            + ", ".join(f"{n} {s}" for n, s in side["scores"].items())
            for number, side in enumerate(view["sides"])
            if side["scores"]
        ]

    def tell(self, view: Json, event: Json) -> str:
        """One sentence on `event`, given the view just after it. It may be empty."""
        if event["kind"] == "ended":
            return ""
        members = view["sides"][event["side"]]["seats"]
        who = (
            self.names[view["seat"]] if view["seat"] in members else self.side(view, event["side"])
        )
        tile = describe_tile(event["tile"]) if event.get("tile") else ""
        cells = listed(event.get("cells", ()))
        match event["kind"]:
            case "turn_began":
                return f"Turn {event['turn']}: {who}."
            case "revealed" if "cell" in event["at"]:
                return f"{who} flips {event['at']['cell']}: {tile}."
            case "revealed":
                return f"{tile} turns face up in {self._spot(view, event['at'])}."
            case "turned_down" if "cell" in event["at"]:
                return f"Face down again: {cells or event['at']['cell']}."
            case "turned_down":
                return f"A tile is turned face down in {self._spot(view, event['at'])}."
            case "peeked":
                return (
                    f"{who} looks at {self._spot(view, event['at'])}{f': {tile}' if tile else ''}."
                )
            case "moved":
                return self._moved(view, event, who, tile or "a tile")
            case "swapped":
                return f"{who} swaps {cells}."
            case "maybe_swapped":  # also for the swapper, whose screen others may see
                return f"{who} may have swapped {cells}."
            case "shuffled":
                return f"Mixed up: {cells}."
            case "rolled":
                return f"{who} rolls: {event['face']}."
            case "named":
                return f"{who} names {event['value'] or 'something in secret'}."
            case "chose":
                return f"{who} chooses {event['option']}."
            case "marker_moved":
                return f"{who} puts the {event['marker']} on {event['at']['cell']}."
            case "locked" | "unlocked":
                return f"{event['kind'].capitalize()}: {cells}."
            case "advanced":
                length = view["track_lengths"][event["track"]]
                owner = "The" if event["track"] in view["tracks"] else f"{who}'s"
                of = f" of {length}" if length else ""
                return f"{owner} {event['track']} is at {event['position']}{of}."
            case "granted" | "refreshed" | "exhausted" | "used":
                return _ability(view, event, who)
        return str(event.get("text", ""))

    def _moved(self, view: Json, event: Json, who: str, tile: str) -> str:
        source, target = self._spot(view, event["from"]), event["to"]
        if "out" in target:
            return f"{tile} leaves the game from {source}."
        if target.get("side") == event["side"]:
            return f"{who} takes {tile} from {source}."
        if "stack" in event["from"]:
            return f"{who} draws {tile} from {source} into {self._spot(view, target)}."
        return f"{who} moves {tile} from {source} to {self._spot(view, target)}."

    def _spot(self, view: Json, spot: Json) -> str:
        if "stack" in spot:
            return f"{'the bottom of ' if spot['bottom'] else ''}stack {spot['stack'] + 1}"
        return f"{self.side(view, spot['side'])}'s area" if "side" in spot else str(spot["cell"])


def _ability(view: Json, event: Json, who: str) -> str:
    texts = view["sides"][event["side"]]["ability_texts"]
    name = texts.get(event["ability"], {}).get("name", event["id"])
    verb = {"granted": "gets", "refreshed": "refreshes", "exhausted": "loses", "used": "uses"}
    return f"{who} {verb[event['kind']]} {name}."


def describe_tile(tile: Json) -> str:
    """A tile's name, with its type and numbers where they say something more."""
    extras = [tile["type"]] if tile["type"] != tile["art"] else []
    extras += [f"{value} {trait}" for trait, value in tile.items() if isinstance(value, int)]
    return f"{tile['name']} ({', '.join(extras)})" if extras else str(tile["name"])
