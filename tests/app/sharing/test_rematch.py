"""Two friends, each with a device, who send each other challenges."""

from itertools import count, cycle
from pathlib import Path

import pytest

from game.app import rivalries
from game.app.history import game_lists
from game.app.play.commands import Move, NewGame, NoteHint, NoteProgress, OpenLink, Race
from game.app.sharing import rematch, shares
from game.app.sharing.link_routes import Route, route
from game.app.sharing.shares import Occasion, Shareable
from game.core.challenges import is_from_friend
from game.formats import link_in_text, links, replay_link
from game.rules import chance
from game.rules.board import Size
from game.rules.record import Rival
from game.storage.progress import ProgressEntry
from game.text.language import Language
from game.work import finished
from tests.helpers import Device, follow, play, redo, run, undo
from tools.samples import SWIRL

SAY = Language("en", {})
SIZE = Size(3, 3)
WHOLE = 999


class Friend(Device):
    def __init__(self, name="", ways=SWIRL):
        super().__init__()
        self.ways = ways
        rivalries.set_own_name(self.session, name)

    def plays(self, seed=None):
        if seed is not None:
            follow(self.session, f"#seed={seed}&size={SIZE}")
        ways = cycle(self.ways)
        while not self.session.record.over:
            self.session.apply(Move(next(ways)))
        return self

    def link(self):
        record, name = self.session.record, rivalries.own_name(self.session)
        return finished(shares.fragment(Shareable.CHALLENGE, record, record.moves, sender=name))

    def opens(self, fragment):
        link = links.parse(fragment)
        assert route(link) is Route.RACE and is_from_friend(fragment)
        theirs = link.rival and finished(replay_link.read_rival(link))
        rival = theirs and finished(Rival.of(theirs.game))
        self.session.apply(Race(theirs.start, theirs.seed, rival) if theirs else OpenLink(link))
        return run(rematch.accept(self.library, self.session.record, link, theirs))

    def matches(self):
        return rivalries.matches(self.session, self.summaries())

    def results(self):
        return [rivalries.headline(SAY, match) for match in self.matches()]

    def tallies(self):
        return [rivalries.standing(SAY, tally) for tally in rivalries.tallies(self.matches()).values()]


@pytest.fixture
def ann():
    return Friend("Ann")


@pytest.fixture
def sam():
    return Friend("Sam", SWIRL[::-1])


def round_of(sender, friend, seed=None):
    """Gives the sender's lead."""
    score = sender.plays(seed).session.game.score
    friend.opens(sender.link())
    sender.opens(friend.plays().link())
    return score - friend.session.game.score


def test_both_friends_keep_the_result_and_the_help_that_each_used(ann, sam):
    own = ann.plays(3).session.record
    sam.opens(ann.link())
    assert rivalries.on_screen(sam.session).name == "Ann"
    sam.session.apply(NoteHint())
    play(sam.session, 10)
    undo(sam.session, 10)
    lead = own.game.score - sam.plays().session.game.score
    ann.finish_games(8)
    assert ann.opens(sam.link()).id == own.id
    [hers], [his] = ann.matches(), sam.matches()
    assert (hers.lead, his.lead) == (lead, -lead) != (0, 0)
    assert hers.rival == his.own._replace(name="Sam") and his.rival == hers.own._replace(name="Ann")
    assert rivalries.help_used(SAY, hers.rival) == SAY("match.undos_and_hints", count=10)
    assert rivalries.help_used(SAY, his.rival) == SAY("match.no_help")
    assert run(rematch.their_game(ann.library, hers)).game.board == sam.session.game.board
    assert len(game_lists.without_rivals_games(sam.summaries(), [his])) == 1


def test_a_rematch_has_new_tiles_and_adds_to_both_tallies(ann, sam):
    leads = [round_of(ann, sam, 3)]
    ann.session.apply(rematch.on_new_tiles(ann.matches()[0]))
    assert (ann.session.record.size, ann.session.record.rival) == (SIZE, None) and ann.session.game.seed != 3
    leads += [round_of(ann, sam, 4), -round_of(sam, ann, 5)]
    won, lost = sum(lead > 0 for lead in leads), sum(lead < 0 for lead in leads)
    assert ann.tallies() == [SAY("match.tally", won=won, lost=lost, name="Sam")]
    assert sam.tallies() == [SAY("match.tally", won=lost, lost=won, name="Ann")]


def test_neither_a_second_try_nor_the_same_link_again_changes_the_tally(ann, sam):
    round_of(ann, sam, 3)
    before = ann.tallies()
    ann.ways = sam.ways
    ann.plays()
    ann.opens(sam.link())
    assert ann.tallies() == before
    assert [match.counts for match in ann.matches()] == [False, True]


def test_a_result_stands_when_its_last_move_is_undone_and_the_undo_is_owned_up_to(ann, sam):
    lead = round_of(ann, sam, 3)
    undo(sam.session, 5)
    assert [(match.lead, match.own.undos) for match in sam.matches()] == [(-lead, 5)]
    redo(sam.session, 5)
    assert "&undos=5&" in sam.link()


def test_an_unfinished_game_has_not_lost_and_autoplay_wins_nothing(ann, sam):
    sam.opens(ann.plays(3).link())
    play(sam.session, 5)
    assert sam.results() == [SAY("match.open", name="Ann", score=ann.session.game.score)]
    play(sam.session, WHOLE, by_coach=True)
    assert (sam.results(), sam.tallies()) == ([SAY("match.void")], [])


@pytest.mark.parametrize("name", ["", "Ann"])
def test_the_players_own_link_makes_no_rival_even_if_they_have_played_on(name):
    ann = Friend(name)
    follow(ann.session, f"#seed=3&size={SIZE}")
    play(ann.session, 10)
    link = ann.link()
    ann.plays().session.apply(NewGame())
    assert ann.opens(link) is None
    assert ann.plays().matches() == []


def test_another_seed_that_deals_the_same_board_is_another_game(ann, sam):
    twin = next(seed for seed in count(4) if chance.opening(SIZE, seed) == chance.opening(SIZE, 3))
    assert ann.plays(twin).opens(sam.plays(3).link()) is ann.session.record


def test_a_link_that_names_no_help_is_not_taken_for_one_with_none(sam):
    sam.opens("#size=3x3&seed=7&beat=4&from=Ann")
    [match] = sam.plays().matches()
    assert rivalries.help_used(SAY, match.rival) == SAY("match.help_unknown")
    assert run(rematch.their_game(sam.library, match)) is None


def test_results_and_the_latest_name_reach_another_device_once(ann, sam):
    round_of(ann, sam, 3)
    laptop = Friend()
    for _ in range(2):
        laptop.merge(ann.export())
    assert (laptop.results(), laptop.tallies()) == (ann.results(), ann.tallies())
    assert run(rematch.their_game(laptop.library, laptop.matches()[0])).game.score == sam.session.game.score
    rivalries.set_own_name(laptop.session, "Annie")  # by a clock that is behind
    ann.merge(laptop.export())
    assert rivalries.own_name(ann.session) == "Annie"


@pytest.mark.parametrize("name", ["<b>{name}</b>", "a&seed=9#x 100%41?", "سارة", "Zoë " * 30, "a\u202e\nb"])
def test_any_name_arrives_as_short_plain_text_from_a_pasted_message(name, sam):
    sender = Friend(name).plays(3)
    sentence = shares.challenge_sentence(SAY, sender.session.record, "2048", Occasion.CHALLENGE)
    sam.opens(link_in_text.find(f"{sentence}\nhttps://example.org/{sender.link()}"))
    [match] = sam.plays().matches()
    assert match.rival.name == links.tidy_name(name) and match.rival.name in sam.results()[0]
    assert match.rival.name.isprintable() and 0 < len(match.rival.name) <= 40


def test_a_spoilt_entry_is_passed_over(sam):
    sam.session.apply(
        NoteProgress(rivalries.TOPIC, f"{sam.plays(3).session.record.id}:0", ProgressEntry(1, "x"))
    )
    assert sam.matches() == []


def test_a_version_3_backup_keeps_its_result_and_the_friends_game():
    device = Friend()
    device.merge((Path(__file__).parents[2] / "samples/v3/rivals.json").read_bytes())
    [match] = device.matches()
    assert (rivalries.own_name(device.session), match.rival.name, match.lead) == ("Ann", "Sam", -88)
    assert run(rematch.their_game(device.library, match)).game.score == 168
