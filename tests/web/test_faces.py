"""Words on a phone."""

from playwright.sync_api import expect

from tests.terminal.test_names import face_up_game
from tests.web.test_in_a_browser import start

LONG, UNBREAKABLE = "Geschwindigkeitsbegrenzung", "1234567890" * 3
NAMES = [
    "dog", "Schmetterling", "3 + 4 = ?", "The quick brown fox jumps over the dog", "مرحبا بالعالم!",
    "我喜欢在图书馆里看书。", "ฉันชอบกินข้าวผัด", LONG, UNBREAKABLE, *map(str, range(15)),
]  # fmt: skip
# Names get their last fitting just before a frame is painted, so they are measured just then.
MEASURED = """(selector) => new Promise((done) => {
    const measure = (name) => {
        const { left, right, top, bottom } = name.closest(".face").getBoundingClientRect();
        const inside = [...name.children].map((line) => line.getBoundingClientRect()).every(
            (it) => it.left >= left && it.right <= right && it.top >= top && it.bottom <= bottom);
        const [text, size] = [name.textContent, parseFloat(getComputedStyle(name).fontSize)];
        const repeated = document.querySelector(".readout").textContent.includes(text);
        return { text, size, inside, repeated, left, right };
    };
    const all = () => [...document.querySelectorAll(`${selector} .name`)].map(measure);
    new ResizeObserver(() => done(all())).observe(document.body);
})"""


def test_every_name_can_be_read_on_a_phone(server, device, write):
    page = device(server(write(face_up_game(NAMES))).lobby, 390, 844)
    start(page, "@served", ["Ann"])
    page.get_by_role("button", name="Start").click()
    expect(page.locator(".readout")).to_contain_text(UNBREAKABLE)
    names = page.evaluate(MEASURED, ".cell")
    assert sorted(name["text"] for name in names) == sorted(NAMES)
    assert [name for name in names if not name["inside"]] == []
    assert [n for n in names if n["size"] < 10 and not n["repeated"]] == []
    assert min(name["size"] for name in names if name["text"] in ("Schmetterling", LONG)) >= 10

    for count, word in enumerate(NAMES[:2], 1):
        page.locator(".cell[data-move]").get_by_text(word, exact=True).click()
        expect(page.locator(".held")).to_have_count(count)
    first, second = page.evaluate(MEASURED, ".held")
    assert first["right"] <= second["left"] and min(first["size"], second["size"]) >= 10
