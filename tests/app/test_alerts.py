import asyncio

from game.app.alerts import Alerts, wording
from game.app.tasks import Tasks
from game.errors import ReadError
from game.storage.store import Trouble
from game.text.language import Language

FULL = frozenset({Trouble.NOT_SAVING})


def test_a_dismissed_warning_leaves_a_mark_while_it_holds_and_is_news_again_when_it_returns():
    alerts, say = Alerts(), Language()
    alerts.follow(FULL)
    assert say("saves.not_saving") in alerts.text(say) and not alerts.marks_unsaved
    alerts.dismiss()
    alerts.follow(FULL)
    assert (alerts.text(say), alerts.marks_unsaved) == ("", True)
    alerts.follow(frozenset())
    assert (alerts.text(say), alerts.marks_unsaved) == ("", False)
    alerts.follow(FULL)
    assert say("saves.not_saving") in alerts.text(say)


def test_a_download_is_offered_only_while_its_error_shows():
    alerts = Alerts()
    alerts.errors = [wording(ReadError("empty_file")), wording(ValueError())]
    assert not alerts.offers_download
    alerts.errors.append(wording(ReadError("coach_needs_download")))
    assert alerts.offers_download
    alerts.dismiss()
    assert not alerts.offers_download


def test_an_error_follows_the_language():
    alerts = Alerts()
    alerts.errors = [wording(ReadError("empty_file"))]
    assert alerts.text(Language()) == "The file is empty."
    assert alerts.text(Language("de", {"error.empty_file": "Leer."})) == "Leer."


def test_no_exception_goes_unseen_and_a_cancelled_job_is_none():
    async def fails():
        raise KeyError("in the background")

    async def scenario():
        tasks.run(lambda: 1 / 0)
        tasks.run(fails)
        waiting = tasks.spawn(asyncio.Event().wait())
        await asyncio.sleep(0)
        waiting.cancel()
        await asyncio.wait([waiting])

    failures = []
    tasks = Tasks(failures.append)
    asyncio.run(scenario())
    assert [type(error) for error in failures] == [ZeroDivisionError, KeyError]
    assert wording(failures[0])(Language()).startswith("Something went wrong")
