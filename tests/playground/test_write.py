"""Writing, keeping and sharing, in a browser."""

import base64
import json
import zlib

import pytest
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from support.browser import texts
from support.gestures import press
from support.playground import verdict, wait

pytestmark = pytest.mark.playground

# Made by the first release that had links. It must open for ever.
FORMAT_1 = (
    "#write=1.eJyrVspLzE1VslIq0KtMzM1R0lEqLkhNBvJLMktyUq0U3IsObzs8PzUmL7WiJDUvpdhKIS"
    "mxOBWsNiYPqDotMye1WMmqWgkuDNRblliUmZgElLBSqK4A4pT83MTMPCuFaMPY2lqgttpaAOcMKm0"
)
HOSTILE = """\
title: <img src=x onerror="document.title='run'">
board: {rows: 1, columns: 1}
variables: {x: {domain: ["<script>document.title='run'</script>"]}}
show: {"<img src=y>": x, it: {at: r1c1, text: x}}
"""


def packed(data):
    data = data if isinstance(data, bytes) else json.dumps(data).encode()
    return base64.urlsafe_b64encode(zlib.compress(data)).decode().rstrip("=")


def follow(page, fragment):
    page.execute_script("location.hash = arguments[0]", fragment)


def opened(page, spec):
    follow(page, "#write=1." + packed({"name": "p.yaml", "spec": spec}))
    wait(lambda: text(page) == spec)
    return verdict(page)


def text(page):
    return "\n".join(texts(page, ".cm-line"))


def type_keys(page, *keys):
    ActionChains(page).send_keys(*keys).perform()


def type_at_the_end(page, *keys):
    page.find_element(By.CSS_SELECTOR, ".cm-content").send_keys(Keys.CONTROL, Keys.END)
    type_keys(page, *keys)


def offered(page):
    page.execute_script("return new Promise((done) => setTimeout(done, 300))")
    return wait(lambda: texts(page, ".cm-completionLabel"))


def test_writing_a_puzzle(page):
    assert verdict(page) == "one"
    assert len(texts(page, ".drawing text")) == 36
    before = text(page)
    type_keys(page, Keys.TAB * 12)
    assert text(page) == before
    assert page.execute_script("return !!document.activeElement.closest('.board-side')")
    assert opened(page, "variables:\n  x: {over: 1..3, domain: 1..3}\n") == "several"
    press(page, "Count")
    wait(lambda: texts(page, ".count span") == ["27 solutions."])

    type_at_the_end(page, "constr")
    assert offered(page) == ["constraints"]
    type_keys(page, Keys.TAB, Keys.ENTER, "  rising: incr")
    assert offered(page) == ["increasing"]
    type_keys(page, Keys.TAB, "x", Keys.END)
    assert text(page).endswith("constraints: \n  rising: increasing(x)")
    assert verdict(page) == "one"
    ActionChains(page).move_to_element(page.find_element(By.CLASS_NAME, "cm-function")).perform()
    assert "less than the next" in wait(lambda: texts(page, ".cm-about"))[0]

    type_keys(page, Keys.ENTER, "small: summ(x) < 6")
    assert verdict(page) == "error"
    wait(lambda: texts(page, ".cm-lintRange-error") == ["summ"])
    type_keys(page, Keys.F8)
    press(page, "Write sum")
    assert verdict(page) == "none"
    wait(
        lambda: (
            [line.split(":")[0].strip() for line in texts(page, ".cm-cited")][-2:]
            == ["rising", "small"]
        )
    )
    assert any("rising" in line for line in texts(page, ".story .cited"))


def test_a_long_search_leaves_the_page_alive_and_stops(page):
    follow(
        page,
        "#write=1."
        + packed({"name": "p.yaml", "spec": "extends: golomb-ruler\nparameters: {n: 14}"}),
    )
    wait(lambda: any("best so far" in news for news in texts(page, ".later")))
    press(page, "Stop")
    assert verdict(page) == "stopped"
    assert texts(page, "#verdict")[0].startswith("Stopped. The best so far is")


def test_work_is_kept_and_links_open_beside_it(page):
    verdict(page)
    type_at_the_end(page, "# mine")
    page.refresh()
    wait(lambda: "Little sudoku" in page.title)
    type_at_the_end(page)
    wait(lambda: text(page).endswith("# mine"))
    press(page, "Share")
    script = (
        "return [...document.querySelectorAll('.link input')].map((e) => e.value).filter(Boolean)"
    )
    data = wait(lambda: page.execute_script(script))[0].partition("=1.")[2]
    assert json.loads(zlib.decompress(base64.urlsafe_b64decode(data + "==")))["spec"].endswith(
        "# mine"
    )
    type_keys(page, Keys.ESCAPE)

    follow(page, FORMAT_1)
    wait(lambda: page.title.startswith("Größe"))
    assert verdict(page) == "one"
    assert opened(page, HOSTILE) == "one"
    assert page.title.startswith("<img") and not page.find_elements(
        By.CSS_SELECTOR, "main img, main script"
    )
    for fragment, why in {
        "#play=1." + packed(b" " * 30_000_000): "more than clew will open",
        FORMAT_1[:-9]: "cut short",
        "#play=2.abc": "later clew",
        "#play=1." + "A" * 200_000: "more than clew will open",
        "#play=1." + packed({"name": "p.yaml", "spec": ["x"]}): "damaged",
    }.items():
        follow(page, fragment)
        assert why in wait(lambda: texts(page, ".notices span"))[0]
        page.find_element(By.CSS_SELECTOR, "[aria-label=Dismiss]").click()
        wait(lambda: not texts(page, ".notices span"))
    assert text(page) == HOSTILE

    press(page, "My puzzles")
    assert len(wait(lambda: texts(page, ".shelf li"))) == 1
    press(page, "Delete")
    press(page, "Undo")
    press(page, "Little sudoku")
    wait(lambda: "Little sudoku" in page.title)
    type_at_the_end(page)
    wait(lambda: text(page).endswith("# mine"))
