"""Reads the tag of a language."""

from facedown.language.nodes import Text, shown
from facedown.language.problems import fault


def read_language(written: Text) -> str:
    """The BCP 47 tag in its usual spelling: `zh_hant` is `zh-Hant`."""
    import langcodes  # slow to import, and most mods name no language

    tag = written.strip()
    if len(tag) > 35 or not langcodes.tag_is_valid(tag):
        advice = "Write a tag such as en, es, ja or zh-Hant."
        raise fault(written.place, f"{shown(written)} is no language's tag. {advice}")
    return langcodes.standardize_tag(tag)
