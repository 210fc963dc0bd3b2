"""What the first move needs, for site/boot/python.js to import one module to a task.

Each comes after those that it imports. One that is left out still loads, but makes another's task longer.
"""

WITHOUT_PAGE = (
    *("game.formats.envelope", "game.rules.record", "game.formats.game_json", "game.formats.links"),
    *("game.storage.open_games", "game.storage.navigation", "game.storage.settings", "game.storage.saves"),
    *("game.app.play.commands", "game.app.play.events", "game.app.play.session", "game.app.play.scenes"),
    *("game.app.play.announcements", "game.app.play.handover"),
    *("game.app.play.spares", "game.app.alerts", "game.app.sharing.link_routes", "game.app.tasks"),
    "game.core.controls",
    *("base64", "html"),  # for PyScript
)
"""These go into the snapshot, so at import they must hold no time, chance or page object."""

WITH_PAGE = (
    "pyscript",
    "game.browser.page",
    "game.browser.play.screen",
    "game.browser.play.inputs",
    "game.browser.main",
)


def fill_caches() -> None:
    """Work out what every start would, so that it goes into the snapshot too."""
    from game.catalogue import english
    from game.formats.envelope import shallow_object

    english()
    shallow_object()
