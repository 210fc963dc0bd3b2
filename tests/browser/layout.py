"""Questions about where things are on the screen."""

_OVERLAPS = """([first, second]) => {
  const boxes = (css) => [...document.querySelectorAll(css)].map((e) => e.getBoundingClientRect());
  const meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  return boxes(first).some((a) => boxes(second).some((b) => meet(a, b)));
}"""
_OUT_OF_VIEW = """(selector) => [...document.querySelectorAll(selector)].filter((element) => {
  const box = element.getBoundingClientRect();
  const frame = (element.closest("dialog") ?? document.documentElement).getBoundingClientRect();
  const fits = box.top >= 0 && box.left >= 0 && box.bottom <= frame.bottom && box.right <= innerWidth;
  return !(box.width && fits);
}).map((element) => element.id || element.textContent)"""


def overlaps(player, first, second):
    player.settle()
    return player.page.evaluate(_OVERLAPS, [first, second])


def out_of_view(player, selector):
    """The matching elements that are hidden, or that need scrolling to be seen whole."""
    player.settle()
    assert player[selector].count()
    return player.page.evaluate(_OUT_OF_VIEW, selector)
