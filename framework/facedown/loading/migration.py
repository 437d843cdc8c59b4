"""Rewrites the rules in an older save, so that they go on meaning what they meant."""

from facedown.engine.kit import Json
from facedown.language.vocabulary import Vocabulary


def from_format_2(saved: Json, installed: Vocabulary) -> Json:
    """The same save with its `ruleset` and `words` in today's language. Format 1 is alike."""
    ruleset = {**saved["ruleset"]}
    if tracks := ruleset.get("tracks"):  # every track stopped at 0
        ruleset["tracks"] = {name: {"min": 0, **(each or {})} for name, each in tracks.items()}
    return {**saved, "ruleset": ruleset, "words": _with_namesakes(saved["words"], installed)}


def _with_namesakes(words: list[str], installed: Vocabulary) -> list[str]:
    """A resumed game was saved with only one of a plugin's words of the same name."""
    names = {word.rpartition(" ")[2] for word in words}
    return [entry.full_name for entry in installed if entry.full_name.rpartition(" ")[2] in names]
