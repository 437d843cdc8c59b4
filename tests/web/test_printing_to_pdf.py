"""Prints in the browser, and measures the PDF."""

from io import BytesIO
from pathlib import Path
from typing import NamedTuple

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.web.tables import IN_FIREFOX

PAPERS = pytest.mark.parametrize("paper", ["A4", "Letter"])
# Playwright passes inches to Firefox, which reads them as centimetres.
FOR_FIREFOX = {
    "A4": {"width": "21in", "height": "29.7in"},
    "Letter": {"width": "21.59in", "height": "27.94in"},
}
MM = 25.4 / 72
CLOSE = 0.25


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float


@pytest.fixture
def to_pdf(device, cli):
    def pages(flags, paper):
        assert cli("print -o sheets.html --force", flags).exit_code == 0
        page = device(Path("sheets.html").absolute().as_uri())
        size = FOR_FIREFOX[paper] if IN_FIREFOX else {"format": paper}
        return PdfReader(BytesIO(page.pdf(**size))).pages

    return pages


def boxes(page, *sides):
    """The filled rectangles with these sides. Their middles count from the top left corner."""
    drawn, found = [], []

    def visit(operator, operands, matrix, _):
        if operator == b"re":
            x, y, width, height = map(float, operands)
            a, b, c, d, e, f = matrix
            x, y = x + width / 2, y + height / 2
            middle = a * x + c * y + e, page.mediabox.height - (b * x + d * y + f)
            size = abs(a * width + c * height), abs(b * width + d * height)
            drawn[:] = [Box(*(length * MM for length in (*middle, *size)))]
        elif operator == b"f":
            found.extend(drawn)
        if operator != b"re":
            drawn.clear()

    page.extract_text(visitor_operand_before=visit)
    return [box for box in found if sorted(box[2:]) == pytest.approx(sides, abs=CLOSE)]


def middles(found):
    return pytest.approx([length for box in found for length in box[:2]], abs=CLOSE)


@PAPERS
@pytest.mark.parametrize(
    ("flags", "face", "back", "count", "offset"),
    [
        ("", (45, 45), (48, 48), 16, (0, 0)),
        ("--size poker --back-offset 1.5,-2", (63, 88), (66, 91), 8, (1.5, -2)),
        ("--size large --bleed 3 --back-offset -9,7", (66, 66), (66, 66), 6, (-9, 7)),
    ],
)
def test_backs_lie_behind_their_faces(to_pdf, paper, flags, face, back, count, offset):
    front, reverse = to_pdf(f"orchard-memo {flags}", paper)[:2]
    faces = boxes(front, *face)
    width = front.mediabox.width * MM
    behind = [n for x, y, *_ in faces for n in (width - x + offset[0], y + offset[1])]
    assert len(faces) == count and behind == middles(boxes(reverse, *back))
    assert not reverse.extract_text().strip()


@PAPERS
def test_folding_lays_each_back_on_its_face(to_pdf, paper):
    page = to_pdf("orchard-memo --fold", paper)[0]
    folded = [n for x, y, *_ in boxes(page, 45, 45) for n in (page.mediabox.width * MM - x, y)]
    assert len(folded) == 2 * 10 and folded == middles(boxes(page, 48, 48))
    page = to_pdf("orchard-memo --fold --size large", paper)[0]
    folded = [n for x, y, *_ in boxes(page, 60, 60) for n in (x, 2 * 142 - y)]
    assert len(folded) == 2 * 6 and folded == middles(boxes(page, 63, 63))


@PAPERS
@pytest.mark.parametrize("flags", ["orchard-memo", "plains-walker --boards --size mini"])
def test_nothing_that_is_cut_out_shares_paper_with_the_rulebook(to_pdf, paper, flags):
    texts = [page.extract_text().strip() for page in to_pdf(flags, paper)]
    fronts = [number for number, text in enumerate(texts) if ", sheet " in text]
    assert fronts == [*range(0, 2 * len(fronts), 2)]
    assert all(not texts[n + 1] for n in fronts if "for the table" in texts[n])
    title = texts[2 * len(fronts)].splitlines()[0]
    assert texts[0].startswith(f"{title} \u00b7 ")


@PAPERS
def test_the_alignment_test_is_one_sheet(to_pdf, paper):
    front, reverse = to_pdf("--alignment-test --back-offset 1.5,-2", paper)
    assert "100 mm" in front.extract_text() and "1.5,-2" in reverse.extract_text()


def test_the_lobby_prints_from_a_phone_and_remembers_the_offset(server, device):
    page = device(server("orchard-memo").lobby, 360, 640)
    page.get_by_role("button", name="Print").click()
    page.select_option("[name=size]", "other")
    page.get_by_label("Tile size in mm").fill("500")
    page.get_by_label("Back offset").fill("1,-1")
    page.get_by_label("Pieces for how many players").fill("1")
    page.get_by_label("Players' boards").check()
    page.get_by_role("button", name="Make the sheets").click()
    expect(page.locator("dialog [role=alert]")).to_contain_text("20 to 150 mm")
    page.get_by_label("Tile size in mm").fill("50.8")
    page.keyboard.press("Shift")  # so that the next press is not taken for a double tap
    page.get_by_role("button", name="Make the sheets").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download").click()
    assert download.value.suggested_filename == "orchard-memo.html"
    with page.expect_popup() as opened:
        page.get_by_role("link", name="Open to print").click()
    expect(opened.value.locator(".piece").first).to_have_css("width", "192px")
    assert set(opened.value.locator(".side").all_inner_texts()) == {"1"}
    page.reload()
    page.get_by_role("button", name="Print").click()
    expect(page.get_by_label("Back offset")).to_have_value("1,-1")
    expect(page.get_by_label("Tile size in mm")).to_have_value("50.8")
    expect(page.get_by_label("Pieces for how many players")).to_be_empty()
