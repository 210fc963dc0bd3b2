from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from game.app.play.session import Session
from tests import checkouts
from tools.samples import MemoryStore, SteadyClock

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture
def outside_data():
    """Other people's data, which is not ours to ship."""

    def path(name):
        found = Path(__file__).parents[2] / "shared" / "data" / name
        if not found.is_file():
            pytest.skip(f"the outside data ../shared/data/{name} is absent")
        return found

    return path


@pytest.fixture
def checkout(tmp_path):
    """A copy of the project that the test may change."""
    return checkouts.copy(tmp_path / "checkout")


@pytest.fixture
def store():
    return MemoryStore()


@pytest.fixture
def clock():
    return SteadyClock()


@pytest.fixture
def session(store, clock):
    return Session(store, clock)
