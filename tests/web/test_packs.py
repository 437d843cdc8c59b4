import io
import zipfile
from base64 import b64encode
from pathlib import Path

from starlette.testclient import TestClient

from facedown.loading.library import Library
from facedown.web.app import create_app
from facedown.web.open_tables import OpenTables
from tests.support import picture


def zip_of(name):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        text = f"name: {name}\nextends: classic-memory\ntiles: [pairs: [Ant, Bee]]"
        archive.writestr("bugs.yaml", text)
    return data.getvalue()


def test_only_the_host_installs_replaces_and_removes_a_pack():
    tables = OpenTables(Library(), pace=0)
    with TestClient(create_app(tables), base_url="http://127.0.0.1") as site:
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


def test_a_zip_is_installed_and_uninstalled_in_the_lobby(server, device, write):
    page = device(server().lobby, 390, 700)
    page.set_input_files(".packs input", write(zip_of("Bugs <b>"), "bugs.zip"))
    assert "added the game “Bugs <b>”" in page.inner_text("dialog.pack")
    page.get_by_role("button", name="OK", exact=True).click()
    page.wait_for_selector("input[value=bugs]:checked", state="attached")
    for label in ("Uninstall…", "Uninstall bugs", "OK"):
        page.get_by_role("button", name=label, exact=True).click()
    page.wait_for_selector("input[value=bugs]", state="detached")


def test_an_open_table_keeps_its_pictures_when_its_mod_is_removed(write):
    ant = Path(write(picture("red"), "../home/mods/bugs/ant.png"))
    write("extends: classic-memory\ntiles: [pairs: [ant.png, Bee]]", "../home/mods/bugs/bugs.yaml")
    tables = OpenTables(Library(), pace=0)
    with TestClient(create_app(tables), base_url="http://127.0.0.1") as site:
        site.headers["Authorization"] = f"Bearer {tables.keys.host}"
        table = site.post("/api/tables", json={"game": "bugs", "seats": ["Ann"]}).json()["table"]
        link = site.get(f"/api/tables/{table}/links").json()["links"][0]["url"]
        ant.unlink()
        site.headers["Authorization"] = f"Bearer {link.rpartition('=')[2]}"
        assert b64encode(picture("red")).decode() in site.get("/api/box").text
