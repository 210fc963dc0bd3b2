import subprocess
import sys
from urllib.request import urlopen

import pytest

from game.site import build, sources
from tests import checkouts


@pytest.mark.compiles
def test_an_installed_copy_serves_and_builds_the_same_site(checkout, tmp_path):
    # From Git, pip builds the wheel out of the committed files alone, and installs that.
    checkouts.commit(checkout)
    library = tmp_path / "library"
    install = ["pip", "install", "--quiet", "--no-build-isolation", "--no-compile", "--target", library]
    subprocess.run([sys.executable, "-m", *install, f"git+{checkout.as_uri()}"], check=True)
    checkout.rename(tmp_path / "gone")
    assert [name for name in sources.PAGE_SOURCES if not (library / "game/site/page" / name).exists()] == []

    command, found = library / "bin" / "game2048", {"PYTHONPATH": str(library)}
    subprocess.run([command, "build", "site"], cwd=tmp_path, env=checkouts.environment() | found, check=True)
    for name, data in build.site().items():
        assert (tmp_path / "site" / name).read_bytes() == data, name
    with checkouts.serving(command, folder=tmp_path, **found) as (url, _), urlopen(url) as page:
        assert b'id="board"' in page.read()
