"""The languages of tiles' names, also where they stand in an English text."""

import re
from collections.abc import Iterable

from facedown.engine.kit import Kit
from facedown.presenting.line_breaks import in_a_line
from facedown.presenting.looks import Looks

_IN_A_LIST = r"(?:^|(?<=[:;,\u2013] )|(?<=each of )){}(?=[;,.]| [\u2013\u00d7(]|$)"


class NamesInText:
    """Finds the names that have a language."""

    def __init__(self, kit: Kit) -> None:
        looks = Looks(kit)
        names = ((in_a_line(tile.name), looks.language_of(tile)) for tile in looks.faces.values())
        self._languages = {name: language for name, language in names if language}
        self._names = re.compile("|".join(_patterns(self._languages)) or "(?!)")

    def parts(self, text: str) -> list[tuple[str, str]]:
        """`text` in parts, each with its language, or with none if it is the text's own."""
        parts, end = [], 0
        for found in self._names.finditer(text):
            parts += [(text[end : found.start()], ""), (found[0], self._languages[found[0]])]
            end = found.end()
        return [part for part in (*parts, (text[end:], "")) if part[0]]


def _patterns(names: Iterable[str]) -> Iterable[str]:
    """A name such as `die` may be an English word too, so it counts only in a list or in quotes."""
    for name in sorted(names, key=len, reverse=True):
        spelt = re.escape(name)
        if name.isascii():
            yield f"{_IN_A_LIST.format(spelt)}|(?<=\u201c){spelt}(?=\u201d)"
        else:
            yield rf"(?<!\w){spelt}(?!\w)"
