"""What a screen may read aloud. A whole room hears it, so it comes from a spectator's view."""

import re

from facedown.presenting.stage import Stage


def prompt_aloud(stage: Stage) -> str:
    """The prompt, if it is this screen's move, less its secrets and any name that is not shown."""
    if not stage.to_move:
        return ""
    view = stage.public_view()
    prompt: str = view["prompt"]
    values = {value for value in view["variables"].values() if isinstance(value, str)}
    tiles = stage.table.ruleset.rules.kit.tiles if values else ()
    for tile in (tile.to_json() for tile in tiles if values & {tile.art, tile.name}):
        if kind := stage.narrator.unnamed(tile):
            for name in values & {tile["art"], tile["name"]}:
                prompt = re.sub(rf"(?<!\w){re.escape(name)}(?!\w)", kind, prompt)
    return re.sub(r"(?<!\S)\?", "secret", stage.narrator.with_names(view, prompt))
