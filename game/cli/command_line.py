"""The command line of `python -m game` and `game2048`."""

import argparse
import errno
import json
import re
import sys
from collections.abc import Callable
from pathlib import Path
from typing import BinaryIO

from game.app.history import open_file
from game.cli import arena, report, terminal
from game.coach import hint, review_game
from game.errors import ReadError
from game.formats.game_json import parse_size
from game.replays import read_position, read_replay
from game.rules import chance
from game.rules.board import STANDARD
from game.rules.game import Game
from game.site import build, serve, writing
from game.site.sources import BuildError

# Saves belong to an address, so the port stays the same from one run to the next.
DEFAULT_PORT = 8048
STANDARD_INPUT = "-"
_MOST_GAMES = 1_000_000


def main(arguments: list[str] | None = None) -> int:
    terminal.allow_any_text()
    options = _parser().parse_args(_with_position_marked(sys.argv[1:] if arguments is None else arguments))
    try:
        return 0 if options.run(options) else 1
    except BrokenPipeError:
        return 1  # whoever was reading, such as `head`, has seen enough
    except (BuildError, ReadError) as error:
        terminal.complain(str(error))
    except OSError as error:
        terminal.complain(f"{error.filename}: {error.strerror}" if error.filename else str(error))
    except KeyboardInterrupt:
        return 130
    return 1


# Each command says whether it succeeded.


def _serve(options: argparse.Namespace) -> bool:
    serve.serve(options.host, options.port, open_browser=not options.no_browser)
    return True


def _build(options: argparse.Namespace) -> bool:
    writing.write(build.site(address=options.address), options.folder)
    print(f"Built the site in {options.folder}")
    return True


def _replay(options: argparse.Namespace) -> bool:
    return _each_game(options.files, lambda name, game: report.replay(game))


def _review(options: argparse.Namespace) -> bool:
    def describe(name: str, game: Game) -> str:
        with terminal.progress(name) as show:
            found = review_game(game, show)
        if options.json:
            return json.dumps({"file": name} | report.review_fields(game, found))
        return report.review(game, found)

    return _each_game(options.files, describe, as_json=options.json)


def _hint(options: argparse.Namespace) -> bool:
    typed = " ".join(options.position)
    board = read_position(_contents(typed) if typed == STANDARD_INPUT else typed)
    print(report.hint(board, hint(board)))
    return True


def _arena(options: argparse.Namespace) -> bool:
    seeds = range(options.seed, options.seed + options.games)
    chance.parse_seed(str(seeds[-1]))  # the last may be beyond the largest seed
    return arena.run(
        options.bots,
        arena.Options(
            seeds, options.size, options.coach, options.timeout, options.out, options.address, options.json
        ),
    )


def _each_game(names: list[str], describe: Callable[[str, Game], str], *, as_json: bool = False) -> bool:
    """A file that cannot be read is named, and the rest still are."""
    all_read = True
    for name in names:
        try:
            game = read_replay(_contents(name))
        except (ReadError, OSError) as error:
            cause = error.strerror if isinstance(error, OSError) else str(error)
            terminal.complain(f"{name}: {cause}")
            if as_json:
                print(json.dumps({"file": name, "error": cause}), flush=True)
            all_read = False
        else:
            text = describe(name, game)
            if len(names) > 1 and not as_json:
                text = f"==> {terminal.printable(name)} <==\n{text}\n"
            print(text, flush=True)
    return all_read


def _contents(name: str) -> bytes:
    if name == STANDARD_INPUT:
        if sys.stdin is None:
            raise OSError(errno.EBADF, "standard input is closed")
        return _within_limit(sys.stdin.buffer)
    with Path(name).open("rb") as file:
        return _within_limit(file)


def _within_limit(file: BinaryIO) -> bytes:
    """One byte past the limit is enough to be refused, and a pipe has no size to check beforehand."""
    beginning = file.read(open_file.FIRST_BYTES)
    return beginning + file.read(open_file.megabytes_allowed(beginning) * 1_000_000 + 1 - len(beginning))


def _with_position_marked(arguments: list[str]) -> list[str]:
    """A position whose first cell is empty, such as `-,2,4`, would be taken for an option."""
    if arguments[:1] == ["hint"] and not any(re.match(r"--|-[a-z]", word) for word in arguments):
        return ["hint", "--", *arguments[1:]]
    return arguments


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="game2048", description="With no command, serve the game and open it."
    )
    parser.set_defaults(run=_serve)
    parser.add_argument(
        "--port", type=_port, default=DEFAULT_PORT, help="default %(default)s; 0 picks a free one"
    )
    parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets a phone on your network connect")
    parser.add_argument("--no-browser", action="store_true", help="only print the address")
    commands = parser.add_subparsers()

    def command(
        name: str, run: Callable[[argparse.Namespace], bool], purpose: str
    ) -> argparse.ArgumentParser:
        added = commands.add_parser(name, help=purpose, description=purpose)
        added.set_defaults(run=run)
        return added

    builder = command("build", _build, "write the static site to a folder")
    builder.add_argument("folder", type=Path, metavar="DIR")
    builder.add_argument(
        "--address",
        type=_address,
        default="",
        metavar="URL",
        help="where links shared from 2048.html will point",
    )
    replayer = command("replay", _replay, "print each replay's result")
    reviewer = command("review", _review, "print the coach's review of each replay")
    for reader in (replayer, reviewer):
        reader.add_argument("files", nargs="+", metavar="FILE", help="- reads standard input")
    reviewer.add_argument("--json", action="store_true", help="print one line of JSON for each file")
    hinter = command("hint", _hint, "print a position and the coach's hint")
    hinter.add_argument(
        "position", nargs="+", metavar="POSITION", help="hex digits, tiles or a link; - reads standard input"
    )
    _add_arena_options(command("arena", _arena, "compare bots over the same seeds"))
    return parser


def _add_arena_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("bots", nargs="*", type=Path, metavar="BOT.py", help="a file that defines move(board)")
    add("--games", type=_games, default=100, metavar="N", help="for each bot; default %(default)s")
    add("--seed", type=_option(chance.parse_seed), default=1, metavar="N", help="the first; default 1")
    add("--size", type=_option(parse_size), default=STANDARD, metavar="RxC", help="default 4x4")
    add("--json", action="store_true", help="print one line of JSON for each bot")
    add("--coach", action="store_true", help="let the coach play too")
    add("--timeout", type=_seconds, default=10, metavar="SECONDS", help="for one move; default %(default)s")
    add("--out", type=Path, default="arena-games", metavar="DIR", help="for kept games; default %(default)s")
    local = f"http://127.0.0.1:{DEFAULT_PORT}/"
    add("--address", type=_address, default=local, metavar="URL", help="for their links; default %(default)s")


def _option(read: Callable[[str], object]) -> Callable[[str], object]:
    """Has argparse say a reader's own reason for refusing."""

    def checked(text: str) -> object:
        try:
            return read(text)
        except ReadError as error:
            raise argparse.ArgumentTypeError(str(error)) from None

    return checked


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError(f"a port is a number from 0 to 65535, not {text}")
    return int(text)


def _games(text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= _MOST_GAMES:
        raise argparse.ArgumentTypeError(f"a number of games is from 1 to {_MOST_GAMES}, not {text}")
    return int(text)


def _seconds(text: str) -> float:
    if not text.replace(".", "", 1).isdecimal() or not float(text):
        raise argparse.ArgumentTypeError(f"a timeout is a number of seconds above 0, not {text}")
    return float(text)


def _address(text: str) -> str:
    if text and (not text.startswith(("https://", "http://")) or "#" in text):
        raise argparse.ArgumentTypeError(f"an address starts with https:// and has no #, unlike {text}")
    return text
