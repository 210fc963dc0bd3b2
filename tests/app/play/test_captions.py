import pytest

from game import Direction
from game.app.play import announcements, splits
from game.app.play.commands import ChangeSettings, ChooseSize, Move, NewGame, OpenLink, Race, Redo, Undo
from game.app.play.scenes import scene_of
from game.core import captions, modes
from game.formats import links
from game.rules.board import STANDARD, Size
from game.rules.record import Rival
from game.text.language import Language
from game.work import finished
from tests.helpers import play
from tools.samples import SWIRL, swirled

SAY = Language()


def follow(session, fragment):
    session.apply(OpenLink(links.parse(fragment)))


@pytest.mark.parametrize(
    ("fragment", "label", "tip"),
    [
        ("#size=3x3", "3 × 3", "Can you make 512?"),
        ("#seed=7", "From a link", "Merge tiles"),
        ("#strict", "4 × 4 · Strict", "your first 128"),
        ("#daily", "Daily marathon", "2026-03-14"),
        ("#board=1100", "Practice", "Goal: the 4 tile"),
        ("#seed=7&beat=1234", "From a link", "score to beat is 1,234"),
    ],
)
def test_each_way_to_play_is_labelled_and_explained(session, fragment, label, tip):
    follow(session, fragment)
    assert captions.label(SAY, scene_of(session)) == label
    assert tip in captions.tip(SAY, scene_of(session))


def test_the_first_tip_names_swipes_on_a_phone_and_keys_elsewhere(session):
    swipes, keys = (captions.tip(SAY, scene_of(session), swipes=each).lower() for each in (True, False))
    assert "swipe" in swipes and "key" not in swipes and "arrow keys" in keys


def test_the_way_back_from_a_new_game_outlasts_a_move_and_is_announced_by_name(session):
    play(session, 20)
    assert captions.way_back(SAY, scene_of(session)) == ""
    session.apply(NewGame())
    play(session, 1)
    assert captions.way_back(SAY, scene_of(session)) == SAY("page.last_game")
    heard = []
    session.listen(lambda event: heard.append(announcements.spoken(SAY, session, event)))
    session.apply(Undo())
    session.apply(Undo())
    assert heard[0].startswith("Undone.") and heard[1].startswith(SAY("say.last_game"))


@pytest.mark.parametrize(
    ("fragment", "moves", "names_undo"),
    [("#size=3x3", 5, False), ("#size=3x3", 999, True), ("#size=3x3&strict", 999, False)],
)
def test_a_new_game_names_undo_unless_a_button_leads_back_or_it_is_strict(
    session, fragment, moves, names_undo
):
    follow(session, fragment)
    for direction in SWIRL * moves:
        session.apply(Move(direction))
        if session.game.over or session.game.moves == moves:
            break
    session.apply(NewGame())
    assert (SAY("tip.way_back") in captions.tip(SAY, scene_of(session))) == names_undo


def test_again_is_offered_for_as_long_as_a_practice_has_its_target(session):
    follow(session, "#board=000000000000bb00")
    offered = []
    for command in (Move(Direction.LEFT), Move(Direction.UP), Undo(), Undo()):
        session.apply(command)
        offered.append(captions.offers_again(scene_of(session)))
    assert offered == [True, True, True, False]


def test_a_result_claims_only_a_goal_that_the_player_made(session):
    follow(session, "#board=aa34345645675678")
    session.apply(Move(Direction.LEFT))
    assert captions.result(SAY, scene_of(session)).title == "You made 2048! No moves left."
    follow(session, "#board=b034345645675678")
    play(session, 50)
    assert (
        result := captions.result(SAY, scene_of(session))
    ).title == "No moves left." and not result.festive


def test_a_new_best_is_celebrated_and_a_lesser_game_is_not(session):
    results = []
    for seed in sorted(range(4), key=lambda seed: swirled(seed, 999, Size(3, 3)).score)[::-3]:
        follow(session, f"#size=3x3&seed={seed}")
        play(session, 999)
        results.append(captions.result(SAY, scene_of(session)))
    assert [(SAY("message.new_best") in result.detail, result.festive) for result in results] == [
        (True, True),
        (False, False),
    ]


def test_a_finished_marathon_shows_its_day_and_the_streak(session):
    follow(session, "#daily")
    play(session, 9999)
    result = captions.result(SAY, scene_of(session), streak=3)
    assert result.title.startswith("2026-03-14") and result.detail.endswith("Streak: 3 days.")


def test_a_race_says_how_it_stands_and_who_won(session):
    theirs = swirled(3, 30, Size(3, 3))
    session.apply(Race(theirs.history.start, 3, finished(Rival.of(theirs))))
    assert f"scored {theirs.score}" in captions.tip(SAY, scene_of(session))
    play(session, 12)
    assert captions.tip(SAY, scene_of(session)) == "Move 12: tied"
    play(session, 999)
    lead = session.game.score - theirs.score
    assert (captions.tip(SAY, scene_of(session)), captions.result(SAY, scene_of(session)).title) == (
        SAY("race.passed", score=lead),
        f"You win by {lead}!",
    )
    follow(session, "#size=3x3&seed=4&beat=9000")
    play(session, 999)
    assert captions.result(SAY, scene_of(session)).title == SAY("race.lost", score=9000 - session.game.score)


def test_splits_are_set_against_the_best_earlier_time_for_that_size(session, clock):
    session.listen(lambda event: splits.note(session, event))
    follow(session, "#seed=7")
    play(session, 60)
    first = splits.of_game(session)
    assert [(split.tile, split.earlier_best) for split in first[:2]] == [(16, 0), (32, 0)]
    session.apply(ChooseSize(STANDARD))
    assert splits.of_game(session) == []
    for _ in range(60):
        clock.time += 5000
        play(session, 1)
    slower = splits.of_game(session)[0]
    assert slower.milliseconds > slower.earlier_best == first[0].milliseconds


def test_autoplay_wins_no_race_and_no_best(session):
    follow(session, "#size=2x3&seed=1&beat=8")
    play(session, 4)
    assert session.new_best
    play(session, 999, by_coach=True)
    result = captions.result(SAY, scene_of(session))
    assert session.game.score > 8 and not result.festive
    assert "win" not in str(result) and "best" not in str(result)


def test_racing_a_game_that_is_still_in_play_begins_another(session):
    follow(session, "#seed=7&beat=1620")
    play(session, 27)
    raced = session.record
    session.apply(Race(raced.game.history.start, 7, finished(Rival.of(raced.game)), resume=False))
    assert (session.game.moves, session.record.rival.score, raced.rival.score) == (0, raced.game.score, 1620)


def test_the_standing_in_a_race_moves_up_where_hints_cover_the_tip(session):
    follow(session, "#seed=7&beat=1234")
    play(session, 3)
    assert captions.situation(SAY, scene_of(session)) == "From a link"
    session.apply(ChangeSettings(session.settings.with_text("hints", "on")))
    assert captions.situation(SAY, scene_of(session)) == captions.tip(SAY, scene_of(session))


def test_a_win_is_not_announced_again_by_redo(session):
    session.apply(OpenLink(links.parse("#board=aa00000000000000&seed=1")))
    heard = []
    session.listen(lambda event: heard.append(announcements.spoken(SAY, session, event)))
    for command in (Move(Direction.LEFT), Undo(), Redo()):
        session.apply(command)
    assert session.game.board.top == 2048 and " ".join(heard).count("You made 2048!") == 1


@pytest.mark.parametrize(
    ("top", "changes", "step"),
    [
        (7, {}, "play-again"),
        (7, {"new_best": True}, "play-again"),
        (10, {}, "second-chance"),
        (10, {"coach_move": 5}, "play-again"),
        (10, {"mode": modes.CLASSIC.strictly()}, "play-again"),
        (11, {"won": True}, "play-again"),
        (11, {"won": True, "new_best": True}, "share-result"),
        (7, {"mode": modes.DAILY, "has_way_back": True}, "leave-ended"),
    ],
)
def test_a_result_leads_with_the_likeliest_step(session, top, changes, step):
    board = session.game.board.placed(session.game.board.cells.index(0), top)
    assert (
        captions.likeliest_step(scene_of(session) | {"board": board, "over": True, "moves": 99} | changes)
        == step
    )
