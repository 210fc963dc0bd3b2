"""What the main screen says about a game: its label, its tip and its result."""

from __future__ import annotations

from typing import TYPE_CHECKING

from game.core.ladder import next_rung
from game.core.sliding import face

if TYPE_CHECKING:
    from game.core.protocols import Scene
    from game.core.wording import Wording

_NEWCOMER_MOVES = 10
NEWCOMER_BEST = 100


class Message:
    def __init__(self, title: str, detail: str, *, festive: bool) -> None:
        self.title, self.detail, self.festive = title, detail, festive

    def __str__(self) -> str:
        return f"{self.title} {self.detail}"


def label(say: Wording, scene: Scene) -> str:
    parts = [say.size(scene["board"].size)] if scene["mode"].ordinary else []
    return " · ".join(parts + [say(key) for key in scene["mode"].marks])


def situation(say: Wording, scene: Scene) -> str:
    """The label or, where hints that stay on cover the tip, the standing in a race."""
    covered = scene["hints_stay_on"] and scene["mode"].allows_help and scene["moves"]
    return (covered and _standing(say, scene)) or label(say, scene)


def tip(say: Wording, scene: Scene, *, swipes: bool = False) -> str:
    goal, moves = str(scene["goal"]), scene["moves"]
    if scene["rival"]:
        return _standing(say, scene)
    if scene["tally"]:
        return _tally(say, scene["tally"])
    if not scene["mode"].sets_records:
        return say("tip.practice")
    if scene["first_tile"]:
        return first_tile(say, scene) + "\n" + _next_goal(say, scene)
    if 0 < scene["coach_move"] <= moves:
        return say("tip.autoplayed")
    if scene["mode"].day:
        return say("tip.daily", day=say.day(scene["mode"].day))
    if scene["mode"].ordinary and scene["undo_changes_game"]:
        # A button says it better, and a strict game promises no undo.
        is_told = not (scene["has_way_back"] or scene["mode"].strict)
        return _next_goal(say, scene) + ("\n" + say("tip.way_back") if is_told else "")
    if moves < _NEWCOMER_MOVES and scene["best"] < NEWCOMER_BEST and not scene["mode"].strict:
        return say("tip.first_swipe" if swipes else "tip.first", goal=goal)
    return _next_goal(say, scene)


def first_tile(say: Wording, scene: Scene) -> str:
    return say("message.first_tile", tile=str(scene["first_tile"])) if scene["first_tile"] else ""


def way_back(say: Wording, scene: Scene) -> str:
    """The name of the button that leads to the game that was left, if there is one."""
    if not scene["has_way_back"]:
        return ""
    return say("page.last_game" if scene["replaced_a_game"] else "page.leave")


def win(say: Wording, scene: Scene) -> Message:
    """The cheer for the goal tile or, in a practice, for its target."""
    tile, tally = face(max(scene["board"].cells)), scene["tally"]
    detail = _tally(say, tally) if tally and tally[2] else say("message.play_on")
    return Message(say("message.made", goal=str(tile if tally else scene["goal"])), detail, festive=True)


def makes_target(scene: Scene) -> bool:
    """Whether this very move made a practice's target."""
    return scene["just_reached"] and bool(scene["tally"])


def offers_again(scene: Scene) -> bool:
    """Whether this try at a practice is decided: it has ended, or has its target on the board."""
    tally = scene["tally"]
    return tally is not None and (scene["over"] or face(max(scene["board"].cells)) >= tally[0])


def offers_second_chance(scene: Scene) -> bool:
    """Whether the result has the button that goes back to the last healthy board."""
    mode = scene["mode"]
    just_ended = scene["over"] and scene["moves"] > 0 and not scene["waiting"]
    return just_ended and mode.allows_undo and mode.allows_unasked_help


def leads_back(scene: Scene) -> bool:
    """Whether the result offers the game that was left, in place of a new one."""
    return scene["has_way_back"] and not scene["mode"].ordinary


def likeliest_step(scene: Scene) -> str:
    """The id of the result's button that this player most likely wants."""
    if scene["waiting"] and scene["waiting"][0]:
        return "welcome-puzzle"
    if scene["tally"]:
        return "practice-again"
    is_own = not scene["coach_move"] and not scene["waiting"]
    if is_own and scene["won"] and scene["new_best"]:
        return "share-result"
    came_close = not scene["won"] and 2 * face(max(scene["board"].cells)) >= scene["goal"]
    if is_own and came_close and offers_second_chance(scene):
        return "second-chance"
    return "leave-ended" if leads_back(scene) else "play-again"


def result(say: Wording, scene: Scene, streak: int = 0) -> Message | None:
    """How the game ended. An exercise has words of its own."""
    if not (scene["over"] and scene["mode"].listed):
        return None
    if scene["waiting"]:
        return Message(say("message.welcome"), _next_goal(say, scene), festive=False)
    # A goal that autoplay made is not the player's win.
    made_goal = scene["won"] and (scene["celebrated"] or not scene["coach_move"])
    title = [say("message.made", goal=str(scene["goal"]))] if made_goal else []
    detail = [say("message.points", count=scene["score"])]
    if scene["new_best"]:
        detail.append(say("message.new_best"))
    if scene["first_tile"]:
        detail.append(first_tile(say, scene))
    if scene["tally"] and scene["tally"][2]:
        detail.append(_tally(say, scene["tally"]))
    if streak:
        detail.append(say("modes.streak", count=streak))
    lead = race_lead(scene)
    if lead is None:
        title.append(say("message.no_moves"))
    else:
        title = [race_result(say, lead)]  # who won says more than that the game is over
    if scene["mode"].day:
        title.insert(0, say.day(scene["mode"].day) + " ·")
    festive = made_goal or scene["new_best"] or (lead or 0) > 0
    return Message(" ".join(title), " ".join(detail), festive=festive)


def race_lead(scene: Scene) -> int | None:
    """How far the player is ahead of the rival. None where there is no race, or autoplay has run it."""
    rival = scene["rival"]
    return scene["score"] - rival[0] if rival and not scene["coach_move"] else None


def race_result(say: Wording, lead: int) -> str:
    return say("race.won" if lead > 0 else "race.lost" if lead else "race.tied", score=abs(lead))


def _next_goal(say: Wording, scene: Scene) -> str:
    """The next tile that the player has never made. Until their earlier games are counted, the game's own."""
    tile = next_rung(scene["board"].size, scene["top_tile"])
    if tile and (scene["top_tile"] or not scene["best"]):
        return say("tip.next_tile", tile=str(tile))
    beyond = scene["won"] and tile
    return say("tip.goal", goal=str(face(max(scene["board"].cells) + 1) if beyond else scene["goal"]))


def _tally(say: Wording, tally: tuple[int, int, int]) -> str:
    target, made, tries = tally
    return say("tip.tally" if tries else "tip.goal", goal=str(target), made=made, tries=tries)


def _standing(say: Wording, scene: Scene) -> str:
    if not scene["rival"]:
        return ""
    (target, scores), score, moves = scene["rival"], scene["score"], scene["moves"]
    if not moves:
        return say("race.checked" if scores else "race.claimed", score=target)
    if score > target:
        return say("race.passed", score=score - target)
    if not scores:
        return say("race.claim_to_go", score=target - score)
    lead = score - (scores[moves] if moves < len(scores) else target)
    key = "race.ahead" if lead > 0 else "race.behind" if lead else "race.level"
    return say(key, score=abs(lead), move=moves)
