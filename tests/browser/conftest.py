import pytest
from playwright.sync_api import expect, sync_playwright

from game.site import build, writing
from game.storage.store import NAME
from tests.browser.console import unexpected
from tests.browser.devices import PHONE, NewDevice, UsedDevices
from tests.browser.host import Host
from tests.browser.player import STORAGE, Player
from tools import browsers

expect.set_options(timeout=30_000)

# A test's page is gone before optimised WebAssembly would pay for itself, which takes a third of its time.
QUICK_TO_START = ("--disable-gpu", "--js-flags=--no-wasm-dynamic-tiering --no-wasm-tier-up")


@pytest.fixture(scope="session")
def site(request, tmp_path_factory):
    """The built site's files, read back from disk."""
    folder = request.config.getoption("--site")
    if folder is None:
        folder = tmp_path_factory.mktemp("site")
        writing.write(build.site(), folder)
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()
    }


@pytest.fixture
def host(request):
    if request.config.getoption("--url"):
        pytest.skip("this test needs a host that it can break, and --url names a real one")
    host = Host(request.getfixturevalue("site"))
    yield host
    host.stop()


@pytest.fixture
def url(request):
    deployed = request.config.getoption("--url")
    return deployed.rstrip("/") + "/" if deployed else request.getfixturevalue("host").url


# Playwright owns the thread's event loop while it runs, and other tests need that for asyncio.
@pytest.fixture(scope="package")
def playwright():
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="package")
def chromium(playwright):
    return browsers.launch(playwright.chromium, *QUICK_TO_START, bare=True)


@pytest.fixture(scope="package")
def used_devices(chromium, site):
    devices = UsedDevices(chromium, site)
    yield devices
    devices.host.stop()


@pytest.fixture
def visitor(request, chromium):
    """Makes players, each on a device of their own unless given another's context.

    A test that takes `host` or `url` sees first visits. Any other gets a used device where one will do,
    unless it asks for a `first_visit`. A console error fails the test.
    """
    first_visits = request.config.getoption("--url") or {"host", "url"} & {*request.fixturenames}
    used = None if first_visits else request.getfixturevalue("used_devices")
    url = used.host.url if used else request.getfixturevalue("url")
    players, devices = [], {}

    def make(context=None, *, storage=None, script=None, size=(1100, 760), first_visit=False, **options):
        saves = {name.replace(NAME, STORAGE, 1): value for name, value in (storage or {}).items()}
        options["viewport"] = {"width": size[0], "height": size[1]}
        device = (
            devices.get(context)
            or (used and not first_visit and used.lend(saves, **options))
            or NewDevice(chromium, url, saves, **options)
        )
        devices[device.context] = device
        if script:
            device.add_script(script)
        players.append(Player(device.new_page(), url))
        return players[-1]

    yield make
    for device in devices.values():
        device.put_away()
    for player in players:
        assert unexpected(player.errors, player.expected_errors) == []


@pytest.fixture
def player(visitor):
    return visitor()


@pytest.fixture
def phone(visitor):
    return visitor(size=(390, 844), **PHONE)
