from game.core.presses import HELD, QUICK, SINGLE, DoubleTap, Runs


def test_quick_presses_of_one_button_are_a_run_until_a_pause_or_another_action():
    runs = Runs()
    presses = [("undo", 0), ("undo", 500), ("undo", 1000), ("undo", 2000), ("redo", 2100)]
    assert [runs.press(*press) for press in presses] == [SINGLE, QUICK, QUICK, SINGLE, SINGLE]
    assert runs.press("redo", 9000, held=True) == HELD


def test_only_a_tap_soon_after_and_near_another_is_its_second_half():
    taps = DoubleTap()
    assert not taps.is_second_half(0, (0, 0))
    taps.note(1000, (50, 50))
    assert taps.is_second_half(1170, (58, 44))
    assert not taps.is_second_half(1170, (110, 50))
    assert not taps.is_second_half(1400, (50, 50))
