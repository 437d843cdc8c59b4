"""The unguessable parts of links. All come from one secret, so they outlive a restart."""

import hmac
import secrets
from base64 import urlsafe_b64encode
from contextlib import suppress

from facedown.loading.files.writing import WriteError, write_file
from facedown.loading.merging.catalog import data_folder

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
            # Without a folder to keep it in, links last for this run.
            with suppress(OSError, WriteError):
                path.parent.mkdir(parents=True, exist_ok=True)
                write_file(path, self._secret, private=True)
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
