"""`game2048 arena`: every bot plays the same seeds, on all cores."""

import json
import multiprocessing
import os
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from game.bots import built_in
from game.cli import arena_worker, standings, terminal
from game.cli.arena_worker import Bot, Fault, Played, Question
from game.cli.standings import TimedResults
from game.replays import write_link, write_replay
from game.rules.board import Board, Size
from game.rules.game import Game

BASELINES = (Bot("random", built_in.random_move), Bot("greedy", built_in.greedy_move))
COACH = Bot("coach", built_in.coach_move)

_POLL_SECONDS = 0.1


class Options(NamedTuple):
    seeds: range
    size: Size
    coach: bool
    timeout: float
    folder: Path
    address: str
    as_json: bool


def run(paths: list[Path], options: Options) -> bool:
    """Print the standings, and keep each entrant's best and worst game. False if a bot failed."""
    entrants = _named(paths) + ([COACH] if options.coach else [])
    results: dict[str, TimedResults] = {}
    for bot in [*entrants, *BASELINES]:
        with terminal.progress(bot.name) as show:
            outcome = _play_all(bot, options, show)
        if isinstance(outcome, Fault):
            _report(bot, outcome)
        else:
            results[bot.name] = outcome
        if options.as_json:
            print(json.dumps({"bot": bot.name} | _fields(bot, outcome, options)), flush=True)
    if not options.as_json:
        print(standings.table(results, options.seeds))
        for name in (bot.name for bot in entrants if bot.name in results):
            for kind, kept in _kept_games(name, results[name], options).items():
                points = f"{kept['score']:,} points with seed {kept['seed']}"
                print(f"\n{kind.title()} game of {name}: {points}, saved as {kept['file']}\n{kept['link']}")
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


def _play_all(bot: Bot, options: Options, show: Callable[[float], None]) -> TimedResults | Fault:
    # Every system can spawn, so a bot behaves alike on all of them.
    context, seeds = multiprocessing.get_context("spawn"), options.seeds
    questions = context.RawArray(Question, len(seeds))
    results = TimedResults()
    workers = min(len(seeds), os.cpu_count() or 1)
    with context.Pool(workers, arena_worker.start, (questions, options.as_json)) as pool:
        outcomes = pool.imap(partial(arena_worker.play, bot, options.size, seeds), seeds)
        while (done := len(results)) < len(seeds):
            show(done / len(seeds))
            try:
                outcome: Played | Fault | None = outcomes.next(_POLL_SECONDS)
            except multiprocessing.TimeoutError:
                outcome = _overdue(questions[done], seeds[done], options)
            if isinstance(outcome, Fault):
                return outcome
            if outcome:
                results.add_timed(outcome.game, outcome.seconds)
    return results


def _overdue(question: Question, seed: int, options: Options) -> Fault | None:
    """Outcomes are taken in the order of their seeds, so only the awaited one need be watched."""
    asked = question.since
    if not asked or time.time() - asked < options.timeout:
        return None
    cells = tuple(question.cells[: options.size.area])
    board = Board(options.size, cells) if any(cells) else None
    return Fault(f"gave no answer in {options.timeout:g} s, and was stopped", seed, board)


def _report(bot: Bot, fault: Fault) -> None:
    place = f"{bot.source}, line {fault.line}" if fault.line else str(bot.source)
    if fault.board:
        terminal.complain(f"{place}: {fault.what} (seed {fault.seed})")
        print(fault.board, file=sys.stderr)
    else:
        terminal.complain(f"{place}: {fault.what}")


def _fields(bot: Bot, outcome: TimedResults | Fault, options: Options) -> dict[str, object]:
    if isinstance(outcome, Fault):
        rows = outcome.board.rows if outcome.board else None
        return {"error": outcome.what, "line": outcome.line, "seed": outcome.seed, "board": rows}
    kept = {} if bot in BASELINES else _kept_games(bot.name, outcome, options)
    return {"size": str(options.size), "seed": options.seeds[0], **standings.fields(outcome), **kept}


def _kept_games(name: str, results: TimedResults, options: Options) -> dict[str, dict[str, object]]:
    return {
        kind: {
            "seed": game.seed,
            "score": game.score,
            "file": str(_keep(stem, game, options.folder)),
            "link": write_link(game, options.address),
        }
        for kind, stem, game in (("best", name, results.best), ("worst", f"{name}.worst", results.worst))
    }


def _keep(stem: str, game: Game, folder: Path) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    replay, path, number = write_replay(game), folder / f"{stem}.vrs", 1
    while path.exists() and path.read_bytes() != replay:  # an earlier run's game stays
        number += 1
        path = folder / f"{stem}.{number}.vrs"
    path.write_bytes(replay)
    return path
