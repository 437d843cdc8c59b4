"""Sheets to print and cut out: faces, backs, tokens, pawns, mats and the rulebook."""

from collections import Counter

from jinja2 import Environment, PackageLoader

from facedown.engine.kit import Json, Tile
from facedown.language.nodes import as_number
from facedown.loading.ruleset import Ruleset
from facedown.presenting.rulebook import rulebook
from facedown.presenting.tile_list import has_many_numbers, numbers_on, numbers_shown
from facedown.web.art import art_of
from facedown.web.printing.choices import Choices
from facedown.web.printing.mats import mats_of, needs_a_pad, spaces_of

# Twenty 45 mm tiles fit both A4 and Letter, with room for the cut marks.
COLUMNS, ROWS = 4, 5
POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"


def sides_to_print(ruleset: Ruleset, players: int | None, teams: int | None) -> int:
    """As many as these players form, or else as many as can play."""
    counts = [players] if players else ruleset.player_counts
    return max(len(ruleset.rules.players.seat(count, teams)) for count in counts)


def print_sheets(ruleset: Ruleset, sides: int, choices: Choices | None = None) -> str:
    """One HTML file that needs nothing else. It has tokens, pawns and mats for `sides` sides."""
    rules = ruleset.rules
    kit, art = rules.kit, art_of(rules.kit)
    numbers, are_cards = numbers_shown(rules), has_many_numbers(kit)
    tiles = [_face(kit.tiles[f], numbers, are_cards) for f in Counter(kit.deal.deck).elements()]
    loadouts = [
        names[side % len(names)] for side in range(sides) for names in rules.loadouts.values()
    ]
    drafted = [name for name, a in rules.abilities.items() if a.slot not in rules.loadouts]
    on_offer = Counter(rules.abilities[name].slot for name in drafted)
    # Where a type has fewer abilities than there are sides, any of them may be picked again.
    spares = [n for n in drafted for _ in range(max(sides - on_offer[rules.abilities[n].slot], 0))]
    tokens = [rules.abilities[name] for name in (*loadouts, *drafted, *spares)]
    shown = {name: track for name, track in kit.tracks.items() if not track.hidden}
    tracks = {name: spaces_of(track) for name, track in shown.items() if spaces_of(track)}
    own = kit.pawns | {name for name in tracks if shown[name].per_side}
    pawns = [
        (name, owner)
        for name in (*kit.markers, *tracks)
        for owner in (range(sides) if name in own else [None])
    ]
    faces = {face for die in kit.dice.values() for face in die} - kit.looks.keys()
    pictures = [entry["picture"] for group in art.values() for entry in group.values()]
    pages = Environment(
        loader=PackageLoader("facedown.web.printing", "."), autoescape=True, trim_blocks=True
    )
    return pages.get_template("document.html").render(
        ruleset=ruleset,
        art=art,
        pictures={address: number for number, address in enumerate(dict.fromkeys(pictures))},
        tile_sheets=_sheets(tiles),
        token_sheets=_sheets([vars(token) for token in tokens]),
        pawns=pawns,
        mats=mats_of(rules, sides),
        pads={name: track for name, track in shown.items() if needs_a_pad(track)},
        sides=sides,
        numerals={face for face in faces if as_number(face) is not None},
        tracks=tracks,
        dice=kit.dice,
        sections=rulebook(ruleset),
        columns=COLUMNS,
        choices=choices or Choices(),
        policy=POLICY,
    )


def _face(tile: Tile, shown: set[str], is_card: bool) -> Json:
    """One of many numbers needs its label, which would hide the picture if it lay in the corner."""
    numbers = numbers_on(tile, shown)
    is_card = is_card or tile.look.unlabelled
    face = {"art": tile.art, "type": tile.type, "name": tile.name, "is_card": is_card}
    if is_card:
        return {**face, "small_print": " \u00b7 ".join(f"{k} {v}" for k, v in numbers.items())}
    return {**face, "corner": " \u00b7 ".join(map(str, numbers.values()))}


def _sheets(pieces: list[Json]) -> list[list[Json]]:
    size = COLUMNS * ROWS
    return [pieces[start : start + size] for start in range(0, len(pieces), size)]
