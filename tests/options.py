"""Our pytest options. In a conftest they would come too late: pytest would take their values for paths."""

from pathlib import Path


def pytest_addoption(parser):
    parser.addoption("--url", help="run the browser tests against this deployed site")
    parser.addoption("--site", type=Path, help="run the browser tests against the build in this folder")
