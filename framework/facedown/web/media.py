"""A mod's picture or sound as a response."""

from starlette.exceptions import HTTPException
from starlette.responses import Response

from facedown.loading.media.kinds import Media

_HEADERS = {
    "Cache-Control": "private, max-age=31536000, immutable",
    # A drawing that is opened as a page, out of the browser's cache, runs no script.
    "Content-Security-Policy": "default-src 'none'; sandbox",
}


def media_response(media: Media | None) -> Response:
    if media is None:
        raise HTTPException(404, "This game has no such picture or sound.")
    return Response(media.data, media_type=media.content_type, headers=_HEADERS)
