"""The bundled pages, scripts and styles, with media types that no system setting changes.

`mimetypes` asks the Windows registry, which may call a script `text/plain`. No browser runs that.
"""

import os
from pathlib import Path

from starlette.datastructures import Headers
from starlette.responses import FileResponse, Response
from starlette.staticfiles import NotModifiedResponse, StaticFiles
from starlette.types import Scope

_MEDIA_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}


def bundled_file(path: Path, stat: os.stat_result | None = None) -> FileResponse:
    """One of the files."""
    media_type = _MEDIA_TYPES.get(path.suffix.lower(), "application/octet-stream")
    return FileResponse(path, media_type=media_type, stat_result=stat)


class BundledFiles(StaticFiles):
    """A folder of them."""

    def file_response(
        self,
        full_path: str | os.PathLike[str],
        stat_result: os.stat_result,
        scope: Scope,
        status_code: int = 200,
    ) -> Response:
        response = bundled_file(Path(full_path), stat_result)
        response.status_code = status_code
        if self.is_not_modified(response.headers, Headers(scope=scope)):
            return NotModifiedResponse(response.headers)
        return response
