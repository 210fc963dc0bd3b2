import os
import subprocess

import pytest

from tests import checkouts
from tests.tools.runner import WORKFLOW, Runner


@pytest.mark.skipif(os.name == "nt", reason="the workflow's steps are written for Linux")
def test_an_older_push_is_not_published_over_a_newer_one(tmp_path):
    origin = tmp_path / "origin"
    origin.mkdir()
    runner = Runner(tmp_path / "workspace", GITHUB_SHA=checkouts.commit(origin))
    runner.context["steps.pages.outputs.page_url"] = "https://someone.example/2048/"
    subprocess.run(["git", "clone", "--quiet", origin, runner.workspace], check=True)
    runner.run("deploy")
    checkouts.commit(origin)
    with pytest.raises(AssertionError, match=r"(?m)^::error::A newer commit"):
        runner.run("deploy")
    # Nothing can come between that check and publishing: the runs of one branch never overlap.
    assert WORKFLOW["jobs"]["deploy"]["steps"][-1]["uses"].startswith("actions/deploy-pages@")
    assert "github.ref" in WORKFLOW["concurrency"]["group"]


@pytest.mark.skipif(os.name == "nt", reason="the workflow's steps are written for Linux")
def test_a_domain_without_https_is_told_what_to_change(tmp_path, monkeypatch):
    job = WORKFLOW["jobs"]["smoke"]
    monkeypatch.setitem(job, "steps", [next(step for step in job["steps"] if "run" in step)])
    runner = Runner(tmp_path / "workspace")
    runner.workspace.mkdir()
    runner.context = {"needs.deploy.outputs.url": "https://tiles.example/", "needs.test.outputs.build": "1"}
    runner.run("smoke")
    runner.context["needs.deploy.outputs.url"] = "http://tiles.example/"
    with pytest.raises(AssertionError, match=r"(?m)^::error::.*Enforce HTTPS"):
        runner.run("smoke")
