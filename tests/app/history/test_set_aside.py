import json

from game.app.history import set_aside
from tests.helpers import Device, run

DAY = 86_400_000


def test_a_damaged_value_is_in_the_backup_until_it_expires():
    device = Device({"py2048:best:4x4": "junk"})
    device.finish_games(7)
    game_id, row = next(iter(device.archive.stored.items()))
    device.archive.stored[game_id] = row._replace(game=row.game[:-9])
    device.set_deleted(game_id)
    for days, kept in ((0, True), (29, True), (2, False)):
        device.clock.time += days * DAY
        run(set_aside.expire(device.library))
        backup = device.export()
        assert sorted(json.loads(backup).get("damaged", {}).values()) == ["junk", row.game[:-9]] * kept
        assert Device().merge(backup).added == 6
    assert device.session.progress("damaged") == {}
