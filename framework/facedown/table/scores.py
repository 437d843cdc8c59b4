"""Keeps hidden tracks from players, even where an ending ranks by one."""

from facedown.engine.kit import Json, Kit
from facedown.engine.program import Rules
from facedown.language.words import Word


def without_hidden_scores(view: Json, rules: Rules) -> Json:
    """`view` less the scores that are worked out from a hidden track."""
    kit = rules.kit
    if not any(track.hidden for track in kit.tracks.values()):
        return view
    hidden = {label: score for label, score in rules.scores.items() if _reads_hidden(score, kit)}

    def shown(scores: Json) -> Json:
        return {label: value for label, value in scores.items() if label not in hidden}

    if result := view["result"]:
        reason = result["reason"]
        for ending in rules.endings:
            if ending.id == result["ending"] and reason.startswith(ending.text):
                explanation = reason.removeprefix(ending.text)
                if any(score.describe() in explanation for score in hidden.values()):
                    reason = ending.text
        result = {**result, "reason": reason, "scores": [*map(shown, result["scores"])]}
    sides = [{**side, "scores": shown(side["scores"])} for side in view["sides"]]
    return {**view, "sides": sides, "result": result}


def _reads_hidden(value: object, kit: Kit) -> bool:
    if isinstance(value, list):
        return any(_reads_hidden(item, kit) for item in value)
    if not isinstance(value, Word):
        return False
    arguments = getattr(value, "given_arguments", {})
    name = arguments.get("track")
    if isinstance(name, str) and name in kit.tracks and kit.tracks[name].hidden:
        return True
    parts = [getattr(value, field) for field in getattr(value, "__dataclass_fields__", ())]
    return _reads_hidden([*parts, *arguments.values()], kit)
