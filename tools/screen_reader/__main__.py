"""The command: prints each key with what Orca said, and fails where something needed was not said."""

import argparse
import sys
import threading
from pathlib import Path

from game.site import build, sources
from game.site.serve import SiteServer
from tools.screen_reader.desktop import listening
from tools.screen_reader.walks import WALKS


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m tools.screen_reader", description=__doc__)
    parser.add_argument("--only", action="append", choices=WALKS, help="take only this walk")
    parser.add_argument("--site", type=Path, metavar="DIR", help="use this build")
    options = parser.parse_args()
    if options.site and not (options.site / "index.html").is_file():
        parser.error(f"{options.site} holds no build; `python -m game build {options.site}` makes one")
    with SiteServer("127.0.0.1", 0) as server:
        server.files = _read(options.site) if options.site else build.site()
        threading.Thread(target=server.serve_forever, daemon=True).start()
        with listening(f"http://127.0.0.1:{server.server_port}/") as player:
            for name in options.only or WALKS:
                print(f"\n\n{name}", end="")
                WALKS[name](player)
    print(f"\n\nFaults: {len(player.faults)}", *player.faults, sep="\n")
    return bool(player.faults)


def _read(folder: Path) -> build.Site:
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in sources.listed(folder, "**/*")}


if __name__ == "__main__":
    sys.exit(main())
