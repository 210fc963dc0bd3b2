"""A stand-in for GitHub's runner: it runs a job's `run` steps as they are written, and skips its actions."""

import re
import subprocess

import yaml

from game.site import sources
from tests import checkouts

WORKFLOW = yaml.safe_load(sources.text(sources.ROOT / ".github/workflows/site.yml"))


class Runner:
    def __init__(self, workspace, **variables):
        self.workspace = workspace
        self.variables = {
            "GITHUB_REPOSITORY_OWNER": "Someone",
            "GITHUB_REPOSITORY": "Someone/2048",
            "GITHUB_REF": "refs/heads/main",
            "GITHUB_OUTPUT": str(workspace.parent / "step-output"),
            **variables,
        }
        self.context = {}
        """What `${{ }}` can name."""

    def run(self, name):
        """Returns what the job printed. A step that fails is an AssertionError."""
        job, printed = WORKFLOW["jobs"][name], ""
        for step in job["steps"]:
            if "run" in step:
                printed += self._run_step(step, job.get("env", {}) | step.get("env", {}))
        for key, value in job.get("outputs", {}).items():
            self.context[f"needs.{name}.outputs.{key}"] = self._filled(value)
        return printed

    def _run_step(self, step, own_variables):
        output = self.workspace.parent / "step-output"
        output.write_text("")
        variables = self.variables | {key: self._filled(value) for key, value in own_variables.items()}
        done = subprocess.run(
            ["bash", "-e", "-c", self._filled(step["run"])],
            cwd=self.workspace,
            env=checkouts.environment() | variables,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        assert done.returncode == 0, f"{step['run']}\n{done.stdout}"
        for line in output.read_text().splitlines():
            key, value = line.split("=", 1)
            self.context[f"steps.{step['id']}.outputs.{key}"] = value
        return done.stdout

    def _filled(self, text):
        return re.sub(r"\$\{\{ (\S+) \}\}", lambda match: self.context[match[1]], text)
