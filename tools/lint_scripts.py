"""Lints the JavaScript with Biome and checks its types with tsc. `--write` lets Biome mend what it can."""

import json
import subprocess
import sys

from game.site import npm, sources


def main(for_biome: list[str]) -> int:
    try:
        packages = npm.installed(sources.pinned("devDependencies"))
        shipped = npm.installed(sources.pinned())
    except sources.BuildError as error:
        sys.exit(f"error: {error}")
    biome = [str(packages / "@biomejs/biome/bin/biome"), "check", "--error-on-warnings", *for_biome]
    # The packages that scripts import are in the cache, where tsc would not look.
    project = sources.cache_folder() / "tsconfig.json"
    options = {"paths": {"*": [str(shipped / "*")]}}
    project.write_text(
        json.dumps({"extends": str(sources.ROOT / "tsconfig.json"), "compilerOptions": options})
    )
    tsc = [str(packages / "typescript/bin/tsc"), "--project", str(project)]
    return max(subprocess.call(["node", *command], cwd=sources.ROOT) for command in (biome, tsc))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
