from game.app.history import game_lists
from game.app.history.game_lists import ALL, Order
from game.text.language import Language, fine_stopwatch
from tests.helpers import Device, follow, play, undo


def folded(device):
    return game_lists.false_starts(device.session, device.summaries(), [])


def test_games_are_sorted_by_date_or_by_score():
    device = Device()
    for moves in (20, 60, 5):
        device.finish_games(1, moves)
    lengths = {
        order: [game.moves for game in game_lists.matching(device.summaries(), ALL, order)] for order in Order
    }
    assert lengths == {Order.DATE: [5, 60, 20], Order.SCORE: [60, 20, 5]}


def test_false_starts_are_folded_once_there_are_several_and_stay_in_backups():
    device, elsewhere = Device(), Device()
    device.finish_games(2, 8)
    assert not folded(device)
    device.finish_games(4, 8)
    assert len(folded(device)) == 6
    elsewhere.merge(device.export())
    assert elsewhere.lengths() == [8] * 6


def test_no_game_is_folded_that_is_in_progress_or_was_long_before_undo():
    device = Device()
    device.finish_games(3, 8)
    false_starts = folded(device)
    play(device.session, 30)
    undo(device.session, 28)
    device.finish_games(1, 0)
    for link in ("#size=5x5", "#daily", "#size=4x4"):
        follow(device.session, link)
        play(device.session, 3)
    assert folded(device) == false_starts


def test_a_row_gives_the_time_in_hundredths():
    device = Device()
    play(device.session, 20)
    [game] = device.summaries()
    assert fine_stopwatch(game.info.played) in game_lists.row(Language(), game, on_screen=False).lines[1]
    assert [fine_stopwatch(time) for time in (59, 61_239, 3_600_000)] == ["0:00.05", "1:01.23", "1:00:00.00"]
