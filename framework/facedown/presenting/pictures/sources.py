"""Where a picture comes from: a mod's file, or a drawing that is made here."""

from contextlib import suppress
from html import escape

from facedown.loading.media.files import prepared
from facedown.loading.media.kinds import Media, MediaError
from facedown.presenting.pictures.addresses import Address, data_address
from facedown.presenting.pictures.drawings import visible_on_paper


def letters(text: str, size: int, middle: int, colour: str = "#fff") -> str:
    return (
        f'<text x="50" y="{middle}" dy=".35em" text-anchor="middle" fill="{colour}" '
        f'font-size="{size}" font-family="Georgia, serif" font-weight="bold">'
        f"{escape(text)}</text>"
    )


def svg(body: str) -> str:
    drawing = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">{body}</svg>'
    return data_address(Media(drawing.encode(), ".svg"))


def picture_at(path: str, on_paper: bool = True) -> Address | None:
    picture = file_at(path)
    return picture and Address.of(visible_on_paper(picture) if on_paper else picture)


def file_at(path: str) -> Media | None:
    with suppress(MediaError):
        return prepared(path) if path else None
    return None
