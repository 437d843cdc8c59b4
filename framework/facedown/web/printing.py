"""Sheets to print and cut out: faces, backs, tokens and the rulebook."""

from collections import Counter

from jinja2 import Environment, PackageLoader

from facedown.engine.kit import Json
from facedown.loading.ruleset import Ruleset
from facedown.presenting.rulebook import rulebook
from facedown.web.art import art_of

# Twenty 45 mm tiles fit both A4 and Letter, with room for the cut marks.
COLUMNS, ROWS = 4, 5
_LONGEST_TRACK = 100


def print_sheets(ruleset: Ruleset, sides: int) -> str:
    """One HTML file that needs nothing else. It has ability tokens for `sides` sides."""
    rules = ruleset.rules
    kit, art = rules.kit, art_of(rules.kit)
    copies = Counter(kit.deal.deck)
    tiles = [kit.tiles[face].to_json() for face, count in copies.items() for _ in range(count)]
    loadouts = [
        names[side % len(names)] for side in range(sides) for names in rules.loadouts.values()
    ]
    drafted = [name for name, a in rules.abilities.items() if a.slot not in rules.loadouts]
    on_offer = Counter(rules.abilities[name].slot for name in drafted)
    # Where a type has fewer abilities than there are sides, any of them may be picked again.
    spares = [n for n in drafted for _ in range(max(sides - on_offer[rules.abilities[n].slot], 0))]
    tokens = [rules.abilities[name] for name in (*loadouts, *drafted, *spares)]
    tracks = {
        name: track.length or 30
        for name, track in kit.tracks.items()
        if (track.length or 0) <= _LONGEST_TRACK
    }
    pawns = [n for n in tracks for _ in range(sides if kit.tracks[n].per_side else 1)]
    pictures = [entry["picture"] for group in art.values() for entry in group.values()]
    pages = Environment(
        loader=PackageLoader("facedown.web", "."), autoescape=True, trim_blocks=True
    )
    return pages.get_template("print.html").render(
        ruleset=ruleset,
        art=art,
        pictures={address: number for number, address in enumerate(dict.fromkeys(pictures))},
        tile_sheets=_sheets(tiles),
        token_sheets=_sheets([vars(token) for token in tokens]),
        pawns=[*kit.markers, *pawns],
        tracks=tracks,
        dice=kit.dice,
        sections=rulebook(ruleset),
        columns=COLUMNS,
    )


def _sheets(pieces: list[Json]) -> list[list[Json]]:
    size = COLUMNS * ROWS
    return [pieces[start : start + size] for start in range(0, len(pieces), size)]
