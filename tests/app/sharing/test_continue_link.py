import json
import zlib
from pathlib import Path

import pytest

from game.app.history import open_file
from game.app.sharing import continue_link
from game.errors import ReadError
from game.formats import links, replay_link
from game.rules.board import STANDARD, Size
from game.rules.game import Game
from game.storage import backup
from game.work import finished
from tools.samples import SWIRL, recorded, swirled

SAMPLE = Path(__file__).parent / "continue-link-v1.txt"


def opened(text):
    return finished(continue_link.read(finished(open_file.read(text)).continued))


def untimed(moves, size):
    game = Game(7, *size)
    for direction in SWIRL * moves:
        if game.moves < moves:
            game.move(direction)
    assert game.moves == moves
    return game


@pytest.mark.parametrize("seeded", [True, False])
def test_a_game_arrives_as_its_backup_would_with_the_moves_that_can_be_redone(seeded):
    record = recorded(untimed(60, STANDARD))
    record.info.undos, record.info.hinted, record.info.seeded = 2, True, seeded
    assert record.game.undo() and record.game.undo()
    message = f"https://example.com/{finished(continue_link.write(record))}\nSent from my iPhone"
    assert opened(message) == finished(backup.read(backup.of_one_game(record).decode()))


def test_a_thousand_timed_moves_fit_a_qr_code_that_a_phone_reads_easily():
    # 858 bytes is what a code of 97 by 97 modules holds.
    assert (
        len(
            "https://someone.github.io/game2048/"
            + finished(continue_link.write(recorded(swirled(1, 1000, Size(8, 8)))))
        )
        < 858
    )


def test_a_released_link_opens():
    game = finished(opened(SAMPLE.read_text()).only_game()).game
    assert game.board == swirled(7, 60, STANDARD).board


def changed(change):
    """A well-sealed link whose details have been changed."""
    code = links.parse(finished(continue_link.write(recorded(untimed(9, STANDARD))))).continued
    replay, _, squeezed = replay_link.without_checksum(code).rpartition(".")
    details = json.loads(zlib.decompress(replay_link.from_base64(squeezed)))
    change(details)
    squeezed = replay_link.to_base64(zlib.compress(json.dumps(details).encode()))
    return "#continue=" + replay_link.with_checksum(f"{replay}.{squeezed}")


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda details: details["games"][0]["facts"].update(undos=-1), "damaged"),
        (lambda details: details["games"][0]["facts"].update(started=10**400), "damaged"),
        (lambda details: details["games"][0].update(moves=10), "cut off at move 10"),
        (lambda details: details["games"][0]["facts"].update(origin="puzzle:x"), "damaged"),
        (lambda details: details["games"][0]["facts"].update(kind="exercise", origin="puzzle:x"), "damaged"),
        (lambda details: details.update(games=[]), "damaged"),
        (lambda details: details.update(padding=" " * 2_000_000), "damaged"),
        (lambda details: details.update(version=99), "newer"),
    ],
)
def test_what_a_backup_would_refuse_is_refused(change, cause):
    with pytest.raises(ReadError, match=cause):
        opened(changed(change))
