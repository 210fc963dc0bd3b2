"""The list of lessons, with the drill below it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from game.app.learning import drill
from game.app.learning.achievements import LESSONS_DONE
from game.app.learning.lesson_book import LESSONS, Lesson
from game.browser.learning.exercise_pane import ExercisePane
from game.browser.modal import Modal
from game.browser.page import Page
from game.browser.platform.dom import cloned
from game.core.page.elements import by_id, data, enable, paint_swatch, write

if TYPE_CHECKING:
    from js import HTMLElement


class LessonList:
    def __init__(self, page: Page, pane: ExercisePane) -> None:
        self._page = page
        self._modal = Modal("lessons", page)
        page.on_pick("lesson-cards", lambda card: pane.open_lesson(int(data(card, "number"))))
        page.on_click("open-drill", pane.open_drill)

    def open(self) -> None:
        session = self._page.session
        done = session.progress(LESSONS_DONE)
        upcoming = next((lesson for lesson in LESSONS if lesson.name not in done), None)
        cards = (
            self._card(number, lesson, done=lesson.name in done, upcoming=lesson is upcoming)
            for number, lesson in enumerate(LESSONS, 1)
        )
        by_id("lesson-cards").replaceChildren(*cards)
        self._draw_drill()
        self._modal.present()

    def _card(self, number: int, lesson: Lesson, *, done: bool, upcoming: bool) -> HTMLElement:
        card, say = cloned("lesson-card"), self._page.say
        swatch, name, state, _tick = card.children
        card.setAttribute("data-number", str(number))
        card.setAttribute("aria-current", str(upcoming).lower())
        card.toggleAttribute("data-done", done)
        paint_swatch(swatch, lesson.goal)
        name.textContent = say(f"lesson.{lesson.name}")
        state.textContent = say("lesson.done") if done else say("learn.up_next") if upcoming else ""
        return card

    def _draw_drill(self) -> None:
        session, say = self._page.session, self._page.say
        due, unsolved = len(drill.due(session)), len(drill.unsolved(session))
        enable("open-drill", due > 0)
        if due:
            write("drill-status", say("drill.due", count=due))
        else:
            write("drill-status", say("drill.later", count=unsolved) if unsolved else say("drill.empty"))
