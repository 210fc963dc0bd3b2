"""`game2048 arena`: every bot plays the same seeds, on all cores."""

import ctypes
import multiprocessing
import os
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.cli import referee, standings, terminal
from game.cli.bots import BASELINES, COACH, Bot
from game.cli.referee import Fault, Played, Question
from game.replays import write_link, write_replay
from game.rules.board import STANDARD, Board
from game.rules.game import Game

_POLL_SECONDS = 0.1


def run(paths: list[Path], *, games: int, coach: bool, timeout: float, folder: Path, address: str) -> bool:
    """Print the standings, and keep each entrant's best game. False if a bot failed."""
    entrants = _named(paths) + ([COACH] if coach else [])
    results: dict[str, standings.Results] = {}
    for bot in [*entrants, *BASELINES]:
        with terminal.progress(bot.name) as show:
            outcome = _play_all(bot, games, timeout, show)
        if isinstance(outcome, Fault):
            _report(bot, outcome)
        else:
            results[bot.name] = outcome
    print(standings.table(results))
    for bot in entrants:
        if bot.name in results:
            _keep(bot, results[bot.name].best, folder, address)
    return all(bot.name in results for bot in entrants)


def _named(paths: list[Path]) -> list[Bot]:
    """Each by its file's name, with a number where that is taken."""
    taken = {bot.name for bot in (*BASELINES, COACH)}
    bots = []
    for path in paths:
        path.open("rb").close()  # a missing file should not wait for the others to play
        name = stem = terminal.printable(path.stem)
        number = 1
        while name in taken:
            number += 1
            name = f"{stem}-{number}"
        taken.add(name)
        bots.append(Bot(name, path))
    return bots


def _play_all(
    bot: Bot, games: int, timeout: float, show: Callable[[float], None]
) -> standings.Results | Fault:
    # Every system can spawn, so a bot behaves alike on all of them.
    context = multiprocessing.get_context("spawn")
    questions = context.RawArray(Question, games)
    results = standings.Results()
    with context.Pool(min(games, os.cpu_count() or 1), referee.start_worker, (questions,)) as pool:
        outcomes = pool.imap(partial(referee.play, bot), range(1, games + 1))
        while len(results) < games:
            show(len(results) / games)
            try:
                outcome: Played | Fault | None = outcomes.next(_POLL_SECONDS)
            except multiprocessing.TimeoutError:
                outcome = _overdue(questions, len(results) + 1, timeout)
            if isinstance(outcome, Fault):
                return outcome
            if outcome:
                results.add(outcome.game, outcome.seconds)
    return results


def _overdue(questions: "ctypes.Array[Question]", seed: int, timeout: float) -> Fault | None:
    """Outcomes are taken in the order of their seeds, so only the awaited one need be watched."""
    question = questions[seed - 1]
    asked = question.since
    if not asked or time.time() - asked < timeout:
        return None
    board = Board(STANDARD, tuple(question.cells)) if any(question.cells) else None
    return Fault(f"gave no answer in {timeout:g} s, and was stopped", seed, board)


def _report(bot: Bot, fault: Fault) -> None:
    place = f"{bot.source}, line {fault.line}" if fault.line else str(bot.source)
    if fault.board:
        terminal.complain(f"{place}: {fault.what} (seed {fault.seed})")
        print(fault.board, file=sys.stderr)
    else:
        terminal.complain(f"{place}: {fault.what}")


def _keep(bot: Bot, game: Game, folder: Path, address: str) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    replay, path, number = write_replay(game), folder / f"{bot.name}.vrs", 1
    while path.exists() and path.read_bytes() != replay:  # an earlier run's game stays
        number += 1
        path = folder / f"{bot.name}.{number}.vrs"
    path.write_bytes(replay)
    print(f"\nBest game of {bot.name}: {game.score:,} points with seed {game.seed}, saved as {path}")
    print(write_link(game, address))
