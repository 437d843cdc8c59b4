"""Where a picture comes from: a mod's file, or a drawing that is made here."""

from contextlib import suppress
from html import escape

from rich.cells import cell_len

from facedown.loading.media.files import prepared
from facedown.loading.media.kinds import Media, MediaError
from facedown.presenting.pictures.addresses import Address, data_address
from facedown.presenting.pictures.drawings import visible_on_paper

INK = "#2b2620"
_SYMBOL_WIDTH = 120  # the type size of a symbol, times its number of letters


def symbol_size(symbol: str, most: int) -> int:
    """The type size at which it fits a tile."""
    return min(most, _SYMBOL_WIDTH // max(cell_len(symbol), 1))


def letters(text: str, size: int, middle: int, colour: str = "#fff") -> str:
    return (
        f'<text x="50" y="{middle}" dy=".35em" text-anchor="middle" fill="{colour}" '
        f'font-size="{size}" font-family="Georgia, serif" font-weight="bold">'
        f"{escape(text)}</text>"
    )


def svg(body: str, view: str = "0 0 100 100") -> str:
    drawing = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{view}">{body}</svg>'
    return data_address(Media(drawing.encode(), ".svg"))


def picture_at(path: str, on_paper: bool = True) -> Address | None:
    picture = file_at(path)
    return picture and Address.of(visible_on_paper(picture) if on_paper else picture)


def file_at(path: str) -> Media | None:
    with suppress(MediaError):
        return prepared(path) if path else None
    return None
