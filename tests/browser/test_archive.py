"""IndexedDB itself: a connection that closes, one that will not open, no room, and an older release."""

import json

from playwright.sync_api import expect

from game.rules.board import STANDARD
from tests.browser.words import sentence
from tools.samples import backup_of, recorded, swirled

# Keeps every connection, and can refuse to open one or to store more than so many games.
UNRELIABLE = """
self.archive = { connections: [], refuses: false, room: Infinity };
const { open } = IDBFactory.prototype, { put } = IDBObjectStore.prototype;
IDBFactory.prototype.open = function (name, ...version) {
  if (name !== py2048.storage) return open.call(this, name, ...version);
  if (archive.refuses) throw new DOMException("lost", "UnknownError");
  const request = open.call(this, name, ...version);
  request.addEventListener("success", () => archive.connections.push(request.result));
  return request;
};
IDBObjectStore.prototype.put = function (...row) {
  if (this.name === "games" && archive.room-- <= 0) throw new DOMException("full", "QuotaExceededError");
  return put.apply(this, row);
};
"""
CLOSE = "archive.connections.forEach((connection) => connection.close())"
OPEN_AS_VERSION_1 = """() => new Promise((resolve) => {
  const request = indexedDB.open(py2048.storage, 1);
  request.onsuccess = request.onerror = () => resolve(request.error?.name);
})"""
# Every open waits behind a deletion, which the test's own connection blocks. Its time runs out at once.
STALL_OPENING = """() => new Promise((resolve) => {
  const realTimeout = setTimeout;
  self.setTimeout = (action, delay) => realTimeout(action, delay > 4000 && delay <= 5000 ? 0 : delay);
  indexedDB.open(py2048.storage).onsuccess = ({ target }) => {
    archive.blocker = target.result;
    indexedDB.deleteDatabase(py2048.storage).onblocked = () => resolve();
  };
})"""
UPGRADE = """() => new Promise((resolve) => {
  archive.blocker.close();
  const request = indexedDB.open(py2048.storage, 99);
  request.onsuccess = request.onblocked = ({ type }) => resolve(type);
})"""


def games(count):
    return [recorded(swirled(seed, 20, STANDARD)) for seed in range(count)]


def exported(player):
    backup = json.loads(player.download("#export-backup"))
    return len(backup["games"]), backup.get("partial", False)


def test_a_closed_connection_is_reopened_and_one_that_will_not_open_is_said(visitor):
    player = visitor(script=UNRELIABLE).open()
    player.choose_file(backup_of(games(10)))
    expect(player["#toast"]).to_contain_text(sentence("transfer.added", count=10))
    player.page.evaluate(CLOSE)
    player.dialog("history")
    expect(player["#games li"]).to_have_count(10)
    player.page.evaluate(CLOSE)
    assert exported(player) == (10, False)
    expect(player["[role=alert]"]).to_be_empty()

    player.page.evaluate(f"archive.refuses = true; {CLOSE}")
    assert exported(player) == (0, True)
    expect(player["[role=alert]"]).to_contain_text(sentence("transfer.partial"))
    player.page.evaluate("archive.refuses = false")
    assert exported(player) == (10, False)
    expect(player["[role=alert]"]).not_to_contain_text("earlier games")
    assert player.page.evaluate(OPEN_AS_VERSION_1) == "VersionError"

    player.page.evaluate(STALL_OPENING)
    assert exported(player) == (0, True)
    assert player.page.evaluate(UPGRADE) == "success", "an open that came too late was left connected"


def test_a_full_archive_gives_a_true_count_and_play_is_still_saved(visitor):
    player, backup = visitor(script=UNRELIABLE).open("#seed=7"), backup_of(games(80))
    player.page.evaluate("archive.room = 60")
    player.choose_file(backup)
    expect(player["#toast"]).to_contain_text(sentence("transfer.added", count=50))
    expect(player["[role=alert]"]).to_contain_text(sentence("transfer.not_kept", count=30))
    player.press("ArrowUp")
    board = player.board()
    assert player.reload().board() == board
    player.dialog("history")
    expect(player["#history-count"]).to_have_text("51 games")
    player.choose_file(backup)
    expect(player["#toast"]).to_contain_text(sentence("transfer.added", count=30))


def test_a_branch_is_found_again_in_the_archive(player):
    [record] = games(1)
    one_way = backup_of([record])
    record.game.undo()
    taken = record.game.history.turn(record.game.moves).direction
    record.game.move(next(way for way in record.game.board.legal_moves if way is not taken))
    record.moves_by_visit = {}
    player.open().dialog("history")
    for backup, rows in ((one_way, 1), (backup_of([record]), 2)):
        player.choose_file(backup)
        expect(player["#games li"]).to_have_count(rows)
    player.choose_file(backup_of([record]))
    expect(player["#toast"]).to_contain_text(sentence("transfer.nothing_new"))
    player.click("#games li:first-child [data-verb=delete]")
    expect(player["#games li"]).to_have_count(1)
