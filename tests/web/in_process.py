"""The server's routes in this process, with no port."""

from starlette.testclient import TestClient

from facedown.loading.library import Library
from facedown.web.server.app import create_app
from facedown.web.server.limits import USUAL_LIMITS
from facedown.web.server.threaded_master import ThreadedMaster


def guest_client(address="http://127.0.0.1", *, public=None, library=None, limits=USUAL_LIMITS):
    """It sends no key. Its `host` is the header that makes a request the host's."""
    master = ThreadedMaster(library or Library(), 0, limits)
    client = TestClient(create_app(master, (), public), base_url=address)
    client.master, client.keys = master, master.keys
    client.host = {"Authorization": f"Bearer {master.keys.host}"}
    return client


def host_client(**settings):
    client = guest_client(**settings)
    client.headers.update(client.host)
    return client
