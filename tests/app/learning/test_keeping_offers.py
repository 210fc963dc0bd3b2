from game.app.learning import invitations
from game.app.learning.invitations import Invitations, Offer
from tests.helpers import play


def test_keeping_is_offered_once_and_only_with_something_to_lose(session, monkeypatch):
    offers = Invitations(session)
    play(session, 40)
    assert not offers.keeping_is_due()
    monkeypatch.setattr(invitations, "NEWCOMER_BEST", session.best)
    assert offers.keeping_is_due() and not offers.keeping_is_due()
    offers.offer_keeping()
    assert offers.offer() is Offer.KEEP and not Invitations(session).keeping_is_due()
    offers.dismiss()
    assert offers.offer() is None


def test_an_installed_app_with_no_games_offers_to_import_them(session):
    offers = Invitations(session, has_own_storage=True)
    assert offers.offer() is Offer.IMPORT and Invitations(session).offer() is None
    play(session, 1)
    assert offers.offer() is None
