import sys

from playwright.sync_api import expect

from game import Board, Direction
from game.site import sources
from tests import checkouts
from tests.browser.player import Player

TRAVEL = {Direction.UP: (5, -80), Direction.DOWN: (5, 80), Direction.LEFT: (-80, 5), Direction.RIGHT: (80, 5)}


def board(player):
    values = [int(text or 0) for text in player["#board div"].all_text_contents()]
    return Board.from_rows([values[start : start + 4] for start in range(0, 16, 4)])


def check_move(player, direction, *, by_swipe):
    """The board slides as the rules say, and gains one tile."""
    before, shown = board(player), player["#board div"].all_text_contents()
    slide, score = before.slide(direction), int(player["#score"].text_content())
    if slide.board == before:
        return
    if by_swipe:
        player.swipe(player.centre("#board"), TRAVEL[direction])
    else:
        player.press(direction)
    expect(player["#board div"]).not_to_have_text(shown)
    cells = zip(sum(slide.board.rows, ()), sum(board(player).rows, ()), strict=True)
    assert [(old, new) for old, new in cells if old != new] in ([(0, 2)], [(0, 4)])
    expect(player["#score"]).to_have_text(str(score + slide.points))


def test_the_minimal_example_plays_by_keys_and_swipes_and_keeps_the_best_score(chromium):
    command = (sys.executable, "-m", "examples.minimal.serve")
    with (
        checkouts.serving(*command, folder=sources.ROOT) as (address, _),
        chromium.new_context(viewport={"width": 390, "height": 844}, has_touch=True, is_mobile=True) as phone,
    ):
        player, asked = Player(phone.new_page(), address), []
        phone.on("request", lambda request: asked.append(request.url))
        player.page.goto(address)
        expect(player["#board div:not(:empty)"]).to_have_count(2, timeout=120_000)
        for by_swipe in (False, True):
            for direction in [*Direction] * 3:
                check_move(player, direction, by_swipe=by_swipe)
        best = player["#score"].text_content()
        assert int(best) > 0
        player["#new-game"].click()
        expect(player["#board div:not(:empty)"]).to_have_count(2)
        expect(player["#score"]).to_have_text("0")
        expect(player["#best"]).to_have_text(best)
        player.page.reload()
        expect(player["#best"]).to_have_text(best, timeout=120_000)
        assert player.errors == []
        assert [url for url in asked if not url.startswith((address, "blob:"))] == []
