"""Safari's engine lays pages out at a scale of its own."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
from pypdf import PdfReader

from tests.web.test_printing_to_pdf import MM, boxes, middles

PYTHON = "/usr/bin/python3"
SCRIPT = Path(__file__).with_name("print_in_webkit.py")


def has_webkit():
    probe = [PYTHON, "-c", "import gi; gi.require_version('WebKit2', '4.1')"]
    return shutil.which("xvfb-run") and subprocess.run(probe, capture_output=True).returncode == 0


@pytest.mark.slow
@pytest.mark.parametrize("paper", ["iso_a4", "na_letter"])
def test_backs_follow_their_faces_at_true_size(cli, paper):
    if not has_webkit():
        pytest.skip("It needs Debian's gir1.2-webkit2-4.1, python3-gi and xvfb.")
    assert cli("print orchard-memo -o sheets.html").exit_code == 0
    page, pdf = (Path(name).absolute().as_uri() for name in ("sheets.html", "sheets.pdf"))
    command = ["xvfb-run", "-a", PYTHON, SCRIPT, page, paper, pdf]
    subprocess.run(command, check=True, timeout=120, env={**os.environ, "LC_ALL": "C"})
    front, reverse, tabletop, _, rules, *_ = PdfReader("sheets.pdf").pages
    faces = boxes(front, 45, 45)
    behind = [n for x, y, *_ in faces for n in (front.mediabox.width * MM - x, y)]
    assert len(faces) == 16 and behind == middles(boxes(reverse, 48, 48))
    assert "for the table" in tabletop.extract_text() and "Set-up" in rules.extract_text()
