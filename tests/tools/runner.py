"""A stand-in for GitHub's runner: it runs a job's `run` steps as they are written, and notes its actions."""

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
        self.context = {"github.ref": self.variables["GITHUB_REF"], "github.event_name": "push"}
        """What `${{ }}` and `if` can name."""
        self.actions = []
        """Those that would have run, without their versions."""

    def run(self, name):
        """Returns what the job printed. A step that fails is an AssertionError."""
        job, printed = WORKFLOW["jobs"][name], ""
        if not self._is_due(job):
            return printed
        for step in filter(self._is_due, job["steps"]):
            if "run" in step:
                printed += self._run_step(step, job.get("env", {}) | step.get("env", {}))
            else:
                self.actions.append(step["uses"].partition("@")[0])
        for key, value in job.get("outputs", {}).items():
            self.context[f"needs.{name}.outputs.{key}"] = self._filled(value)
        return printed

    def _is_due(self, part):
        """Refuses what it does not understand, such as `always()`, which would carry on after a failure."""
        assert "continue-on-error" not in part
        terms = part["if"].split(" && ") if "if" in part else []
        comparisons = [re.fullmatch(r"(\S+) ([=!])= '([^']*)'", term).groups() for term in terms]
        return all((self.context[name] == value) == (sign == "=") for name, sign, value in comparisons)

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
