"""The unguessable parts of links. All come from one secret, so they outlive a restart."""

import hmac
import os
import secrets
from base64 import urlsafe_b64encode
from contextlib import suppress

from facedown.loading.catalog import data_folder

EVERYONE, SPECTATOR = "all", "watch"
"""The roles besides a seat's number: all people on one device, and onlookers."""
_SECRET_BYTES = 32


class Keys:
    """Makes and checks the host's key, and a key for each role at each table."""

    def __init__(self) -> None:
        path = data_folder() / "server-secret"
        self._secret = b""
        with suppress(OSError):
            self._secret = path.read_bytes()
        if len(self._secret) != _SECRET_BYTES:
            self._secret = secrets.token_bytes(_SECRET_BYTES)
            with suppress(OSError):  # without a folder to keep it in, links last for this run
                path.parent.mkdir(parents=True, exist_ok=True)
                with open(
                    os.open(path, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "wb"
                ) as file:
                    file.write(self._secret)
        self.host = self._sign("host")

    def is_host(self, key: str) -> bool:
        """Whether `key` is the host's."""
        return hmac.compare_digest(key.encode(errors="replace"), self.host.encode())

    def ticket(self, table: str, role: str) -> str:
        """What lets its holder take `role` at `table`."""
        return f"{table}/{role}/{self._sign(f'{table}/{role}')}"

    def read(self, ticket: str) -> tuple[str, str] | None:
        """The table and role of a true ticket."""
        table, _, rest = ticket.partition("/")
        role = rest.partition("/")[0]
        true = self.ticket(table, role).encode(errors="replace")
        return (table, role) if hmac.compare_digest(ticket.encode(errors="replace"), true) else None

    def _sign(self, text: str) -> str:
        digest = hmac.digest(self._secret, text.encode(errors="replace"), "sha256")
        return urlsafe_b64encode(digest[:18]).decode()
