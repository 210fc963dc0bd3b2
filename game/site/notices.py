"""The licences of everything that the site carries."""

import json

from game.site import runtime, sources

# Installed beside the runtime, but no part of what a browser is sent.
_NOT_SHIPPED = ("pyodide", "ws", "@types/")


def notices() -> str:
    folder, pinned = runtime.packages(), sources.pinned()
    by_text: dict[str, list[str]] = {}
    for manifest in sorted([*folder.glob("*/package.json"), *folder.glob("@*/*/package.json")]):
        package = json.loads(sources.text(manifest))
        if not package["name"].startswith(_NOT_SHIPPED):
            files = sorted(manifest.parent.glob("LICENSE*"))
            licence = sources.text(files[0]).strip() if files else f"Licence: {package.get('license')}"
            by_text.setdefault(licence, []).append(package["name"])
    return sources.text(sources.HERE / "notices.txt").format(
        licence=sources.text(sources.ROOT / "LICENSE"),
        pyodide=pinned["pyodide"],
        pyscript=pinned["@pyscript/core"],
        packages="\n\n\n".join(f"-- {', '.join(names)} --\n\n{text}" for text, names in by_text.items()),
    )
