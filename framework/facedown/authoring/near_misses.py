"""Which names are so alike that one may be a mistyping of the other."""

import re
import unicodedata
from collections.abc import Iterable

from facedown.language.nodes import slug

# Shorter words are too often one letter apart: cat and car, ear and bear.
_TO_DROP_A_LETTER, _TO_CHANGE_A_LETTER = 4, 5
_LONGEST = 80


class NearMisses:
    """An index of names, so that thousands need not be compared each with each."""

    def __init__(self, names: Iterable[str]) -> None:
        self._by_key: dict[str, list[str]] = {}
        for name in names:
            for key in _keys(name):
                self._by_key.setdefault(key, []).append(name)

    def of(self, name: str) -> list[str]:
        """The other names that differ by accents, case, punctuation or one slip of the hand."""
        close = dict.fromkeys(other for key in _keys(name) for other in self._by_key.get(key, ()))
        return [other for other in close if other != name and _alike(_words(name), _words(other))]


def _words(name: str) -> list[str]:
    bare = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", name[:_LONGEST]))
    return re.split("[-_]", slug(bare))


def _keys(name: str) -> list[str]:
    """Names that are one edit apart share one of these, unless their numbers differ."""
    words = _words(name)
    word, numbers = "".join(words), re.findall(r"\d+", " ".join(words))
    shortened = dict.fromkeys(word[:at] + word[at + 1 :] for at in range(len(word) + 1))
    return [" ".join([each, *numbers]) for each in shortened]


def _alike(first: list[str], second: list[str]) -> bool:
    if "".join(first) == "".join(second):
        return True
    differing = [pair for pair in zip(first, second, strict=False) if pair[0] != pair[1]]
    return len(first) == len(second) and len(differing) == 1 and _one_slip(*differing[0])


def _one_slip(first: str, second: str) -> bool:
    short, long = sorted((first, second), key=len)
    at = next((at for at, letter in enumerate(short) if letter != long[at]), len(short))
    if len(long) > len(short):
        return len(long) >= _TO_DROP_A_LETTER and long[at + 1 :] == short[at:]
    if short[at + 1 :] == long[at + 1 :]:  # another first letter makes a rhyme, not a slip
        return len(long) >= _TO_CHANGE_A_LETTER and at > 0
    swapped = short[:at] + short[at : at + 2][::-1] + short[at + 2 :]
    return len(long) > 2 and swapped == long
