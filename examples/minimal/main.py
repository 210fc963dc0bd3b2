"""A whole 2048 page on stock PyScript. The rules come from the `game` package; see pyscript.toml."""

from js import KeyboardEvent, PointerEvent
from pyscript import document, web, when, window

from game import Direction, Game

KEYS = {
    "ArrowUp": Direction.UP,
    "ArrowDown": Direction.DOWN,
    "ArrowLeft": Direction.LEFT,
    "ArrowRight": Direction.RIGHT,
}
SHORTEST_SWIPE = 30  # pixels
BEST_SCORE = "minimal-2048:best"

game = Game()
swipe_start: tuple[float, float] | None = None


def draw() -> None:
    board = web.page["board"]
    board.replaceChildren()
    board.append(*(tile(value) for row in game.board.rows for value in row))
    web.page["score"].textContent = str(game.score)
    web.page["best"].textContent = str(best_score())
    web.page["message"].textContent = message()


def tile(value: int) -> web.Element:
    # style.css turns the level into a colour.
    return web.div(str(value or ""), style={"--level": str(value.bit_length())})


def message() -> str:
    if game.over:
        return "No moves left. Try again!"
    if game.won:
        return "You made 2048! Keep going."
    return "Join the tiles with the arrow keys, or swipe."


def best_score() -> int:
    return int(window.localStorage.getItem(BEST_SCORE) or 0)


def move(direction: Direction) -> None:
    if game.move(direction):
        window.localStorage.setItem(BEST_SCORE, str(max(best_score(), game.score)))
        draw()


@when("keydown", document)
def press_key(event: KeyboardEvent) -> None:
    # With Alt or Command, an arrow is the browser's Back or Forward.
    if event.key in KEYS and not (event.altKey or event.metaKey):
        event.preventDefault()
        move(KEYS[event.key])


@when("pointerdown", "#board")
def start_swipe(event: PointerEvent) -> None:
    global swipe_start
    swipe_start = (event.clientX, event.clientY)


@when("pointerup", document)
@when("pointercancel", document)
def end_swipe(event: PointerEvent) -> None:
    global swipe_start
    if swipe_start and event.type == "pointerup":
        across, down = event.clientX - swipe_start[0], event.clientY - swipe_start[1]
        if abs(across) >= max(abs(down), SHORTEST_SWIPE):
            move(Direction.RIGHT if across > 0 else Direction.LEFT)
        elif abs(down) >= SHORTEST_SWIPE:
            move(Direction.DOWN if down > 0 else Direction.UP)
    swipe_start = None


@when("click", "#new-game")
def new_game() -> None:
    global game
    game = Game()
    draw()


draw()
