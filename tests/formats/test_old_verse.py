import textwrap

import pytest

from game import Direction
from game.replays import ReadError, read_replay
from game.rules.board import STANDARD, Size
from tools.samples import swirled

WAYS = [Direction.UP, Direction.RIGHT, Direction.DOWN, Direction.LEFT]
GAME = swirled(2, 120, STANDARD)


def digits(game):
    """Written from the format's description, with the library's code page."""
    opening = [(Direction.UP, *tile) for tile in enumerate(game.history.start.board.cells) if tile[1]]
    data = bytearray()
    for direction, cell, power, *_ in [*opening, *game.history.turns()]:
        row, column = divmod(cell, game.board.size.columns)
        number = 32 * (WAYS.index(direction) + 1) + 16 * (power - 1) + 4 * column + row
        data.append(number + (number >= 127))
    return data.decode("cp850")


def steps(game):
    return list(game.history.steps())


def test_a_real_players_game(outside_data):
    game = read_replay(outside_data("human-4x4-old-format.txt").read_bytes())
    assert (game.moves, game.score) == (22_283, 629_680)
    assert game.board.rows == (
        (16, 4096, 8192, 32768),
        (4, 512, 2048, 1024),
        (2, 32, 128, 256),
        (4, 2, 32, 2),
    )


@pytest.mark.parametrize(
    ("header", "size"),
    [
        ("replay_", STANDARD),
        ("replay:", STANDARD),
        ("replay_4x4", STANDARD),
        ("replay", STANDARD),
        ("replay_3x3", Size(3, 3)),
        ("replay_2x4", Size(2, 4)),
    ],
)
def test_each_header_gives_its_size(header, size):
    for seed in range(10):
        game = swirled(seed, 200, size)
        assert steps(read_replay(header + digits(game))) == steps(game)


@pytest.mark.parametrize(
    "layout", ["{}\r\n\r\n", "My best game\n\n{}", "```\n{}\n```", "\ufeff  {}", "{}\n\nSent from my iPhone"]
)
def test_replays_as_people_save_them(layout):
    for encoding in ("utf-8", "utf-16"):
        assert steps(read_replay(layout.format("replay_" + digits(GAME)).encode(encoding))) == steps(GAME)


def test_a_wrapped_and_quoted_replay():
    lines = textwrap.wrap("replay_" + digits(GAME), 30, drop_whitespace=False)
    assert steps(read_replay("".join(f"> {line}\n" for line in lines))) == steps(GAME)


def test_a_last_space_is_a_move_only_where_it_is_legal():
    assert read_replay("replay_&' ").moves == 1
    assert read_replay('replay_"#   ').moves == 0


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("replayed", "not a replay"),
        ("replay of my best game", "not a replay"),
        ("replay" + digits(GAME) + "€", "Move 121 has"),
        ("replay_$", "before its first move"),
        ("replay_$$", "starting tiles"),
        ("replay_$(!", "Move 1 is impossible"),
        ("replay_$(€", "Move 1 has “€”"),
        ("replay_3x3$(O", "isn’t on an empty cell"),
    ],
)
def test_a_bad_replay_names_its_cause(text, cause):
    with pytest.raises(ReadError, match=cause):
        read_replay(text)
