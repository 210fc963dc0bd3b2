"""Does what `app/play/session.py` would, and keeps the journal from which that does it again."""

from __future__ import annotations

from typing import TYPE_CHECKING

from game.core import presses
from game.core.challenges import is_from_friend
from game.core.controls import MOVES
from game.core.goals import Goals
from game.core.modes import daily_seed, ruleset_name
from game.core.switching import Switching
from game.core.tiles import opening_cells
from game.core.waiting import is_left_behind, what_waits
from game.quick_start import NeedsPyodide
from game.quick_start.early_game import EarlyBoard, EarlyGame
from game.quick_start.plain_links import PlainLink
from game.quick_start.saved_games import SavedGames, SavedProgress, journal_text

if TYPE_CHECKING:
    from typing import Any

    from game.core.protocols import Cells, Fields, Scene
    from game.quick_start.early_game import EarlySlide

    Host = Any
    """What boot/quick-start.js hands over. MicroPython cannot catch what a JavaScript function throws."""

MOST_STEPS = 1500
"""Pyodide does them again in one task, and so does the quick start after a reload."""


class EarlySession:
    def __init__(self, host: Host) -> None:
        """Goes where a new visit at this address goes. Raises NeedsPyodide if it cannot play there."""
        self._host = host
        self._saved = saved = SavedGames(host.text, host.names.split())
        places = saved.places()
        self.switching: Switching[EarlyGame] = Switching(saved, lambda: places, self._dealt)
        self.settings: dict[str, str] = saved.read("settings").get("settings", {})
        self._progress, self._now = SavedProgress(saved), int(host.now)
        self._goals = Goals(self._progress)
        self._link = ""
        self._steps = 0
        self._entries: list[Fields] = []
        self._bests: dict[str, int] = {}
        self._just_won = self._run_changed_game = False
        self.switching.open_current()
        for journal in saved.journals():
            self._link = journal["link"]
            for entry in journal["games"]:
                self._do_again(entry)
        self._just_won = False
        self._goals.end_praise()
        self._arrive()
        self._start(host.fragment())

    @property
    def game(self) -> EarlyGame:
        return self.switching.record

    @property
    def is_full(self) -> bool:
        return self._steps >= MOST_STEPS

    def journal(self) -> str:
        return journal_text({"link": self._link, "games": self._entries})

    def scene(self) -> Scene:
        game, switching, best = self.game, self.switching, self._best()
        mode, info, replaced = game.mode, game.info, bool(switching.replaced())
        coach_move, goals = info.get("coach_move", 0), self._goals
        is_back = is_left_behind(game, self._now - info.get("updated", self._now))
        return {
            "board": game.board,
            "score": game.score,
            "best": best,
            "moves": game.moves,
            "mode": mode,
            "hints_stay_on": self.settings.get("hints") == "on",
            "goal": game.goal,
            "won": game.won,
            "just_won": self._just_won,
            "celebrated": info.get("celebrated", False),
            "over": game.over,
            "new_best": info.get("raised_best", False) and info.get("peak", 0) == best and not coach_move,
            "coach_move": coach_move,
            "rival": game.rival,
            "top_tile": goals.ladder.top(game.size),
            "first_tile": goals.first_tile,
            "just_reached": goals.just_reached,
            "tally": goals.tally.standing if goals.tally and not game.rival else None,
            "waiting": what_waits(self._progress, self._host.today(), self._now) if is_back else None,
            "can_undo": switching.can_undo,
            "can_redo": switching.can_redo,
            "undo_changes_game": switching.undo_changes_game,
            "has_way_back": replaced or switching.on_detour,
            "replaced_a_game": replaced,
        }

    def play(self, intent: str, press: str, pause: int) -> EarlySlide | None:
        """Answer an intent, and give any slide that was made or taken back. `pause` is in milliseconds."""
        game, switching, slid = self.game, self.switching, None
        if intent == "new-game":
            switching.new_game()
        elif intent == "go-back":
            switching.go_back()
        elif intent == "practice-again":
            if game.mode.repeats:
                cells, score = game.start
                switching.arrive(
                    self._begun("practice", game.ruleset[-3:], None, cells=cells, score=score), "begun"
                )
        elif intent in MOVES:
            slid = self._step(intent, pause)
        else:
            changes_game = switching.undo_changes_game if intent == "undo" else switching.redo_changes_game
            if not presses.counts(press, changes_game=changes_game, run_changed_game=self._run_changed_game):
                return None
            if changes_game:
                self._cross(intent)
            else:
                slid = self._step(intent, 0)
        self._arrive()
        if slid or self.game is not game:
            self._host.keep(self.journal())
        return slid

    # Changing game

    def follow(self, fragment: str) -> None:
        self._open(fragment)
        self._keep_arrival()

    def _start(self, fragment: str) -> None:
        # A challenge's link stays in the address until Pyodide has checked it.
        if not (fragment == self._link and is_from_friend(fragment)):
            self._open(fragment)
        if not fragment and self.game.mode.day + self.game.mode.origin.day:
            now = self._now
            self.switching.leave_earlier_days_game(
                self._host.today(), lambda game: now - game.info.get("updated", now)
            )
            self._arrive()
        if self.is_full or not self.game.mode.stands_alone:
            raise NeedsPyodide
        self._keep_arrival()

    def _keep_arrival(self) -> None:
        """Save a game once it is opened, as Pyodide does. Its link then leaves the address."""
        is_news = self._link or len(self._entries) > 1 or not self.game.stored
        # An embed that is merely loaded must not change where the player is.
        is_kept = is_news and "embed" not in self._link and self._host.keep(self.journal())
        if is_kept and not is_from_friend(self._link):
            self._host.forgetLink()

    def _open(self, fragment: str) -> None:
        link, switching = PlainLink(fragment), self.switching
        size = ruleset_name(link.size, link.strict)
        if link.daily:
            day = link.day or self._host.today()
            seed = daily_seed(day)
            counts = switching.own_marathon(size, seed, self._host.today(), dated=True)
            switching.enter(self._begun("daily" if counts else "linked", size, seed, day=day))
        elif link.cells:
            begun = self._begun("practice", size, link.seed, cells=link.cells, score=link.score)
            switching.enter(begun, any_seed=link.seed is None)
        elif link.seed is not None:
            day = switching.own_marathon(size, link.seed, self._host.today(), dated=False)
            enter = switching.enter if link.rival else switching.enter_seed
            enter(self._begun("daily" if day else "linked", size, link.seed, day=day))
        elif link.names_game:
            switching.choose(size)
        self._arrive()
        self._set_target(link.beat)
        self._link = fragment

    def _cross(self, arrival: str) -> None:
        if (game := self.switching.beyond(arrival)) and not game.mode.stands_alone:
            raise NeedsPyodide
        self.switching.cross(arrival)
        self._arrive()
        self._run_changed_game = True

    # Within a game

    def _step(self, step: str, pause: int) -> EarlySlide | None:
        game, had_won = self.game, self.game.won
        slid = self._undo() if step == "undo" else self._redo() if step == "redo" else self._move(step)
        if slid:
            self._just_won, self._run_changed_game = game.won and not had_won, False
            if self._just_won and step in MOVES and not game.info.get("coach_move"):
                game.info["celebrated"] = True
            game.info.pop("updated", None)
            self._entries[-1]["steps"].append([step, pause])
            self._entries[-1]["end"] = game.position_fields()
            self._steps += 1
        return slid

    def _move(self, way: str) -> EarlySlide | None:
        game, info = self.game, self.game.info
        slid = game.move(way)
        if slid:
            if game.moves <= info.get("coach_move", 0):
                info["coach_move"] = 0
            self._goals.note_step()
            if not info.get("coach_move"):
                self._goals.note_own_move(game, game.board, self._best(), self._now)
            if game.mode.sets_records and not info.get("coach_move"):
                info["peak"] = max(info.get("peak", 0), game.score)
                if game.score > self._best():
                    info["raised_best"], self._bests[game.ruleset] = True, game.score
            self.switching.note_move()
        return slid

    def _undo(self) -> EarlySlide | None:
        game = self.game
        if not (game.moves and game.mode.allows_undo):
            return None
        slid = game.slide(game.moves - 1)
        game.moves -= 1
        self._goals.end_praise()
        game.info["undos"] = game.info.get("undos", 0) + 1
        return slid

    def _redo(self) -> EarlySlide | None:
        game = self.game
        if game.moves == game.length:
            return None
        game.position(game.moves + 1)  # any doubt comes before the change
        game.moves += 1
        self._goals.note_step()
        return game.slide(game.moves - 1)

    # The journal

    def _arrive(self) -> None:
        """If another game has come to the screen, it gets an entry in the journal."""
        game, mode = self.game, self.game.mode
        if self._entries and self._entries[-1]["id"] == game.id:
            return
        self._just_won = self._run_changed_game = False
        self._goals.arrive(
            game, EarlyBoard(game.size, game.start[0]), game.info.get("top", 0), 0, self._best()
        )
        reset_at = self._saved.read(f"reset:{game.ruleset}").get("date", 0)
        if game.info.get("started", 0) >= reset_at:
            self._bests[game.ruleset] = max(self._best(), game.info.get("peak", 0))
        position = game.position_fields()
        entry = {"id": game.id, "arrival": self.switching.arrival, "dealt": not (game.stored or game.length)}
        entry |= {"kind": mode.kind, "strict": mode.strict, "day": mode.day, "seed": str(game.seed)}
        self._entries.append(entry | {"turn": game.moves, "undos": game.info.get("undos", 0)})
        self._entries[-1].update({"beat": None, "start": position, "steps": [], "end": position})

    def _set_target(self, beat: int | None) -> None:
        if beat is not None and not (self.game.rival and self.game.rival[0] == beat):
            self.game.rival, self._entries[-1]["beat"] = (beat, ()), beat

    def _do_again(self, entry: Fields) -> None:
        game = self._saved.get(entry["id"])
        if game is None and entry["dealt"]:
            info = {name: entry[name] for name in ("id", "kind", "strict", "day")}
            game = EarlyGame(info, int(entry["seed"]), entry["start"])
        if game is None or (game.moves, game.position_fields()) != (entry["turn"], entry["start"]):
            raise NeedsPyodide  # another tab has played it since
        self.switching.arrive(game, entry["arrival"])
        self._arrive()
        self._set_target(entry["beat"])
        for step, pause in entry["steps"]:
            if not self._step(step, pause):
                raise NeedsPyodide

    def _best(self) -> int:
        ruleset = self.game.ruleset
        if ruleset not in self._bests:
            self._bests[ruleset] = self._saved.read(f"best:{ruleset}").get("score", 0)
        return self._bests[ruleset]

    def _dealt(self, ruleset: str) -> EarlyGame:
        return self._begun("classic", ruleset, None)

    def _begun(
        self, kind: str, ruleset: str, seed: int | None, *, day: str = "", cells: Cells = (), score: int = 0
    ) -> EarlyGame:
        seed, size = int(self._host.chance(5), 16) if seed is None else seed, ruleset[-3:]
        start = {
            "size": size,
            "cells": cells or opening_cells(int(size[0]) * int(size[2]), seed),
            "score": score,
        }
        return EarlyGame(
            {"id": self._host.chance(6), "kind": kind, "strict": ruleset != size, "day": day}, seed, start
        )
