"""Where a long word may be broken with a hyphen."""

import re
import unicodedata
from importlib import import_module
from itertools import pairwise

SOFT_HYPHEN = "\N{SOFT HYPHEN}"

_LEAST = 3  # letters on each side of a break
_LETTERS = re.compile(r"[^\W\d_]+")
# For a word whose language is not given, or has no patterns. Most very long words in Latin letters
# are compounds like the German ones, whose patterns also part other languages between syllables.
_BY_SCRIPT = {"LATIN": "de", "CYRILLIC": "ru", "GREEK": "el"}


def syllables(word: str, language: str) -> list[str]:
    """Its parts, each but the last with a soft hyphen. The author's own soft hyphens go first."""
    if SOFT_HYPHEN in word:
        return re.findall(f"[^{SOFT_HYPHEN}]+{SOFT_HYPHEN}*", word)
    runs = _LETTERS.finditer(word)
    cuts = [run.start() + cut for run in runs for cut in _cuts(run[0], language)]
    *parts, last = (word[start:end] for start, end in pairwise((0, *cuts, len(word))))
    return [*(part + SOFT_HYPHEN for part in parts), last]


def _cuts(letters: str, language: str) -> list[int]:
    pyphen = import_module("pyphen")  # it lists its patterns on import, and few games need any

    script = unicodedata.name(letters[0], "").partition(" ")[0]
    if script not in _BY_SCRIPT:
        return []
    patterns = (language and pyphen.language_fallback(language)) or _BY_SCRIPT[script]
    found = pyphen.Pyphen(lang=patterns, left=_LEAST, right=_LEAST).positions(letters)
    cuts = [int(cut) for cut in found if not cut.data]  # such a break would change the spelling
    return [cut for cut in cuts if cut + 1 not in cuts]  # one letter alone is no syllable
