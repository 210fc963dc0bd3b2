import pytest

from game.workshop.drafts import MOST_BYTES, Drafts, FileError

EXAMPLES = {"starter": "start", "corner": "down"}


class Shelf(dict):
    is_full = False

    def set(self, key, text):
        if not self.is_full:
            self[key] = text
        return not self.is_full

    def remove(self, key):
        self.pop(key, None)

    def names(self):
        return list(self)


@pytest.fixture
def device():
    return Shelf()


def new_tab(device, tab=None):
    return Drafts(device, Shelf() if tab is None else tab, EXAMPLES)


def kept(device):
    drafts = new_tab(device)
    return {name: drafts.show(name) or drafts.source for name in drafts.names()}


def test_a_draft_survives_examples_files_and_a_reload(device):
    drafts = new_tab(device, tab := Shelf())
    drafts.edit("one")
    assert new_tab(device).source == "one"
    drafts.show("starter")
    drafts.edit("two")
    drafts.open_file("my_bot.py", b"three")
    drafts.open_file("my_bot.py", b"three")
    drafts.open_file("corner.py", b"down")
    assert drafts.is_example and new_tab(device, tab).name == "corner"
    drafts.open_file("corner.py", b"up")
    assert kept(device) == {"my_bot": "one", "my_bot_2": "two", "my_bot_3": "three", "corner_2": "up"}


def test_a_tab_follows_another_and_never_overwrites_what_it_has_not_shown(device):
    (first := new_tab(device)).edit("one")
    second = new_tab(device)
    first.edit("two")
    assert second.follow_other_tab() and second.source == "two" and not second.follow_other_tab()
    first.edit("three")
    second.edit("two, but longer")
    assert kept(device) == {"my_bot": "three", "my_bot_2": "two, but longer"}


def test_a_bot_that_another_tab_deleted_is_saved_again_when_changed(device):
    (first := new_tab(device)).edit("one")
    new_tab(device).delete()
    assert not first.follow_other_tab() and kept(device) == {}
    first.edit("")
    assert kept(device) == {"my_bot": ""}


def test_with_full_storage_the_tab_keeps_the_draft_and_knows_it(device):
    drafts, device.is_full = new_tab(device), True
    drafts.edit("one")
    drafts.show("corner")
    drafts.show("my_bot")
    assert (drafts.source, drafts.are_saved) == ("one", False)
    device.is_full = False
    drafts.edit("two")
    assert drafts.are_saved and kept(device) == {"my_bot": "two"}


def test_a_file_is_read_as_python_reads_it(device):
    drafts = new_tab(device)
    drafts.open_file("<b>\u202eé.py", "\ufeffa = 'é'\r\n".encode())
    assert (drafts.name, drafts.source) == ("_b__é", "a = 'é'\n")


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"#" * (MOST_BYTES + 1), "too_large"), (b"\x89PNG\xff", "not_text"), (b"a\0", "not_text")],
    ids=["large", "picture", "null"],
)
def test_a_file_that_is_no_bot_changes_nothing(device, data, cause):
    drafts = new_tab(device)
    with pytest.raises(FileError, match=cause):
        drafts.open_file("bot.py", data)
    assert drafts.name == "starter" and kept(device) == {}
