"""How a page gets a mod's pictures and sounds: each once, by an address that its content gives."""

from base64 import b64encode
from collections.abc import Iterator
from typing import Any, Self

from facedown.loading.media.kinds import Media

ROUTE = "/api/media/{name}"


class Address(str):
    """It knows its file, so that whoever was sent an answer can be given just what that names."""

    media: Media

    @classmethod
    def of(cls, media: Media) -> Self:
        address = cls(ROUTE.format(name=media.name))
        address.media = media
        return address


def data_address(media: Media) -> str:
    """An address that holds the file itself."""
    return f"data:{media.content_type};base64,{b64encode(media.data).decode()}"


def embedded(answer: Any) -> Any:
    """JSON with each file in place of its address, for a page that has no server."""
    if isinstance(answer, dict):
        return {key: embedded(value) for key, value in answer.items()}
    if isinstance(answer, list):
        return [*map(embedded, answer)]
    return data_address(answer.media) if isinstance(answer, Address) else answer


def file_named_in(answer: object, name: str) -> Media | None:
    """The file with this name, if this JSON has its address."""
    wanted = ROUTE.format(name=name)
    return next((each.media for each in _addresses_in(answer) if each == wanted), None)


def _addresses_in(answer: object) -> Iterator[Address]:
    if isinstance(answer, Address):
        yield answer
    elif isinstance(answer, dict | list):
        for part in answer.values() if isinstance(answer, dict) else answer:
            yield from _addresses_in(part)
