from itertools import count

import pytest

from game.app.play.commands import NewGame, Race
from game.app.sharing import rematch
from game.rules import chance
from game.rules.board import Size
from game.rules.record import Rival
from game.text.language import Language
from game.work import finished
from tests.helpers import Device, follow, play, run
from tools.samples import swirled

SIZE = Size(3, 3)
WHOLE = 999


def having_played(seed, moves, **how):
    device = Device()
    follow(device.session, f"#seed={seed}&size={SIZE}")
    play(device.session, moves, **how)
    device.session.apply(NewGame())
    return device


def told(device, theirs):
    device.session.apply(Race(theirs.history.start, theirs.seed, finished(Rival.of(theirs)), resume=False))
    own = run(rematch.own_game(device.library, theirs))
    return own and rematch.standing(Language("en", {}), own, theirs)


def test_the_first_sender_hears_who_won_also_once_their_game_is_archived():
    mine, theirs = swirled(3, WHOLE, SIZE), swirled(3, 10, SIZE)
    device = having_played(3, WHOLE)
    device.finish_games(8)
    lead = mine.score - theirs.score
    assert told(device, theirs) == f"Your own game on these tiles scored {mine.score}. You win by {lead}!"


def test_an_unfinished_game_has_not_lost():
    score = swirled(3, 10, SIZE).score
    assert (
        told(having_played(3, 10), swirled(3, WHOLE, SIZE)) == f"Your own game on these tiles scored {score}."
    )


@pytest.mark.parametrize(("moves", "by_coach"), [(0, False), (10, False), (WHOLE, True)])
def test_nothing_is_said_of_no_game_of_the_very_one_in_the_link_or_of_autoplays(moves, by_coach):
    assert told(having_played(3, moves, by_coach=by_coach), swirled(3, 10, SIZE)) is None


def test_another_seed_that_deals_the_same_board_is_another_game():
    twin = next(seed for seed in count(4) if chance.opening(SIZE, seed) == chance.opening(SIZE, 3))
    assert told(having_played(twin, WHOLE), swirled(3, 10, SIZE)) is None
