"""Chromium, with the steps that a reader takes and what a reader sees."""

import os
from itertools import count

from selenium import webdriver
from selenium.webdriver import ActionChains, Keys

FLAGS = (
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--window-size=1400,900",
)
#: The lowest ratio between any text on the page and what is behind it, as WCAG defines it.
CONTRAST = """
const brush = document.createElement("canvas").getContext("2d");
const light = (...layers) => {
  for (brush.fillStyle of layers) brush.fillRect(0, 0, 1, 1);
  const [r, g, b] = [...brush.getImageData(0, 0, 1, 1).data].map((each) => each / 255)
    .map((c) => (c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4));
  return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
};
const behind = (e) => (e ? [...behind(e.parentElement), getComputedStyle(e).backgroundColor] : []);
const written = [...document.querySelectorAll("body :not(script)")]
  .filter((e) => [...e.childNodes].some((node) => node.nodeValue?.trim()));
return [light(...behind(document.body)), Math.min(...written.map((e) => {
  const ink = light(getComputedStyle(e).color);
  return Math.max(ink / light(...behind(e)), light(...behind(e)) / ink);
}))];
"""
#: What reaches beyond the window's sides, or has more in it than it shows.
#: The picture is meant to scroll up and down.
CUT_OFF = """
return [...document.querySelectorAll("body :not(svg *)")].filter((each) => {
  const { left, right } = each.getBoundingClientRect();
  const clips = getComputedStyle(each).overflowY !== "visible" && !each.matches("input");
  const below = each.matches(".picture") ? 0 : each.scrollHeight - each.clientHeight;
  const more = Math.max(below, each.scrollWidth - each.clientWidth);
  const beyond = left < 0 || right > document.documentElement.clientWidth;
  return each.checkVisibility() && (beyond || (clips && more > 1));
}).map((each) => each.outerHTML.slice(0, 100));
"""
#: The flags, in what a selector matches, whose names are on more than one line.
BROKEN_FLAGS = """
const broken = [];
for (const each of document.querySelectorAll(arguments[0])) {
  const texts = document.createTreeWalker(each, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    for (const { 0: flag, index } of texts.currentNode.data.matchAll(/--?[a-z][a-z-]*/g)) {
      const range = new Range();
      range.setStart(texts.currentNode, index);
      range.setEnd(texts.currentNode, index + flag.length);
      if (new Set([...range.getClientRects()].map(({ top }) => top)).size > 1) broken.push(flag);
    }
  }
}
return broken;
"""


class Browser(webdriver.Chrome):
    def __init__(self, program, driver):
        options = webdriver.ChromeOptions()
        options.binary_location = program
        for flag in FLAGS:
            options.add_argument(flag)
        if os.geteuid() == 0:
            options.add_argument("--no-sandbox")
        super().__init__(options, webdriver.ChromeService(driver))
        self.visits = count()

    def open(self, page, view=""):
        """The query has it loaded anew, even if it is the page that is open."""
        self.get(f"{page.as_uri()}?{next(self.visits)}#{view}")

    def emulate(self, what, **how):
        self.execute_cdp_cmd(f"Emulation.{what}", how)

    def resize(self, width):
        self.emulate(
            "setDeviceMetricsOverride", width=width, height=700, deviceScaleFactor=1, mobile=False
        )

    def press(self, *keys):
        ActionChains(self, duration=0).send_keys(*keys).perform()

    def paste(self):
        keys = ActionChains(self, duration=0)
        keys.key_down(Keys.CONTROL).send_keys("v").key_up(Keys.CONTROL).perform()

    def click(self, selector):
        element = self.find_element("css selector", selector)
        self.execute_script("arguments[0].scrollIntoView({block: 'center'})", element)
        element.click()

    def shown(self, selector):
        """The first line of each match that can be seen."""
        return [text.split("\n")[0] for text in self.texts(selector)]

    def texts(self, selector):
        return self._of_each(selector, "(each.innerText ?? each.textContent).trim()")

    def boxes(self, selector):
        return self._of_each(selector, "each.getBoundingClientRect().toJSON()")

    def _of_each(self, selector, value):
        return self.execute_script(
            "return [...document.querySelectorAll(arguments[0])]"
            ".filter((each) => each.checkVisibility() && each.getBoundingClientRect().height)"
            f".map((each) => {value})",
            selector,
        )
