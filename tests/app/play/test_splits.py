import pytest

from game.app.play import splits
from game.app.play.commands import Move
from game.app.review import playback
from game.rules.board import STANDARD
from game.rules.ruleset import Ruleset
from game.work import finished
from tests.helpers import Device, follow
from tools.samples import SWIRL


def timed(link, pause):
    device = Device()
    device.session.listen(lambda event: splits.note(device.session, event))
    follow(device.session, link)
    for way in SWIRL * 20:
        device.session.apply(Move(way, pause=pause))
    return device


@pytest.mark.parametrize(
    ("time", "best", "text"),
    [
        (5350, 5000, "+0.35"),
        (5000, 17_010, "−12.01"),
        (67_100, 5000, "+1:02.10"),
        (5001, 4999, "+0.01"),
        (5000, 0, ""),
    ],
)
def test_a_difference_is_that_of_the_times_as_shown(time, best, text):
    assert splits.Split(16, time, best).against_best == text


def test_the_best_time_to_each_tile_merges_between_devices_and_strict_games_have_their_own():
    slow, fast = timed("#seed=7", 250), timed("#seed=7", 120)
    for device in (fast, timed("#seed=7&strict", 50)):
        slow.merge(device.export())
    best = splits.best_times(slow.session, Ruleset(STANDARD))
    assert best == {split.tile: split.milliseconds for split in splits.of_game(fast.session)} != {}


def test_the_viewer_gives_the_same_splits_as_the_clock():
    session = timed("#seed=7", 1029).session
    game = session.game
    shown = playback.splits(finished(playback.milestones(game)), finished(playback.times(game)))
    assert [split.milliseconds for split in shown] == [
        split.milliseconds for split in splits.of_game(session)
    ]
