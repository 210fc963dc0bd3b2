"""`python -m tools.puzzles FILE` writes the book of daily puzzles."""

import argparse
from pathlib import Path

from game.app.learning.puzzle_book import PUZZLES
from tools.puzzles.setter import puzzle_numbered


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.puzzles", description="Write the daily puzzles.")
    parser.add_argument("file", type=Path)
    with parser.parse_args().file.open("w", buffering=1, newline="\n") as book:
        for number in range(PUZZLES):
            print(puzzle_numbered(number).line(), file=book)


if __name__ == "__main__":
    main()
