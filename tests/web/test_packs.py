import io
import zipfile

from starlette.testclient import TestClient

from facedown.loading.library import Library
from facedown.web.app import create_app
from facedown.web.open_tables import OpenTables
from facedown.web.packs import ROUTES


def zip_of(name):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        text = f"name: {name}\nextends: classic-memory\ntiles: [pairs: [Ant, Bee]]"
        archive.writestr("bugs.yaml", text)
    return data.getvalue()


def test_only_the_host_installs_replaces_and_removes_a_pack():
    tables = OpenTables(Library(), pace=0)
    app = create_app(tables)
    app.router.routes += ROUTES
    with TestClient(app, base_url="http://127.0.0.1") as site:
        for method, path in (("GET", ""), ("POST", ""), ("DELETE", "/bugs")):
            assert site.request(method, f"/api/packs{path}", content=zip_of("A")).status_code == 403
        site.headers["Authorization"] = f"Bearer {tables.keys.host}"
        refused = site.post("/api/packs?name=../a.zip", content=b"text")
        assert refused.json() == {"error": "a.zip: This is not a zip file."}
        assert site.post("/api/packs", content=zip_of("First")).json()["id"] == "bugs"
        assert site.post("/api/packs", content=zip_of("Second")).status_code == 409
        assert Library().load("bugs").name == "First"
        site.post("/api/packs?force=true", content=zip_of("Second"))
        assert Library().load("bugs").name == "Second"
        assert site.get("/api/packs").json()["installed"] == ["bugs"]
        said = site.post("/api/rules", json={"game": "a.zip"}).text
        assert "installed sets only" in said
        assert site.delete("/api/packs/bugs").status_code == 200
        assert site.get("/api/packs").json()["installed"] == []
