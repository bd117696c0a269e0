"""Setting, opening, generating and downloading, in a browser."""

import pytest
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.remote.file_detector import UselessFileDetector
from support.gestures import find
from support.playground import verdict, wait

from framework.puzzle import loads

pytestmark = pytest.mark.playground

ROOMS = """title: Rooms
parameters:
  rooms:   # painted
    type: grid
    default: |
      a a b
      a a b
board: rooms
needs:
  a room is in one piece: all(connected(room) for room in regions(rooms))
variables:
  lit: {over: cells, domain: bool}
constraints:
  a room has one lamp: all(count(lit[room]) == 1 for room in regions(rooms))
"""


def press(page, label):
    xpath = f"(//button[normalize-space()='{label}'])[last()]"
    wait(lambda: page.find_elements("xpath", xpath))[0].click()


def pointing(page, size, row, column):
    rect = find(page, ".surface rect")
    width, height = rect.rect["width"], rect.rect["height"]
    x, y = ((column - 0.5) / size[1] - 0.5) * width, ((row - 0.5) / size[0] - 0.5) * height
    return ActionChains(page, 20).move_to_element_with_offset(rect, int(x), int(y))


def keep_downloads(page):
    page.execute_script(
        """HTMLAnchorElement.prototype.click = function () {
          window.saved = fetch(this.href).then((reply) => reply.arrayBuffer());
        }"""
    )


def download(page, label):
    page.execute_script("window.saved = null")
    press(page, "Download")
    press(page, label)
    script = "return window.saved?.then((bytes) => [...new Uint8Array(bytes)])"
    return bytes(wait(lambda: page.execute_script(script)))


def settled(page):
    """The spec's text, once every change has landed."""
    wait(lambda: find(page, ".surface").get_attribute("aria-busy") != "true")
    verdict(page)
    return download(page, "The spec").decode()


def test_clues_are_typed_and_the_text_follows(page):
    keep_downloads(page)
    before = settled(page)
    keys = ["2", Keys.RIGHT, "6", Keys.RIGHT, "3", "x", Keys.RIGHT, Keys.RIGHT, Keys.DELETE]
    pointing(page, (6, 6), 1, 1).click().send_keys(*keys).perform()
    # While those are on their way, a word goes into the editor.
    typing = ActionChains(page, 0).click(find(page, ".cm-line")).key_down(Keys.CONTROL)
    typing.send_keys(Keys.END).key_up(Keys.CONTROL).send_keys("#mine").perform()
    after = before.replace(". . . . 5 4", "2 6 3 . . 4") + "#mine"
    assert settled(page) == after
    assert "the clue x is not a value" in find(page, ".palette .mistakes").get_attribute(
        "textContent"
    )
    pointing(page, (6, 6), 1, 4).click().perform()
    press(page, "4")
    assert "2 6 3 4 . 4" in settled(page) and verdict(page) == "none"
    press(page, "Undo")
    assert settled(page) == after
    assert download(page, "Puzzle as PNG").startswith(b"\x89PNG")

    press(page, "Generate")
    find(page, "[name=seed]").send_keys("1", Keys.ENTER)
    wait(lambda: "The seed is 1." in find(page, ".notices").text)
    made = settled(page)
    assert made != after and loads(made).count().count == 1
    page.back()
    wait(lambda: settled(page) == after and not find(page, ".notices").text)
    page.forward()
    wait(lambda: settled(page) == made)


def test_files_open_and_regions_are_painted(page, tmp_path):
    keep_downloads(page)
    verdict(page)
    (tmp_path / "rooms.yaml").write_text(ROOMS, "utf-16")
    press(page, "Open")
    page.file_detector = UselessFileDetector()  # the browser reads the same disk
    find(page, "[type=file]").send_keys(str(tmp_path / "rooms.yaml"))
    wait(lambda: "Rooms" in page.title)
    assert settled(page) == ROOMS
    pointing(page, (2, 3), 1, 3).click_and_hold().perform()
    pointing(page, (2, 3), 1, 1).release().perform()
    assert "b b b\n      a a b" in settled(page)
    keys = ActionChains(page).send_keys(Keys.RIGHT, " ")  # which cuts a room in two
    page.execute_script("document.querySelector('.surface').focus()")
    keys.perform()
    assert "b c b" in settled(page) and verdict(page) == "error"
    page.execute_script("document.querySelector('.surface').focus()")
    ActionChains(page).key_down(Keys.SHIFT).send_keys(Keys.LEFT).key_up(Keys.SHIFT).perform()
    assert settled(page) == ROOMS.replace("a a b", "c c b", 1) and verdict(page) == "several"

    page.execute_script(
        """const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File(["https://puzz.link/p?slither/2/1/33"], "link.txt"));
        const drop = new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true });
        document.querySelector(".cm-content").dispatchEvent(drop);"""
    )
    wait(lambda: "Slitherlink" in page.title)
    assert "\n      3 3\n" in settled(page) and verdict(page) == "one"
