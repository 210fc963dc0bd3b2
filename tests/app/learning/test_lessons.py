import pytest

from game import Game
from game.app.learning import lessons, origins
from game.app.learning.achievements import LESSONS_DONE
from game.app.learning.lesson_book import LESSONS, lesson_on
from game.app.learning.lessons import LessonExercise
from game.app.play.commands import Move, Practise
from game.coach import hint
from game.coach.findings import Habit
from game.coach.reasons import reason
from game.core import modes
from game.errors import ReadError
from game.rules.timeline import Position, Timeline
from tests.app.learning.exercises import SAY, card, choose, judge, make

each_lesson = pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.name)


@pytest.fixture(autouse=True)
def no_pause(monkeypatch):
    monkeypatch.setattr(lessons, "WRONG_MOVE_SECONDS", 0)


def after(lesson, moves):
    game = Game.resumed(Timeline(Position(lesson.board)), lesson.seed, 0)
    assert all(game.move(direction) for direction in moves)
    return game.board


def can_finish(lesson, moves):
    board = after(lesson, moves)
    if board.top >= lesson.goal or len(moves) == lesson.limit:
        return board.top >= lesson.goal
    return any(can_finish(lesson, (*moves, way)) for way in board.legal_moves)


def begin(session, lesson):
    session.apply(LessonExercise(session, LESSONS.index(lesson) + 1).begin())


@each_lesson
def test_following_the_coach_solves_the_lesson(session, lesson):
    begin(session, lesson)
    while not session.record.over:
        session.apply(Move(hint(session.game.board).best))
    assert card(session).solved and lesson.name in session.progress(LESSONS_DONE)


@each_lesson
def test_the_coach_prefers_its_move_for_the_habit_that_the_lesson_teaches(lesson):
    # The coach gives a merge as its reason only from 16 up, so the first lesson shows it on the second move.
    opening = lesson.solutions[0][: lesson.name == "merging"]
    board = after(lesson, opening)
    wrong = [way for way in board.legal_moves if lesson.right_moves((*opening, way)) == len(opening)]
    reasons = [reason(board, hint(board).best, way) for way in wrong]
    assert lesson.habit in {found.habit for found in reasons if found}


@each_lesson
def test_every_solution_solves_and_every_wrong_move_is_taken_back_with_a_true_answer(session, lesson):
    starts = {solution[:count] for solution in lesson.solutions for count in range(lesson.limit + 1)}
    for moves in starts:
        begin(session, lesson)
        assert make(session, moves).solved == (moves in lesson.solutions)
        board = session.game.board
        for wrong in [] if moves in lesson.solutions else board.legal_moves:
            if (*moves, wrong) not in starts:
                shown = make(session, [wrong])
                assert session.game.board == board and (*moves, shown.arrow) in starts
                if "run out of moves" in shown.text:
                    assert not can_finish(lesson, (*moves, wrong))
                else:
                    way = shown.arrow.value
                    assert shown.text.startswith(f"Go {way} instead: ") or lesson is LESSONS[0]
                    assert way in shown.text


def test_moves_that_follow_a_wrong_one_are_taken_back_with_it(session):
    lesson = LESSONS[1]
    begin(session, lesson)
    wrong = next(way for way in lesson.board.legal_moves if not lesson.right_moves((way,)))
    shown = make(session, [wrong, after(lesson, [wrong]).legal_moves[0]])
    assert session.game.moves == 0 and "corner" in shown.text and shown.ringed


def test_next_leads_through_every_lesson_and_back_to_the_game_and_no_record_is_set(session):
    own = session.record
    begin(session, LESSONS[0])
    for lesson in LESSONS:
        assert (session.mode.goal, card(session).moves_left) == (lesson.goal, lesson.limit)
        shown = make(session, lesson.solutions[0])
        if lesson is not LESSONS[-1]:
            choose(session, shown, "Next lesson")
    session.apply(shown.actions[0].command)
    assert session.record.info.id == own.info.id and session.best == 0
    assert len(session.progress(LESSONS_DONE)) == len(LESSONS) and LESSONS[-1].goal == 2048


@pytest.mark.parametrize("habit", Habit)
def test_every_habit_has_a_lesson(habit):
    assert LESSONS[lesson_on(habit) - 1].habit is (Habit.CHAIN if habit is Habit.MERGING else habit)
    assert lesson_on(habit) > 1, "the first lesson only gives the rules"


def test_a_lesson_that_does_not_exist_is_named(session):
    with pytest.raises(ReadError) as refusal:
        LessonExercise(session, 99)
    assert SAY.error(refusal.value) == "There is no lesson 99. The lessons go from 1 to 8."


@pytest.mark.parametrize(
    "origin", ["lesson:2", "lesson:99", "lesson:x", "puzzle:never:1", "drill:4x4:1", "new"]
)
def test_an_exercise_from_another_release_is_left_as_plain_practice(session, origin):
    session.apply(Practise(Position(LESSONS[0].board), 1, modes.exercise(origin)))
    assert origins.on_screen(session, judge, None) is None
