"""What the workflow publishes, and when it believes that it has."""

import os
import subprocess

import pytest

from tests import checkouts
from tests.tools.runner import WORKFLOW, Runner

pytestmark = pytest.mark.skipif(os.name == "nt", reason="the workflow's steps are written for Linux")

PUBLISH = "actions/deploy-pages"
# The address serves an older build twice, and then the new one.
PROGRAMS = {
    "curl": """echo >> asked; [ $(wc -l < asked) -gt 2 ] || old=0; echo 'data-build="abc'$old'"' """,
    "sleep": "",
    "python": 'echo "played after $(wc -l < asked) tries: $*"',
}


@pytest.fixture
def origin(tmp_path):
    (tmp_path / "origin").mkdir()
    return tmp_path / "origin"


@pytest.fixture
def runner(origin, tmp_path):
    programs = tmp_path / "programs"
    programs.mkdir()
    for name, script in PROGRAMS.items():
        (programs / name).write_text(f"#!/bin/sh\n{script}\n")
        (programs / name).chmod(0o755)
    path = f"{programs}{os.pathsep}{os.environ['PATH']}"
    runner = Runner(tmp_path / "workspace", GITHUB_SHA=checkouts.commit(origin), PATH=path)
    subprocess.run(["git", "clone", "--quiet", origin, runner.workspace], check=True)
    runner.context["steps.pages.outputs.page_url"] = "https://tiles.example/"
    runner.context["needs.test.outputs.build"] = "abc"
    return runner


@pytest.mark.parametrize(
    ("branch", "event", "is_published"),
    [
        ("main", "push", True),
        ("main", "workflow_dispatch", True),
        ("main", "pull_request", False),
        ("experiment", "push", False),
    ],
)
def test_only_main_is_published(runner, branch, event, is_published):
    runner.context |= {"github.ref": f"refs/heads/{branch}", "github.event_name": event}
    runner.run("deploy")
    assert (PUBLISH in runner.actions) == is_published


def test_the_site_is_tested_then_published_then_played():
    assert WORKFLOW["jobs"]["deploy"]["needs"] == "test"
    assert WORKFLOW["jobs"]["smoke"]["needs"] == ["test", "deploy"]


def test_an_older_push_is_not_published_over_a_newer_one(runner, origin):
    checkouts.commit(origin)
    with pytest.raises(AssertionError, match=r"(?m)^::error::A newer commit"):
        runner.run("deploy")
    assert PUBLISH not in runner.actions
    # Nothing can come between that check and publishing: the runs of one branch never overlap.
    assert WORKFLOW["concurrency"]["group"] == "${{ github.workflow }}-${{ github.ref }}"


def test_the_address_is_played_only_once_it_serves_this_build(runner):
    runner.run("deploy")
    printed = runner.run("smoke")
    assert "played after 3 tries" in printed and "--url https://tiles.example/ -m smoke" in printed


def test_a_domain_without_https_is_told_what_to_change(runner):
    runner.context["needs.deploy.outputs.url"] = "http://tiles.example/"
    with pytest.raises(AssertionError, match=r"(?m)^::error::.*Enforce HTTPS"):
        runner.run("smoke")
