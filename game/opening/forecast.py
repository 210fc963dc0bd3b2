"""Foretells which game Pyodide will show. In any doubt it tells none, and the input waits for Pyodide."""

from __future__ import annotations

from game.core.tiles import SEEDS, opening_cells
from game.opening.sketch import JOURNAL_VERSION, unsealed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from game.opening.sketch import Fields

_PICTURE_VERSION = 2
_DIGITS = "0123456789"
_POWERS = _DIGITS + "abcdefghijklmnopqrstuvwxyz"
_SIDES = range(2, 9)
_SIZES = [f"{rows}x{columns}" for rows in _SIDES for columns in _SIDES]


def forecast(saved: dict[str, str], fragment: str, today: str, chance: str) -> Fields | None:
    """The game's journal. `saved` is localStorage without our prefix; `chance` is 22 random hex digits."""
    games = [text for name, text in saved.items() if name.startswith("game:")]
    picture = unsealed(saved.get("picture", ""), _PICTURE_VERSION)
    is_new_here = not (games or "table" in saved or "picture" in saved)
    if not is_new_here and not _is_fresh(picture, saved):
        return None
    pairs = [pair.partition("=") for pair in fragment[1:].split("&") if pair not in ("", "embed")]
    link = {key: value for key, _, value in pairs}
    if len(link) < len(pairs):
        return None
    if link or is_new_here:
        journal = _dealt(link, today, chance)
        # A link leads back to its game if that is in progress. Without a seed, any game may be the one.
        clue = '"seed":"' + (journal["seed"] + '"' if journal and ("seed" in link or "daily" in link) else "")
        if any(clue in game for game in games):
            return None
    else:
        journal = picture["game"]
    if not journal:
        return None
    journal.update({"link": fragment, "moves": []})
    return _continued(journal, [text for name, text in saved.items() if name.startswith("journal:")])


def _is_fresh(picture: Fields, saved: dict[str, str]) -> bool:
    return bool(picture) and all(
        saved.get(name, "").startswith(seal) for name, seal in picture["seals"].items()
    )


def _continued(journal: Fields, left: list[str]) -> Fields | None:
    """An earlier visit may have left moves that Pyodide has yet to take."""
    if not left:
        return journal
    earlier = unsealed(left[0], JOURNAL_VERSION)
    same = ("link", "day", "dealt") if journal["dealt"] else ("id", "turn", "start", "link")
    return earlier if len(left) == 1 and all(earlier.get(name) == journal[name] for name in same) else None


def _dealt(link: dict[str, str], today: str, chance: str) -> Fields | None:
    """Only links as the game itself writes them. formats/links.py reads the rest, and names their faults."""
    if "daily" in link:
        kind, allowed = "daily", "daily"
    elif "board" in link:
        kind, allowed = "practice", "board score size seed"
    elif "seed" in link:
        kind, allowed = "linked", "seed beat rival size strict" if "beat" in link else "seed size strict"
    else:
        kind, allowed = "classic", "size strict"
    seed = today.replace("-", "") if kind == "daily" else link.get("seed", str(int(chance[12:], 16)))
    size = link.get("size", "4x4")
    score, beat = link.get("score", "0"), link.get("beat", "0")
    if any(key not in allowed.split() for key in link) or size not in _SIZES:
        return None
    if not (_is_number(seed, SEEDS) and _is_number(score, 10**9) and _is_number(beat, 10**9)):
        return None
    area = int(size[0]) * int(size[2])
    if "board" in link:
        cells = [_POWERS.find(letter) for letter in link["board"]]
        if len(cells) != area or min(cells) < 0 or not any(cells):
            return None
    else:
        cells = list(opening_cells(area, int(seed)))
    return {
        "id": chance[:12],
        "dealt": True,
        "kind": kind,
        "strict": "strict" in link,
        "day": today if kind == "daily" else "",
        "beat": int(beat) if "beat" in link else None,
        "seed": str(int(seed)),
        "turn": 0,
        "start": {"size": size, "cells": cells, "score": int(score)},
    }


def _is_number(text: str, limit: int) -> bool:
    return 0 < len(text) <= 20 and all(letter in _DIGITS for letter in text) and int(text) < limit
