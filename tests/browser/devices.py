"""The devices that players use: new ones, and used ones that have the game's files but none of its saves.

A first visit downloads, compiles and imports everything. A return visit takes a third of that time.
"""

from game.app.coach_files import BEGINNER_FILES
from tests.browser.host import Host
from tests.browser.player import Player

PHONE = {"has_touch": True, "is_mobile": True}
_MEDIA = ("color_scheme", "contrast", "reduced_motion")
_CACHED = """async () => {
  const cache = await caches.open((await caches.keys())[0]);
  return (await cache.keys()).map(({ url }) => url);
}"""
_FORGET_LATER_FILES = """async (kept) => {
  const cache = await caches.open((await caches.keys())[0]);
  for (const { url } of await cache.keys()) if (!kept.includes(url)) await cache.delete(url);
}"""
# Playwright cannot take back a false clock.
_IS_UNTAMPERED = "navigator.onLine && Date === self.realDate"


class NewDevice:
    def __init__(self, chromium, url, saves, **options):
        values = [{"name": name, "value": value} for name, value in saves.items()]
        origins = [{"origin": "/".join(url.split("/")[:3]), "localStorage": values}]
        self.context = chromium.new_context(storage_state={"origins": origins} if saves else None, **options)
        self.new_page, self.add_script = self.context.new_page, self.context.add_init_script

    def put_away(self):
        self.context.close()


class UsedDevice:
    """Has visited the site once. One test after another borrows it, and finds it as that visit left it."""

    def __init__(self, chromium, url, **options):
        self.context, self._url = chromium.new_context(**options), url
        self.is_lent = self._has_tab = self._was_elsewhere = False
        first = Player(self.context.new_page(), url).open()
        first.page.wait_for_function("() => py2048.offline === 'ready'")
        for name in BEGINNER_FILES:
            first.wait_until_kept(name)
        self._files = first.page.evaluate(_CACHED)
        self._blank = first.page
        self._blank.goto(url + "blank.html")
        self._blank.evaluate("void (self.realDate = Date)")
        self._devtools = first.devtools

    def is_sound(self):
        return not (self._was_elsewhere or self._blank.is_closed()) and self._blank.evaluate(_IS_UNTAMPERED)

    def lend(self, saves, viewport, media):
        self.is_lent, self._viewport, self._media, self._scripts = True, viewport, media, []
        origin = self._blank.evaluate("origin")
        self._devtools("Storage.clearDataForOrigin", origin=origin, storageTypes="indexeddb")
        self._blank.evaluate(_FORGET_LATER_FILES, self._files)
        self._blank.evaluate("saves => { localStorage.clear(); Object.assign(localStorage, saves) }", saves)
        self._has_tab = False
        return self

    def add_script(self, script):
        self._scripts.append(script)

    def new_page(self):
        if self._has_tab:
            page = self.context.new_page()  # in a process of its own, as a second tab would be
        else:
            # In the blank page's process, which still has the engine compiled.
            with self._blank.expect_popup() as opened:
                self._blank.evaluate("open().opener = null")
            page, self._has_tab = opened.value, True
        page.set_viewport_size(self._viewport)
        page.emulate_media(**self._media)
        for script in self._scripts:
            page.add_init_script(script)
        return page

    def put_away(self):
        for page in self.context.pages:
            # Only the site's own saves are cleared.
            self._was_elsewhere |= not page.url.startswith((self._url, "about:"))
            if page != self._blank:
                page.close()
        self.context.clear_permissions()
        self.is_lent = False


class UsedDevices:
    """Computers and phones, and the host that they have visited."""

    def __init__(self, chromium, site):
        self.host = Host(site | {"blank.html": b'<link rel="icon" href="data:,">'})
        self._chromium, self._computers, self._phones = chromium, [], []

    def lend(self, saves, viewport, **options):
        """Gives nothing if the options need a device of another kind."""
        media = {name: options.pop(name) for name in _MEDIA if name in options}
        if options not in ({}, PHONE):
            return None
        devices = self._phones if options else self._computers
        for device in [device for device in devices if not (device.is_lent or device.is_sound())]:
            device.context.close()
            devices.remove(device)
        if all(device.is_lent for device in devices):
            devices.append(UsedDevice(self._chromium, self.host.url, **options))
        return next(device for device in devices if not device.is_lent).lend(saves, viewport, media)
