"""Which names are so alike that one may be a mistyping of the other."""

import re
import unicodedata
from collections.abc import Iterable

from rapidfuzz.distance.OSA import distance
from rapidfuzz.process import extract

from facedown.language.nodes import slug

# Shorter words are too often one letter apart: cat and car, ear and bear.
_TO_DROP_A_LETTER, _TO_CHANGE_A_LETTER = 4, 5
_LONGEST = 80


class NearMisses:
    """Names to compare others with."""

    def __init__(self, names: Iterable[str]) -> None:
        self._letters = {name: "".join(_words(name)) for name in names}

    def of(self, name: str) -> list[str]:
        """The other names that differ by accents, case, punctuation or one slip of the hand."""
        words = _words(name)
        close = extract("".join(words), self._letters, scorer=distance, score_cutoff=1, limit=None)
        return [other for *_, other in close if other != name and _alike(words, _words(other))]


def _words(name: str) -> list[str]:
    bare = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", name[:_LONGEST]))
    return re.split("[-_]", slug(bare))


def _alike(first: list[str], second: list[str]) -> bool:
    """For names that are at most one edit apart."""
    if re.findall(r"\d+", " ".join(first)) != re.findall(r"\d+", " ".join(second)):
        return False
    differing = [pair for pair in zip(first, second, strict=False) if pair[0] != pair[1]]
    is_one_word = len(first) == len(second) and len(differing) == 1
    return "".join(first) == "".join(second) or (is_one_word and _is_a_slip(*differing[0]))


def _is_a_slip(first: str, second: str) -> bool:
    length = max(len(first), len(second))
    if len(first) != len(second):
        return length >= _TO_DROP_A_LETTER
    if sorted(first) == sorted(second):  # two letters are swapped
        return length > 2
    return length >= _TO_CHANGE_A_LETTER and first[0] == second[0]  # else it is a rhyme
