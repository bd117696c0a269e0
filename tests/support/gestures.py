"""What a visitor does in the playground. Each waits until the page is ready for it."""

from selenium.webdriver import ActionChains, Keys

from .browser import texts
from .playground import wait


def find(page, selector):
    return wait(lambda: page.find_elements("css selector", selector))[0]


def press(page, label):
    """The button that shows with this label; or else, one whose label starts so."""

    def shown(test):
        return [b for b in page.find_elements("xpath", f"//button[{test}]") if b.is_displayed()]

    exact, start = f'normalize-space()="{label}"', f'starts-with(normalize-space(), "{label}")'
    wait(lambda: shown(exact) or shown(start))[0].click()


def shows(page, selector, words):
    return wait(lambda: words in "".join(texts(page, selector)))


def type_at_top(page, *keys):
    find(page, ".cm-content").click()
    to_top = ActionChains(page).key_down(Keys.CONTROL).send_keys(Keys.HOME).key_up(Keys.CONTROL)
    to_top.send_keys(*keys).perform()
