"""Where phones' browsers differ from the one that runs the tests."""

from playwright.sync_api import expect

from game import Direction
from game.rules.board import Size
from tools.samples import saved, swirled

IPHONE = (
    "Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X) AppleWebKit/605.1.15 Mobile/15E148 Safari/604.1"
)
FIREFOX = "Mozilla/5.0 (Android 14; Mobile; rv:140.0) Gecko/140.0 Firefox/140.0"
# As on iOS, the first start takes a tap. A reload stands for a visit with none.
AUDIO_NEEDS_A_TAP = """self.tones = 0;
OscillatorNode.prototype.start = () => tones++;
OscillatorNode.prototype.stop = () => {};
self.AudioContext = class extends AudioContext {
  #state = "suspended";
  #allowed = false;
  constructor() { super(); self.audio = this; }
  get state() { return this.#state; }
  #become(state) { this.#state = state; setTimeout(() => this.dispatchEvent(new Event("statechange"))); }
  async resume() { if ((this.#allowed ||= self.event?.type === "click")) this.#become("running"); }
  async suspend() { this.#become("suspended"); }
};"""
SHARE_SHEET = """self.shared = [];
navigator.canShare = () => true;
navigator.share = async ({ files, ...fields }) => { shared.push(files ? files[0].type : fields) };"""


def test_on_an_iphone_sound_waits_for_a_tap_and_a_link_is_shared_by_itself(visitor):
    script = AUDIO_NEEDS_A_TAP + SHARE_SHEET
    player = visitor(size=(390, 844), has_touch=True, user_agent=IPHONE, script=script).open()
    player.dialog("settings")
    expect(player["#download-game"]).to_be_hidden()
    player.click("[name=sound]")
    player.reload().follow("#board=1100220000000000&seed=1")
    player.swipe(player.centre("#board"), (-80, 0))
    expect(player["#toast"]).to_contain_text("Tap the screen once")
    player.click("#undo")
    assert player.page.evaluate("[audio.state, tones]") == ["running", 0]
    player.swipe(player.centre("#board"), (-80, 0))
    player.page.wait_for_function("() => tones === 1")
    player.dialog("settings")
    player.click("[name=sound]")
    assert player.page.evaluate("audio.state") == "suspended"
    player.press("Escape")

    player.dialog("share")
    for control in ("#share-picture", "#share-send", "#share-send-picture"):
        player.click(control)
    assert player.page.evaluate("shared") == [{"url": player["#share-text"].input_value()}, "image/png"]


def test_firefox_is_offered_no_vibration_and_a_key_that_is_taken_is_said(visitor):
    player = visitor(size=(390, 844), has_touch=True, user_agent=FIREFOX).open("#seed=7")
    player.press(Direction.UP)
    player.dialog("settings")
    expect(player["#vibration-setting"]).to_be_hidden()
    expect(player["#download-game"]).to_be_visible()
    player.click("#key-settings summary")
    player["[data-intent=undo]"].press("w")
    expect(player["#toast"]).to_contain_text("“Up”")
    player.page.keyboard.insert_text("か")
    expect(player["#alert"]).to_contain_text("not on a key")
    expect(player["[data-intent=undo]"]).to_have_value("W")


def test_games_that_the_browser_may_clear_reach_the_installed_app(visitor):
    refuses = "navigator.storage.persist = navigator.storage.persisted = async () => false"
    swirl = [Direction.LEFT, Direction.DOWN, Direction.RIGHT, Direction.UP]
    player = visitor(size=(360, 640), storage=saved(swirled(1, 400, Size(6, 6))), script=refuses).open()
    expect(player["#invitation"]).to_be_visible()
    player.press("n", *swirl * 12)
    expect(player["#invitation-text"]).to_contain_text("may clear")
    player.click("#invitation-accept")
    expect(player["[data-text='settings.separate_saves']"]).to_be_in_viewport()
    backup = player.download("#settings-backup")

    app = visitor(size=(360, 640), script="navigator.standalone = true").open()
    app.click("#invitation-accept")
    expect(app["#history"]).to_be_visible()
    app.choose_file(backup, "backup.json")
    expect(app["#games li"]).to_have_count(2)
