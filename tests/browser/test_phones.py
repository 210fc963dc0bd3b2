"""Where phones' browsers differ from the one that runs the tests."""

from playwright.sync_api import expect

from game import Direction
from game.rules.board import Size
from tests.browser.words import SAY, sentence
from tools.samples import SWIRL, saved, swirled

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
REFUSES_TO_KEEP = """self.timesAsked = 0;
navigator.storage.persisted = async () => false;
navigator.storage.persist = async () => { timesAsked++; return false };"""
CLIPBOARD = ["clipboard-read", "clipboard-write"]
# As in WebKit, the call must come from the tap's own handler.
CLIPBOARD_NEEDS_A_TAP = """for (const name of ["readText", "write"]) {
  navigator.clipboard[name] = async function (...given) {
    if (self.event?.type !== "click") throw new DOMException("no tap", "NotAllowedError");
    return Clipboard.prototype[name].apply(this, given);
  };
}"""


def test_on_an_iphone_sound_waits_for_a_tap_and_a_link_is_shared_by_itself(visitor):
    script = AUDIO_NEEDS_A_TAP + SHARE_SHEET
    player = visitor(size=(390, 844), has_touch=True, user_agent=IPHONE, script=script).open()
    player.dialog("settings")
    expect(player["#download-game"]).to_be_hidden()
    player.click("[name=sound]")
    player.reload().follow("#board=1100220000000000&seed=1")
    player.swipe(player.centre("#board"), (-80, 0))
    expect(player["#toast"]).to_contain_text(SAY("page.tap_for_sound"))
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
    words, link = player["#share-text"].input_value().splitlines()
    assert player.page.evaluate("shared") == [{"text": words, "url": link}, "image/png"]


def test_firefox_is_asked_to_keep_the_saves_is_offered_no_vibration_and_a_key_that_is_taken_is_said(visitor):
    player = visitor(size=(390, 844), has_touch=True, user_agent=FIREFOX, script=REFUSES_TO_KEEP)
    player.open("#seed=7").press(Direction.UP)
    assert player.page.evaluate("timesAsked") == 0  # Firefox passes the question on to the player
    player.press(*SWIRL * 8)
    player.page.wait_for_function("() => timesAsked === 1")
    player.dialog("settings")
    expect(player["#vibration-setting"]).to_be_hidden()
    expect(player["#copy-games"]).to_be_hidden()
    expect(player["#download-game"]).to_be_visible()
    player.click("#key-settings summary")
    player["[data-intent=undo]"].press("w")
    expect(player["#toast"]).to_contain_text("“Up”")
    player.page.keyboard.insert_text("か")
    expect(player["#alert"]).to_contain_text(sentence("error.key"))
    expect(player["[data-intent=undo]"]).to_have_value("W")


def test_games_that_the_browser_may_clear_reach_the_installed_app(visitor):
    swirl = [Direction.LEFT, Direction.DOWN, Direction.RIGHT, Direction.UP]
    iphone = {"size": (360, 640), "has_touch": True, "user_agent": IPHONE, "permissions": CLIPBOARD}
    app = visitor(script="navigator.standalone = true;" + CLIPBOARD_NEEDS_A_TAP, **iphone).open()
    app.page.evaluate("Clipboard.prototype.writeText.call(navigator.clipboard, 'milk, eggs')")
    app.click("#invitation-accept")
    expect(app["#alert"]).to_contain_text("Copy my games")
    app.click("#dismiss")

    games = saved(swirled(1, 400, Size(6, 6)))
    player = visitor(storage=games, script=REFUSES_TO_KEEP + CLIPBOARD_NEEDS_A_TAP, **iphone).open()
    expect(player["#invitation"]).to_be_visible()
    player.press("n", *swirl * 12)
    expect(player["#invitation-text"]).to_contain_text(SAY("saves.at_risk"))
    assert player.page.evaluate("timesAsked") == 1
    player.click("#invitation-accept")
    expect(player["[data-text='settings.separate_saves']"]).to_be_in_viewport()
    player.click("#copy-games")
    expect(player["#toast"]).to_contain_text(SAY("share.copied"))

    app.click("#invitation-accept")
    expect(app["#toast"]).to_contain_text(sentence("transfer.added", count=2))
    assert (app.board(), app.number("best")) == (player.board(), player.number("best"))
    expect(app["#invitation"]).to_be_hidden()
