"""A design's pairs as the `tiles` of a mod."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, count, cycle, islice

from facedown.authoring.maker.design import Design, Face, Pair
from facedown.engine.kit import Json
from facedown.language.nodes import slug
from facedown.language.values import is_variable
from facedown.presenting.looks import BACK


def tile_entries(
    design: Design, copies: int = 2, reserved: Iterable[str] = (), pictures: bool = True
) -> list[Json]:
    """An entry for each face, and `copies` tiles for each pair. No art is one of `reserved`."""
    taken, joined = {BACK, *reserved}, design.joined()
    arts: list[str] = []
    entries = []
    for index, (pair, names) in enumerate(zip(design.pairs, design.names(), strict=True)):
        art = arts[joined[index]] if index in joined else _unused_art(names[0], taken)
        arts.append(art)
        taken.add(art)
        for face, name, share in zip(pair, names, _shares(pair, copies), strict=True):
            # A bare `$rows` would stand for an option. The space is not part of the name.
            entry: Json = {"name": f"{name} " if is_variable(name) else name}
            if len(pair) > 1 or art != slug(name):
                entry["art"] = art
            if share > 1:
                entry["copies"] = share
            entries.append(entry | (_look(face) if pictures and face.photo else {}))
    return entries


def picture_path(face: Face) -> str:
    """Where a face's cropped photo lies in the mod's folder."""
    words = re.findall("[a-z0-9]+", face.text.lower())[:3]
    return f"pictures/{'-'.join([*words, face.picture])[-40:]}.jpg"


def _look(face: Face) -> Json:
    return {"picture": picture_path(face), **({} if face.shows_text else {"label": False})}


def _shares(pair: Pair, copies: int) -> Iterator[int]:
    dealt = list(islice(cycle(range(len(pair))), copies))
    return map(dealt.count, range(len(pair)))


def _unused_art(name: str, taken: set[str]) -> str:
    wanted = slug(slug(name).lstrip("$")) or "tile"
    numbered = (slug(f"{wanted} {number}") for number in count(2))
    return next(art for art in chain([wanted], numbered) if art not in taken)
