"""What `game2048 replay`, `review` and `hint` print."""

from game.coach import Hint, Report
from game.rules.board import Board
from game.rules.game import Game
from game.text import commentary
from game.text.language import Language


def replay(game: Game) -> str:
    return f"Size: {game.board.size}\nScore: {game.score}\nMoves: {game.moves}\n\n{game.board}"


def review(game: Game, found: Report) -> str:
    say = Language()
    moments = [
        f"{commentary.numbered(say, number, found)}\n{game.history.position(number - 1).board}"
        for number in found.deciding
    ]
    return _paragraphs(
        replay(game),
        commentary.headline(say, found),
        "\n".join([commentary.accuracy(say, found), *commentary.grades(say, found).values()]).strip(),
        commentary.habit(say, found),
        commentary.luck(say, found),
        say("review.deciding") if moments else "",
        *moments,
        commentary.estimates(say, found),
    )


def review_fields(game: Game, found: Report) -> dict[str, object]:
    """For `--json`. docs/api.md names these, so they are public."""
    return {
        "size": str(game.board.size),
        "score": game.score,
        "moves": game.moves,
        "board": game.board.rows,
        "accuracy": found.accuracy,
        "counts": found.counts,
        "deciding": found.deciding,
        "verdicts": [
            {"played": move.played.value, "best": move.best.value, "grade": move.grade}
            for move in found.moves
        ],
    }


def hint(board: Board, told: Hint) -> str:
    say = Language()
    return _paragraphs(str(board), commentary.hint(say, told), commentary.spoken_chances(say, told))


def _paragraphs(*texts: str) -> str:
    return "\n\n".join(filter(None, texts))
