from game import Game
from game.app.review import playback
from game.rules import move_time
from game.rules.board import Size
from game.work import finished
from tools.samples import swirled


def test_milestones_are_the_moves_that_made_each_new_top_tile():
    game = swirled(2, 300, Size(5, 5))
    found = finished(playback.milestones(game))
    assert (min(found), max(found)) == (8, game.board.top)
    for tile, moves in found.items():
        assert game.history.position(moves - 1).board.top < tile == game.history.position(moves).board.top


def test_splits_start_at_16_and_add_up_in_hundredths():
    milestones = {8: 1, 16: 2, 32: 3}
    assert playback.splits(milestones, [0, 100, 1239, 4561]) == [(16, 2, 1239, 1230), (32, 3, 4561, 3330)]
    assert playback.splits(milestones, []) == []


def test_jumps_go_to_the_nearest_stop_or_the_end():
    assert [playback.stop_before([5, 9], moves) for moves in (0, 5, 6, 20)] == [0, 0, 5, 9]
    assert [playback.stop_after([5, 9], moves, 20) for moves in (0, 5, 9, 20)] == [5, 9, 20, 20]


def test_times_count_as_the_clock_does_and_an_untimed_game_has_none():
    game = Game(7)
    game.move(game.board.legal_moves[0])
    assert finished(playback.times(game)) == []
    for pause in (200, 3_600_000):
        game.move(game.board.legal_moves[0], pause=move_time.code(pause))
    assert finished(playback.times(game)) == [0, 0, 200, 200 + move_time.AWAY_MS]


def test_playing_at_a_rate_keeps_the_time_left_over():
    playhead = playback.Playhead(10)
    assert [playhead.at_rate(seconds, 4) for seconds in (0.125, 0.0625, 0.125, 0.5)] == [10, 10, 11, 13]


def test_the_real_pace_waits_out_each_pause_and_a_change_of_speed_makes_no_leap():
    elapsed, playhead = [0, 100, 200, 9000, 9100], playback.Playhead(0)
    assert [playhead.at_real_pace(seconds, elapsed) for seconds in (0.05, 0.2, 8)] == [0, 2, 2]
    assert playhead.at_rate(0, 256) == 3
    assert playhead.at_real_pace(60, elapsed) == 4
