"""What `game2048 replay` and `game2048 review` print."""

from collections.abc import Callable

from game.coach.review import Review
from game.coach.search import evaluator_for
from game.coach.weights import packaged
from game.rules.board import STANDARD
from game.rules.game import Game
from game.text import commentary
from game.text.language import Language


def replay(game: Game) -> str:
    return f"Size: {game.board.size}\nScore: {game.score}\nMoves: {game.moves}\n\n{game.board}"


def review(game: Game, show_progress: Callable[[float], None]) -> str:
    say, size = Language(), game.board.size
    evaluator = evaluator_for(size, packaged() if size == STANDARD else None)
    found = Review(evaluator)
    for _ in found.run(game.history.steps(game.moves)):
        show_progress(len(found.moves) / max(game.moves, 1))
    moments = [
        f"{commentary.numbered(say, index, found)}\n{game.history.position(index).board}"
        for index in found.deciding()
    ]
    paragraphs = [
        replay(game),
        "\n".join([commentary.accuracy(say, found), *commentary.grades(say, found).values()]).strip(),
        commentary.luck(say, found),
        say("review.deciding"),
        *(moments or [say("review.no_mistakes")]),
        commentary.caveat(say, evaluator),
    ]
    return "\n\n".join(filter(None, paragraphs))
