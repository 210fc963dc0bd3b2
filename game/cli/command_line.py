"""The command line of `python -m game` and `game2048`."""

import argparse
import sys
from pathlib import Path

from game.app import open_file
from game.cli import report
from game.errors import ReadError
from game.replays import read_replay
from game.rules.game import Game
from game.site import build, serve
from game.site.sources import BuildError

# Saves belong to an address, so the port stays the same from one run to the next.
DEFAULT_PORT = 8048


def main(arguments: list[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    try:
        if options.command == "build":
            build.write(build.site(address=options.address), options.folder)
            print(f"Built the site in {options.folder}")
        elif options.command == "replay":
            print(report.replay(_game(options.file)))
        elif options.command == "review":
            print(report.review(_game(options.file)))
        else:
            serve.serve(options.host, options.port, open_browser=not options.no_browser)
    except BuildError as error:
        return _fail(str(error))
    except ReadError as error:
        return _fail(f"{options.file}: {error}")
    except OSError as error:
        return _fail(f"{error.filename}: {error.strerror}" if error.filename else str(error))
    except KeyboardInterrupt:
        return 130
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="game2048", description="With no command, serve the game and open it."
    )
    parser.add_argument(
        "--port", type=_port, default=DEFAULT_PORT, help="default %(default)s; 0 picks a free one"
    )
    parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets a phone on your network connect")
    parser.add_argument("--no-browser", action="store_true", help="only print the address")
    commands = parser.add_subparsers(dest="command")
    builder = commands.add_parser("build", help="write the static site to a folder")
    builder.add_argument("folder", type=Path, metavar="DIR")
    builder.add_argument(
        "--address",
        type=_address,
        default="",
        metavar="URL",
        help="where links shared from 2048.html will point",
    )
    for name, purpose in (
        ("replay", "print a replay's result"),
        ("review", "print the coach's review of a replay"),
    ):
        commands.add_parser(name, help=purpose).add_argument("file", type=Path, metavar="FILE")
    return parser


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError(f"a port is a number from 0 to 65535, not {text}")
    return int(text)


def _address(text: str) -> str:
    if text and (not text.startswith(("https://", "http://")) or "#" in text):
        raise argparse.ArgumentTypeError(f"an address starts with https:// and has no #, unlike {text}")
    return text


def _game(path: Path) -> Game:
    open_file.check_size(path.stat().st_size)
    with path.open("rb") as file:
        # A pipe has no size to check beforehand.
        return read_replay(file.read(open_file.MAX_MEGABYTES * 1_000_000 + 1))


def _fail(message: str) -> int:
    print(f"error: {message}", file=sys.stderr)
    return 1
