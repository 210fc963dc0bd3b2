import pytest
from playwright.sync_api import expect, sync_playwright

from game.site import build
from game.storage.store import NAME
from tests.browser.console import unexpected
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
        build.write(build.site(), folder)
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
@pytest.fixture(scope="module")
def playwright():
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="module")
def chromium(playwright):
    return browsers.launch(playwright.chromium, *QUICK_TO_START)


@pytest.fixture
def visitor(chromium, url):
    """Makes players, each on a new device unless given another's context. A console error fails the test."""
    players = []

    def make(context=None, *, storage=None, script=None, size=(1100, 760), **options):
        if storage:
            values = [
                {"name": name.replace(NAME, STORAGE, 1), "value": value} for name, value in storage.items()
            ]
            options["storage_state"] = {
                "origins": [{"origin": "/".join(url.split("/")[:3]), "localStorage": values}]
            }
        context = context or chromium.new_context(viewport={"width": size[0], "height": size[1]}, **options)
        if script:
            context.add_init_script(script)
        players.append(Player(context.new_page(), url))
        return players[-1]

    yield make
    for player in players:
        player.page.context.close()
    for player in players:
        assert unexpected(player.errors, player.expected_errors) == []


@pytest.fixture
def player(visitor):
    return visitor()


@pytest.fixture
def phone(visitor):
    return visitor(size=(390, 844), has_touch=True, is_mobile=True)
