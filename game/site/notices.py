"""The licences of everything that the site carries."""

from pathlib import Path

from game.site import runtime, sources
from game.site.runtime.tricks import MICROPYTHON, PYSCRIPT
from game.site.sources import BuildError

# Pyodide and MicroPython have parts in notices.txt; the others are installed, but never shipped.
_LEFT_OUT = ("pyodide", "@micropython/", "ws", "@types/")

_ISC = """ISC License

Copyright (c) {author}

Permission to use, copy, modify, and/or distribute this software for any
purpose with or without fee is hereby granted, provided that the above
copyright notice and this permission notice appear in all copies.

THE SOFTWARE IS PROVIDED "AS IS" AND THE AUTHOR DISCLAIMS ALL WARRANTIES WITH
REGARD TO THIS SOFTWARE INCLUDING ALL IMPLIED WARRANTIES OF MERCHANTABILITY
AND FITNESS. IN NO EVENT SHALL THE AUTHOR BE LIABLE FOR ANY SPECIAL, DIRECT,
INDIRECT, OR CONSEQUENTIAL DAMAGES OR ANY DAMAGES WHATSOEVER RESULTING FROM
LOSS OF USE, DATA OR PROFITS, WHETHER IN AN ACTION OF CONTRACT, NEGLIGENCE
OR OTHER TORTIOUS ACTION, ARISING OUT OF OR IN CONNECTION WITH THE USE OR
PERFORMANCE OF THIS SOFTWARE."""


def notices() -> str:
    folder, pinned = runtime.packages(), sources.pinned()
    by_text: dict[str, list[str]] = {}
    for manifest in [*sources.listed(folder, "@*/*/package.json"), *sources.listed(folder, "*/package.json")]:
        name = sources.json_file(manifest)["name"]
        if not name.startswith(_LEFT_OUT):
            by_text.setdefault(_licence(manifest), []).append(name)
    return sources.text(sources.HERE / "notices.txt").format(
        licence=sources.text(sources.ROOT / "LICENSE"),
        pyodide=pinned["pyodide"],
        micropython=pinned[MICROPYTHON],
        pyscript=pinned[PYSCRIPT],
        changes=sources.text(sources.HERE / "runtime" / "unused_exports.py"),
        packages="\n\n\n".join(f"-- {', '.join(names)} --\n\n{text}" for text, names in by_text.items()),
    )


def _licence(manifest: Path) -> str:
    """The package's own text, or the standard one where it only names the ISC licence."""
    if files := sources.listed(manifest.parent, "[Ll][Ii][Cc][Ee][Nn]*"):
        return sources.text(files[0]).strip()
    package = sources.json_file(manifest)
    if package.get("license") != "ISC":
        raise BuildError(f"{package['name']} comes with no licence text; add one to game/site/notices.py")
    return _ISC.format(author=package["author"])
