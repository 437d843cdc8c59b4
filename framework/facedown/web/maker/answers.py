"""What the page is told about a project."""

from facedown.authoring.maker.design import MAX_PAIRS, MAX_TEXT, MIN_PAIRS, Design, Face
from facedown.authoring.maker.fitting import Fit, Fitter, Misfit, candidates
from facedown.authoring.maker.project import Project, projects, sweep_projects
from facedown.authoring.maker.tiles import tile_entries
from facedown.engine.deal import Deal
from facedown.engine.errors import Place
from facedown.engine.grid import Grid
from facedown.engine.kit import Json, Kit, Tile
from facedown.language.nodes import nodes_of
from facedown.language.values import Problems
from facedown.loading.building.tiles import read_tiles
from facedown.loading.files.sheets import MAX_SHEET_BYTES
from facedown.loading.library import Library
from facedown.loading.media.kinds import MOST_BYTES
from facedown.loading.ruleset import Ruleset, compiled_of
from facedown.presenting.looks import Looks
from facedown.web.art import tile_picture
from facedown.web.lettering import CAPTION, lettering

_LIMITS = {
    "photo_bytes": MOST_BYTES,
    "sheet_bytes": MAX_SHEET_BYTES,
    "fewest_pairs": MIN_PAIRS,
    "most_pairs": MAX_PAIRS,
    "text": MAX_TEXT,
}


def overview() -> Json:
    """The projects, for the lobby."""
    sweep_projects()
    return {
        "projects": [
            {"token": project.token, "title": project.design.title, "mod": _mod(project)}
            for project in projects()
        ]
    }


def state_of(project: Project) -> Json:
    """The draft, how its tiles look, and how it stands to its mod."""
    design = project.design
    return {
        "draft": project.draft,
        "revision": project.revision,
        "faces": _faces(design),
        "joined": design.joined(),
        "mod": _mod(project),
        "limits": _LIMITS,
    }


def games_for(design: Design, library: Library) -> Json:
    """The games that can take the tiles, and the reason why each of the others cannot."""
    made_here = {project.mod.id for project in projects() if project.mod}
    fits, misfits = [], []
    for game in candidates(library, but=made_here):
        about, fitter = {"id": game.id, "name": game.name}, Fitter(library, game)
        try:
            found = fitter.fits(design)
        except Misfit as reason:
            misfits.append({**about, "reason": str(reason)})
            continue
        sizes = [
            {"most_players": fit.most_players, "terms": _terms(fit, fitter.load(fit, design))}
            for fit in found
        ]
        fits.append({**about, "description": game.description, "sizes": sizes})
    return {"fits": fits, "misfits": misfits}


def _mod(project: Project) -> Json | None:
    if (mod := project.mod) is None:
        return None
    return {
        "id": mod.id,
        "path": str(mod.path),
        "is_current": project.is_stored,
        "is_edited": mod.is_edited(),
    }


def _faces(design: Design) -> list[list[Json]]:
    """Drawn as at the table. The page fetches each photo once, rather than with every change."""
    tiles, deck = read_tiles(nodes_of(tile_entries(design), Place("")), Problems())
    looks = Looks(Kit(tiles, Deal(()), Grid(0, 1, 0), 0, {}, {}, {}, (), {}))

    def drawn(face: Face, tile: Tile) -> Json:
        if not face.photo:
            return tile_picture(tile, looks)
        return {"words": lettering(tile.name, CAPTION, 1.0) if face.shows_text else None}

    return [
        [drawn(face, tiles[deck[2 * number + side]]) for side, face in enumerate(pair)]
        for number, pair in enumerate(design.pairs)
    ]


def _terms(fit: Fit, ruleset: Ruleset) -> list[str]:
    """How the game comes out with these tiles."""
    counts, kit = ruleset.player_counts, ruleset.rules.kit
    deal, used, pairs = kit.deal, len(kit.values("art")), len({tile.art for tile in kit.tiles})
    players = f"{counts[0]} to {counts[-1]}" if len(counts) > 1 else counts[0]
    options = compiled_of(ruleset).options
    return [
        f"{players} player{'s' * (counts[-1] > 1)}",
        *([f"only {used} of the {pairs} pairs are ever used"] * (used < pairs)),
        *([f"{fit.copies} tiles of each"] if fit.copies != 2 else []),
        *([f"{deal.size} of the {len(deal.deck)} tiles at a time"] * (deal.size < len(deal.deck))),
        *(f"{options[name].text or name}: {value}" for name, value in fit.options.items()),
    ]
