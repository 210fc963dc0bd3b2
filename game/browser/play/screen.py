"""The board, the scores, the buttons and the tip: makes them follow the session."""

from game.app.play.events import Blocked, Event, Moved, Redone, Undone
from game.app.play.scenes import offers_analysis, scene_of
from game.browser.page import Page
from game.browser.play.marked_board import MarkedBoard
from game.core.page.board_reader import BoardReader
from game.core.page.elements import by_id, enable, show
from game.core.page.scene_view import SceneView


class Screen:
    def __init__(self, page: Page) -> None:
        self._page = page
        self.board = MarkedBoard(by_id("board"))
        self.reader = BoardReader()
        self._scene_view = SceneView()
        self._help: tuple[bool, bool] | None = None
        page.on_event(self._hear)
        page.on_wording(self.draw)

    def draw(self) -> None:
        session, say = self._page.session, self._page.say
        scene = scene_of(session)
        self.board.show(scene["board"])
        self.reader.show(scene["board"], say)
        self._scene_view.draw(say, scene)
        may_autoplay, may_analyse = scene["mode"].allows_help and not scene["over"], offers_analysis(session)
        if (may_autoplay, may_analyse) != self._help:
            self._help = may_autoplay, may_analyse
            enable("autoplay", may_autoplay)
            show("analysis", may_analyse)

    def _hear(self, event: Event) -> None:
        game = self._page.session.game
        # An animation starts from the board before it, which a stale tab has not drawn yet.
        match event:
            case Moved() | Redone():
                self.board.show(game.history.position(game.moves - 1).board)
                self.board.advance(event.slide, game.board, event.turn.cell)
                self._scene_view.float_points(event.slide.points)
            case Undone() if event.slide:
                self.board.show(game.history.position(game.moves + 1).board)
                self.board.retreat(event.slide, game.board)
            case Blocked():
                self.board.nudge(event.direction.value)
        self.draw()
