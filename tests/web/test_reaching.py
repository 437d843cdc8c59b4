"""How other devices find the server. Adapters are mocked, and only loopback is connected to."""

import io
import mimetypes
import socket
from pathlib import Path

import httpx
import ifaddr
import pyte
import pytest
import segno
from rich.console import Console

from facedown import web
from facedown.web.server.front_url import read_front_url
from facedown.web.server.greeting import print_code, print_links
from facedown.web.server.listening import listen
from facedown.web.server.static_files import bundled_file
from tests.web.in_process import guest_client

LINK = "http://192.168.1.20:8737/#host=0123456789abcdefghijklmnopqrstuv"
FRONT = "https://games.example.org"
TYPES = {
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".svg": "image/svg+xml",
}


def test_media_types_do_not_come_from_the_system(monkeypatch):
    mimetypes.init()
    for suffix in TYPES:
        monkeypatch.setitem(mimetypes.types_map, suffix, "text/plain")
    assert mimetypes.guess_type("main.js")[0] == "text/plain"
    with guest_client() as site:
        for path, suffix in (("", ".html"), ("static/main.js", ".js"), ("static/base.css", ".css")):
            answer = site.get(path)
            assert answer.headers["content-type"] == TYPES[suffix]
        again = site.get(path, headers={"If-None-Match": answer.headers["etag"]})
        assert again.status_code == 304
    for file in Path(web.__file__).parent.glob("**/static/**/*.*"):
        assert bundled_file(file).headers["content-type"] == TYPES[file.suffix]


@pytest.fixture
def adapters(monkeypatch):
    """Each is `name address/prefix`, or as on Windows `description|name address/prefix`."""

    def adapter(text):
        names, _, address = text.rpartition(" ")
        ip, prefix = address.split("/")
        entry = ifaddr.IP((ip, 0, 0) if ":" in ip else ip, int(prefix), names.split("|")[-1])
        return ifaddr.Adapter("id", names.split("|")[0], [entry])

    return lambda *found: monkeypatch.setattr(ifaddr, "get_adapters", lambda: map(adapter, found))


def reach_of(host=None, lan=False):
    listener, reach = listen(host, 0, lan)
    listener.close()
    return reach


@pytest.mark.parametrize("real", ["wlp3s0", "en0", "br0", "Intel(R) Wi-Fi 6 AX201|WLAN"])
@pytest.mark.parametrize(
    "virtual",
    [
        "docker0 172.17.0.1/16",
        "br-5f3a 192.168.49.1/24",
        "virbr0 192.168.122.1/24",
        "tun0 192.168.200.6/24",
        "utun4 10.8.0.2/24",
        "bridge100 192.168.64.1/24",
        "tailscale0 100.101.3.4/32",
        "office 192.168.9.2/32",
        "Hyper-V Virtual Ethernet Adapter|vEthernet (WSL) 192.168.80.1/20",
        "VirtualBox Host-Only Ethernet Adapter|Ethernet 2 192.168.57.3/24",
        "TAP-Windows Adapter V9|Ethernet 3 192.168.30.6/24",
        "VMware Virtual Ethernet Adapter for VMnet8|Ethernet 4 192.168.17.1/24",
    ],
)
def test_a_real_adapter_comes_before_a_virtual_one(adapters, real, virtual):
    adapters("lo 127.0.0.1/8", virtual, "eth1 169.254.3.3/16", f"{real} 172.20.10.2/28")
    first, second = reach_of(lan=True).network.values()
    assert (str(first.ip), first.is_virtual, second.is_virtual) == ("172.20.10.2", False, True)


def test_the_other_addresses_are_listed(adapters, capsys):
    adapters("docker0 172.17.0.1/16", "eth0 10.0.0.7/24", "wlan0 192.168.1.20/24")
    print_links(reach_of(lan=True), None, "KEY")
    lines = capsys.readouterr().out.splitlines()
    assert "this network: http://192.168.1.20:" in lines[1]
    assert "http://10.0.0.7:" in lines[-3] and lines[-3].endswith("/#host=KEY  (eth0)")
    assert lines[-2].endswith("(docker0, virtual)")
    for found, remark in ((["tun0 10.8.0.2/24"], "to be virtual"), ([], "no network address")):
        adapters(*found)
        print_links(reach_of(lan=True), None, "KEY")
        assert remark in capsys.readouterr().out


@pytest.mark.skipif(not socket.has_dualstack_ipv6(), reason="This machine has no IPv6.")
@pytest.mark.parametrize(
    ("is_dual", "expected"),
    [(True, ["127.0.0.1", "192.168.1.20", "[fd00::20]"]), (False, ["[::1]", "[fd00::20]"])],
)
def test_all_of_ipv6_gives_only_links_that_it_serves(adapters, monkeypatch, is_dual, expected):
    adapters("eth0 fe80::1/64", "eth0 fd00::20/64", "eth0 192.168.1.20/24", "lo ::1/128")
    monkeypatch.setattr(socket, "has_dualstack_ipv6", lambda: is_dual)
    listener, reach = listen("::", 0, False)
    with listener:
        port, local = listener.getsockname()[1], httpx.URL(reach.local)
        assert [reach.local, *reach.network] == [f"http://{host}:{port}" for host in expected]
        for host in (local.host, "::1"):
            socket.create_connection((host, port)).close()


def code_printed(encoding="utf-8", width=80):
    file = io.TextIOWrapper(io.BytesIO(), encoding)
    environment = {"TERM": "xterm-256color"}
    print_code(LINK, Console(file=file, force_terminal=True, width=width, _environ=environment))
    file.seek(0)
    return file.read()


def test_the_code_is_dark_on_light_in_any_theme():
    screen = pyte.Screen(80, 120)
    pyte.Stream(screen).feed(code_printed().replace("\n", "\r\n"))
    right = [[*map(bool, row)] for row in segno.make_qr(LINK).matrix_iter()]
    cells = [[screen.buffer[y // 2][x] for x in range(len(right))] for y in range(len(right))]
    inked = ("▀█", "▄█")
    colours = [
        [c.fg if c.data in inked[y % 2] else c.bg for c in row] for y, row in enumerate(cells)
    ]
    assert colours == [["000000" if dark else "ffffff" for dark in row] for row in right]


@pytest.mark.parametrize("terminal", [{"encoding": "ascii"}, {"width": 30}])
def test_a_terminal_that_cannot_show_the_code_says_so(terminal):
    assert "A QR code needs" in code_printed(**terminal)


@pytest.mark.parametrize(
    ("given", "read"),
    [
        ("HTTPS://Games.Example.org:443/", FRONT),
        ("http://den:8737", "http://den:8737"),
        ("https://bücher.example", "https://xn--bcher-kva.example"),
        ("http://[FD00:0::1]:80", "http://[fd00::1]"),
    ],
)
def test_an_address_in_front_is_spelt_as_a_browser_does(given, read):
    assert read_front_url(given) == read


@pytest.mark.parametrize(
    ("given", "reason"),
    [
        (f"{FRONT}/facedown", "cannot have a path"),
        (f"{FRONT}/#host=1", "cannot have a path"),
        ("games.example.org", "needs http:// or https://"),
        ("ftp://games.example.org", "needs http:// or https://"),
        ("https://ann:pw@games.example.org", "password"),
        (f"{FRONT}:99999", "port"),
        ("http://0.0.0.0:8737", "no browser can open"),
        ("https://*.example.org", "as a host name"),
        ("https://straße.example", "xn--"),
    ],
)
def test_an_address_that_cannot_work_is_refused(cli, given, reason):
    refused = cli("serve --no-browser --url", given)
    assert refused.exit_code == 2 and reason in refused.stderr


@pytest.mark.parametrize("host", ["games.example.org", "127.0.0.1:8737"])
def test_a_proxy_may_pass_on_its_own_host_or_the_servers(host):
    with guest_client(f"http://{host}", public=FRONT) as site:
        page = site.get("/", headers={"Origin": FRONT})
        assert " wss://games.example.org" in page.headers["content-security-policy"]
        for foreign in ({"Origin": f"{FRONT}:8443"}, {"Host": "other.example.org"}):
            assert site.get("/", headers=foreign).status_code == 403
        headers = {"Authorization": f"Bearer {site.app.state.master.keys.host}", "Origin": FRONT}
        form = {"game": "plains-walker", "seats": ["Ann", "Bo"]}
        table = site.post("/api/start", json={"form": form}, headers=headers).json()["table"]
        for link in site.post("/api/links", json={"table": table}, headers=headers).json()["links"]:
            assert link["url"].startswith(f"{FRONT}/#table=")
