"""The result, challenges, another device, strict games, the clock, sound and keys."""

import re

from playwright.sync_api import expect

from game import Direction, Game
from game.app.sharing import continue_link
from game.formats.links import board_text
from game.rules.board import STANDARD, Size
from game.work import finished
from tests.browser.camera import scanned
from tests.browser.words import SAY, sentence
from tools.samples import SWIRL, recorded, saved, swirled

TONES = """self.tones = 0;
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (when) { tones++; start.call(this, when); };"""

ARCHIVE_NEVER_OPENS_ONCE = """if (!sessionStorage.asked) IDBFactory.prototype.open = () => {
  sessionStorage.asked = "yes";
  return new EventTarget();
}"""


def link_from(player, kind):
    player.click(f"[name=share][value={kind}]")
    return shared_link(player, {"seed": "beat=", "device": "continue="}[kind])


def shared_link(player, part):
    expect(player["#share-text"]).to_have_value(re.compile(part))
    return player["#share-text"].input_value().splitlines()[-1].removeprefix(player.url)


def test_a_friend_races_the_senders_game_sees_who_won_and_sends_theirs_back(visitor):
    theirs, mine = swirled(3, 20, Size(3, 3)), swirled(3, 999, Size(3, 3))
    name = "<b>Ann</b>"
    sender = visitor(storage=saved(theirs)).open()
    sender.dialog("share")
    sender["#share-name"].fill(name)
    expect(sender["#share-text"]).to_have_value(re.compile("from=%3Cb"))
    friend = visitor(size=(320, 568)).open(link_from(sender, "seed"))
    expect(friend["#target"]).to_have_attribute("data-value", str(theirs.score))
    expect(friend["#target-box"]).to_contain_text(name)
    ways = [turn.direction for turn in mine.history.turns()]
    friend.press(*ways[:10])
    expect(friend.reload()["#tip"]).to_contain_text(sentence("race.level", move=10))
    friend.press("z", *ways[9:])
    expect(friend["#message"]).to_contain_text(sentence("race.won", score=mine.score - theirs.score))
    expect(friend["#message"]).to_contain_text(SAY("message.new_best"))
    expect(friend["#match-headline"]).to_have_text(
        SAY("match.won", name=name, score=mine.score - theirs.score)
    )
    friend.click("#match-answer")
    answer = shared_link(friend, "beat=")
    expect(friend["#share-copy"]).to_be_in_viewport(ratio=1)
    friend.click("#share-picture")
    expect(friend["#share-preview canvas"]).to_be_visible()
    assert friend.download("#share-save-picture").startswith(b"\x89PNG")
    sender.follow(answer)
    expect(sender["#target"]).to_have_attribute("data-value", str(mine.score))
    expect(sender["#match-rival"]).to_contain_text(SAY("match.undos", count=1))
    sender.click("#match-watch")
    expect(sender["#replay-score"]).to_have_attribute("data-value", str(mine.score))
    friend.reload().dialog("history")
    expect(friend["#games li"]).to_have_count(1)
    expect(friend["#history-rivals"]).to_have_text(SAY("match.tally", name=name, won=1, lost=0))
    friend.click("#games .match")
    friend.click("#match-again")
    expect(friend["#share-text"]).to_have_value(re.compile(r"\n.*#size=3x3&seed=\d+$"))
    assert friend.number("score") == 0


def test_a_game_goes_on_at_another_device_as_the_players_own(visitor):
    game = swirled(1, 80, STANDARD)
    home = visitor(storage=saved(game), size=(360, 640)).open()
    home.dialog("share")
    link = link_from(home, "device")
    assert scanned(home, "#share-code") == home.url + link
    expect(home["#share-copy"]).to_be_in_viewport(ratio=1)
    away = visitor().open(link)
    away.click("#continue-watch")
    expect(away["#replay-score"]).to_have_attribute("data-value", str(game.score))
    assert away.number("best") == 0
    away.press("Escape")
    away.dialog("history")
    away.click("[data-verb=delete]")
    expect(away["#games li"]).to_have_count(0)
    away.page.evaluate("link => { location.hash = link }", link)
    away.click("#continue-mine")
    expect(away["#best"]).to_have_attribute("data-value", str(game.score))
    away.play(game, SWIRL)
    away.reload().shows(game)
    away.follow(link)
    away.dialog("history")
    expect(away["#games li"]).to_have_count(1)
    away.shows(game)


def test_a_link_that_is_still_opening_takes_no_move_and_outlasts_a_reload(visitor):
    own, carried = swirled(2, 12, STANDARD), swirled(1, 80, STANDARD)
    player = visitor(storage=saved(own), script=ARCHIVE_NEVER_OPENS_ONCE).open()
    link = finished(continue_link.write(recorded(carried)))
    player.page.evaluate("link => { location.hash = link }", link)
    player.page.wait_for_function("() => sessionStorage.asked")
    player.press(*SWIRL)
    player.shows(own)
    player.reload().click("#continue-mine")
    expect(player["#score"]).to_have_attribute("data-value", str(carried.score))
    expect(player.page).to_have_url(player.url)


def test_a_win_stays_on_show_through_fast_play(visitor):
    player = visitor(reduced_motion="reduce")
    player.page.clock.set_fixed_time(1_800_000_000)
    player.open("#board=aa00000000000000&seed=1").press(*SWIRL * 2)
    assert player.message() == ""
    expect(player["#message"]).to_contain_text(SAY("message.made", goal="2048"))
    expect(player["#message"]).to_be_visible()


def test_a_strict_game_has_no_undo_or_help_and_its_own_best(visitor):
    game, player = Game(7), visitor(storage=saved(swirled(1, 80, STANDARD))).open("#strict&seed=7")
    player.play(game, SWIRL * 2)
    player.press("z", "h", "p")
    player.shows(game)
    assert player.number("best") == game.score and player["#board .mark"].count() == 0
    assert player["#undo"].is_disabled() and player["#hint"].is_disabled()


def test_the_clock_sound_and_other_keys_are_off_until_chosen(visitor):
    game, player = Game(7), visitor(script=TONES).open("#seed=7")
    player.play(game, SWIRL)
    assert game.score and player.page.evaluate("tones") == 0 and player["#clock"].is_hidden()
    player.dialog("settings")
    for control in ("[name=clock]", "[name=sound]", "#key-settings summary", "#vim-keys"):
        player.click(control)
    player["[data-intent=new-game]"].press("x")
    player.press("Escape")
    player.reload()
    for key, direction in list(zip("hjlk", SWIRL, strict=True)) * 8:
        player.press(key)
        game.move(direction)
    player.press("w", "n")
    player.shows(game)
    assert player.page.evaluate("tones") > 5
    expect(player["#splits th"].last).to_have_text(str(game.board.top))
    expect(player["#clock"]).to_have_text(re.compile(rf"\d:\d\d · move {game.moves}"))
    split = player["#splits tr:last-child td"].first.text_content()
    assert re.fullmatch(r"\d:\d\d\.\d\d", split)
    player.dialog("stats")
    expect(player["#stats-times"]).to_contain_text(split)
    player.press("Escape")
    player.dialog("history")
    player.click("[data-verb=view]")
    expect(player["#replay-splits"]).to_contain_text(split)
    player.follow("#size=3x3")
    player.press("?")
    expect(player["#help-keys"]).to_contain_text(re.compile("↑KUp.*XNew game"))
    expect(player["#help-rules"]).to_contain_text(sentence("help.rules", goal="512"))


def test_an_embedded_game_is_little_but_the_board_also_after_a_reload(visitor):
    game, player = Game(7), visitor(size=(400, 480)).open("#embed&seed=7")
    player.play(game, SWIRL)
    neighbour = visitor(player.page.context).open("#embed&size=3x3")
    player.play(game, SWIRL)
    player.reload().shows(game)
    assert neighbour.board().size == (3, 3)
    assert player["#board"].bounding_box()["width"] > 360
    assert player["#screen button:visible"].all_inner_texts() == ["New game"]


def test_with_a_large_font_the_board_stays_usable_and_the_rest_scrolls(visitor):
    player = visitor(size=(667, 331), has_touch=True)
    player.devtools("Page.setFontSizes", fontSizes={"standard": 28, "fixed": 28})
    player.open("#seed=7")
    assert player["#board"].bounding_box()["width"] > 200
    player.swipe(player.centre("#tip"), (0, -120))
    player.page.wait_for_function("() => scrollY > 0")
    player.shows(Game(7))
    game = Game(7)
    player.swipe(player.centre("#board"), (0, -90))
    assert game.move(Direction.UP)
    player.shows(game)


def test_a_strict_game_in_play_cannot_be_taken_to_the_coach(player):
    player.open("#strict&seed=7").press(*SWIRL)
    player.dialog("history")
    player.click("[data-verb=view]")
    expect(player["#replay-export"]).to_be_visible()
    assert not any(
        player[name].is_visible() for name in ("#start-review", "#replay-practise", "#replay-analysis")
    )
    player.press("Escape", "Escape")
    player.dialog("modes")
    player.click("#open-editor")
    expect(player["#editor-cells button"]).to_have_text([""] * 16)
    player.follow(f"#board={board_text(player.board())}")
    player.click("#hint")
    expect(player["#alert"]).to_contain_text(sentence("error.coach_strict"))
    assert player["#board .mark"].count() == 0
