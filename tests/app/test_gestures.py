from game import Direction
from game.app.commands import Move, NewGame, Redo, Undo
from game.app.gestures import DoubleTap, GameGestures, Intent


def test_intents_become_commands():
    commands = [GameGestures().command(intent, 0) for intent in (Intent.LEFT, Intent.NEW_GAME, Intent.HINT)]
    assert commands == [Move(Direction.LEFT), NewGame(), None]


def test_quick_presses_of_one_button_are_a_run_until_a_pause_or_another_action():
    gestures = GameGestures()
    presses = [
        (Intent.UNDO, 0),
        (Intent.UNDO, 500),
        (Intent.UNDO, 1000),
        (Intent.UNDO, 2000),
        (Intent.REDO, 2100),
    ]
    assert [gestures.command(*press) for press in presses] == [
        *(
            Undo(presses.SINGLE),
            Undo(presses.QUICK),
            Undo(presses.QUICK),
            Undo(presses.SINGLE),
            Redo(presses.SINGLE),
        )
    ]
    assert gestures.command(Intent.REDO, 9000, held=True) == Redo(presses.HELD)


def test_only_a_tap_soon_after_and_near_another_is_its_second_half():
    taps = DoubleTap()
    assert not taps.is_second_half(0, (0, 0))
    taps.note(1000, (50, 50))
    assert taps.is_second_half(1170, (58, 44))
    assert not taps.is_second_half(1170, (110, 50))
    assert not taps.is_second_half(1400, (50, 50))
